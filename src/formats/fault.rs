//! Describes what a reader found wrong, as typed facts that are put into words only when they are
//! shown.

use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use super::Span;

/// Holds the facts of a fault. Each format has an enum of them, whose `Display` says what is wrong.
pub trait FaultKind: Display + Debug + Send + Sync + 'static {
    /// Returns a few words to print under the bytes at fault.
    fn label(&self) -> String;

    /// Returns how to mend it, if there is more to say than the rule's general advice.
    fn help(&self) -> Option<String> {
        None
    }

    /// Returns help that is true of all faults with the same cause, where `help` names particulars.
    fn general_help(&self) -> Option<String> {
        None
    }

    /// Returns the text to put in place of the fault's span, if only one can be meant.
    fn replacement(&self) -> Option<String> {
        None
    }

    /// Returns the sound's name at the fault's span, if `replacement` is a name and so may need
    /// quotes.
    fn wrong_name(&self) -> Option<&str> {
        None
    }

    /// Returns what tells it from other faults of the same resource or script: a field's name, or a
    /// short code. Baselines and indexes store this, so it never changes and never quotes the
    /// input.
    fn field(&self) -> Option<&str> {
        None
    }
}

/// Represents input that is not what its format says, and where.
#[derive(Clone, Debug)]
pub struct Fault {
    pub span: Span,
    pub kind: Arc<dyn FaultKind>,
}

impl Fault {
    pub fn at(span: Span, kind: impl FaultKind) -> Self {
        Self { span, kind: Arc::new(kind) }
    }

    pub fn of_whole_file(kind: impl FaultKind) -> Self {
        Self::at(Span::NONE, kind)
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.kind, f)
    }
}

/// A checkout without Git LFS holds a few lines of text in place of each large file.
#[derive(Debug, thiserror::Error)]
#[error("this is a Git LFS pointer, not the file itself")]
pub struct GitLfsPointer;

impl GitLfsPointer {
    /// Fails if a file that starts with `head` is such a pointer.
    pub fn refuse(head: &[u8]) -> Result<(), Fault> {
        if head.starts_with(b"version https://git-lfs") {
            return Err(Fault::of_whole_file(Self));
        }
        Ok(())
    }
}

impl FaultKind for GitLfsPointer {
    fn label(&self) -> String {
        String::new()
    }

    fn help(&self) -> Option<String> {
        Some("Run `git lfs pull`; in a workflow, check out with `lfs: true`.".into())
    }
}
