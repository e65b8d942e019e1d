//! Builds the package as a zip in memory.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use osbd_lint::{BuildSettings, Delivery, Failure, Options, Outcome, Platform, Session, Spool};
use serde::{Deserialize, Serialize};

use crate::host::PROGRESS;
use crate::input::{Input, options_of};
use crate::{Answer, written};

const DEFAULT_NUMBER: &str = "80100";

/// Holds the fields of the page's form.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    name: String,
    match_loudness: bool,
    mend_loops: bool,
    pcm: bool,
    deny_warnings: bool,
    platform: Option<Platform>,
    /// An empty one leaves the key of `Mod_Info.cfg` as the mod has it. So do the next two.
    creator: String,
    version: String,
    readme: String,
}

impl Choices {
    /// Returns what the mod's config asks for.
    pub fn defaults(input: &Input) -> Result<Self, Failure> {
        let chosen = input.files();
        let config = input.config(&chosen)?;
        let settings = config.build.unwrap_or_default();
        let name = Some(settings.name()).filter(|name| !name.is_empty());
        Ok(Self {
            name: name.unwrap_or_else(|| default_name(&chosen.roots)),
            match_loudness: settings.matches_loudness,
            mend_loops: settings.mends_loops,
            pcm: settings.is_pcm,
            deny_warnings: config.policy.deny_warnings,
            platform: config.platform,
            creator: String::new(),
            version: String::new(),
            readme: String::new(),
        })
    }
}

/// Makes a package's name of the mod's, such as `80100MyDub` of `my dub`.
pub fn default_name(roots: &[PathBuf]) -> String {
    let stem = match roots {
        [only] => only.file_stem().unwrap_or_default().to_string_lossy(),
        _ => "".into(),
    };
    let words = stem.split(|letter: char| !letter.is_ascii_alphanumeric());
    let capitalised = words.filter_map(|word| word.split_at_checked(1));
    let name: String = capitalised.map(|(first, rest)| first.to_ascii_uppercase() + rest).collect();
    let title = name.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number = Some(&name[..name.len() - title.len()]).filter(|digits| digits.len() == 5);
    format!(
        "{}{}",
        number.unwrap_or(DEFAULT_NUMBER),
        if title.is_empty() { "MyMod" } else { title }
    )
}

/// Returns the path of a package's zip. It lies outside the mod's folders, so that none of them is
/// taken for the output.
pub fn output_for(name: &str) -> PathBuf {
    format!("/{name}.zip").into()
}

pub fn with_spool(settings: BuildSettings) -> BuildSettings {
    BuildSettings { spool: Some(Arc::new(Spool::new(Cursor::new(Vec::new())))), ..settings }
}

pub fn run(input: &Input, choices: Choices) -> Result<Outcome, Failure> {
    let chosen = input.unpacked_files()?;
    let mut config = input.config(&chosen)?;
    config.policy.deny_warnings = choices.deny_warnings;
    config.platform = choices.platform;
    let mut settings = BuildSettings {
        sources: config.paths_to_lint().into(),
        output: output_for(&choices.name),
        matches_loudness: choices.match_loudness,
        mends_loops: choices.mend_loops,
        is_pcm: choices.pcm,
        ..config.build.clone().unwrap_or_default()
    };
    let details =
        [("ModVersion", choices.version), ("Creator", choices.creator), ("Readme", choices.readme)];
    settings.details.extend(details.into_iter().filter(|(_, value)| !value.trim().is_empty()));
    settings.check_name()?;
    config.check_build(&settings, &*chosen.storage)?;
    let options = Options {
        paths: settings.sources.clone(),
        whole_mod: Vec::new(),
        build: Some(with_spool(settings)),
        ..options_of(&config, &*chosen.storage)
    };
    let mut outcome = Session::run(chosen.storage, options, &PROGRESS)?;
    let is_written = outcome.package_to_write()?.is_some();
    outcome.delivery = Some(if is_written { Delivery::Written } else { Delivery::Withheld });
    Ok(outcome)
}

pub fn zip(outcome: &Outcome) -> Result<Answer, Failure> {
    let package = outcome.package_to_write()?;
    let package = package.ok_or_else(|| Failure::new("the package has errors"))?;
    let files = &outcome.session.inventory.files;
    let zip = written(|out| package.write_zip(files, Cursor::new(out)))?;
    Ok(Answer::new(format!("{}.zip", package.name), zip))
}
