//! Turns the faults that readers have found into findings, for the rules that report them.

use super::building::Rebuild;
use super::{Draft, Edit, Facts, Safety, Wording};
use crate::formats::Fault;
use crate::game::Game;
use crate::input::{FileFault, FileFaultKind, FileForm, ReadError};

/// Returns the findings for those of the readers' faults that `judge` takes up.
pub fn from_faults(game: &Game<'_>, judge: impl Fn(&FileFault) -> Option<Draft>) -> Vec<Draft> {
    game.build.faults().filter_map(judge).collect()
}

/// Returns the finding for a file of this form whose bytes could not be had.
pub fn unread(fault: &FileFault, wanted: FileForm) -> Option<Draft> {
    match &fault.kind {
        FileFaultKind::Unreadable(form, error) if *form == wanted => {
            Some(Draft::of_fault(fault, Unread(error.clone())))
        }
        _ => None,
    }
}

/// Represents a reader's fault, which brings its own words.
#[derive(Debug)]
pub struct ReadersFault {
    /// It goes between a resource's name and the fault.
    lead: &'static str,
    fault: Fault,
}

impl ReadersFault {
    pub fn new(lead: &'static str, fault: &Fault) -> Self {
        Self { lead, fault: fault.clone() }
    }
}

impl Facts for ReadersFault {
    fn word(&self) -> Wording {
        let wording = Wording::new(self.fault.kind.label(), self.fault.to_string());
        let kind = &self.fault.kind;
        let suggestion = kind.replacement().map(|meant| format!("write `{meant}`"));
        let general_help = kind.general_help();
        Wording { lead: self.lead, help: kind.help(), general_help, suggestion, ..wording }
    }

    fn edit(&self) -> Option<Edit> {
        let meant = self.fault.kind.replacement()?;
        Some(match self.fault.kind.wrong_name() {
            Some(wrong) => {
                Edit::Name { wrong: wrong.into(), right: meant[..].into(), safety: Safety::Safe }
            }
            None => Edit::Value(meant),
        })
    }
}

/// Represents a file whose bytes could not be had. The fault is not known to be the mod's.
#[derive(Debug)]
struct Unread(ReadError);

impl Facts for Unread {
    fn word(&self) -> Wording {
        let Self(error) = self;
        Wording { file_lead: "this ", ..Wording::new("", format!("was not checked: {error}")) }
            .effect("osbd-lint cannot tell what the game would make of it.")
            .help(error.help())
    }
}

/// Represents a reader's fault that converting the file mends, unless the fault has advice of its
/// own.
#[derive(Debug)]
pub struct NeedsConverting {
    fault: ReadersFault,
    rebuild: Rebuild,
}

impl NeedsConverting {
    pub fn draft(game: &Game<'_>, fault: &FileFault, words: ReadersFault) -> Draft {
        Draft::of_fault(fault, Self { fault: words, rebuild: Rebuild::of(game, fault.place.file) })
    }
}

impl Facts for NeedsConverting {
    fn word(&self) -> Wording {
        let wording = self.fault.word();
        if wording.help.is_some() {
            wording
        } else {
            self.rebuild.advise(wording, None, "converts it")
        }
    }
}
