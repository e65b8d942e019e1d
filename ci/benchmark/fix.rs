//! `--fix` on 5,000 files, beside linting them plus writing them.

use std::io::Write;
use std::path::Path;

use osbd_lint::harness::fixture::{Edition, Group, Impulse, Resource, Sound, Tree};
use rayon::prelude::*;

use crate::timing::{Case, Result, Target, median, milliseconds};

/// Each is an impulse and its group.
const PAIRS: usize = 2_500;
const ROUNDS: usize = 7;

/// When spoilt, each group has a decimal comma that hides a wrong name, so there are two rounds.
fn xml_files(is_spoilt: bool) -> Tree {
    let mut tree = Tree::default();
    for number in 0..PAIRS {
        let key = format!("sound{number}");
        let link = if is_spoilt { format!("Sound{number}.grp") } else { key.clone() };
        let group =
            Group { volume: 0.5, ..Group::of([if is_spoilt { "bell" } else { "bell.aif" }]) };
        tree.add_source(
            "",
            &Resource::osbd(&format!("{key}.imp"), Impulse::of(&link)),
            Edition::Windows,
        );
        tree.add_source("", &Resource::osbd(&format!("{key}.grp"), group), Edition::Windows);
        if is_spoilt {
            tree.replace(&format!("OSBD{key}.grp.xml"), "0.5", "0,5");
        }
    }
    tree
}

/// As `--fix` does: each file in one step, on all cores.
fn write(tree: &Tree, folder: &Path) -> Result<()> {
    Ok(tree.files.par_iter().try_for_each(|(path, bytes)| {
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(folder.join(path)).map(drop).map_err(|refusal| refusal.error)
    })?)
}

pub fn run(linter: &Path) -> Result<Vec<Target>> {
    let folder = Path::new("spoilt");
    let lint = Case::of("Linting", linter).with([folder]).with(["--standalone"]).failing();
    let fix = Case::of("Fixing", linter).with([folder]).with(["--standalone", "--fix"]);
    let spoilt = xml_files(true);
    let clean = xml_files(false).with_source(
        "",
        &Resource::sound("bell.aif", Sound::MONO),
        Edition::Windows,
    );
    clean.write(folder)?;

    let mut writing = Vec::new();
    let mut linting = Vec::new();
    let mut fixing = Vec::new();
    for _ in 0..ROUNDS {
        writing.push(milliseconds(|| write(&spoilt, folder))?);
        linting.push(lint.elapsed()?);
        fixing.push(fix.elapsed()?);
        if Tree::read(folder)?.files != clean.files {
            return Err("the fixed files are not the clean ones".into());
        }
    }

    let [writing, linting, fixing] = [writing, linting, fixing].map(median);
    println!("| 5,000 XML files | Median |\n|---|---|");
    println!("| Linting | {linting:.0} ms |\n| Writing | {writing:.0} ms |");
    println!("| `--fix` | {fixing:.0} ms |");
    let measured = fixing / (linting + writing);
    Ok(vec![Target { name: "`--fix`, times linting plus writing", measured, at_most: 3.0 }])
}
