//! Reads one file. A reader returns what it found, and changes nothing else.

mod packed;
mod sources;

use super::catwalk::Project;
use super::index::Index;
use super::installation::package_numbers;
use super::plan::{Job, Task};
use super::storage::catch_panic;
use super::{
    Additions, BadName, FileFault, FileFaultKind, FileForm, FileId, FileKind, Files, Hides,
    LevelFile, Origin, Patch, Reason, Resources, Script, SourceFile,
};
use crate::failure::Failure;
use crate::formats::mod_info::ModInfo;
use crate::formats::{Name, Span};
use crate::limits;

#[derive(Debug)]
pub enum Content {
    Nothing,
    /// A `.oni` or a source holds one resource, as a rule.
    Resources(Resources),
    Level(LevelFile, Resources),
    Index(Resources, Vec<Script>, Option<Additions>),
    /// Holds the numbers of the packages that a game has installed.
    InstalledMods(Vec<u32>),
    Project(Project),
    Script(Box<Script>),
    Patch(Box<Patch>),
    ModInfo(ModInfo),
    /// Stands for a recording that `build` reads once it knows how the game plays it.
    ForBuild,
}

#[derive(Debug)]
pub struct Reading {
    /// Holds the job's origin, narrowed to one platform if the file has that platform's audio.
    pub origin: Origin,
    pub content: Content,
    pub faults: Vec<FileFault>,
    /// Says what was left unchecked though it is no fault, and what that may hide.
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

    /// Adds a fault if OniSplit fails on the file's name. Even a texture's `.oni` loses its level.
    fn with_name_checked(mut self, at_hand: FileAtHand, file: &SourceFile) -> Self {
        let is_for_onisplit = self.resources().is_some()
            || matches!(self.content, Content::ForBuild)
            || file.kind() == Some(FileKind::Single);
        let bad = BadName::of(&file.stem()).filter(|_| is_for_onisplit);
        let at_hand = FileAtHand { origin: self.origin, ..at_hand };
        self.faults.extend(
            bad.map(|bad| at_hand.fault(Span::NONE, FileFaultKind::BadName(bad), Hides::Nothing)),
        );
        self
    }

    pub fn has_something_to_lint(&self) -> bool {
        let bears_on_sound = match &self.content {
            Content::Nothing
            | Content::ModInfo(_)
            | Content::InstalledMods(_)
            | Content::Project(_) => false,
            Content::Patch(patch) => patch.hides != Hides::Nothing,
            _ => true,
        };
        bears_on_sound || !self.faults.is_empty()
    }

    pub fn resources(&self) -> Option<&Resources> {
        match &self.content {
            Content::Resources(resources)
            | Content::Level(_, resources)
            | Content::Index(resources, ..) => Some(resources),
            _ => None,
        }
    }
}

/// Says which file is being read, and where it stands.
#[derive(Clone, Copy, Debug)]
struct FileAtHand {
    file: FileId,
    origin: Origin,
}

impl FileAtHand {
    fn fault(self, span: Span, kind: FileFaultKind, hides: Hides) -> FileFault {
        FileFault { resource: None, place: self.file.at(span), origin: self.origin, kind, hides }
    }

    fn fault_of(self, resource: &[u8], span: Span, kind: FileFaultKind, hides: Hides) -> FileFault {
        FileFault { resource: Some(Name::from(resource)), ..self.fault(span, kind, hides) }
    }

    fn only_fault(self, kind: FileFaultKind, hides: Hides) -> Reading {
        Reading::new(self.origin, Content::Nothing, vec![self.fault(Span::NONE, kind, hides)])
    }
}

/// Only an index that cannot be used fails the run. Any other trouble is a fault of the file.
pub fn read(job: &Job, files: &Files) -> Result<Reading, Failure> {
    let at_hand = FileAtHand { file: job.file, origin: job.origin };
    catch_panic(|| read_by_task(at_hand, job, files)).unwrap_or_else(|error| {
        let form = match job.task {
            Task::Index => return Err(error.into_failure(&files[job.file].path)),
            Task::Xml => FileForm::Xml,
            Task::Audio(_) => FileForm::Audio,
            Task::Script(_) => FileForm::Script,
            _ => FileForm::Container,
        };
        Ok(at_hand.only_fault(FileFaultKind::Unreadable(form, error), Hides::Anything))
    })
}

fn read_by_task(at_hand: FileAtHand, job: &Job, files: &Files) -> Result<Reading, Failure> {
    let file = &files[job.file];
    Ok(match &job.task {
        Task::Level(level) => packed::read_level(at_hand, level, files),
        Task::Single => packed::read_single(at_hand, file).with_name_checked(at_hand, file),
        Task::Xml => sources::read_xml(at_hand, file).with_name_checked(at_hand, file),
        Task::Audio(format) => {
            sources::read_audio(at_hand, file, *format).with_name_checked(at_hand, file)
        }
        Task::ForeignAudio => sources::read_foreign_audio(at_hand, file),
        Task::Recording => {
            Reading::new(job.origin, Content::ForBuild, Vec::new()).with_name_checked(at_hand, file)
        }
        Task::Script(name) => sources::read_script(at_hand, file, name),
        Task::Patch => sources::read_patch(at_hand, file),
        Task::ModInfo => sources::read_mod_info(at_hand, file),
        Task::InstalledMods => match file.read_whole(limits::XML_BYTES) {
            Ok(bytes) => Reading::new(
                job.origin,
                Content::InstalledMods(package_numbers(&bytes)),
                Vec::new(),
            ),
            Err(error) => at_hand
                .only_fault(FileFaultKind::Unreadable(FileForm::Other, error), Hides::Content),
        },
        Task::Project => {
            Reading::new(job.origin, Content::Project(Project::read(file)), Vec::new())
        }
        Task::Index => {
            let game = Index::read(file)?.unpack(job.file, job.origin, &file.path)?;
            let content = Content::Index(game.resources, game.scripts, game.additions);
            Reading { skipped: game.gaps, ..Reading::new(job.origin, content, Vec::new()) }
        }
        Task::Unreadable(error) => {
            let kind = FileFaultKind::Unreadable(FileForm::Other, error.clone());
            at_hand.only_fault(kind, Hides::Anything)
        }
        Task::PackageFault(fault) => {
            at_hand.only_fault(FileFaultKind::Package(fault.clone()), Hides::Nothing)
        }
        Task::Skip(reason) => Reading::skipped(job.origin, *reason),
    })
}
