//! Says who asks for a name, as the rules for names that lead nowhere word it.

use std::borrow::Cow;

use super::{Draft, Facts, Subject, Wording};
use crate::formats::Name;
use crate::formats::osbd::Kind;
use crate::formats::play::Dormant;
use crate::game::{Link, Site, Space};

/// Represents a field or call that asks for a name.
#[derive(Debug)]
pub struct Asking {
    pub space: Space,
    pub name: Name,
    field: Cow<'static, str>,
    asker: Asker,
    /// Says why the game may never get there.
    unreached: Option<Unreached>,
}

#[derive(Clone, Copy, Debug)]
enum Asker {
    Osbd,
    Referrer,
    Script,
}

#[derive(Clone, Copy, Debug)]
enum Unreached {
    Dormant(Dormant),
    UnloadedScript,
}

impl Asking {
    pub fn of_link(link: &Link<'_>) -> Self {
        let field = link.field.key().into();
        Self {
            space: link.field.space(),
            name: link.key().into(),
            field,
            asker: Asker::Osbd,
            unreached: None,
        }
    }

    pub fn of_site(site: &Site<'_>) -> Self {
        let play = site.play;
        let unloaded = site.is_unloaded.then_some(Unreached::UnloadedScript);
        Self {
            space: Space::Osbd(play.kind),
            name: play.name.value.clone(),
            field: play.field.to_string().into(),
            asker: if site.is_script { Asker::Script } else { Asker::Referrer },
            unreached: play.dormant.map(Unreached::Dormant).or(unloaded),
        }
    }

    /// Words who asks for what. `outcome` follows "names the group `x`, " or "plays the ambient
    /// `x`, ".
    pub fn word(&self, outcome: &str) -> Wording {
        let Self { name, field, .. } = self;
        let noun = match (self.asker, self.space) {
            (Asker::Osbd, Space::Osbd(Kind::Impulse)) => "alternate",
            (_, space) => space.noun(),
        };
        let wording = match self.asker {
            Asker::Osbd if name.is_empty() => {
                Wording::new(&**field, "has a permutation that names no SNDD")
            }
            Asker::Osbd => Wording::new(&**field, format!("names the {noun} `{name}`, {outcome}")),
            Asker::Referrer => {
                Wording::new(&**field, format!("({field}) plays the {noun} `{name}`, {outcome}"))
            }
            Asker::Script => {
                Wording::new("the name", format!("`{field}` plays the {noun} `{name}`, {outcome}"))
            }
        };
        match self.unreached {
            Some(Unreached::Dormant(why)) => {
                wording.effect(format!("It would not play in any case: {}.", why.reason()))
            }
            Some(Unreached::UnloadedScript) => wording.effect(
                "No level is known to load this script's folder. If one does, check this line.",
            ),
            None => wording,
        }
    }
}

impl Draft {
    pub(super) fn at_link(link: &Link<'_>, facts: impl Facts) -> Self {
        Self::on_resource(link.owner, link.place(), facts)
            .field(link.field.key())
            .target(link.key())
    }

    /// Makes a draft at a site. One that the game may never reach gets at most a warning.
    pub(super) fn at_site(site: &Site<'_>, facts: impl Facts) -> Self {
        let play = site.play;
        let subject = if site.is_script { Subject::Script } else { Subject::Resource };
        Self {
            subject: Some(subject(site.player.clone())),
            ..Self::on_file(site.place, site.origin, facts)
        }
        .field(play.field.code())
        .target(&play.name.value)
        .at_most_warning(!site.is_reached())
    }
}
