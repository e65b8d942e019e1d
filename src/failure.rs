//! A reason that the run itself cannot go on: exit code 2.

use std::fmt::Display;
use std::path::Path;

#[derive(Debug)]
pub struct Failure {
    pub message: String,
    pub help: Option<String>,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        let message = message.into();
        Self { message, help: None }
    }

    /// `action` is a verb, such as "read".
    pub fn cannot(action: &str, path: &Path, reason: impl Display) -> Self {
        Self::new(format!("cannot {action} `{}`: {reason}", path.display()))
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}
