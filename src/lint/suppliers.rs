//! Says which installed package each resource of a played game comes from.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::{Finding, Session};
use crate::formats::Name;
use crate::formats::osbd::Value;
use crate::game::{Game, Space};
use crate::input::{self, Decoding, FileId, Named, Osbd, Place, Platform, Progress, Role, Root};
use crate::install::{self, Build, Scope};

type PackageName = Arc<str>;
/// Names a field by its key, and by the name in it if it holds one.
type FieldKey = (&'static str, Option<Name>);

/// Knows the package of each resource. That is worked out by installing the packages again, in
/// memory.
#[derive(Debug, Default)]
pub struct Suppliers {
    /// Each resource and script has an entry for its level, and one for any level.
    by_name: HashMap<(Name, Option<u8>), PackageName>,
    /// In a patched OSBD, each field has a supplier of its own. `None` is the stock game.
    by_field: HashMap<Name, HashMap<FieldKey, Option<PackageName>>>,
    /// Nothing is heard of these OSBDs and SNDDs.
    silent: HashSet<Name>,
}

/// Says which package a resource comes from. The field names are keys in JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Supplier {
    pub package: Option<String>,
    /// The package has made it so that nothing is heard of it.
    pub muted: bool,
}

impl Supplier {
    /// Words it as "from the package `X`", or the like. `quote` marks the name.
    pub fn words(&self, quote: impl Fn(&str) -> String) -> Option<String> {
        let verb = if self.muted { "muted by" } else { "from" };
        Some(format!("{verb} the package {}", quote(self.package.as_ref()?)))
    }
}

impl Session {
    /// Reads the installed packages of the Oni folder that was given, if one was.
    pub fn suppliers(&self) -> Option<Suppliers> {
        let installation = self.inventory.installation.as_ref()?;
        let packages =
            installation.packages(&*self.storage).into_iter().filter_map(|(_, path)| path);
        let stock = installation.stock.clone().map(|path| Root { path, role: Role::Base });
        let roots: Vec<_> =
            packages.map(|path| Root { path, role: Role::Context }).chain(stock).collect();
        let mut inventory =
            input::load(Arc::clone(&self.storage), &roots, None, &Progress::default()).ok()?;
        inventory.decode_audio(Decoding::Mods, &Progress::default());

        let mut level_files = self.inventory.own_layers().flat_map(|layer| &layer.level_files);
        let edition = level_files.find(|file| !file.origin.is_plugin)?.edition;
        let platform = Some(Platform::of(edition).unwrap_or(Platform::Windows));
        let recipes = install::recipes(&inventory, Scope { standalone: false, platform });
        let recipe = recipes.iter().find(|recipe| recipe.platform == platform)?.without_stand_ins();
        Some(Suppliers::of(&Game::new(Build::new(&inventory, &recipe))))
    }

    /// Gives each finding in the played game the package that it comes from.
    pub(super) fn name_packages(&self, findings: &mut [Finding]) {
        let Some(suppliers) = findings.first().and_then(|_| self.suppliers()) else { return };
        let mut names: HashMap<Place, &Name> = HashMap::default();
        for layer in self.inventory.own_layers() {
            names.extend(layer.osbds.iter().map(|osbd| (osbd.place, &osbd.name)));
            names.extend(layer.sounds.iter().map(|sound| (sound.place, &sound.name)));
        }
        for finding in findings.iter_mut().filter(|finding| finding.origin.is_in_games_own_file()) {
            let related = finding.facts.related();
            let related = related.iter().filter_map(|related| names.get(&related.place));
            finding.package = suppliers.of_fault(finding, related.copied());
        }
    }
}

impl Suppliers {
    fn of(game: &Game<'_>) -> Self {
        let build = &game.build;
        let mut packages: HashMap<FileId, PackageName> = HashMap::default();
        for package in build.packages() {
            let name = PackageName::from(&*package.name);
            packages.extend(package.files.iter().map(|&(file, _)| (file, name.clone())));
        }
        let osbds = build.osbds.live.iter().map(|&osbd| osbd as &dyn Named);
        let sounds =
            build.sounds.iter().flat_map(|copies| copies.audible()).map(|placed| placed.item as _);
        let referrers = build.referrers.iter().map(|placed| placed.item as _);
        let scripts = build.scripts.iter().map(|&script| script as _);
        let winners = (osbds.chain(sounds).chain(referrers).chain(scripts))
            .map(|winner| (winner.name(), winner.origin().level, winner.id().file));
        // A patch counts even if it could not be applied here, as one with custom code cannot.
        let patches = (build.packages().flat_map(|package| &package.patches))
            .filter(|patch| patch.origin.is_installed_from_package() && build.holds(patch.origin))
            .map(|patch| (&patch.target, patch.origin.level, patch.file));

        let mut suppliers = Self::default();
        for (name, level, file) in winners.chain(patches) {
            let Some(package) = packages.get(&file) else { continue };
            suppliers
                .by_name
                .extend([Some(level), None].map(|level| ((name.clone(), level), package.clone())));
        }
        for osbd in build.osbds.live.iter().filter(|osbd| osbd.trace.is_some()) {
            suppliers.add_fields(osbd, &packages);
        }
        let osbds =
            game.osbds().filter(|osbd| !osbd.origin.is_base && game.heard(osbd).is_silent());
        let sounds = build.sounds.of_every_level();
        let sounds =
            sounds.filter(|sound| sound.measurement().is_some_and(|heard| heard.is_silent));
        let names = osbds.map(|osbd| &osbd.name).chain(sounds.map(|sound| &sound.name));
        suppliers.silent = names.cloned().collect();
        suppliers
    }

    /// Says which package last replaced or patched a resource or script, if one did.
    pub fn supplier(&self, name: &Name, level: Option<u8>) -> Supplier {
        let package = self.of_name(name, level).map(|package| package.to_string());
        Supplier { muted: package.is_some() && self.silent.contains(name), package }
    }

    fn add_fields(&mut self, osbd: &Osbd, packages: &HashMap<FileId, PackageName>) {
        let fields = self.by_field.entry(osbd.name.clone()).or_default();
        for entry in osbd.record.iter().flat_map(|record| record.entries()) {
            let file = osbd.at(entry.span).file;
            let name =
                if let Value::Name(name) = entry.value { Some(name.cut().into()) } else { None };
            let key = (entry.key, name);
            // Of the permutations' fields of one key, one that a patch has set goes first.
            if file != osbd.data_file || !fields.contains_key(&key) {
                fields.insert(key, packages.get(&file).cloned());
            }
        }
    }

    fn of_name(&self, name: &Name, level: Option<u8>) -> Option<PackageName> {
        let at = |level| self.by_name.get(&(name.clone(), level));
        at(level).or_else(|| at(None)).cloned()
    }

    /// Blames the package that supplies the field at fault, or else what that field leads to.
    fn of_fault<'a>(
        &self,
        finding: &Finding,
        mut related: impl Iterator<Item = &'a Name>,
    ) -> Option<PackageName> {
        let key = &finding.key;
        let subject = key.subject.name();
        let field =
            self.by_field.get(subject).into_iter().flatten().find(|((field, target), _)| {
                Some(*field) == key.field.as_deref() && (target.is_none() || *target == key.target)
            });
        let own = field
            .map_or_else(|| self.of_name(subject, Some(key.level)), |(_, package)| package.clone());
        let of_target = || {
            let names = Space::ALL.map(|space| Some(space.instance_name(key.target.as_ref()?)));
            names.into_iter().rev().find_map(|name| self.of_name(&name?, None))
        };
        own.or_else(|| related.find_map(|name| self.of_name(name, None))).or_else(of_target)
    }
}
