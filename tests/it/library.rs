//! The library as another front end uses it, on a storage of its own.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use osbd_lint::{
    BuildSettings, Entry, EntryKind, Format, OpenFile, Options, Progress, ReadError, Reader,
    Session, Storage, Viewer,
};

use crate::support::*;

/// One folder, `mod`. Reading the file called `name` panics from `offset` on.
#[derive(Debug)]
struct Trap {
    files: Vec<(String, Vec<u8>)>,
    name: &'static str,
    offset: u64,
}

#[derive(Debug)]
struct TrappedFile(Vec<u8>, u64);

impl OpenFile for TrappedFile {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(offset + buffer.len() as u64 <= self.1, "a planted bug");
        (&self.0[offset as usize..]).read(buffer)
    }
}

impl Storage for Trap {
    fn kind(&self, path: &Path) -> Result<EntryKind, ReadError> {
        let folder = path.ends_with("mod").then_some(EntryKind::Folder);
        Ok(folder.ok_or(io::Error::from(io::ErrorKind::NotFound))?)
    }

    fn list(&self, _: &Path) -> Result<Vec<Entry>, ReadError> {
        let entry =
            |name: &str| Entry { name: name.into(), kind: Ok(EntryKind::File), is_link: false };
        Ok(self.files.iter().map(|(name, _)| entry(name)).collect())
    }

    fn real_path(&self, path: &Path) -> Result<PathBuf, ReadError> {
        Ok(Path::new("/").join(path))
    }

    fn open(&self, path: &Path) -> Result<Reader, ReadError> {
        let (_, bytes) = self.files.iter().find(|(name, _)| path.ends_with(name)).unwrap();
        let offset = if path.ends_with(self.name) { self.offset } else { u64::MAX };
        Reader::new(TrappedFile(bytes.clone(), offset), bytes.len() as u64)
    }
}

fn lint_with_trap(tree: &Tree, name: &'static str, offset: u64) -> Report {
    run_with_trap(tree, name, offset, None)
}

fn run_with_trap(
    tree: &Tree,
    name: &'static str,
    offset: u64,
    build: Option<BuildSettings>,
) -> Report {
    let storage = Arc::new(Trap { files: Vec::from_iter(tree.files.clone()), name, offset });
    let options = Options { paths: vec!["mod".into()], build, ..Options::default() };
    let outcome = Session::run(storage, options, &Progress::default()).unwrap();
    let mut json = Vec::new();
    outcome.write(Format::Json, &Viewer::default(), &mut json).unwrap();
    Report(serde_json::from_slice(&json).unwrap())
}

#[test]
fn a_panic_in_one_files_work_is_a_finding_on_that_file() {
    let long = Resource::sound("long.aif", Sound::PCM.playing(Signal::TONE, 60));
    let tree = sources([impulse("a", "empty"), group("empty", &[]), long]);
    // The second is reached only when the samples are decoded.
    for (name, offset) in [("OSBDa.imp.xml", 0), ("SNDDlong.aif.wav", 20_000)] {
        let report = lint_with_trap(&tree, name, offset);
        let findings = report.list("severity file message");
        let on_file = findings.iter().find(|found| found.starts_with(&format!("error mod/{name}")));
        assert!(on_file.unwrap().ends_with("failed on it: a planted bug"));
        assert!(report.rules().contains(&"empty-group".into()));
    }
}

#[test]
fn a_panic_while_a_recording_is_decoded_costs_only_that_recording() {
    let take = Take::tone(22_050, 440.0, 1.0).wav();
    let tree = Tree::default().with_file("bad.wav", take.clone()).with_file("good.wav", take);
    let settings = BuildSettings { output: "80100Mod".into(), ..BuildSettings::default() };
    let report = run_with_trap(&tree, "bad.wav", 20_000, Some(settings));
    assert_eq!(
        report.list("rule file"),
        ["bad-recording mod/bad.wav", "unplayed-recording mod/good.wav"]
    );
    assert!(report.list("message")[0].ends_with("failed on it: a planted bug"));
    assert_eq!(report.summary("decoded_sounds"), 2);
}

#[test]
fn a_games_audio_is_not_read_to_lint_it() {
    let long = Resource::sound("long.aif", Sound::PCM.playing(Signal::TONE, 600));
    let report = lint_with_trap(&game([impulse("a", "absent"), long]), "level0_Final.raw", 20_000);
    assert_eq!(report.rules(), ["missing-group"]);
}
