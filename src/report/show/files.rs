//! Picks the files that the trees name once at their end, and not under each node.

use std::collections::BTreeMap;

use crate::game::Space;
use crate::lint::tree::{Forest, NodeKind, TreeNode};

/// Holds the file that most SNDDs are in, and that of most other nodes. A file that only one node
/// is in stays with that node.
pub struct UsualFiles {
    of_sounds: Option<String>,
    of_others: Option<String>,
}

fn is_sound(node: &TreeNode) -> bool {
    node.kind == NodeKind::Resource(Space::Sound)
}

impl UsualFiles {
    pub fn of(forest: &Forest) -> Self {
        let mut of_sounds: BTreeMap<String, usize> = BTreeMap::new();
        let mut of_others = BTreeMap::new();
        for node in forest.trees.iter().flat_map(TreeNode::descendants) {
            let counts = if is_sound(node) { &mut of_sounds } else { &mut of_others };
            if let Some(files) = node.files() {
                *counts.entry(files).or_default() += 1;
            }
        }
        let commonest = |own: &BTreeMap<String, usize>, other: &BTreeMap<String, usize>| {
            let (files, &count) = own.iter().max_by_key(|&(_, count)| count)?;
            (count > 1 || other.contains_key(files)).then(|| files.clone())
        };
        Self {
            of_sounds: commonest(&of_sounds, &of_others),
            of_others: commonest(&of_others, &of_sounds),
        }
    }

    /// Returns a node's files, unless they are the usual ones.
    pub fn unusual(&self, node: &TreeNode) -> Option<String> {
        let usual = if is_sound(node) { &self.of_sounds } else { &self.of_others };
        node.files().filter(|files| Some(files) != usual.as_ref())
    }

    /// Returns the sentence that names them. It is not yet safe to print.
    pub fn sentence(&self) -> Option<String> {
        let places = match (&self.of_sounds, &self.of_others) {
            (None, None) => return None,
            (Some(sounds), Some(others)) if sounds != others => {
                format!("the SNDDs are in {sounds}, and the rest is in {others}")
            }
            (Some(files), _) | (_, Some(files)) => format!("all of this is in {files}"),
        };
        Some(format!("Unless a file is named above, {places}."))
    }
}
