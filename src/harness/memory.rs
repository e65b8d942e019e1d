//! Lints files that exist only in memory, by the same steps as the command.

use std::path::Path;

use super::fixture::Tree;
use crate::input::index::{self, Index};
use crate::input::{self, Inventory, Listing, Progress};
use crate::lint::builds::Scope;
use crate::lint::policy::Policy;
use crate::lint::{self, Outcome};
use crate::report::{Format, Report, Summary};
use crate::rules::Severity;

pub const STANDALONE: Scope = Scope { standalone: true, platform: None };

fn listing(tree: &Tree) -> Listing {
    Listing::of_memory(
        Path::new(""),
        tree.files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice())),
    )
}

/// `None` if there is nothing to lint.
pub fn load(tree: &Tree) -> Option<Inventory> {
    input::load(vec![listing(tree)], &Progress::default()).ok()
}

/// `None` if the game cannot be a base.
pub fn index_of(game: &Tree) -> Option<Index> {
    Index::of_game(listing(game), &Progress::default()).ok()
}

/// The index after it was written to a file and read back.
pub fn stored(index: &Index) -> Index {
    let bytes = index::FORMAT.to_bytes(index).expect("an index can be written");
    let read = Index::parse(&bytes, Path::new("index")).expect("an index can be read back");
    assert_eq!(index::FORMAT.to_bytes(&read).ok(), Some(bytes), "an index changed on its way");
    read
}

pub struct Linted {
    pub inventory: Inventory,
    pub outcome: Outcome,
    pub policy: Policy,
    pub scope: Scope,
}

impl Linted {
    pub fn with_default_rules(inventory: Inventory, scope: Scope) -> Self {
        Self::new(inventory, scope, Policy::default())
    }

    pub fn with_every_rule(inventory: Inventory, scope: Scope) -> Self {
        let levels = [("unused-sound", Some(Severity::Warning))].into();
        Self::new(inventory, scope, Policy { levels, ..Policy::default() })
    }

    fn new(inventory: Inventory, scope: Scope, policy: Policy) -> Self {
        let outcome = lint::check(&inventory, scope, &policy);
        Self { inventory, outcome, policy, scope }
    }

    pub fn render(&self, format: Format, width: Option<usize>) -> String {
        let summary = &Summary::new(&self.inventory, &self.outcome, &self.policy);
        let (diagnostics, files) = (&self.outcome.diagnostics, &self.inventory.files);
        let report =
            Report { diagnostics, summary, files, workspace: Path::new("/nowhere"), width };
        written(|out| report.write(format, out))
    }
}

pub fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("all output is UTF-8")
}
