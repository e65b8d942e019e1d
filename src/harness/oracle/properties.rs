//! Asserts what must hold of any input, whatever its answer.

use super::answer::Case;
use super::dice::Dice;
use super::verdict;

const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 512\n";

/// Hides and damages the files of a case's faults, and some other file, one at a time.
pub fn assert_that_it_stays_red(case: &Case, dice: &mut Dice<'_>) {
    if case.expected.is_empty() {
        return;
    }
    let paths: Vec<&String> = case.tree.files.keys().collect();
    let fault = dice.pick(&case.expected);
    let of_fault: Vec<&String> =
        paths.iter().copied().filter(|path| fault.place.is_in(path)).collect();
    for path in [dice.pick(&of_fault), dice.pick(&paths)] {
        let mut hidden = case.clone();
        hidden.unreadable = Some(path.clone());
        assert!(!verdict::is_green(&hidden), "hiding {path} turned the run green");

        let mut damaged = case.clone();
        if let Some(bytes) = damage(path, &case.tree.files[path], dice) {
            let len = bytes.len();
            damaged.tree.add(path, bytes);
            assert!(!verdict::is_green(&damaged), "{path} as {len} bad bytes turned the run green");
        }
    }
}

/// Returns the file as a broken copy, download or checkout leaves it. Returns `None` where any text
/// is valid.
fn damage(path: &str, bytes: &[u8], dice: &mut Dice<'_>) -> Option<Vec<u8>> {
    if path.ends_with(".cfg") {
        return None;
    }
    // A script or patch that is cut short may well be a valid one.
    if path.ends_with(".bsl") || path.ends_with(".oni-patch") {
        return Some(LFS_POINTER.into());
    }
    Some(match dice.roll(0..=3) {
        0 => LFS_POINTER.into(),
        1 => Vec::new(),
        // Zeros in a `.raw` are silence, or empty names.
        2 if !path.ends_with(".raw") => vec![0; bytes.len()],
        _ => bytes[..bytes.len() / 2].into(),
    })
}

/// Gives each file or folder at the top of the case as a path of its own, in two orders.
pub fn assert_that_order_is_nothing(case: &Case, dice: &mut Dice<'_>) {
    let mut paths = case.top_paths();
    let sorted = verdict::findings_on(case, &paths);
    dice.shuffle(&mut paths);
    assert_eq!(verdict::findings_on(case, &paths), sorted, "in the order {paths:?}");
}
