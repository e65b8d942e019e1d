//! Holds the rule for alternates that lead back to their start.

use foldhash::HashMap;

use super::{Draft, ERROR, Example, Facts, NEVER_SKIPPED, Related, Rule, Wording};
use crate::formats::osbd::{self, Kind};
use crate::formats::{Field, Name};
use crate::game::{Game, Link};
use crate::input::{Osbd, Place};
use crate::install::Build;

/// This many members of a cycle are named.
const SHOWN: usize = 6;

pub const RULES: &[Rule] = &[Rule {
    name: "alternate-cycle",
    severity: ERROR,
    what: "Alternates with thresholds above 0 lead back to their start.",
    why: "When enough copies of each are playing, the game follows them for ever, and hangs or \
          crashes.",
    help: "End the chain: set the threshold of its last impulse to 0.",
    example: Example {
        note: "`shot` hands over to `volley`, and `volley` hands back.",
        faulty: "
            OSBDshot.imp.xml
                <Treshold>3</Treshold>
                <Impulse>volley</Impulse>
            OSBDvolley.imp.xml
                <Treshold>2</Treshold>
                <Impulse>shot</Impulse>",
        mended: "
            OSBDshot.imp.xml
                <Treshold>3</Treshold>
                <Impulse>volley</Impulse>
            OSBDvolley.imp.xml
                <Treshold>0</Treshold>
                <Impulse></Impulse>",
    },
    check: alternate_cycle,
    skip_reasons: NEVER_SKIPPED,
}];

#[derive(Debug)]
struct Cycle {
    /// Holds the keys of the first members, from the one that is blamed.
    keys: Vec<Name>,
    members: usize,
    /// Holds the key of the last member, and its field that leads back to the first.
    closer: (Name, Place),
}

fn alternate_of(osbd: &Osbd) -> Option<&Field<Name>> {
    osbd.record.as_ref()?.live_alternate()
}

/// Reports each cycle once. An impulse has one alternate, so one walk from each that is not yet
/// seen finds every cycle.
fn alternate_cycle(game: &Game<'_>) -> Vec<Draft> {
    let mut cycles = Vec::new();
    // For each impulse, the walk that reached it and its position on that walk.
    let mut seen = HashMap::default();
    let starts = game.osbds().filter(|osbd| alternate_of(osbd).is_some());
    for (walk, start) in starts.enumerate() {
        let mut path = Vec::new();
        let mut next = Some(start);
        while let Some(osbd) = next {
            if let Some(&(seen_on, position)) = seen.get(&osbd.id) {
                if seen_on == walk {
                    cycles.push(path.split_off(position));
                }
                break;
            }
            seen.insert(osbd.id, (walk, path.len()));
            path.push(osbd);
            next = game.alternate(osbd).and_then(Link::target_osbd);
        }
    }
    if cycles.is_empty() {
        return Vec::new();
    }
    let base = game.build.without_mod();
    cycles.iter_mut().filter_map(|members| report(game, base.as_ref(), members)).collect()
}

/// Returns the base's impulse that `member` replaces, if both have the same alternate.
fn original_of<'a>(member: &Osbd, base: &Build<'a>) -> Option<&'a Osbd> {
    let original = base.osbds.get(Kind::Impulse, &osbd::key_of(&member.name))?;
    (alternate_of(original)?.value == alternate_of(member)?.value).then_some(original)
}

fn report(game: &Game<'_>, base: Option<&Build<'_>>, members: &mut [&Osbd]) -> Option<Draft> {
    // Whichever was loaded first, the same member of the highest layer is blamed. A copy that
    // keeps the base's link counts as the base's, so that the base's own cycle is known again.
    let blame = |&position: &usize| {
        let member = members[position];
        let member = base.and_then(|base| original_of(member, base)).unwrap_or(member);
        (game.build.blame_order(member.origin), &member.name)
    };
    let blamed = (0..members.len()).min_by_key(blame)?;
    members.rotate_left(blamed);
    let first = *members.first()?;
    let last = *members.last()?;
    let key_of = |osbd: &Osbd| Name::from(&*osbd::key_of(&osbd.name));
    let facts = Cycle {
        keys: members.iter().take(SHOWN).map(|member| key_of(member)).collect(),
        members: members.len(),
        closer: (key_of(last), last.at(alternate_of(last)?.span)),
    };
    let alternate = alternate_of(first)?;
    Some(
        Draft::in_record(first, alternate.span, facts)
            .field("alternate")
            .target(alternate.value.cut()),
    )
}

impl Facts for Cycle {
    fn word(&self) -> Wording {
        let mut steps: Vec<String> = self.keys.iter().map(|key| format!("`{key}`")).collect();
        if self.members > SHOWN {
            steps.push(format!("{} more", self.members - SHOWN));
        }
        steps.extend(steps.first().cloned());
        Wording::new(
            "alternate",
            format!("has alternates that lead back to it: {}", steps.join(" → ")),
        )
    }

    fn related(&self) -> Vec<Related> {
        let (key, place) = &self.closer;
        Vec::from_iter(
            (self.members > 1).then(|| Related::shown(*place, format!("`{key}` closes the cycle"))),
        )
    }
}
