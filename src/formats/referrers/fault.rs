//! Describes what can be wrong with a resource that names sounds.

use super::bina::NEUT_LINES;
use crate::formats::{Fault, FaultKind, Field, Span};

#[derive(Debug)]
pub enum ReferrerFault {
    Damaged(Fault),
    /// Nothing is known to be wrong with the resource, but it was not checked.
    Unchecked(Fault),
}

impl ReferrerFault {
    pub fn span(&self) -> Span {
        let (Self::Damaged(fault) | Self::Unchecked(fault)) = self;
        fault.span
    }
}

impl From<Fault> for ReferrerFault {
    fn from(fault: Fault) -> Self {
        Self::Damaged(fault)
    }
}

/// An instance ends before its last field. Its size is in its descriptor, so the caller places
/// this.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is too small to hold its fields")]
pub struct TooSmall;

impl FaultKind for TooSmall {
    fn label(&self) -> String {
        "its size".into()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BinaFault {
    #[error("its data does not start with the class that its name promises")]
    WrongClass,
    #[error("its data claims more than the BINA's {available} bytes")]
    ClaimsTooMuch { claimed: u32, available: u32 },
    #[error("its {part} is cut short")]
    CutShort { part: &'static str },
    #[error("its {field} passes the end of its data")]
    Overrun { field: &'static str, value: u32 },
    #[error("osbd-lint does not know version {0} of its class")]
    UnknownVersion(u32),
    #[error("the game does not load an object collection of this name")]
    UnloadedCollection,
    #[error("a NEUT has {0} lines, and the game has room for {NEUT_LINES}")]
    TooManyLines(u32),
    #[error("its tables do not fill its data exactly, so the game rejects it")]
    TablesMisfit,
    #[error("it has a chunk that is not SAFT, SAVT or SASA")]
    UnknownChunk,
    #[error("the game refuses particle version {0}")]
    NewerParticle(u32),
    #[error("OniSplit keeps only the first block of an event, and drops the sounds of this one")]
    RepeatedEvent,
}

impl BinaFault {
    pub fn at(self, span: Span) -> ReferrerFault {
        match self {
            Self::UnknownVersion(_) | Self::UnloadedCollection | Self::RepeatedEvent => {
                ReferrerFault::Unchecked(Fault::at(span, self))
            }
            _ => ReferrerFault::Damaged(Fault::at(span, self)),
        }
    }

    /// Reports that the header, record or chunk at `span` ends before its last field.
    pub(super) fn cut_short(part: &'static str, span: Span) -> ReferrerFault {
        Self::CutShort { part }.at(span.first(4))
    }

    /// Reports that a count, size or index reaches outside the payload.
    pub(super) fn overrun(field: &'static str, number: Field<u32>) -> ReferrerFault {
        Self::Overrun { field, value: number.value }.at(number.span)
    }

    pub(super) fn unknown_version(version: Field<u32>) -> ReferrerFault {
        Self::UnknownVersion(version.value).at(version.span)
    }
}

impl FaultKind for BinaFault {
    fn label(&self) -> String {
        match self {
            Self::WrongClass => "class tag".into(),
            Self::ClaimsTooMuch { claimed, .. } => format!("size: {claimed}"),
            Self::CutShort { part } => format!("the {part} starts here"),
            Self::Overrun { field, value } => format!("{field}: {value}"),
            Self::UnknownVersion(_) | Self::NewerParticle(_) => "version".into(),
            Self::UnloadedCollection => "this collection".into(),
            Self::TooManyLines(_) => "lines".into(),
            Self::RepeatedEvent => "the second block".into(),
            Self::TablesMisfit => "table sizes".into(),
            Self::UnknownChunk => "chunk tag".into(),
        }
    }

    fn help(&self) -> Option<String> {
        match self {
            Self::UnloadedCollection => {
                Some("Call it `BINACJBOSound` or `BINACJBONeutral`, in this letter case.".into())
            }
            Self::TooManyLines(_) => Some(format!("Keep to {NEUT_LINES} lines.")),
            Self::RepeatedEvent => Some("Move its actions into the first block.".into()),
            _ => None,
        }
    }
}
