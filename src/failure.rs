//! Says why the run itself cannot go on, which is exit code 2.

use std::fmt::Display;
use std::path::Path;

/// Says what went wrong with the run, and how to mend it.
#[derive(Debug)]
pub struct Failure {
    pub message: String,
    pub help: Option<String>,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None }
    }

    /// Makes the failure to do something with a file. `action` is a verb, such as "read".
    pub fn cannot(action: &str, path: &Path, reason: impl Display) -> Self {
        Self::new(format!("cannot {action} `{}`: {reason}", path.display()))
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}
