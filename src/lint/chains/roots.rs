//! Chooses the sounds that get a chain, and climbs to where each chain starts.

use std::collections::BTreeMap;

use super::anchors::Anchors;
use crate::formats::Name;
use crate::formats::osbd::{self, Kind};
use crate::game::{Dangling, Game, Playing, Space};
use crate::input::{Named, Osbd, ResourceId};
use crate::install::Copies;
use crate::rules::Severity;

/// What stands at the top of a chain, below its players.
pub enum Root<'g, 'a> {
    /// An ambient or impulse, or a group that nothing uses.
    Osbd(&'a Osbd),
    /// A SNDD that no group names.
    Sound(&'g Copies<'a>),
    /// An ambient or impulse that is played, but not there.
    Unfound { kind: Kind, name: &'a Name, state: Dangling, plays: Vec<&'g Playing<'a>> },
}

impl Root<'_, '_> {
    pub fn name(&self) -> &Name {
        match self {
            Self::Osbd(osbd) => &osbd.name,
            Self::Sound(copies) => &copies.first().name,
            Self::Unfound { name, .. } => name,
        }
    }
}

/// OSBDs, each with the worst finding at or below it.
#[derive(Default)]
struct Reached<'a>(BTreeMap<ResourceId, (&'a Osbd, Option<Severity>)>);

impl<'a> Reached<'a> {
    fn add(&mut self, osbd: &'a Osbd, severity: Option<Severity>) {
        let (_, worst) = self.0.entry(osbd.id).or_insert((osbd, None));
        *worst = severity.max(*worst);
    }
}

/// The roots of one build, each with the worst finding in its chain.
pub fn of<'g, 'a>(
    game: &'g Game<'a>,
    anchors: &Anchors<'a>,
) -> Vec<(Root<'g, 'a>, Option<Severity>)> {
    let files = &game.build.inventory.files;
    let is_own = |resource: &dyn Named| {
        resource.origin().is_in_mod() && files.is_linted(resource.id().file.whole())
    };
    let mut roots = Vec::new();
    let mut reached = Reached::default();
    for copies in game.build.sounds.iter() {
        let name = &copies.first().name;
        let worst = anchors.worst_of(name);
        if worst.is_some() || copies.audible().iter().any(|placed| is_own(placed.item)) {
            let links = game.usage().links_to(Space::Sound, name.untagged());
            links.iter().for_each(|link| reached.add(link.owner, worst));
            if links.is_empty() {
                roots.push((Root::Sound(copies), worst));
            }
        }
    }
    for osbd in game.osbds() {
        let worst = anchors.worst_of(&osbd.name);
        if worst.is_some() || is_own(osbd) {
            reached.add(osbd, worst);
        }
    }
    roots.extend(follow_plays(game, anchors, &mut reached));
    let Reached(tops) = climb(game, reached);
    roots.extend(tops.into_values().map(|(osbd, worst)| (Root::Osbd(osbd), worst)));
    roots
}

/// Reaches what the plays with findings play. Returns the roots for the names that they miss.
fn follow_plays<'g, 'a>(
    game: &'g Game<'a>,
    anchors: &Anchors<'a>,
    reached: &mut Reached<'a>,
) -> Vec<(Root<'g, 'a>, Option<Severity>)> {
    let mut unfound: BTreeMap<(Kind, &Name), (Dangling, Vec<&Playing<'_>>)> = BTreeMap::new();
    for playing in &game.plays {
        let Some(worst) = anchors.worst_of_playing(playing) else { continue };
        if let Some(state) = game.judge_playing(playing) {
            let asked = (playing.play.kind, &playing.play.name.value);
            let (_, plays) = unfound.entry(asked).or_insert((state, Vec::new()));
            plays.push(playing);
        } else if let Some(target) = playing.target {
            reached.add(target.osbd, Some(worst));
        }
    }
    let roots = unfound.into_iter().map(|((kind, name), (state, plays))| {
        let worst = plays.iter().filter_map(|playing| anchors.worst_of_playing(playing)).max();
        (Root::Unfound { kind, name, state, plays }, worst)
    });
    roots.collect()
}

/// Puts the ambients and impulses that use a group in its place.
fn climb<'a>(game: &Game<'a>, Reached(reached): Reached<'a>) -> Reached<'a> {
    let mut tops = Reached::default();
    for (osbd, worst) in reached.into_values() {
        let found = game.osbd(Kind::Group, &osbd::key_of(&osbd.name));
        let users = game.usage().links_to_osbd(osbd);
        if found.is_some_and(|group| group.id == osbd.id) && !users.is_empty() {
            users.iter().for_each(|link| tops.add(link.owner, worst));
        } else {
            tops.add(osbd, worst);
        }
    }
    tops
}
