//! Defines the one way in. The command line, the web page, the tests, the fuzz targets and the
//! benchmark all use it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::base::BaseFindings;
use super::baseline::{Baseline, BaselineUse};
use super::merge::Merger;
use super::policy::Policy;
use super::verdict::Tally;
use super::{Finding, Verdict, culprits, patch_mistakes, worsening};
use crate::build::{self, Package};
use crate::failure::Failure;
use crate::game::Game;
use crate::input::index::{Index, Indexed};
use crate::input::storage::Storage;
use crate::input::{
    self, Decoding, FileId, Hides, Installation, Inventory, LayerKind, Origin, Platform, Progress,
    Role, Root, Surroundings, Unchecked,
};
use crate::install::{self, Build, Patched, Recipe, Scope};
use crate::rules::{self, Safety};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub paths: Vec<PathBuf>,
    /// Holds the whole mod. It is read too if one of `paths` is a part of it.
    pub whole_mod: Vec<PathBuf>,
    /// Holds a game or an index of one, and packages that the mod builds on.
    pub bases: Vec<PathBuf>,
    pub scope: Scope,
    pub policy: Policy,
    pub decoding: Decoding,
    pub baseline: Option<BaselineUse>,
    /// Fixes up to this one are made in memory, before the findings are reported.
    pub boldest_fix: Option<Safety>,
    /// The options came from this config, which the summary names.
    pub config_file: Option<PathBuf>,
    /// The report is meant to be passed on, and so names no folder above the paths that were given.
    pub hides_outer_folders: bool,
    /// The mod's loose files are judged as the package that these settings make of them.
    pub build: Option<build::Settings>,
}

/// Represents input that has been read, and the builds that can be made of it.
pub struct Session {
    pub inventory: Inventory,
    pub options: Options,
    pub storage: Arc<dyn Storage>,
    /// This is what would be written, if the options ask for a package.
    pub package: Option<Package>,
    recipes: Vec<Recipe>,
    /// This is the baseline that the options name, as it is stored.
    pub(super) baseline: Option<Baseline>,
    /// The config names the whole mod, and all of it was read.
    pub(super) has_context: bool,
    pub(super) is_partial: bool,
}

/// Represents one build, and all that the rules find in it, the base's own faults included.
pub struct Judged<'a> {
    pub game: Game<'a>,
    pub findings: Vec<Finding>,
}

impl Session {
    pub fn open(
        storage: Arc<dyn Storage>,
        options: Options,
        progress: &Progress,
    ) -> Result<Self, Failure> {
        let baseline = options.baseline.as_ref().map(|usage| usage.read(&*storage)).transpose()?;
        let context = context_of(&*storage, &options);
        let lists = [
            (&options.paths, Role::Linted),
            (&context, Role::Context),
            (&options.bases, Role::Base),
        ];
        let roots = lists.into_iter().flat_map(|(paths, role)| {
            paths.iter().map(move |path| Root { path: path.clone(), role })
        });
        let packing =
            options.build.as_ref().map(|settings| settings.packing(options.scope.platform));
        let mut inventory = input::load(
            Arc::clone(&storage),
            &roots.collect::<Vec<_>>(),
            packing.as_ref(),
            progress,
        )?;
        if options.hides_outer_folders {
            inventory.hide_outer_folders();
        }
        refuse_unusable(&inventory, &options)?;
        let is_partial =
            own_files(&inventory).any(|(file, _)| !inventory.files.is_linted(file.whole()));
        let package = match &options.build {
            Some(settings) if !inventory.sources.is_empty() => Some(build::assemble(
                &mut inventory,
                settings,
                options.scope,
                options.decoding,
                progress,
            )?),
            _ => {
                inventory.decode_audio(options.decoding, progress);
                None
            }
        };
        let recipes = install::recipes(&inventory, options.scope);
        let has_context = !context.is_empty();
        Ok(Self {
            inventory,
            options,
            storage,
            package,
            recipes,
            baseline,
            has_context,
            is_partial,
        })
    }

    /// Looks at what lies in and around the paths that are linted.
    pub fn surroundings(&self) -> Surroundings {
        Surroundings::of(&*self.storage, &self.options.paths, &self.options.bases)
    }

    /// Reads a GameDataFolder, and makes its index.
    pub fn index(
        storage: Arc<dyn Storage>,
        path: &Path,
        progress: &Progress,
    ) -> Result<Index, Failure> {
        let options = Options {
            bases: vec![path.into()],
            decoding: Decoding::Everything,
            ..Options::default()
        };
        let session = Self::open(storage, options, progress)?;
        let inventory = &session.inventory;
        if inventory.layers.iter().any(|layer| layer.kind != LayerKind::Game) {
            let message =
                format!("`{}` cannot be indexed: it holds no level0_Final.dat", path.display());
            return Err(Failure::new(message).help("Give the game's GameDataFolder."));
        }
        let build = Build::new(inventory, &session.recipes[0]);
        Ok(Index::of(&Indexed {
            osbds: build.layers().flat_map(|layer| &layer.osbds).collect(),
            sounds: build.sounds.of_every_level().collect(),
            referrers: build.referrers.iter().map(|placed| placed.item).collect(),
            scripts: build.scripts.clone(),
            additions: build.layers().find_map(|layer| layer.additions.clone()),
            has_unread_plays: build.unchecked().any(|unchecked| unchecked.hides >= Hides::Plays),
        }))
    }

    fn is_wanted(&self, platform: Option<Platform>) -> bool {
        platform.zip(self.options.scope.platform).is_none_or(|(own, wanted)| own == wanted)
    }

    fn wanted_recipes(&self) -> impl Iterator<Item = &Recipe> {
        self.recipes.iter().filter(|recipe| self.is_wanted(recipe.platform))
    }

    /// Returns the builds for the platforms that were asked about.
    pub fn games(&self) -> impl Iterator<Item = Game<'_>> {
        self.wanted_recipes().map(|recipe| Game::new(Build::new(&self.inventory, recipe)))
    }

    /// Returns each build as it is made for `platform`, whether or not its files ask for that one.
    /// With `None`, it returns the builds that the files do ask for.
    pub fn recipes_for(&self, platform: Option<Platform>) -> Vec<Recipe> {
        let mut recipes =
            install::recipes(&self.inventory, Scope { platform, ..self.options.scope });
        recipes.retain(|recipe| platform.is_none() || recipe.platform == platform);
        // The maps in a game's `CustomLevels` are no part of that game.
        if self.inventory.own_layers().any(|layer| layer.kind == LayerKind::Game) {
            recipes.retain(|recipe| recipe.map.is_none());
        }
        recipes
    }

    /// Returns what was not checked of the user's own files. A patch comes once, in however many
    /// builds it was not applied.
    fn own_unchecked(&self) -> Vec<Unchecked> {
        let patches = self.wanted_recipes().flat_map(|recipe| &recipe.patching.unchecked);
        let patches: BTreeMap<_, _> = patches.map(|patch| (patch.place, patch)).collect();
        let is_own = |unchecked: &&Unchecked| {
            !unchecked.origin.is_base && self.is_wanted(unchecked.origin.only_on)
        };
        let all = self.inventory.unchecked.iter().chain(patches.into_values());
        all.filter(is_own).cloned().collect()
    }

    /// Returns the OSBDs that patches make. One that is the same in several builds comes once.
    pub fn patched(&self) -> impl Iterator<Item = &Patched> {
        let mut seen = BTreeSet::new();
        self.wanted_recipes().flat_map(|recipe| &recipe.patching.results).filter(move |patched| {
            let patches = patched.osbd.trace.iter().flat_map(|trace| trace.patches.values());
            seen.insert((patched.original.id, Vec::from_iter(patches)))
        })
    }

    /// Returns the builds for every platform, whether or not it was asked about.
    pub fn games_of_every_platform(&self) -> impl Iterator<Item = Game<'_>> {
        self.recipes.iter().map(|recipe| Game::new(Build::new(&self.inventory, recipe)))
    }

    pub fn judge<'a>(&self, game: Game<'a>) -> Judged<'a> {
        let policy = &self.options.policy;
        let enabled: Vec<_> =
            rules::all().filter_map(|rule| Some((rule, policy.severity(rule)?))).collect();
        let findings = enabled.into_par_iter().with_max_len(1).flat_map_iter(|(rule, severity)| {
            let drafts = (rule.check)(&game).into_iter();
            drafts.map(move |draft| Finding::new(rule, severity, draft, &self.inventory.files))
        });
        let findings = patch_mistakes::fold(findings.collect(), &game);
        Judged { game, findings }
    }

    /// Judges every build, and keeps the findings that are the user's to mend.
    pub fn lint(&self) -> Verdict {
        let policy = &self.options.policy;
        let mut tally = Tally::default();
        let mut merger = Merger::default();
        for recipe in &self.recipes {
            let Judged { game, mut findings } =
                self.judge(Game::new(Build::new(&self.inventory, recipe)));
            if let Some(map) = recipe.map {
                // A game that is linted has a build of its own, without any map.
                findings.retain(|finding| finding.origin.layer == map || finding.origin.is_base);
            }
            let inherited = self.set_base_aside(&game, &mut findings);
            if self.is_wanted(recipe.platform) {
                tally.add(&game, inherited, policy);
            }
            // The merger holds a second copy of the findings for a moment.
            drop(game);
            merger.add(recipe, findings);
        }
        let mut verdict = Verdict {
            findings: merger.finish(|platform| self.is_wanted(platform)),
            unchecked: self.own_unchecked(),
            deny_warnings: policy.deny_warnings,
            is_partial: self.is_partial,
            ..tally.into_verdict()
        };
        verdict.keep_linted(&self.inventory.files);
        verdict.ignored = policy.apply_ignores(&mut verdict.findings);
        if self.is_partial {
            verdict.ignored.unused.clear();
        }
        self.apply_stored_baseline(&mut verdict);
        verdict.find_sources(&self.inventory);
        self.name_packages(&mut verdict.findings);
        verdict
    }

    /// Drops what the base has without the mod, and moves what the mod causes there into the mod.
    /// Returns how many of the dropped findings lay in the mod's own files.
    fn set_base_aside(&self, game: &Game<'_>, findings: &mut Vec<Finding>) -> usize {
        if findings.is_empty() {
            return 0;
        }
        let Some(base) = game.build.without_mod() else { return 0 };
        let base = self.judge(Game::new(base));
        // A base that holds the mod has its faults too, and so excuses none.
        let held: Vec<_> = game.build.layers_in_base().iter().map(|(layer, _)| layer.id).collect();
        let mut unexcused: Vec<_> =
            findings.extract_if(.., |finding| held.contains(&finding.origin.layer)).collect();
        let files = &self.inventory.files;
        let mut in_mod = findings.iter().filter(|finding| finding.origin.is_in_mod());
        let first = in_mod.next().map(|finding| finding.origin);
        let inherited = worsening::drop_unworsened(findings, game, &base.game)
            + BaseFindings::new(base.findings).drop_from(findings, files);
        if let Some(origin) = first.filter(|_| inherited > 0)
            && let Some((rule, draft)) = rules::on_excused(game, inherited, origin)
            && let Some(severity) = self.options.policy.severity(rule)
        {
            findings.push(Finding::new(rule, severity, draft, files));
        }
        findings.append(&mut unexcused);
        culprits::move_into_mod(findings, game, &base.game);
        inherited
    }
}

fn own_files(inventory: &Inventory) -> impl Iterator<Item = &(FileId, Origin)> {
    inventory.own_layers().flat_map(|layer| &layer.files)
}

/// Fails on input of which no build can be made as it was asked for.
fn refuse_unusable(inventory: &Inventory, options: &Options) -> Result<(), Failure> {
    let base_games =
        inventory.layers.iter().filter(|layer| layer.is_base && layer.kind == LayerKind::Game);
    if base_games.count() > 1 {
        let help = "Give one GameDataFolder or index, and any number of packages.";
        return Err(Failure::new("there is more than one game among the bases").help(help));
    }
    let level_files = inventory.own_layers().flat_map(|layer| &layer.level_files);
    let mut zipped = level_files
        .map(|level| &inventory.files[level.file])
        .filter(|file| file.archive().is_some());
    if let Some(file) = zipped.find(|file| Installation::is_of_played_game(&file.path)) {
        let message = format!(
            "`{}` is of an installed game, which cannot be checked in a zip",
            file.shown_path()
        );
        return Err(Failure::new(message).help("Unpack the zip, and give the Oni folder."));
    }
    if let Some(platform) = options.scope.platform
        && !options.paths.is_empty()
        && !own_files(inventory).any(|(_, origin)| origin.is_for(Some(platform)))
    {
        return Err(Failure::new(format!(
            "nothing to lint for {platform}: every file is for the other platform"
        )));
    }
    Ok(())
}

/// Returns the paths of the whole mod, if one of the linted paths lies in one of them. Those that
/// do not exist, such as a package that is yet to be built, are left out.
fn context_of(storage: &dyn Storage, options: &Options) -> Vec<PathBuf> {
    let existing =
        options.whole_mod.iter().filter_map(|path| Some((path, storage.real_path(path).ok()?)));
    let (paths, real_paths): (Vec<&PathBuf>, Vec<PathBuf>) = existing.unzip();
    let is_part = |path: &PathBuf| {
        storage
            .real_path(path)
            .is_ok_and(|real| real_paths.iter().any(|whole| real.starts_with(whole)))
    };
    if paths.is_empty() || !options.paths.iter().any(is_part) {
        return Vec::new();
    }
    paths.into_iter().cloned().collect()
}
