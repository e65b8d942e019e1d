//! Says what a script shares with the others that its level loads: variables, functions and the
//! ambients that are playing.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::GLOBAL_FOLDER;
use crate::formats::Name;
use crate::formats::osbd::Kind;
use crate::input::{Detail, Script};

/// Gathers what the scripts of one folder declare and start.
#[derive(Default)]
struct ScriptPool<'a> {
    globals: HashSet<&'a Name>,
    functions: HashSet<&'a Name>,
    /// Holds the names that calls give outright to start an ambient, as [`folded`].
    started: BTreeSet<Name>,
    /// Holds the strings that could reach a variable, as [`folded`].
    values: HashSet<Name>,
    /// Holds the words in parentheses that calls play, which may be variables.
    played_words: HashSet<&'a Name>,
    plays_computed_name: bool,
    has_unread_script: bool,
    has_load_fault: bool,
}

/// Returns a name as the commands that stop or fade an ambient compare it. They ignore letter case
/// altogether.
fn folded(name: &Name) -> Name {
    name.cut().to_ascii_lowercase().as_slice().into()
}

impl<'a> ScriptPool<'a> {
    fn add(&mut self, script: &'a Script) {
        let content = &script.content;
        self.globals.extend(&content.globals);
        self.functions.extend(&content.functions);
        let of_words = || content.bare_words.iter().filter_map(|bare| bare.play.as_ref());
        self.played_words.extend(of_words().map(|play| &play.name.value));
        let ambients =
            content.plays.iter().chain(of_words()).filter(|play| play.kind == Kind::Ambient);
        let names = ambients.map(|play| &play.name.value).chain(&content.meant_names);
        self.started.extend(names.map(folded));
        self.values.extend(content.values.iter().map(folded));
        self.plays_computed_name |= content.plays_computed_name;
        self.has_unread_script |= script.detail == Detail::Nothing;
        self.has_load_fault |= content.load_fault.is_some();
    }
}

pub(super) struct ScriptPools<'a> {
    /// The global folder's scripts run beside those of every level, so its pool holds them all.
    by_folder: HashMap<&'a [u8], ScriptPool<'a>>,
    /// Holds the global folder's own scripts.
    global: ScriptPool<'a>,
    /// Holds the folders in whose levels some call takes a sound's name from a variable.
    computing: HashSet<&'a [u8]>,
}

impl<'a> ScriptPools<'a> {
    pub fn new(scripts: &[&'a Script]) -> Self {
        let has_global = scripts.iter().any(|script| script.folder() == GLOBAL_FOLDER);
        let mut by_folder: HashMap<&[u8], ScriptPool<'_>> = HashMap::default();
        let mut global = ScriptPool::default();
        for &script in scripts {
            match script.folder() {
                GLOBAL_FOLDER => global.add(script),
                folder => by_folder.entry(folder).or_default().add(script),
            }
            if has_global {
                by_folder.entry(GLOBAL_FOLDER).or_default().add(script);
            }
        }
        let global_plays_own_variable = global.plays_a_variable_of(&global);
        let computing = by_folder.iter().filter(|(_, own)| {
            global_plays_own_variable
                || own.plays_a_variable_of(own)
                || own.plays_a_variable_of(&global)
                || global.plays_a_variable_of(own)
        });
        let computing = computing.map(|(&folder, _)| folder).collect();
        Self { by_folder, global, computing }
    }

    /// `script` must be one of those that the pools were made from.
    pub fn around(&self, script: &Script) -> Neighbours<'_> {
        Neighbours {
            pools: [&self.by_folder[script.folder()], &self.global],
            computes_names: self.computing.contains(script.folder()),
        }
    }
}

impl ScriptPool<'_> {
    /// Tells whether a call here takes its name from a local variable, or from a global of `other`.
    fn plays_a_variable_of(&self, other: &Self) -> bool {
        self.plays_computed_name || !self.played_words.is_disjoint(&other.globals)
    }
}

/// Represents a script together with all that may be loaded beside it.
#[derive(Clone, Copy)]
pub struct Neighbours<'s> {
    pools: [&'s ScriptPool<'s>; 2],
    computes_names: bool,
}

impl<'s> Neighbours<'s> {
    pub fn has_variable(self, name: &Name) -> bool {
        self.pools.iter().any(|pool| pool.globals.contains(name))
    }

    pub fn has_function(self, name: &Name) -> bool {
        self.pools.iter().any(|pool| pool.functions.contains(name))
    }

    /// Tells whether some call names this ambient, or could get its name through a variable.
    pub fn can_start(self, name: &Name) -> bool {
        let name = folded(name);
        self.pools.iter().any(|pool| {
            pool.started.contains(&name) || self.computes_names && pool.values.contains(&name)
        })
    }

    /// Returns the names that calls give outright to start an ambient, in lower case.
    pub fn started(self) -> impl Iterator<Item = &'s Name> {
        self.pools.into_iter().flat_map(|pool| &pool.started)
    }

    /// Tells whether every function and variable of these scripts is known.
    pub fn has_known_declarations(self) -> bool {
        !self.pools.iter().any(|pool| pool.has_unread_script)
    }

    /// Tells whether every call of these scripts is known.
    pub fn has_known_calls(self) -> bool {
        self.has_known_declarations() && !self.pools.iter().any(|pool| pool.has_load_fault)
    }
}
