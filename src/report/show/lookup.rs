//! From what the user typed to the resources that it may mean.

use std::collections::BTreeSet;

use crate::failure::Failure;
use crate::formats::Name;
use crate::formats::osbd::{self, Kind};
use crate::game::{Game, Space};
use crate::input::Osbd;
use crate::install::Copies;

/// How many resources that ask for an unknown name are listed.
const ASKERS_LISTED: usize = 5;

pub struct Found<'g, 'a> {
    pub osbds: Vec<&'a Osbd>,
    pub sound: Option<&'g Copies<'a>>,
}

/// The tag and an OSBD's suffix may be left off. Where they are given, they narrow the search.
pub fn find<'g, 'a>(game: &'g Game<'a>, typed: &str) -> Found<'g, 'a> {
    let tagged = |tag: &str| {
        Name::from(format!("{tag}{}", typed.strip_prefix(tag).unwrap_or(typed)).as_str())
    };
    let name = tagged("OSBD");
    let fits = |osbd: &&Osbd| {
        !typed.contains('.') || osbd.name == name || osbd.kind() == Kind::of_suffix(&name)
    };
    let by_key = Kind::ALL.into_iter().filter_map(|kind| game.osbd(kind, &osbd::key_of(&name)));
    let mut osbds: Vec<_> = by_key.filter(fits).collect();
    osbds.dedup_by_key(|osbd| &osbd.name);
    let by_name = |name: &[u8]| game.build.sounds.get(name);
    let sound = tagged("SNDD");
    let with_extension =
        || by_name(&[sound.untagged(), b".aif"].concat()).filter(|_| osbds.is_empty());
    Found { sound: by_name(sound.untagged()).or_else(with_extension), osbds }
}

pub fn unknown<'g, 'a: 'g>(games: impl Iterator<Item = &'g Game<'a>>, typed: &str) -> Failure {
    let mut similar = BTreeSet::new();
    let mut askers = BTreeSet::new();
    let name = typed.as_bytes();
    for game in games {
        for space in Space::ALL {
            let cause = game.near_miss(space, name).or_else(|| game.misspelling(space, name));
            similar
                .extend(cause.map(|cause| format!("the {} `{}`", space.noun(), cause.meant.key)));
            askers.extend(
                game.usage()
                    .links_to(space, name)
                    .iter()
                    .map(|link| format!("`{}`", link.owner.name)),
            );
        }
        let plays = game.plays.iter().filter(|playing| *playing.play.name.value == *name);
        askers.extend(plays.map(|playing| format!("`{}`", playing.player)));
    }
    let mut help = if similar.is_empty() {
        "`osbd-lint dump` lists every name.".to_owned()
    } else {
        format!("Did you mean {}?", Vec::from_iter(similar).join(" or "))
    };
    if !askers.is_empty() {
        let askers: Vec<_> = askers.into_iter().take(ASKERS_LISTED).collect();
        help += &format!(" This name is asked for, in vain, by {}.", askers.join(", "));
    }
    Failure::new(format!("there is no ambient, impulse, group or SNDD called `{typed}`")).help(help)
}
