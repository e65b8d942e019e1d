//! Plans, reads on all cores, and sorts what was read into the layers of an inventory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::plan::{Job, Plan, Task};
use super::read::{self, Content, Reading};
use super::storage::Storage;
use super::{
    Hides, Inventory, PackageInfo, Packing, Reason, Root, Stranded, Unchecked, given_paths,
    installation, strays,
};
use crate::failure::Failure;

/// Says how far reading has come, for another thread to show.
#[derive(Debug, Default)]
pub struct Progress {
    pub done: AtomicUsize,
    pub total: AtomicUsize,
    /// Once this is set, the counts are of recordings that are being converted.
    pub is_converting: AtomicBool,
}

/// Reads all that lies under `roots`.
pub fn load(
    storage: Arc<dyn Storage>,
    roots: &[Root],
    packing: Option<&Packing>,
    progress: &Progress,
) -> Result<Inventory, Failure> {
    let mut roots = roots.to_vec();
    let installation = installation::resolve(&*storage, &mut roots);
    let plan = Plan::new(storage, &roots, packing)?;
    progress.total.fetch_add(plan.jobs.len(), Relaxed);
    // Files differ greatly in size, so each is a task of its own.
    let readings = plan.jobs.par_iter().with_max_len(1).map(|job| {
        let reading = read::read(job, &plan.files);
        progress.done.fetch_add(1, Relaxed);
        reading
    });
    let mut readings = readings.collect::<Result<Vec<_>, _>>()?;
    strays::pass_over(&plan, &mut readings);
    given_paths::check(&plan, &readings, packing.is_some())?;
    Ok(Inventory { installation, ..sort_into_layers(plan, readings) })
}

fn sort_into_layers(plan: Plan, readings: Vec<Reading>) -> Inventory {
    let Plan { files, layers, jobs, roots, sources } = plan;
    let roots = roots.into_iter().map(|(root, _)| root).collect();
    let mut done: Vec<(Job, Reading)> = jobs.into_iter().zip(readings).collect();
    // The game takes a level's files in the order of their names, whatever the letter case.
    done.sort_by_cached_key(|(job, _)| {
        let is_level = matches!(job.task, Task::Level(_));
        (job.origin.level, is_level.then(|| files[job.file].name().to_ascii_uppercase()))
    });
    let mut inventory = Inventory {
        roots,
        installation: None,
        hides_outer_folders: false,
        files,
        layers,
        unchecked: Vec::new(),
        sources,
    };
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
            Content::Nothing | Content::ForBuild => return,
            Content::Resources(resources) => resources,
            Content::Level(level_file, resources) => {
                if let Some(additions) = layer.additions.as_mut().filter(|_| origin.is_plugin) {
                    additions.plugins.push(level_file.file_name.clone());
                }
                layer.level_files.push(level_file);
                resources
            }
            Content::Index(resources, scripts, additions) => {
                layer.additions = additions;
                layer.scripts.push(scripts);
                resources
            }
            Content::InstalledMods(numbers) => {
                return layer.additions.get_or_insert_default().packages.extend(numbers);
            }
            Content::Project(project) => return layer.projects.push(project),
            Content::Script(script) => return layer.scripts.push(vec![*script]),
            Content::Patch(patch) => return layer.patches.push(*patch),
            Content::ModInfo(content) => {
                layer.info = Some(PackageInfo { file: job.file, content });
                return;
            }
        };
        layer.osbds.push(resources.osbds);
        layer.sounds.push(resources.sounds);
        layer.referrers.push(resources.referrers);
    }
}
