//! Lints files that exist only in memory, through the same `Session` as the command.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::fixture::Tree;
use crate::input::Progress;
use crate::input::index::{self, Index};
use crate::input::storage::Memory;
use crate::install::Scope;
use crate::lint::policy::Policy;
use crate::lint::{Options, Session};
use crate::outcome::Outcome;
use crate::report::{Format, Viewer};
use crate::rules::{self, Severity};

pub const STANDALONE: Scope = Scope { standalone: true, platform: None };
/// Says where a base lies in memory. It is hidden, so that it is no part of the linted folder.
const BASE_PATH: &str = ".base";

/// Says what a mod is installed on.
#[derive(Clone, Copy)]
pub enum Base<'a> {
    Folder(&'a Tree),
    /// Holds the bytes of an index.
    Index(&'a [u8]),
}

/// Holds files in memory, and the options to lint them with. All of the files are linted by
/// default.
pub struct Run {
    pub storage: Memory,
    pub options: Options,
}

impl Run {
    pub fn new(tree: &Tree, scope: Scope) -> Self {
        let options = Options { paths: vec![".".into()], scope, ..Options::default() };
        Self { storage: Memory::of(tree.files.clone()), options }
    }

    pub fn on_base(tree: &Tree, base: Base<'_>) -> Self {
        let mut all = tree.clone();
        match base {
            Base::Index(bytes) => _ = all.add(BASE_PATH, bytes),
            Base::Folder(game) => {
                for (path, bytes) in &game.files {
                    all.add(&format!("{BASE_PATH}/{path}"), bytes.as_slice());
                }
            }
        }
        let mut run = Self::new(&all, Scope::default());
        run.options.bases = vec![PathBuf::from(BASE_PATH)];
        run
    }

    /// Also switches on the rules that are off by default.
    pub fn with_every_rule(mut self) -> Self {
        let off = rules::all().filter(|rule| rule.severity.is_none());
        let severities = off.map(|rule| (rule.name, Some(Severity::Warning))).collect();
        self.options.policy = Policy { severities, ..self.options.policy };
        self
    }

    /// Lints the files. Returns `None` if the run itself fails, as it does when there is nothing to
    /// lint.
    pub fn lint(self) -> Option<Outcome> {
        Session::run(Arc::new(self.storage), self.options, &Progress::default()).ok()
    }
}

/// Returns the index of a game, as it would be written to a file. Returns `None` if the game cannot
/// be a base.
pub fn index_of(game: &Tree) -> Option<Vec<u8>> {
    let storage = Arc::new(Memory::of(game.files.clone()));
    let index = Session::index(storage, Path::new("."), &Progress::default()).ok()?;
    let bytes = index::FORMAT.to_bytes(&index).expect("an index can be written");
    let read: Index =
        index::FORMAT.parse(&bytes, Path::new("index")).expect("an index can be read back");
    assert_eq!(
        index::FORMAT.to_bytes(&read).ok().as_ref(),
        Some(&bytes),
        "an index changed on its way"
    );
    Some(bytes)
}

impl Outcome {
    pub(super) fn render(&self, format: Format, width: Option<usize>) -> String {
        written(|out| self.write(format, &Viewer { workspace: None, width }, out))
    }
}

pub fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("all output is UTF-8")
}
