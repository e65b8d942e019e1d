//! Audio in a repository that is no source of its mod, such as `docs/preview.wav`.

use foldhash::HashSet;

use super::plan::{Job, Root, Task};
use super::{Files, Layer, Note, Unit};

/// Leaves of each stray's unit only a note.
pub fn pass_over(roots: &[Root], jobs: &[Job], units: &mut [Unit], files: &Files) {
    let mut strays = find(jobs, units, files);
    // Where a path holds nothing else, its audio is what the user meant.
    for root in roots.iter().filter(|root| root.inner_games.is_empty()) {
        if root.jobs.iter().all(|&job| strays[job] || units[job].is_empty()) {
            root.jobs.iter().for_each(|&job| strays[job] = false);
        }
    }
    for (unit, _) in units.iter_mut().zip(strays).filter(|it| it.1) {
        let text = "Not checked, as audio that no group names and that has no `SNDD` name";
        let notes = vec![Note::new(text, &files[unit.file].path)];
        *unit = Unit { notes, ..Unit::new(unit.file, unit.origin) };
    }
}

/// Audio files that are not named as SNDDs are, lie apart from the mod's other files, and that no
/// group asks for under any extension. There is one answer for each job, whose unit is in `units`.
fn find(jobs: &[Job], units: &[Unit], files: &Files) -> Vec<bool> {
    let is_anonymous = |job: &Job| {
        matches!(job.task, Task::Audio(_))
            && job.origin.layer == Layer::Loose
            && job.origin.level == 0
            && {
                let stem = files[job.file].stem().to_ascii_lowercase();
                !stem.starts_with("sndd") && !stem.ends_with(".aif")
            }
    };
    let anonymous: Vec<bool> = jobs.iter().map(is_anonymous).collect();
    if !anonymous.contains(&true) {
        return anonymous;
    }
    let folder = |unit: &Unit| files[unit.file].path.parent();
    let own =
        units.iter().zip(&anonymous).filter(|(unit, anonymous)| !unit.is_empty() && !**anonymous);
    let own_folders: HashSet<_> = own.map(|(unit, _)| folder(unit)).collect();

    let bare = |name: &[u8]| {
        name.trim_ascii().split(|&byte| byte == b'.').next().map(<[u8]>::to_ascii_lowercase)
    };
    let osbds = units.iter().flat_map(|unit| &unit.osbds);
    let mut seen = HashSet::default();
    let groups = osbds.filter_map(|it| it.record.as_ref()?.as_group());
    let groups = groups.filter(|&it| seen.insert(std::ptr::from_ref(it)));
    let asked: HashSet<_> =
        groups.flat_map(|it| &it.permutations.value).map(|it| bare(&it.sound.value)).collect();

    let is_asked_for =
        |unit: &Unit| unit.sounds.iter().any(|it| asked.contains(&bare(it.name.untagged())));
    let strays = units.iter().zip(anonymous);
    strays
        .map(|(unit, it)| it && !own_folders.contains(&folder(unit)) && !is_asked_for(unit))
        .collect()
}
