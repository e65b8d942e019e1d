//! Defines the ways in which one game is written to files.

use super::world::{FIRST_LEVEL, LAST_LEVEL, Script, Stored, World};
use crate::harness::fixture::{Body, Edition, Level, Tree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    /// The game is packed into level files.
    Packed(Edition),
    /// Each resource is a `.oni` file.
    Singles,
    /// Each resource is an XML or WAV file.
    Sources,
    Package,
}

impl Encoding {
    pub const ALL: [Self; 5] = [
        Self::Packed(Edition::Windows),
        Self::Packed(Edition::Mac),
        Self::Singles,
        Self::Sources,
        Self::Package,
    ];

    pub fn write(self, world: &World) -> Tree {
        let mut tree = match self {
            Self::Packed(edition) => level_files(world, edition),
            Self::Singles => singles(world),
            Self::Sources => sources(world),
            Self::Package => package(world),
        };
        let root = if self == Self::Package { "80100Mod/bsl/common" } else { "IGMD" };
        add_scripts(&mut tree, root, world);
        tree
    }
}

pub fn add_scripts(tree: &mut Tree, root: &str, world: &World) {
    for Script { level, stem, text } in &world.scripts {
        let path = format!("{root}/dir{level}/{stem}.bsl");
        tree.add_blob(&path, &format!("{stem} "), text.clone());
    }
}

fn level_files(world: &World, edition: Edition) -> Tree {
    Tree::of_levels([0, FIRST_LEVEL, LAST_LEVEL].map(|level| {
        let own = world.resources.iter().filter(|stored| stored.level == level);
        Level::new(level, own.map(|stored| stored.resource.clone())).on(edition)
    }))
}

fn singles(world: &World) -> Tree {
    let mut tree = Tree::default();
    for Stored { level, resource } in &world.resources {
        tree.add_oni(&format!("level{level}_Final/"), resource, Edition::Mac);
    }
    tree
}

fn sources(world: &World) -> Tree {
    let mut tree = Tree::default();
    for Stored { level, resource } in &world.resources {
        tree.add_source(&format!("level{level}_src/"), resource, Edition::Windows);
    }
    tree
}

fn package(world: &World) -> Tree {
    let mut tree = Tree::default();
    for Stored { level, resource } in &world.resources {
        let folder = |platform| format!("80100Mod/oni/{platform}/level{level}_Final/");
        if matches!(resource.body, Body::Sound(_)) {
            tree.add_oni(&folder("win_only"), resource, Edition::Windows);
            tree.add_oni(&folder("mac_only"), resource, Edition::Mac);
        } else {
            tree.add_oni(&folder("common"), resource, Edition::Windows);
        }
    }
    tree
}
