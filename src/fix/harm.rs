//! Finds the new names that must not be written. A rule sees one build, but a file serves them all.

use foldhash::{HashMap, HashSet};

use crate::formats::osbd::{self, Kind};
use crate::formats::{LINK_BYTES, Name};
use crate::game::{Game, LinkField, Space};
use crate::input::{Osbd, Place};
use crate::limits;

type NewNames<'a> = HashMap<Place, &'a Name>;

/// Returns the places whose new name would break a link that works, or is not the only one that
/// fits.
pub fn of_new_names<'a>(
    games: &[Game<'_>],
    offered: impl Iterator<Item = (Place, &'a Name)>,
) -> HashSet<Place> {
    let mut harmful = HashSet::default();
    let mut new_names = NewNames::default();
    for (place, name) in offered {
        let has_rival = new_names.insert(place, name).is_some_and(|other| other != name);
        if has_rival || name.is_empty() || name.len() > LINK_BYTES {
            harmful.insert(place);
        }
    }
    for game in games {
        for link in game.links() {
            let Some(name) = new_names.get(&link.place()) else { continue };
            if link.target.is_ok()
                || has_other_answer(game, link.field.space(), link.key(), name)
                || matches!(link.field, LinkField::Alternate)
                    && leads_back(game, link.owner, &new_names)
            {
                harmful.insert(link.place());
            }
        }
        for site in &game.plays {
            let Some(name) = new_names.get(&site.place) else { continue };
            let play = site.play;
            let finds_other =
                site.target.is_ok_and(|target| *osbd::key_of(&target.name) != ***name);
            if finds_other || has_other_answer(game, Space::Osbd(play.kind), &play.name.value, name)
            {
                harmful.insert(site.place);
            }
        }
    }
    harmful
}

fn has_other_answer(game: &Game<'_>, space: Space, asked: &[u8], answer: &Name) -> bool {
    game.near_miss(space, asked).is_some_and(|cause| {
        let key = cause.meant.better_name(answer).unwrap_or(cause.meant.key);
        cause.rival.is_some() || key != *answer
    })
}

/// Tells whether an impulse would be on a cycle of alternates, which crashes the game.
fn leads_back<'a>(game: &Game<'a>, start: &'a Osbd, new_names: &NewNames<'_>) -> bool {
    let alternate_of = |impulse: &&'a Osbd| {
        let field = impulse.record.as_ref()?.live_alternate()?;
        let name = new_names.get(&impulse.at(field.span)).copied().unwrap_or(&field.value);
        game.osbd(Kind::Impulse, name.cut())
    };
    std::iter::successors(Some(start), alternate_of).nth(limits::FIX_ALTERNATES).is_some()
}
