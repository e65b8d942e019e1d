//! Decides whether fixes are safe: makes them in memory, and compares what is heard.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use super::overlay::Overlay;
use super::{Change, Fix};
use crate::formats::osbd::{self, Kind, Track};
use crate::game::{Game, Link, Node};
use crate::input::storage::Storage;
use crate::input::{Decoding, Osbd, Place, Progress};
use crate::limits;
use crate::lint::{Options, Session};

/// Represents a fix that is meant to be safe, with the field that it changes. A rename has no
/// field.
pub struct FixOnTrial<'f> {
    pub fix: &'f Fix,
    pub field: Option<Place>,
}

/// Returns the positions of the candidates that change a sound which plays at its right speed.
pub fn harmful(
    session: &Session,
    games: &[Game<'_>],
    mut candidates: BTreeMap<usize, FixOnTrial<'_>>,
) -> HashSet<usize> {
    let mut harmful = HashSet::default();
    for _ in 0..limits::FIX_TRIALS {
        if candidates.is_empty() {
            break;
        }
        let Some(mended) = session_with(session, &candidates) else { break };
        let mended: Vec<_> = mended.games_of_every_platform().collect();
        let Some(harms) = harms(games, &mended) else { break };
        if harms.is_empty() {
            return harmful;
        }
        let is_blamed = |candidate: &FixOnTrial<'_>| {
            candidate.field.is_some_and(|field| harms.contains(&field))
        };
        harmful.extend(
            candidates
                .iter()
                .filter(|(_, candidate)| is_blamed(candidate))
                .map(|(position, _)| position),
        );
        candidates.retain(|position, _| !harmful.contains(position));
    }
    // No trial has shown the rest to be safe.
    harmful.extend(candidates.into_keys());
    harmful
}

fn session_with(
    session: &Session,
    candidates: &BTreeMap<usize, FixOnTrial<'_>>,
) -> Option<Session> {
    let overlay = Arc::new(Overlay::new(Arc::clone(&session.storage)));
    let fixes = candidates.values().map(|candidate| candidate.fix);
    let texts = fixes.clone().filter_map(|fix| match &fix.change {
        Change::Splice(splice) => Some(&splice.real_path),
        Change::Moves(_) => None,
    });
    // The overlay edits only the texts that it has read.
    for path in texts.collect::<HashSet<_>>() {
        overlay.open(path).ok()?;
    }
    let mut options =
        Options { decoding: Decoding::Nothing, baseline: None, ..session.options.clone() };
    overlay.apply(fixes, &mut options);
    Session::open(overlay, options, &Progress::default()).ok()
}

/// Returns the fields whose change harms a sound. It is `None` if some harm has no known cause.
fn harms(before: &[Game<'_>], after: &[Game<'_>]) -> Option<HashSet<Place>> {
    let mut fields = HashSet::default();
    for (position, before) in before.iter().enumerate() {
        let after = after.get(position).filter(|after| after.platform == before.platform)?;
        let mut compared = Default::default();
        for old in before.osbds().filter_map(|osbd| winner_in(before, osbd)) {
            let new = winner_in(after, old)?;
            let is_heard_through_users =
                new.kind() == Some(Kind::Group) && !after.above(Node::Osbd(new)).is_empty();
            if is_heard_through_users {
                continue;
            }
            let heard = before.heard(old);
            if let Some(track) = heard.track_changed_in(&after.heard(new), &mut compared) {
                fields.insert(cause(track, before, old, after.channel_lead(new, track))?);
            }
        }
    }
    Some(fields)
}

/// Returns the field to blame for a changed track. A track changes with the link that gives its
/// channel another lead, or else with the channel count of that lead's group.
fn cause<'a>(
    track: Track,
    before: &Game<'a>,
    old: &'a Osbd,
    new_lead: Option<&Link<'_>>,
) -> Option<Place> {
    let lead = new_lead.and_then(|lead| before.track(old, lead.track()?));
    let group = match lead {
        Some(lead) if lead.target.is_err() => return Some(lead.place()),
        Some(lead) => lead.target_osbd()?,
        None if track == Track::Group => old,
        None => return None,
    };
    Some(group.at(group.record.as_ref()?.as_group()?.channels.span))
}

/// Returns the OSBD that a game finds under the kind and key of this one.
fn winner_in<'a>(game: &Game<'a>, osbd: &Osbd) -> Option<&'a Osbd> {
    game.osbd(osbd.kind()?, &osbd::key_of(&osbd.name))
}
