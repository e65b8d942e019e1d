//! The rule for a resource that was meant to replace one of the base's, but has another name.

use std::borrow::Cow;

use foldhash::HashMap;

use super::{Draft, Edit, Example, Facts, NEVER_SKIPPED, Rule, WARNING, Wording};
use crate::formats::Name;
use crate::formats::osbd;
use crate::game::{Game, Node, Space, plain_name};
use crate::input::{Named, Place};

pub const RULES: &[Rule] = &[Rule {
    name: "missed-replacement",
    severity: WARNING,
    what: "Nothing plays a mod's resource, and its name differs from one of the game's only in \
           letter case, blanks or extension.",
    why: "A resource replaces only one of exactly its name, so the player still hears the game's.",
    help: "Give the file the name of the resource that it replaces.",
    example: Example {
        note: "The game's sound is `step1.aif`. The first file makes a new one, called `step1`.",
        faulty: "
            SNDDstep1.wav",
        mended: "
            SNDDstep1.aif.wav",
    },
    check: missed_replacement,
    skip_reasons: NEVER_SKIPPED,
}];

/// An OSBD or SNDD that the game could find.
struct Findable<'a> {
    resource: &'a dyn Named,
    node: Node<'a>,
    place: Place,
    space: Space,
    /// What a link must say to find it.
    key: Cow<'a, [u8]>,
}

#[derive(Debug)]
struct MissedReplacement {
    /// The base's resource, with its tag.
    meant: Name,
    is_sound: bool,
    /// The mod's resource, without its tag, if no other of the base's is as near to it.
    to_rename: Option<Name>,
}

fn findable<'a>(game: &Game<'a>) -> impl Iterator<Item = Findable<'a>> {
    let osbds = game.osbds().filter_map(|osbd| {
        let space = Space::Osbd(osbd.kind()?);
        Some(Findable {
            resource: osbd,
            node: Node::Osbd(osbd),
            place: osbd.place,
            space,
            key: osbd::key_of(&osbd.name),
        })
    });
    let sounds = game.build.sounds.iter().map(|copies| {
        let sound = copies.first();
        Findable {
            resource: sound,
            node: Node::Sound(sound),
            place: sound.place,
            space: Space::Sound,
            key: sound.name.untagged().into(),
        }
    });
    osbds.chain(sounds)
}

fn is_used(game: &Game<'_>, node: Node<'_>) -> bool {
    !game.above(node).is_empty() || matches!(node, Node::Osbd(osbd) if game.is_played(osbd))
}

pub fn missed_replacement(game: &Game<'_>) -> Vec<Draft> {
    if !game.build.layers().any(|layer| layer.is_base)
        || game.build.layers().all(|layer| layer.is_base)
    {
        return Vec::new();
    }
    let (of_base, own): (Vec<_>, Vec<_>) =
        findable(game).partition(|findable| findable.resource.origin().is_base);
    let mut by_plain_name: HashMap<_, Vec<_>> = HashMap::default();
    for findable in &of_base {
        let plain = plain_name(findable.space, &findable.key);
        by_plain_name.entry((findable.space, plain)).or_default().push(findable);
    }
    let drafts = own.iter().filter_map(|own| {
        let (meant, others) =
            by_plain_name.get(&(own.space, plain_name(own.space, &own.key)))?.split_last()?;
        // An equal key is a replacement after all, or has `duplicate-name` or `outside-level0`.
        if meant.key == own.key || is_used(game, own.node) {
            return None;
        }
        let facts = MissedReplacement {
            meant: meant.resource.name().clone(),
            is_sound: own.space == Space::Sound,
            to_rename: others.is_empty().then(|| own.key[..].into()),
        };
        Some(Draft::on_resource(own.resource, own.place, facts).target(&meant.key))
    });
    drafts.collect()
}

impl Facts for MissedReplacement {
    fn word(&self) -> Wording {
        let meant = &self.meant;
        let wording = Wording::new(
            "its name",
            format!("is never played, and does not replace the base's `{meant}`"),
        );
        if self.is_sound {
            wording
                .help(format!(
                    "Call the file `{meant}.wav`, `{meant}.aif` or `{meant}.oni`. A SNDD's name \
                     is its file's without the last extension."
                ))
                .general_help(
                    "Name the file exactly as the base's SNDD, `.aif` included, and then add its \
                     own extension.",
                )
        } else {
            wording
                .help(format!("Call the file `{meant}.xml` or `{meant}.oni`, in this letter case."))
                .general_help("Name the file exactly as the base's OSBD, in the same letter case.")
        }
    }

    fn edit(&self) -> Option<Edit> {
        let old = self.to_rename.clone().filter(|_| self.is_sound)?;
        Some(Edit::RenameSound { old, new: self.meant.untagged().into() })
    }
}
