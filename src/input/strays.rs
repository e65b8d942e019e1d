//! Finds audio in a repository that is no source of its mod, such as `docs/preview.wav`.

use foldhash::HashSet;

use super::plan::{Job, Plan, Task};
use super::read::Reading;
use super::{LayerKind, Noted, Reach, Reason, Role};

/// Leaves only a note of each stray's reading. `readings` has one for each job of the plan.
pub fn pass_over(plan: &Plan, readings: &mut [Reading]) {
    let mut is_stray = find(plan, readings);
    // Where a path holds nothing else, its audio is what the user meant.
    for (_, positions) in plan.roots.iter().filter(|(root, _)| root.role == Role::Linted) {
        let is_other = |&position: &usize| {
            plan.jobs[position].is_game_inside_mod()
                || !is_stray[position] && readings[position].has_something_to_lint()
        };
        if !positions.iter().any(is_other) {
            for &position in positions {
                is_stray[position] &= matches!(plan.jobs[position].task, Task::ForeignAudio);
            }
        }
    }
    for (position, job) in plan.jobs.iter().enumerate() {
        if is_stray[position] {
            readings[position] = Reading::skipped(job.origin, Reason::Noted(Noted::StrayAudio));
        }
    }
}

/// Returns a SNDD's name without all that people get wrong about its case and extension.
fn bare(name: &[u8]) -> Vec<u8> {
    let stem = name.trim_ascii().split(|&byte| byte == b'.').next();
    stem.unwrap_or(name).to_ascii_lowercase()
}

/// Tells for each job whether it is a stray.
fn find(plan: &Plan, readings: &[Reading]) -> Vec<bool> {
    let is_named_as_sound = |job: &Job| plan.files[job.file].is_named_as_sound();
    let is_suspect = |job: &Job| match job.task {
        Task::ForeignAudio => true,
        Task::Audio(_) => {
            let is_loose = job.origin.kind == LayerKind::Loose || job.origin.reach == Reach::Beside;
            is_loose && job.origin.level == 0 && !is_named_as_sound(job)
        }
        _ => false,
    };
    let suspects: Vec<bool> = plan.jobs.iter().map(is_suspect).collect();
    if !suspects.contains(&true) {
        return suspects;
    }

    let folder_of = |job: &Job| plan.files[job.file].path.parent();
    let mut own_folders = HashSet::default();
    let mut asked_for_by_packages = HashSet::default();
    let mut defined_by_packages = HashSet::default();
    // A package is built apart from the sources beside it, so its SNDDs do not serve their links.
    let mut asked_for_by_sources = HashSet::default();
    let mut defined_by_sources = HashSet::default();
    let mut seen_records = HashSet::default();
    for (position, job) in plan.jobs.iter().enumerate() {
        if job.origin.is_base || matches!(job.task, Task::ForeignAudio) {
            continue;
        }
        if !suspects[position] && readings[position].has_something_to_lint() {
            own_folders.insert(folder_of(job));
        }
        let Some(resources) = readings[position].resources() else { continue };
        let (asked_for, defined) = match job.origin.is_installed_from_package() {
            true => (&mut asked_for_by_packages, &mut defined_by_packages),
            false => (&mut asked_for_by_sources, &mut defined_by_sources),
        };
        for osbd in resources.osbds.iter().filter(|osbd| seen_records.insert(osbd.record_id)) {
            let group = osbd.record.as_ref().and_then(|record| record.as_group());
            let permutations = group.into_iter().flat_map(|group| &group.permutations.value);
            asked_for.extend(permutations.map(|permutation| bare(&permutation.sound.value)));
        }
        defined.extend(resources.sounds.iter().map(|sound| bare(sound.name.untagged())));
    }

    let is_stray = |(position, job): (usize, &Job)| {
        let sounds = readings[position].resources().map(|resources| resources.sounds.as_slice());
        let Some([sound]) = sounds else { return false };
        let name = bare(sound.name.untagged());
        let is_asked_for =
            asked_for_by_sources.contains(&name) || asked_for_by_packages.contains(&name);
        let is_made = defined_by_sources.contains(&name)
            || defined_by_packages.contains(&name) && !asked_for_by_sources.contains(&name);
        match job.task {
            _ if !suspects[position] => false,
            // A master recording may well lie beside the source that was made from it.
            Task::ForeignAudio => is_made || !is_named_as_sound(job) && !is_asked_for,
            _ => !own_folders.contains(&folder_of(job)) && !is_asked_for,
        }
    };
    plan.jobs.iter().enumerate().map(is_stray).collect()
}
