//! Which OSBD the game finds under each key.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashMapExt, HashSet};

use crate::formats::Name;
use crate::formats::osbd::{self, Group, Kind, Record};
use crate::formats::play::{Matching, Play};
use crate::input::{Layer, Osbd, Unit};

pub struct Slot<'a> {
    pub winner: &'a Osbd,
    /// One of another name that lost the key to it.
    pub rival: Option<&'a Osbd>,
}

pub struct Osbds<'a> {
    by_key: [HashMap<Cow<'a, [u8]>, Slot<'a>>; 3],
    by_loose_key: [OnceLock<HashMap<Vec<u8>, &'a Osbd>>; 3],
    /// Those that nothing replaces, in load order.
    pub live: Vec<&'a Osbd>,
    /// The decoded records of `live`. One that several share is here once.
    pub records: Vec<(&'a Osbd, &'a Record)>,
}

impl<'a> Osbds<'a> {
    pub fn new(units: &[&'a Unit]) -> Self {
        let mut live = without_replaced(units.iter().flat_map(|unit| &unit.osbds).collect());
        let mut by_key = Kind::ALL.map(|_| HashMap::with_capacity(live.len() / 2));
        let mut losers = HashSet::default();
        for &osbd in &live {
            // One of unknown kind may be what any link asks for.
            for kind in
                Kind::ALL.into_iter().filter(|&kind| osbd.kind().is_none_or(|it| it == kind))
            {
                let loser = match by_key[kind as usize].entry(osbd::key_of(&osbd.name)) {
                    Entry::Occupied(mut slot) => contest(slot.get_mut(), osbd),
                    Entry::Vacant(slot) => {
                        slot.insert(Slot { winner: osbd, rival: None });
                        None
                    }
                };
                losers.extend(loser.map(std::ptr::from_ref));
            }
        }
        // Among loose files either may end up in the game, so both stay.
        live.retain(|&osbd| {
            !osbd.origin.layer.is_ordered() || !losers.contains(&std::ptr::from_ref(osbd))
        });

        let mut shared = HashSet::default();
        let records = live.iter().filter_map(|&osbd| {
            let record = osbd.record.as_ref()?;
            let is_first = Arc::strong_count(record) == 1 || shared.insert(Arc::as_ptr(record));
            is_first.then_some((osbd, &**record))
        });
        let records = records.collect();
        Self { by_key, by_loose_key: Default::default(), live, records }
    }

    /// The exact match, as links between OSBDs use it. The OSBD may be outside level 0.
    pub fn get(&self, kind: Kind, key: &[u8]) -> Option<&'a Osbd> {
        self.by_key[kind as usize].get(key).map(|slot| slot.winner)
    }

    /// The group that a field names, if it could be decoded.
    pub fn group(&self, name: &Name) -> Option<(&'a Osbd, &'a Group)> {
        let osbd = self.get(Kind::Group, name.cut())?;
        Some((osbd, osbd.record.as_ref()?.as_group()?))
    }

    pub fn groups(&self) -> impl Iterator<Item = (&'a Osbd, &'a Group)> {
        self.records.iter().filter_map(|&(osbd, record)| Some((osbd, record.as_group()?)))
    }

    /// In no particular order.
    pub fn slots(&self, kind: Kind) -> impl Iterator<Item = (&Cow<'a, [u8]>, &Slot<'a>)> {
        self.by_key[kind as usize].iter()
    }

    /// What a resource or script gets, and whether only the loose match found it.
    pub fn find(&self, play: &Play) -> Option<(&'a Osbd, bool)> {
        let name = &play.name.value;
        let asked = if play.matching == Matching::Loose { name } else { name.cut() };
        if let Some(osbd) = self.get(play.kind, asked) {
            return Some((osbd, false));
        }
        if play.matching == Matching::Exact {
            return None;
        }
        let by_loose_key = self.by_loose_key[play.kind as usize].get_or_init(|| {
            let of_kind =
                self.live.iter().filter(|it| it.kind().is_none_or(|kind| kind == play.kind));
            of_kind.map(|&osbd| (loose_key(&osbd::key_of(&osbd.name)), osbd)).collect()
        });
        by_loose_key.get(&loose_key(asked)).map(|&osbd| (osbd, true))
    }
}

/// The game ignores case when it compares, but its hash sees the case of the last byte, unless
/// the length is a multiple of 7.
fn loose_key(name: &[u8]) -> Vec<u8> {
    let mut key = name.to_vec();
    let folded = name.len() - usize::from(!name.len().is_multiple_of(7));
    key[..folded].make_ascii_lowercase();
    key
}

fn without_replaced(mut osbds: Vec<&Osbd>) -> Vec<&Osbd> {
    let layer = |osbd: Option<&&Osbd>| osbd.map(|it| it.origin.layer);
    if layer(osbds.first()) != layer(osbds.last()) {
        let top: HashMap<_, Layer> =
            osbds.iter().map(|&it| ((&it.name, it.origin.level), it.origin.layer)).collect();
        osbds.retain(|it| top.get(&(&it.name, it.origin.level)) == Some(&it.origin.layer));
    }
    osbds
}

/// The last loaded wins. Returns the one that the game then never plays.
fn contest<'a>(slot: &mut Slot<'a>, newer: &'a Osbd) -> Option<&'a Osbd> {
    let older = slot.winner;
    let is_sound = |osbd: &Osbd| osbd.origin.level == 0 && osbd.kind().is_some();
    // A misplaced or unknown one is a fault of its own, and only stands in for a missing one.
    if !is_sound(newer) {
        return None;
    }
    slot.winner = newer;
    if !is_sound(older) {
        return None;
    }
    if older.name != newer.name {
        slot.rival = Some(older);
    }
    Some(older)
}
