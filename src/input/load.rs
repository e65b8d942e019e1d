//! From paths to an inventory: plans, reads on all cores, and sorts what was read into layers.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::HashSet;
use rayon::prelude::*;

use super::plan::{Job, Plan, Task, names};
use super::read::{self, Content, Reading};
use super::storage::Storage;
use super::{
    FileFaultKind, Files, Hides, Ignored, Inventory, LayerKind, PackageInfo, Reason, Resource,
    Role, Root, Stranded, Unchecked, strays, with_slashes,
};
use crate::failure::Failure;

/// How far reading has come, for another thread to show.
#[derive(Debug, Default)]
pub struct Progress {
    pub done: AtomicUsize,
    pub total: AtomicUsize,
}

/// Reads all that lies under `roots`. Each linted one must hold something to lint, and each base
/// must be a whole game, an index or a package.
pub fn load(
    storage: Arc<dyn Storage>,
    roots: &[Root],
    progress: &Progress,
) -> Result<Inventory, Failure> {
    let plan = Plan::new(storage, roots)?;
    progress.total.fetch_add(plan.jobs.len(), Relaxed);
    // Files differ greatly in size, so each is a task of its own.
    let readings = plan.jobs.par_iter().with_max_len(1).map(|job| {
        let reading = read::read(job, &plan.files);
        progress.done.fetch_add(1, Relaxed);
        reading
    });
    let mut readings = readings.collect::<Result<Vec<_>, _>>()?;
    strays::pass_over(&plan, &mut readings);

    let silent_parts = silent_parts(&plan, &readings);
    for (root, positions) in &plan.roots {
        let under_root =
            positions.iter().map(|&position| (&plan.jobs[position], &readings[position]));
        match root.role {
            Role::Linted if positions.iter().any(|position| silent_parts.contains(position)) => {}
            Role::Linted => require_content(root, under_root, &plan.files)?,
            Role::Base => require_whole_base(root, under_root, &plan.files)?,
            Role::Context => {}
        }
    }
    Ok(sort_into_layers(plan, readings))
}

/// The jobs that show a path to be no wrong one, though it has no sound: those of a package or of
/// the configured mod. There are none unless some path has something to lint.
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

/// A wrong path must never look clean.
fn require_content<'a>(
    root: &Root,
    under_root: impl Iterator<Item = (&'a Job, &'a Reading)> + Clone,
    files: &Files,
) -> Result<(), Failure> {
    if under_root.clone().any(|(_, reading)| reading.has_something_to_lint()) {
        return Ok(());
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
    let is_game =
        |job: &Job| matches!(job.task, Task::Skip(Reason::Ignored(Ignored::GameInsideMod)));
    let (job, _) = under_root.find(|(job, _)| is_game(job))?;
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

fn sort_into_layers(plan: Plan, readings: Vec<Reading>) -> Inventory {
    let Plan { files, layers, jobs, .. } = plan;
    let mut done: Vec<(Job, Reading)> = jobs.into_iter().zip(readings).collect();
    // The game takes a level's files in the order of their names, whatever the letter case.
    done.sort_by_cached_key(|(job, _)| {
        let is_level = matches!(job.task, Task::Level(_));
        (job.origin.level, is_level.then(|| files[job.file].name().to_ascii_uppercase()))
    });
    let mut inventory = Inventory { files, layers, unchecked: Vec::new() };
    for (job, reading) in done {
        inventory.add(job, reading);
    }
    inventory
}

impl Inventory {
    fn add(&mut self, job: Job, reading: Reading) {
        let origin = reading.origin;
        let layer = &mut self.layers[origin.layer.position()];
        if reading.has_something_to_lint() {
            layer.files.push((job.file, origin));
            if let Some((why, folder)) = job.stranding {
                layer.stranded.push(Stranded { file: job.file, origin, why, folder });
            }
        }
        let place = job.file.whole();
        for (reason, hides) in reading.skipped {
            self.unchecked.push(Unchecked { place, origin, reason, hides });
        }
        for fault in reading.faults {
            if fault.hides != Hides::Nothing {
                let reason = Reason::Unread;
                self.unchecked.push(Unchecked {
                    place: fault.place,
                    origin,
                    reason,
                    hides: fault.hides,
                });
            }
            layer.faults.push(fault);
        }
        let resources = match reading.content {
            Content::Nothing => return,
            Content::Resources(resources) => resources,
            Content::Level(level_file, resources) => {
                layer.level_files.push(level_file);
                resources
            }
            Content::Index(resources, scripts) => {
                layer.scripts = scripts;
                resources
            }
            Content::Script(script) => return layer.scripts.push(*script),
            Content::Patch(patch) => return layer.patches.push(*patch),
            Content::ModInfo(content) => {
                layer.info = Some(PackageInfo { file: job.file, content });
                return;
            }
        };
        for resource in resources {
            match resource {
                Resource::Osbd(osbd) => layer.osbds.push(osbd),
                Resource::Sound(sound) => layer.sounds.push(sound),
                Resource::Referrer(referrer) => layer.referrers.push(referrer),
            }
        }
    }
}
