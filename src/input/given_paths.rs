//! Refuses a path that is not what it was given as. A wrong path must never look clean.

use foldhash::HashSet;

use super::plan::{Job, Plan, names};
use super::read::Reading;
use super::{
    FileFaultKind, Files, Hides, Ignored, LayerKind, Noted, Reason, Role, Root, with_slashes,
};
use crate::failure::Failure;

/// Each linted path must hold something to lint, and each base must be a whole game, an index or
/// a package. `readings` has one for each job of the plan.
pub fn check(plan: &Plan, readings: &[Reading], is_packing: bool) -> Result<(), Failure> {
    let silent_parts = silent_parts(plan, readings);
    for (root, positions) in &plan.roots {
        let under_root =
            positions.iter().map(|&position| (&plan.jobs[position], &readings[position]));
        match root.role {
            Role::Linted if positions.iter().any(|position| silent_parts.contains(position)) => {}
            Role::Linted => require_content(root, under_root, &plan.files, is_packing)?,
            Role::Base => require_whole_base(root, under_root, &plan.files)?,
            Role::Context => {}
        }
    }
    Ok(())
}

/// Returns the jobs of packages and of the configured mod. A path with one of these may hold no
/// sound, as long as another path has something to lint.
fn silent_parts(plan: &Plan, readings: &[Reading]) -> HashSet<usize> {
    let under = |role| {
        let roots = plan.roots.iter().filter(move |(root, _)| root.role == role);
        roots.flat_map(|(_, positions)| positions).copied()
    };
    if !under(Role::Linted).any(|position| readings[position].has_something_to_lint()) {
        return HashSet::default();
    }
    let is_in_package = |&position: &usize| plan.jobs[position].origin.kind == LayerKind::Package;
    under(Role::Linted).filter(is_in_package).chain(under(Role::Context)).collect()
}

fn require_content<'a>(
    root: &Root,
    under_root: impl Iterator<Item = (&'a Job, &'a Reading)> + Clone,
    files: &Files,
    is_packing: bool,
) -> Result<(), Failure> {
    if under_root.clone().any(|(_, reading)| reading.has_something_to_lint()) {
        return Ok(());
    }
    if is_packing && under_root.clone().all(|(job, _)| !job.is_game_inside_mod()) {
        let help = "Give a folder with recordings (WAV, AIFF, FLAC, MP3 or Ogg Vorbis), OSBD XML, \
                    patches, scripts or `.oni` files.";
        return Err(
            Failure::new(format!("nothing to build in `{}`", root.path.display())).help(help)
        );
    }
    let skipped =
        under_root.clone().find_map(|(job, reading)| Some((job, reading.skipped.first()?)));
    let help = match (inner_game(under_root, files), skipped) {
        (Some(game), _) => format!("There is a game folder inside it. Try: osbd-lint \"{game}\""),
        (_, Some((job, (Reason::Ignored(Ignored::LoneCompanion), _))))
            if files[job.file].path.ends_with(&root.path) =>
        {
            "Give the `.dat` of the same name.".into()
        }
        (_, Some((job, (Reason::Noted(Noted::StrayAudio), _)))) => format!(
            "`{}` is a recording, and no SNDD yet. `osbd-lint build PATH -o 80100MyMod.zip --base \
             path/to/GameDataFolder` makes a package of your recordings, and checks it.",
            files[job.file].shown_path()
        ),
        (_, Some((job, (reason, _)))) => {
            format!("{}: `{}`.", reason.lead(), files[job.file].shown_path())
        }
        (None, None) => "Give a GameDataFolder, or a mod with sounds: level files, `.oni` files, \
                         OniSplit XML, WAV or AIFC sources, scripts, a package or its zip."
            .into(),
    };
    Err(Failure::new(format!("nothing to lint in `{}`", root.path.display())).help(help))
}

fn inner_game<'a>(
    mut under_root: impl Iterator<Item = (&'a Job, &'a Reading)>,
    files: &Files,
) -> Option<String> {
    let (job, _) = under_root.find(|(job, _)| job.is_game_inside_mod())?;
    Some(files[job.file].shown_path())
}

/// A mod's links cannot be judged against a base whose content is not known.
fn require_whole_base<'a>(
    root: &Root,
    mut under_root: impl Iterator<Item = (&'a Job, &'a Reading)> + Clone,
    files: &Files,
) -> Result<(), Failure> {
    let path = with_slashes(&root.path);
    let refuse = |reason: &str| Failure::new(format!("`{path}` cannot be a base: {reason}"));
    let is_incomplete = |reading: &Reading| {
        reading.faults.iter().any(|fault| {
            fault.hides >= Hides::Level || matches!(fault.kind, FileFaultKind::MissingCompanion(_))
        })
    };
    if let Some((job, _)) = under_root.clone().find(|(_, reading)| is_incomplete(reading)) {
        let reason = format!("{} cannot be read whole", files[job.file].name());
        return Err(refuse(&reason).help(format!("To see why, run: osbd-lint \"{path}\"")));
    }
    let is_zipped_game = |job: &Job| {
        let file = &files[job.file];
        file.archive().is_some() && file.name().eq_ignore_ascii_case(names::LEVEL0)
    };
    let game = inner_game(under_root.clone(), files);
    let is_installable =
        |job: &Job| matches!(job.origin.kind, LayerKind::Game | LayerKind::Package);
    if game.is_none() && under_root.clone().any(|(job, _)| is_installable(job)) {
        return Ok(());
    }
    if under_root.any(|(job, _)| is_zipped_game(job)) {
        let help = "Unpack it, and give its GameDataFolder or an index of that.";
        return Err(refuse("it is a game in a zip").help(help));
    }
    let help = match game {
        Some(game) => format!("There is a game folder inside it: `{game}`."),
        None => "Give the game's GameDataFolder, an index of it, or a package.".into(),
    };
    Err(refuse("it holds no level0_Final.dat, and is no package").help(help))
}
