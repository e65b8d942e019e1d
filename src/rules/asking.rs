//! Who asks for a name, as the rules for names that lead nowhere word it.

use std::borrow::Cow;

use super::{Draft, Facts, Subject, Wording};
use crate::formats::Name;
use crate::formats::play::Dormant;
use crate::game::{Link, Playing, Space};

/// A field or call that asks for a name.
#[derive(Debug)]
pub struct Asking {
    pub space: Space,
    pub name: Name,
    field: Cow<'static, str>,
    asker: Asker,
    /// Why the game may never get there.
    doubt: Option<Doubt>,
}

#[derive(Clone, Copy, Debug)]
enum Asker {
    Osbd,
    Referrer,
    Script,
}

#[derive(Clone, Copy, Debug)]
enum Doubt {
    Dormant(Dormant),
    UnloadedScript,
}

impl Asking {
    pub fn of_link(link: &Link<'_>) -> Self {
        let field = link.field.into();
        Self { space: link.space, name: link.key().into(), field, asker: Asker::Osbd, doubt: None }
    }

    pub fn of_playing(playing: &Playing<'_>) -> Self {
        let play = playing.play;
        let unloaded = playing.is_unloaded.then_some(Doubt::UnloadedScript);
        Self {
            space: Space::Osbd(play.kind),
            name: play.name.value.clone(),
            field: play.field.to_string().into(),
            asker: if playing.is_script { Asker::Script } else { Asker::Referrer },
            doubt: play.dormant.map(Doubt::Dormant).or(unloaded),
        }
    }

    /// `outcome` follows "names the group `x`, " or "plays the ambient `x`, ".
    pub fn word(&self, outcome: &str) -> Wording {
        let Self { name, field, .. } = self;
        let noun = if field == "alternate" { "alternate" } else { self.space.noun() };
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
        match self.doubt {
            Some(Doubt::Dormant(why)) => {
                wording.effect(format!("It would not play in any case: {}.", why.reason()))
            }
            Some(Doubt::UnloadedScript) => wording.effect(
                "No level is known to load this script's folder. If one does, check this line.",
            ),
            None => wording,
        }
    }
}

impl Draft {
    pub(super) fn at_link(link: &Link<'_>, facts: impl Facts) -> Self {
        Self::on_resource(link.owner, link.place(), facts).field(link.field).target(link.key())
    }

    /// A place that the game may never reach gets at most a warning.
    pub(super) fn at_playing(playing: &Playing<'_>, facts: impl Facts) -> Self {
        let play = playing.play;
        let subject = if playing.is_script { Subject::Script } else { Subject::Resource };
        Self {
            subject: Some(subject(playing.player.clone())),
            ..Self::on_file(playing.place, playing.origin, facts)
        }
        .field(play.field.code())
        .target(&play.name.value)
        .at_most_warning(play.dormant.is_some() || playing.is_unloaded)
    }
}
