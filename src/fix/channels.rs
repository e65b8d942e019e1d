//! Finds the channel count that all of a group's SNDDs agree on.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::plan::Editable;
use super::syntax::Syntax;
use crate::formats::osbd::{Group, Track};
use crate::game::{Game, Node};
use crate::input::{Osbd, Place};

#[derive(Clone, Copy, Debug)]
pub struct Correction {
    pub wrong: u32,
    pub right: u32,
}

/// Says what the builds know of one group's SNDDs.
#[derive(Default)]
struct Survey {
    stated: u32,
    counts: BTreeSet<u32>,
    /// Tells whether some build knows the count of every permutation.
    is_complete: bool,
}

impl Survey {
    fn add(&mut self, game: &Game<'_>, osbd: &Osbd, group: &Group) {
        self.stated = group.channels.value;
        let mut is_complete = true;
        for link in game.below(osbd) {
            let Ok(Node::Sound(sound)) = link.target else {
                is_complete = false;
                continue;
            };
            for placed in game.copies(sound) {
                let audio = placed.item.audio;
                let count = audio.and_then(|audio| audio.channels).map(u32::from);
                is_complete &= count.is_some();
                self.counts.extend(count);
            }
        }
        self.is_complete |= is_complete;
    }

    fn correction(&self) -> Option<Correction> {
        let &right = self.counts.first().filter(|_| self.counts.len() == 1)?;
        (self.is_complete && right != self.stated)
            .then_some(Correction { wrong: self.stated, right })
    }
}

/// Returns the counts that can be corrected, by their places.
pub fn corrections(games: &[Game<'_>], editable: &Editable<'_>) -> HashMap<Place, Correction> {
    let mut surveys: HashMap<Place, Survey> = HashMap::default();
    for game in games {
        for (osbd, group) in game.groups() {
            surveys.entry(osbd.at(group.channels.span)).or_default().add(game, osbd, group);
        }
    }
    let mut corrections: HashMap<Place, Correction> = (surveys.into_iter())
        .filter_map(|(place, survey)| Some((place, survey.correction()?)))
        .filter(|(place, _)| Syntax::of(&editable.files[place.file].path).is_some())
        .filter(|(place, _)| editable.real_path(place.file).is_some())
        .collect();
    // To leave one count as it is may set another ambient's tracks at odds.
    while !corrections.is_empty() {
        let before = corrections.len();
        for game in games {
            drop_those_that_mix(game, &mut corrections);
        }
        if corrections.len() == before {
            break;
        }
    }
    corrections
}

/// Drops the corrections that would leave an ambient's in sound, base track 1 and out sound unlike.
/// The three share a channel.
fn drop_those_that_mix(game: &Game<'_>, corrections: &mut HashMap<Place, Correction>) {
    for (osbd, _) in &game.records {
        let tracks = Track::SHARING_A_CHANNEL.into_iter();
        let groups = tracks.filter_map(|track| game.track(osbd, track)?.target_group());
        let stated: Vec<(Place, u32)> = groups
            .map(|(osbd, group)| (osbd.at(group.channels.span), group.channels.value))
            .collect();
        let corrected: BTreeSet<u32> = (stated.iter())
            .map(|(place, count)| corrections.get(place).map_or(*count, |new| new.right))
            .collect();
        if corrected.len() > 1 {
            for (place, _) in &stated {
                corrections.remove(place);
            }
        }
    }
}
