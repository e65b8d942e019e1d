//! Reads one file. A reader returns what it found, and changes nothing else.

mod packed;
mod sources;

use super::index::Index;
use super::plan::{Job, Task};
use super::storage::catch_panic;
use super::{
    FileFault, FileFaultKind, FileForm, FileId, Files, Hides, LevelFile, Origin, Patch, Reason,
    Resources, Script,
};
use crate::failure::Failure;
use crate::formats::mod_info::ModInfo;
use crate::formats::{Name, Span};

/// What one file holds.
#[derive(Debug)]
pub enum Content {
    Nothing,
    /// Those of a `.oni` or a source: one, as a rule.
    Resources(Resources),
    Level(LevelFile, Resources),
    Index(Resources, Vec<Script>),
    Script(Box<Script>),
    Patch(Box<Patch>),
    ModInfo(ModInfo),
}

/// The result of reading one file.
#[derive(Debug)]
pub struct Reading {
    /// The job's origin, narrowed to one platform if the file has that platform's audio.
    pub origin: Origin,
    pub content: Content,
    pub faults: Vec<FileFault>,
    /// What was left unchecked though it is no fault, and what that may hide.
    pub skipped: Vec<(Reason, Hides)>,
}

impl Reading {
    fn new(origin: Origin, content: Content, faults: Vec<FileFault>) -> Self {
        Self { origin, content, faults, skipped: Vec::new() }
    }

    pub fn skipped(origin: Origin, reason: Reason) -> Self {
        let skipped = vec![(reason, Hides::Nothing)];
        Self { origin, content: Content::Nothing, faults: Vec::new(), skipped }
    }

    pub fn has_something_to_lint(&self) -> bool {
        let bears_on_sound = match &self.content {
            Content::Nothing | Content::ModInfo(_) => false,
            Content::Patch(patch) => patch.hides != Hides::Nothing,
            _ => true,
        };
        bears_on_sound || !self.faults.is_empty()
    }

    pub fn resources(&self) -> Option<&Resources> {
        match &self.content {
            Content::Resources(resources)
            | Content::Level(_, resources)
            | Content::Index(resources, _) => Some(resources),
            _ => None,
        }
    }
}

/// The file that is being read.
#[derive(Clone, Copy, Debug)]
struct Site {
    file: FileId,
    origin: Origin,
}

impl Site {
    /// A fault of the file as a whole.
    fn fault(self, span: Span, kind: FileFaultKind, hides: Hides) -> FileFault {
        FileFault { resource: None, place: self.file.at(span), origin: self.origin, kind, hides }
    }

    /// A fault of one of its resources.
    fn fault_of(self, resource: &[u8], span: Span, kind: FileFaultKind, hides: Hides) -> FileFault {
        FileFault { resource: Some(Name::from(resource)), ..self.fault(span, kind, hides) }
    }

    fn only_fault(self, kind: FileFaultKind, hides: Hides) -> Reading {
        Reading::new(self.origin, Content::Nothing, vec![self.fault(Span::NONE, kind, hides)])
    }
}

/// Only an index that cannot be used fails the run. Any other trouble is a fault of the file.
pub fn read(job: &Job, files: &Files) -> Result<Reading, Failure> {
    let site = Site { file: job.file, origin: job.origin };
    catch_panic(|| read_at_site(site, job, files)).unwrap_or_else(|error| {
        let form = match job.task {
            Task::Index => return Err(error.into_failure(&files[job.file].path)),
            Task::Xml => FileForm::Xml,
            Task::Audio(_) => FileForm::Audio,
            Task::Script(_) => FileForm::Script,
            _ => FileForm::Container,
        };
        Ok(site.only_fault(FileFaultKind::Unreadable(form, error), Hides::Anything))
    })
}

fn read_at_site(site: Site, job: &Job, files: &Files) -> Result<Reading, Failure> {
    let file = &files[job.file];
    Ok(match &job.task {
        Task::Level(level) => packed::read_level(site, level, files),
        Task::Single => packed::read_single(site, file),
        Task::Xml => sources::read_xml(site, file),
        Task::Audio(format) => sources::read_audio(site, file, *format),
        Task::ForeignAudio => sources::read_foreign_audio(site, file),
        Task::Script(name) => sources::read_script(site, file, name),
        Task::Patch => sources::read_patch(site, file),
        Task::ModInfo => sources::read_mod_info(site, file),
        Task::Index => {
            let game = Index::read(file)?.unpack(job.file, job.origin, &file.path)?;
            let unread = game.has_unread_plays.then_some((Reason::Unread, Hides::Plays));
            let content = Content::Index(game.resources, game.scripts);
            Reading {
                skipped: Vec::from_iter(unread),
                ..Reading::new(job.origin, content, Vec::new())
            }
        }
        Task::Unreadable(error) => {
            let kind = FileFaultKind::Unreadable(FileForm::Other, error.clone());
            site.only_fault(kind, Hides::Anything)
        }
        Task::PackageFault(fault) => {
            site.only_fault(FileFaultKind::Package(fault.clone()), Hides::Nothing)
        }
        Task::Skip(reason) => Reading::skipped(job.origin, *reason),
    })
}

#[cfg(test)]
mod tests {
    use std::io;
    use std::path::{Path, PathBuf};
    use std::sync::Arc;

    use crate::harness::fixture::{Edition, Group, Impulse, Resource, Signal, Sound, Tree};
    use crate::input::storage::Memory;
    use crate::{
        Entry, EntryKind, OpenFile, Options, Progress, ReadError, Reader, Session, Storage,
    };

    /// Reading the file called `name` panics from `offset` on.
    #[derive(Debug)]
    struct Trap {
        files: Memory,
        name: &'static str,
        offset: u64,
    }

    #[derive(Debug)]
    struct TrappedFile(Vec<u8>, u64);

    impl OpenFile for TrappedFile {
        fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
            assert!(offset + buffer.len() as u64 <= self.1, "a planted bug");
            io::Read::read(&mut &self.0[offset as usize..], buffer)
        }
    }

    impl Storage for Trap {
        fn kind(&self, path: &Path) -> Result<EntryKind, ReadError> {
            self.files.kind(path)
        }

        fn list(&self, folder: &Path) -> Result<Vec<Entry>, ReadError> {
            self.files.list(folder)
        }

        fn real_path(&self, path: &Path) -> Result<PathBuf, ReadError> {
            self.files.real_path(path)
        }

        fn open(&self, path: &Path) -> Result<Reader, ReadError> {
            let bytes = self.files.open(path)?.read_whole(u32::MAX)?;
            let len = bytes.len() as u64;
            let offset = if path.ends_with(self.name) { self.offset } else { u64::MAX };
            Reader::new(TrappedFile(bytes, offset), len)
        }
    }

    #[test]
    fn a_panic_in_one_files_work_is_a_finding_on_that_file() {
        let long = Sound::PCM.playing(Signal::TONE, 60);
        let tree = Tree::default()
            .with_source("", &Resource::osbd("a.imp", Impulse::of("empty")), Edition::Windows)
            .with_source("", &Resource::osbd("empty.grp", Group::of([""; 0])), Edition::Windows)
            .with_source("", &Resource::sound("long.aif", long), Edition::Windows);
        // The second is reached only when the samples are decoded.
        for (name, offset, rule) in
            [("OSBDa.imp.xml", 0, "bad-xml"), ("SNDDlong.aif.wav", 20_000, "bad-audio-file")]
        {
            let storage = Arc::new(Trap { files: Memory::of(tree.files.clone()), name, offset });
            let options = Options { paths: vec![".".into()], ..Options::default() };
            let outcome = Session::run(storage, options, &Progress::default()).unwrap();
            let files = &outcome.session.inventory.files;
            let findings = &outcome.verdict.findings;
            let found = |rule| findings.iter().find(|finding| finding.rule.name == rule).unwrap();
            assert_eq!(files[found(rule).place.file].name(), name);
            assert!(found(rule).words(files).message.ends_with("failed on it: a planted bug"));
            assert_eq!(files[found("empty-group").place.file].name(), "OSBDempty.grp.xml");
            assert!(!outcome.verdict.passed());
        }
    }
}
