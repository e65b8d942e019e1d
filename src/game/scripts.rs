//! Says which levels run each script, and what its bare words mean beside the others of its folder.

use foldhash::{HashMap, HashSet};

use super::neighbours::{Neighbours, ScriptPools};
use super::{Game, Levels};
use crate::formats::Name;
use crate::formats::play::Play;
use crate::formats::script::BareWord;
use crate::input::{Detail, Platform, Script};
use crate::install::Build;

/// Windows retail loads this script folder for every level.
pub const GLOBAL_FOLDER: &[u8] = b"global";

/// These are the stock levels' script folders, in lower case. A level's ONLV overrules this table.
const STOCK_FOLDERS: [(u8, &str); 14] = [
    (1, "envwarehouse"),
    (2, "manplant"),
    (3, "lab"),
    (4, "airport"),
    (6, "airport_iii"),
    (8, "tctf"),
    (9, "power"),
    (10, "power_ii"),
    (11, "state"),
    (12, "roof"),
    (13, "dream_lab"),
    (14, "neuro"),
    (18, "tctf_ii"),
    (19, "compound"),
];

/// Represents a script that nothing replaces.
pub struct LiveScript<'a> {
    pub script: &'a Script,
    /// Holds the levels that are known to load its folder. Level 0 stands for all of them.
    pub levels: Levels,
    /// Holds its calls that name a sound outright.
    pub plays: Vec<&'a Play>,
    /// Holds the names of functions that it passes as a sound's name.
    pub passed_functions: Vec<&'a BareWord>,
    /// Tells whether a sound's name reaches one of its calls through a variable.
    pub computes_names: bool,
    /// Holds the base's script of its name, if an index of version 1 gives only the outline of
    /// that. Most faults of this script's calls may then be the base's own.
    pub outlined_original: Option<&'a Script>,
}

pub struct Scripts<'a> {
    pub live: Vec<LiveScript<'a>>,
    /// Holds the levels that load each folder, by its name in lower case.
    pub folders: HashMap<Vec<u8>, Levels>,
    pools: ScriptPools<'a>,
}

impl<'a> Scripts<'a> {
    pub(super) fn new(build: &Build<'a>) -> Self {
        let folders = folder_levels(build);
        let pools = ScriptPools::new(&build.scripts);
        let outlines: HashMap<&Name, &Script> = (build.layers().flat_map(|layer| &layer.scripts))
            .filter(|script| script.detail == Detail::Outline)
            .map(|script| (&script.name, script))
            .collect();
        let live = build.scripts.iter().map(|&script| {
            let levels = folders.get(script.folder()).copied().unwrap_or(Levels::NONE);
            let original = outlines.get(&script.name).filter(|original| original.id != script.id);
            LiveScript {
                outlined_original: original.copied(),
                ..LiveScript::new(script, levels, pools.around(script))
            }
        });
        Self { live: live.collect(), folders, pools }
    }

    pub fn around(&self, live: &LiveScript<'_>) -> Neighbours<'_> {
        self.pools.around(live.script)
    }

    /// Returns the strings that a variable could carry to a sound command.
    pub fn possible_names(&self) -> impl Iterator<Item = &'a Name> {
        let computing: HashSet<&[u8]> = (self.live.iter())
            .filter(|live| live.computes_names)
            .map(|live| live.script.folder())
            .collect();
        // Strings flow both ways between the global folder and the others.
        let flows_from = move |folder: &[u8]| match folder {
            GLOBAL_FOLDER => !computing.is_empty(),
            folder => computing.contains(folder) || computing.contains(GLOBAL_FOLDER),
        };
        let sources = self.live.iter().filter(move |live| flows_from(live.script.folder()));
        sources.flat_map(|live| &live.script.content.values)
    }
}

impl<'a> LiveScript<'a> {
    fn new(script: &'a Script, levels: Levels, neighbours: Neighbours<'_>) -> Self {
        let content = &script.content;
        let mut live = Self {
            script,
            levels,
            plays: content.plays.iter().collect(),
            passed_functions: Vec::new(),
            computes_names: content.plays_computed_name,
            outlined_original: None,
        };
        for bare in &content.bare_words {
            let word = &bare.word.value;
            if neighbours.has_variable(word) {
                live.computes_names |= bare.play.is_some();
            } else if neighbours.has_function(word) {
                live.passed_functions.push(bare);
            } else {
                live.plays.extend(&bare.play);
            }
        }
        live
    }
}

fn folder_levels(build: &Build<'_>) -> HashMap<Vec<u8>, Levels> {
    let mut named: Vec<(u8, Vec<u8>)> = (build.referrers.iter())
        .filter_map(|placed| {
            Some((placed.level, placed.item.content.script_folder.as_ref()?.to_ascii_lowercase()))
        })
        .collect();
    if build.recipe.is_anniversary {
        for (level, folder) in STOCK_FOLDERS {
            let has_onlv = named.iter().any(|(named_level, named_folder)| {
                *named_level == level || named_folder == folder.as_bytes()
            });
            if !has_onlv {
                named.push((level, folder.into()));
            }
        }
    }
    if build.platform() != Some(Platform::Mac) {
        named.push((0, GLOBAL_FOLDER.into()));
    }
    let mut folders: HashMap<Vec<u8>, Levels> = HashMap::default();
    for (level, folder) in named {
        let levels = folders.entry(folder).or_default();
        *levels = levels.with(level);
    }
    folders
}

impl Game<'_> {
    /// Tells whether no level loads a script. Without a base, its folder is likely one of the
    /// game's.
    pub fn is_unloaded(&self, live: &LiveScript<'_>) -> bool {
        live.levels.is_empty() && self.is_closed_for(live.script.origin)
    }

    /// Tells whether the declarations of all the given scripts that run beside this one could be
    /// read.
    pub fn has_read_declarations(&self, live: &LiveScript<'_>) -> bool {
        // A folder or zip that could not be read may hold more scripts.
        self.gaps != Levels::ALL && self.scripts.around(live).has_known_declarations()
    }

    /// Tells whether every script that runs beside this one was given, and was read to its end.
    pub fn knows_calls_around(&self, live: &LiveScript<'_>) -> bool {
        self.is_closed_for(live.script.origin)
            && self.has_read_declarations(live)
            && self.scripts.around(live).has_known_calls()
    }
}
