//! Writes the trees of `show`: one sound from what plays it to its SNDDs, or all that one resource,
//! script or level plays.

mod dot;
mod files;
mod text;
mod unknown;
mod words;

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::locate::Locator;
use super::{Format, JSON_VERSION};
use crate::failure::Failure;
use crate::formats::Name;
use crate::lint::tree::{Forest, TreeNode};
use crate::lint::{Judged, Supplier, Suppliers};
pub use unknown::unknown_name;

#[derive(Debug, Serialize)]
pub struct Shown {
    version: u32,
    name: String,
    pub builds: Vec<Forest>,
    /// In an Oni folder, these come from an installed package.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    packages: BTreeMap<Name, Supplier>,
}

impl Shown {
    pub fn new(
        name: &str,
        builds: &[Judged<'_>],
        suppliers: Option<&Suppliers>,
    ) -> Result<Self, Failure> {
        let mut forests: Vec<Forest> = builds
            .iter()
            .map(|build| {
                let mut locator = Locator::new(&build.game.build.inventory.files);
                Forest::named(
                    build,
                    name,
                    Box::new(move |place| Some(locator.locate(place).start()?.line)),
                )
            })
            .collect();
        if forests.iter().all(|forest| forest.trees.is_empty()) {
            let games = builds.iter().map(|build| &build.game);
            return Err(unknown_name(games, name, "sound, resource, script or level"));
        }
        forests.dedup_by(|next, kept| {
            let is_same = next.trees == kept.trees;
            if is_same {
                kept.heard_on.append(&mut next.heard_on);
                kept.heard_on.sort();
                kept.heard_on.dedup();
            }
            is_same
        });
        if let [only] = forests.as_mut_slice() {
            only.platform = None;
        }
        let nodes = forests.iter().flat_map(|forest| &forest.trees).flat_map(TreeNode::descendants);
        let names = nodes
            .flat_map(|node| node.players().iter().map(|player| &player.name).chain([&node.name]));
        let supplied =
            names.filter_map(|name| Some((name.clone(), suppliers?.supplier(name, None))));
        let packages = supplied.filter(|(_, supplier)| supplier.package.is_some()).collect();
        Ok(Self { version: JSON_VERSION, name: name.into(), builds: forests, packages })
    }

    pub fn write(
        &self,
        format: Format,
        width: Option<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match format {
            Format::Json => super::write_json(out, self),
            Format::Dot => dot::write(self, out),
            _ => text::write(self, width, out),
        }
    }
}
