//! `build`: a mod's sources to a package.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::args::InputArgs;
use super::config::{self, Config};
use super::disk::{Disk, PackagePlace};
use super::output::Output;
use super::progress::while_showing;
use crate::build::Settings;
use crate::failure::Failure;
use crate::lint::baseline::BaselineUse;
use crate::lint::{Options, Session};
use crate::outcome::Delivery;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  osbd-lint build my-dub -o 80100MyDub.zip --base path/to/GameDataFolder
  osbd-lint build my-music -o 80200MyMusic --standalone --mend-loops")]
pub struct BuildArgs {
    /// Files and folders with recordings, OSBD XML, patches, scripts and .oni files [default:
    /// `paths` in the config, or else this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The package to write, a folder or a .zip. Its name starts with five digits
    #[arg(short, long, value_name = "80100Name[.zip]")]
    output: Option<PathBuf>,

    /// Make each replacement as loud as the stock sound, as far as that clips nothing
    #[arg(long)]
    match_loudness: bool,

    /// Cut the gaps and smooth the clicks that `loop-seam` reports
    #[arg(long)]
    mend_loops: bool,

    /// Give Windows 16-bit PCM, which is four times as large, in place of MS ADPCM
    #[arg(long)]
    pcm: bool,

    /// Write nothing if there are warnings
    #[arg(long)]
    deny_warnings: bool,

    #[command(flatten)]
    input: InputArgs,
}

/// Returns whether the package was written.
pub fn run(args: BuildArgs, output: &Output) -> Result<bool, Failure> {
    let mut config = Config::with_command_line(args.input.clone(), args.paths.clone())?;
    config.policy.deny_warnings |= args.deny_warnings;
    let mut settings = settings_for(&args, &config)?;
    settings.check_name()?;
    let place = PackagePlace::new(&settings, &config.bases)?;
    settings.spool = Some(Arc::new(place.spool()?));
    let options = Options {
        paths: settings.sources.clone(),
        whole_mod: Vec::new(),
        baseline: config.baseline.clone().map(BaselineUse::Apply),
        build: Some(settings),
        ..config.options()
    };
    let mut outcome = while_showing(|progress| Session::run(Arc::new(Disk), options, progress))?;

    outcome.delivery = Some(Delivery::Withheld);
    if let Some(package) = outcome.package_to_write()? {
        place.write(package, &outcome.session.inventory.files)?;
        outcome.delivery = Some(Delivery::Written);
    }
    output.write(|out| outcome.write(output.format, &output.viewer(), out))?;
    Ok(outcome.verdict.passed())
}

/// Lays the command line over the config's `[build]` table.
fn settings_for(args: &BuildArgs, config: &Config) -> Result<Settings, Failure> {
    let mut settings = config.build.clone().unwrap_or_default();
    settings.matches_loudness |= args.match_loudness;
    settings.mends_loops |= args.mend_loops;
    settings.is_pcm |= args.pcm;
    settings.sources = if args.paths.is_empty() { config.sources() } else { args.paths.clone() };
    settings.output = args.output.clone().unwrap_or(settings.output);
    if settings.output.as_os_str().is_empty() {
        return Err(Failure::new("the package has no name").help(format!(
            "Add `-o 80100MyMod.zip`, or set `output` under `[build]` in {}.",
            config::FILE_NAME
        )));
    }
    config.check_build(&settings, &Disk)?;
    Ok(settings)
}
