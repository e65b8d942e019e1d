//! Holds the rule for files of a package that never reach the game.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::wording::HIDDEN_TXT;
use super::{Draft, ERROR, Example, Facts, NEVER_SKIPPED, Rule, Wording};
use crate::formats::{Name, Span};
use crate::game::{GLOBAL_FOLDER, Game, LiveScript, nearest};
use crate::input::{FileId, Layer, Named, Platform, Stranded, Stranding};
use crate::prose::count;

pub const RULES: &[Rule] = &[Rule {
    name: "not-installed",
    severity: ERROR,
    what: "A file of a package that bears on sound never reaches the game: XML or audio with no \
           `.oni` beside it, a misspelt or missing folder, or a script saved as `.txt` or in a \
           folder that no level names.",
    why: "The installer passes over it without a word, so the player hears the stock sound or \
          nothing.",
    help: "Keep `.oni` files in `oni/<platform>/level<N>_Final`, patches in \
           `patches/<platform>/level<N>_Final`, and scripts in `bsl/<platform>/<script folder>`.",
    example: Example {
        note: "The installer does not convert XML. OniSplit's `-create` makes the `.oni` that it \
               needs.",
        faulty: "
            80100Horn/oni/common/level0_Final/OSBDhorn.imp.xml",
        mended: "
            80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni",
    },
    check: not_installed,
    skip_reasons: NEVER_SKIPPED,
}];

const PLATFORM_FOLDERS: &str = "`common`, `win_only` or `mac_only`";

#[derive(Debug)]
struct NotInstalled {
    why: Stranding,
    /// The path starts from the top of the package.
    folder: String,
    /// Says how many files the cause keeps out of the game.
    files: usize,
    /// Only this platform can use the file, by its audio or by the folders above it.
    platform: Option<Platform>,
    /// The file belongs in this level's folder.
    level: u8,
    /// Holds the name of the file without its last extension.
    stem: String,
}

#[derive(Debug)]
struct FolderOfNoLevel {
    folder: Name,
    similar: Option<String>,
}

fn not_installed(game: &Game<'_>) -> Vec<Draft> {
    let own = game.build.packages().filter(|package| !package.is_base);
    let mut drafts: Vec<Draft> = own.flat_map(|package| stranded_files(game, package)).collect();
    drafts.extend(folders_of_no_level(game));
    drafts
}

/// Returns one finding for each folder at fault, and for each file that is at fault itself.
fn stranded_files(game: &Game<'_>, package: &Layer) -> Vec<Draft> {
    let leftovers = &game.build.recipe.leftovers[&package.id];
    let mut causes: HashMap<_, Vec<&Stranded>> = HashMap::default();
    for stranded in package.stranded.iter().filter(|stranded| leftovers.stands_in(stranded.file)) {
        let is_files_fault = matches!(stranded.why, Stranding::Source | Stranding::SavedAsText);
        let cause = (stranded.why, &stranded.folder, is_files_fault.then_some(stranded.file));
        causes.entry(cause).or_default().push(stranded);
    }
    if causes.is_empty() {
        return Vec::new();
    }
    let resources = resources_by_file(package);
    let platforms: HashMap<FileId, Option<Platform>> =
        package.sounds.iter().map(|sound| (sound.id.file, sound.platform)).collect();
    let mut drafts = Vec::new();
    for files in causes.into_values().filter(|files| game.build.holds(files[0].origin)) {
        let Stranded { file, origin, why, folder } = files[0].clone();
        let named = folder.split('/').find_map(platform_meant).flatten();
        let facts = NotInstalled {
            why,
            files: files.len(),
            platform: platforms.get(&file).copied().flatten().or(named),
            // An OSBD works only in level 0.
            level: match resources.get(&file) {
                Some(resource) if resource.name().starts_with(b"OSBD") => 0,
                _ => level_meant(&folder).unwrap_or(origin.level),
            },
            stem: game.build.inventory.files[file].stem(),
            folder,
        };
        drafts.push(match resources.get(&file) {
            Some(&resource) => Draft::on_resource(resource, file.whole(), facts),
            None => Draft::on_file(file.whole(), origin, facts),
        });
    }
    drafts
}

/// Returns the platform of the folder that a name is meant to be, or `Some(None)` for `common`.
fn platform_meant(name: &str) -> Option<Option<Platform>> {
    let name = name.to_ascii_lowercase();
    let starts_with = |starts: [&str; 2]| starts.iter().any(|start| name.starts_with(start));
    if starts_with(["win", "pc"]) {
        Some(Some(Platform::Windows))
    } else if starts_with(["mac", "osx"]) {
        Some(Some(Platform::Mac))
    } else {
        starts_with(["com", "both"]).then_some(None)
    }
}

/// Returns the number in the last name of a path, such as `level3` or `lvl_3_final`.
fn level_meant(folder: &str) -> Option<u8> {
    let name = folder.rsplit('/').next().filter(|name| name.starts_with(['l', 'L']))?;
    name.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse().ok())
}

fn resources_by_file(package: &Layer) -> HashMap<FileId, &dyn Named> {
    let osbds = package.osbds.iter().map(|osbd| osbd as &dyn Named);
    let referrers = package.referrers.iter().map(|referrer| referrer as &dyn Named);
    let sounds = package.sounds.iter().map(|sound| sound as &dyn Named);
    osbds.chain(referrers).chain(sounds).map(|resource| (resource.id().file, resource)).collect()
}

impl Facts for NotInstalled {
    fn word(&self) -> Wording {
        let folder = &self.folder;
        let place =
            if folder.is_empty() { "the top of the package".into() } else { format!("`{folder}`") };
        let home = self.platform.map_or("common", Platform::folder);
        let level = format!("level{}_Final", self.level);
        let last_name = folder.rsplit('/').next().unwrap_or(folder);
        let (reason, help) = match self.why {
            Stranding::Source => (
                "the installer takes only `.oni` files, and there is none of this name".into(),
                format!(
                    "Make the package with `osbd-lint build`, or convert it with OniSplit's `-create` \
                     and put the `.oni` in `oni/{home}/{level}`."
                ),
            ),
            Stranding::SavedAsText => (
                "its name has a second extension".into(),
                format!("Rename it to `{}`. {HIDDEN_TXT}", self.stem),
            ),
            Stranding::UnknownPlatform => (
                format!("{place} is no platform's folder"),
                match platform_meant(last_name) {
                    Some(meant) => {
                        format!("Rename {place} to `{}`.", meant.map_or("common", Platform::folder))
                    }
                    None => format!("Rename {place} to {PLATFORM_FOLDERS}."),
                },
            ),
            Stranding::UnknownLevel => {
                (format!("{place} is no level's folder"), format!("Rename {place} to `{level}`."))
            }
            Stranding::NoLevelFolder => (
                format!("it lies in {place}, in no level's folder"),
                format!(
                    "Move it to `{folder}/level0_Final`, or to the folder of the one level that \
                     needs it."
                ),
            ),
            Stranding::NoScriptFolder => (
                format!("it lies in {place}, in no level's script folder"),
                format!(
                    "Move it to the folder of its level's scripts, such as `{folder}/lab` for \
                     level 3."
                ),
            ),
            Stranding::ScriptSubfolder => (
                format!("{place} is a subfolder, and the game reads none"),
                "Move the scripts up into their level's own folder.".into(),
            ),
            Stranding::OutsideSection(section) => {
                let last = if section == "bsl" { "<script folder>" } else { &level };
                (
                    format!("it lies in {place}, not under `{section}`"),
                    format!("Move it to `{section}/{home}/{last}`."),
                )
            }
        };
        let others = match self.files {
            1 => String::new(),
            files => format!(" (along with {})", count(files - 1, "more file")),
        };
        let wording = Wording::new("", format!("is not installed{others}: {reason}")).help(help);
        Wording { file_lead: "this file ", ..wording }
    }
}

/// Returns one finding for each of a package's script folders that has a sound call and no level.
fn folders_of_no_level(game: &Game<'_>) -> Vec<Draft> {
    let is_lost = |live: &&LiveScript<'_>| {
        let script = live.script;
        let origin = script.origin;
        let has_sound_call =
            !live.plays.is_empty() || live.computes_names || !script.content.controls.is_empty();
        origin.is_installed_from_package()
            && live.levels.is_empty()
            && script.folder() != GLOBAL_FOLDER
            && has_sound_call
            // The level may come with another package, or be one that could not be read.
            && !game.build.recipe.awaiting.contains(&origin.layer)
            && game.gaps.is_empty()
    };
    let mut first_scripts = BTreeMap::new();
    for script in game.scripts.live.iter().filter(is_lost).map(|live| live.script) {
        first_scripts.entry((script.origin.layer, script.folder())).or_insert(script);
    }
    let mut known: Vec<&str> =
        game.scripts.folders.keys().filter_map(|folder| str::from_utf8(folder).ok()).collect();
    known.sort_unstable();
    let drafts = first_scripts.into_values().map(|script| {
        let folder = Name::from(script.folder());
        let similar = nearest(&folder.to_string(), known.iter().copied()).map(String::from);
        Draft::in_script(script, Span::NONE, FolderOfNoLevel { folder, similar })
    });
    drafts.collect()
}

impl Facts for FolderOfNoLevel {
    fn word(&self) -> Wording {
        let advice = "A level's script folder is named in its ONLV, such as `lab` for level 3. If \
                      the level comes with another package, name that in `DependsOn`.";
        Wording::new("", format!("no level loads its scripts from the folder `{}`", self.folder))
            .effect("The scripts in it never run.")
            .help(match &self.similar {
                Some(similar) => format!("Did you mean `{similar}`? {advice}"),
                None => advice.into(),
            })
    }
}
