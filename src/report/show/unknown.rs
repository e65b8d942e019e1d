//! Holds the failure for a name that fits nothing, with the names that may have been meant.

use std::collections::BTreeSet;

use crate::failure::Failure;
use crate::game::{Game, Space};

/// Sets how many resources that ask for an unknown name are listed.
const ASKERS_LISTED: usize = 5;

/// `kinds` is what the command would have taken.
pub fn unknown_name<'g, 'a: 'g>(
    games: impl Iterator<Item = &'g Game<'a>>,
    typed: &str,
    kinds: &str,
) -> Failure {
    let mut similar = BTreeSet::new();
    let mut askers = BTreeSet::new();
    let name = typed.as_bytes();
    for game in games {
        for space in Space::ALL {
            let cause = game.near_miss(space, name).or_else(|| game.misspelling(space, name));
            similar
                .extend(cause.map(|cause| format!("the {} `{}`", space.noun(), cause.meant.key)));
        }
        let links = game.links().iter().filter(|link| link.key() == name);
        askers.extend(links.map(|link| format!("`{}`", link.owner.name)));
        let plays = game.plays.iter().filter(|site| *site.play.name.value == *name);
        askers.extend(plays.map(|site| format!("`{}`", site.player)));
    }
    let mut help = if similar.is_empty() {
        "`osbd-lint list PATH --name \"*part*\"` finds a name from a part of it.".to_owned()
    } else {
        format!("Did you mean {}?", Vec::from_iter(similar).join(" or "))
    };
    if !askers.is_empty() {
        let askers: Vec<_> = askers.into_iter().take(ASKERS_LISTED).collect();
        help += &format!(" This name is asked for, in vain, by {}.", askers.join(", "));
    }
    Failure::new(format!("there is no {kinds} called `{typed}`")).help(help)
}
