//! Finds and reads the files of a game folder, mod, package, zip or index. Knows nothing of rules.

mod archive;
mod defect;
pub mod index;
mod inventory;
mod layout;
mod listing;
mod packed;
mod plan;
mod source;
mod sources;
mod strays;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::failure::Failure;
pub use defect::{Defect, Flaw};
pub use inventory::*;
pub use listing::Listing;
use plan::{Job, Plan, Task};
pub use source::{FileId, Files, Place, Reader, SourceFile, with_slashes};

/// How far reading has come, for another thread to show.
#[derive(Debug, Default)]
pub struct Progress {
    pub done: AtomicUsize,
    pub total: AtomicUsize,
}

/// Reads everything in the listings. Each must hold something to lint.
pub fn load(listings: Vec<Listing>, progress: &Progress) -> Result<Inventory, Failure> {
    let Plan { files, jobs, roots, mut skipped } = Plan::new(listings);
    progress.total.fetch_add(jobs.len(), Relaxed);
    // Files differ greatly in size, so each is a task of its own.
    let units = jobs.par_iter().with_max_len(1).map(|job| {
        let unit = read(job, &files);
        progress.done.fetch_add(1, Relaxed);
        unit
    });
    let mut units: Vec<Unit> = units.collect();
    packed::mark_odd_editions(&mut units, &files);
    strays::pass_over(&roots, &jobs, &mut units, &files);
    for root in roots {
        if root.jobs.iter().all(|&job| units[job].is_empty()) {
            return Err(root.nothing_to_lint(&units));
        }
    }
    skipped.extend(units.iter_mut().flat_map(|unit| unit.notes.drain(..)));
    units.retain(|unit| !unit.is_empty());
    units.sort_by_key(|unit| (unit.origin.layer, unit.origin.level));
    Ok(Inventory { files, units, notes: skipped })
}

fn read(job: &Job, files: &Files) -> Unit {
    let mut unit = Unit::new(job.file, job.origin);
    let file = &files[job.file];
    match &job.task {
        Task::Level(level) => packed::read_level(level, files, &mut unit),
        Task::Single => packed::read_single(file, &mut unit),
        Task::Xml => sources::read_xml(file, &mut unit),
        Task::Audio(format) => sources::read_audio(file, *format, &mut unit),
        Task::Script { folder } => sources::read_script(file, folder, &mut unit),
        Task::Patch => sources::read_patch(file, &mut unit),
        Task::Unreadable(fault) => {
            unit.flaw(None, fault.span, Defect::Unreadable(fault.clone()));
            unit.gap = Some(Gap::AnyLevel);
        }
    }
    unit
}

/// Reads `--base`. A folder goes through an index too, so that the two cannot disagree.
pub fn load_base(path: &Path, progress: &Progress) -> Result<index::Index, Failure> {
    if path.is_dir() {
        index::Index::of_game(Listing::of_path(path)?, progress)
    } else {
        index::Index::parse(&crate::stored::read(path)?, path)
    }
}
