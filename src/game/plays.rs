//! Every place that plays a sound, with the levels in which it does.

use foldhash::{HashMap, HashSet};

use super::{Levels, Osbds};
use crate::formats::Name;
use crate::formats::play::Play;
use crate::formats::script::BareWord;
use crate::input::{Layer, Osbd, Place, Platform, Script, Unit};

/// Windows retail loads this script folder for every level.
const GLOBAL_FOLDER: &[u8] = b"global";

pub struct Playing<'a> {
    pub play: &'a Play,
    /// The resource or script.
    pub player: &'a Name,
    pub is_script: bool,
    pub place: Place,
    pub layer: Layer,
    /// Empty for a script in a folder that no level is known to load.
    pub levels: Levels,
    /// Whether it is in a script that no level loads.
    pub is_unloaded: bool,
    /// What the game finds, and whether only by the loose match.
    pub target: Option<(&'a Osbd, bool)>,
}

/// A script that nothing replaces.
pub struct LiveScript<'a> {
    pub script: &'a Script,
    pub unit: &'a Unit,
    /// Whether no level loads it. Without a base, its folder is likely one of the game's own.
    pub is_unloaded: bool,
    /// The words passed as a sound's name that are a function's.
    pub passed_functions: Vec<&'a BareWord>,
}

#[derive(Default)]
pub struct Plays<'a> {
    pub all: Vec<Playing<'a>>,
    pub scripts: Vec<LiveScript<'a>>,
    /// The strings that a variable could carry to a sound command.
    pub possible_names: Vec<&'a Name>,
}

/// What the scripts of one folder share.
#[derive(Default)]
struct Scope<'a> {
    globals: HashSet<&'a Name>,
    functions: HashSet<&'a Name>,
}

impl<'a> Plays<'a> {
    pub fn new(
        units: &[&'a Unit],
        osbds: &Osbds<'a>,
        platform: Option<Platform>,
        is_closed: bool,
    ) -> Self {
        let mut plays = Self::default();
        let mut folder_levels = plays.add_referrers(units, osbds);
        if platform == Some(Platform::Windows) {
            folder_levels.insert(GLOBAL_FOLDER.into(), Levels::NONE.with(0));
        }
        plays.add_scripts(units, osbds, &folder_levels, is_closed);
        plays
    }

    /// Returns the levels that name each script folder.
    fn add_referrers(&mut self, units: &[&'a Unit], osbds: &Osbds<'a>) -> HashMap<Vec<u8>, Levels> {
        let referrers =
            units.iter().flat_map(|unit| unit.referrers.iter().map(|it| (it, unit.origin)));
        let lowest = units.first().map(|unit| unit.origin.layer);
        let replacing = referrers.clone().filter(|it| Some(it.1.layer) != lowest);
        let top: HashMap<_, Layer> =
            replacing.map(|(it, origin)| ((&it.name, origin.level), origin.layer)).collect();

        let mut folder_levels: HashMap<_, Levels> = HashMap::default();
        for (referrer, origin) in referrers {
            if top.get(&(&referrer.name, origin.level)).is_some_and(|&top| top > origin.layer) {
                continue;
            }
            if let Some(folder) = &referrer.content.script_folder {
                let levels = folder_levels.entry(folder.to_ascii_lowercase()).or_default();
                *levels = levels.with(origin.level);
            }
            self.all.extend(referrer.content.plays.iter().map(|play| Playing {
                play,
                player: &referrer.name,
                is_script: false,
                place: referrer.data_file.at(play.name.span),
                layer: origin.layer,
                levels: Levels::NONE.with(origin.level),
                is_unloaded: false,
                target: osbds.find(play),
            }));
        }
        folder_levels
    }

    fn add_scripts(
        &mut self,
        units: &[&'a Unit],
        osbds: &Osbds<'a>,
        folder_levels: &HashMap<Vec<u8>, Levels>,
        is_closed: bool,
    ) {
        let mut scripts: Vec<_> =
            units.iter().filter_map(|&unit| Some((unit.script.as_ref()?, unit))).collect();
        let top: HashMap<_, Layer> = scripts
            .iter()
            .map(|(it, unit)| (it.name.to_ascii_lowercase(), unit.origin.layer))
            .collect();
        scripts.retain(|(it, unit)| {
            top.get(&it.name.to_ascii_lowercase()) == Some(&unit.origin.layer)
        });

        let mut scopes: HashMap<_, Scope<'_>> = HashMap::default();
        for (script, _) in &scripts {
            let scope = scopes.entry(script.folder()).or_default();
            scope.globals.extend(&script.content.globals);
            scope.functions.extend(&script.content.functions);
        }

        let mut computing_folders = HashSet::default();
        for &(script, unit) in &scripts {
            let (folder, content) = (script.folder(), &script.content);
            let in_scope = || [&folder, GLOBAL_FOLDER].into_iter().filter_map(|it| scopes.get(it));
            let levels = folder_levels.get(&folder).copied().unwrap_or_default();
            let is_unloaded = is_closed && levels.is_empty();
            let mut live = LiveScript { script, unit, is_unloaded, passed_functions: Vec::new() };
            let mut computes_names = content.plays_computed_name;
            let mut literals: Vec<&Play> = content.plays.iter().collect();
            for bare in &content.bare_words {
                if in_scope().any(|it| it.globals.contains(&bare.word.value)) {
                    computes_names |= bare.play.is_some();
                } else if in_scope().any(|it| it.functions.contains(&bare.word.value)) {
                    live.passed_functions.push(bare);
                } else {
                    literals.extend(&bare.play);
                }
            }
            self.all.extend(literals.into_iter().map(|play| Playing {
                play,
                player: &script.name,
                is_script: true,
                place: unit.file.at(play.name.span),
                layer: unit.origin.layer,
                levels,
                is_unloaded,
                target: osbds.find(play),
            }));
            self.scripts.push(live);
            computing_folders.extend(computes_names.then_some(folder));
        }

        // Strings flow both ways between the global folder and the others.
        let flows_from = |folder: Vec<u8>| match folder.as_slice() {
            GLOBAL_FOLDER => !computing_folders.is_empty(),
            folder => {
                computing_folders.contains(folder) || computing_folders.contains(GLOBAL_FOLDER)
            }
        };
        let sources = scripts.iter().filter(|(script, _)| flows_from(script.folder()));
        self.possible_names = sources.flat_map(|(script, _)| &script.content.values).collect();
    }
}
