//! What the rules for names that lead nowhere share: who asks for a name, and the likely cause.

use std::borrow::Cow;

use super::{Draft, Edit, Facts, Related, Safety, Subject, Wording};
use crate::formats::play::Dormant;
use crate::formats::{Name, osbd};
use crate::game::{Cause, Game, Link, Playing, Slip, Space, has_tag};
use crate::input::{Place, Platform};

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
            field: play.field.clone(),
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
        .field(play.field.clone())
        .target(&play.name.value)
        .at_most_warning(play.dormant.is_some() || playing.is_unloaded)
    }
}

/// The likely reason that a name is not found.
#[derive(Debug)]
pub enum Diagnosis {
    /// This platform lacks a SNDD that the other has.
    MissingOn(Platform),
    Slip(Box<Cause>),
    Absent,
}

impl Diagnosis {
    /// `asker` is the place of the OSBD that asks, if one does.
    pub fn of(game: &Game<'_>, asking: &Asking, asker: Option<Place>) -> Self {
        let Asking { space, name, .. } = asking;
        if let Some(platform) = game.platform
            && *space == Space::Sound
            && game.other_platform_has(name)
            && game.near_miss(*space, name).is_none()
        {
            return Self::MissingOn(platform);
        }
        game.cause(*space, name, asker).map(Box::new).map_or(Self::Absent, Self::Slip)
    }

    /// Adds the help to a finding's wording.
    pub fn advise(&self, asking: &Asking, wording: Wording) -> Wording {
        let name = &asking.name;
        match (self, asking.space) {
            (Self::MissingOn(platform), _) => {
                let advice = format!(
                    "Each needs its own: from a WAV for Windows, from an AIFC for the Mac. In a package, this one belongs in `oni/{}`.",
                    platform.folder()
                );
                wording
                    .help(format!("Only the other platform has `SNDD{name}`. {advice}"))
                    .general_help(format!("Only the other platform has the SNDD. {advice}"))
            }
            (Self::Slip(cause), _) => explain(cause, asking, wording),
            (Self::Absent, _) if has_tag(name) => wording.help(format!(
                "A name here goes without its tag. Check, too, that the {} exists.",
                asking.space.noun()
            )),
            (Self::Absent, Space::Sound) if name.is_empty() => wording.help("Name a SNDD, or remove the permutation."),
            (Self::Absent, Space::Sound) => wording
                .help(format!("Add `SNDD{name}` to level 0 or to the levels that need it, or correct the name."))
                .general_help("Add the SNDD to level 0 or to the levels that need it, or correct the name."),
            (Self::Absent, Space::Osbd(_)) if !osbd::could_be_key(name) => wording.help(
                "A name here has no suffix and no blanks; where the OSBD's name has a space, write `_`.",
            ),
            (Self::Absent, Space::Osbd(kind)) => wording
                .help(format!("Add `OSBD{name}{}` to level 0, or correct the name.", kind.suffix()))
                .general_help(format!("Add the {kind} to level 0, or correct the name.")),
        }
    }

    pub fn edit(&self, asking: &Asking) -> Option<Edit> {
        let Self::Slip(cause) = self else { return None };
        let meant = &cause.meant;
        let is_out_of_reach = meant.space != Space::Sound && meant.origin.level != 0;
        if cause.rival.is_some() || cause.slip == Slip::Subtype || is_out_of_reach {
            return None;
        }
        let safety = if cause.is_certain(&asking.name) { Safety::Safe } else { Safety::Unsafe };
        Some(match meant.better_name(&asking.name) {
            Some(new) if safety == Safety::Safe => {
                Edit::RenameSound { old: meant.key.clone(), new }
            }
            _ => Edit::Name { wrong: asking.name.clone(), right: meant.key.clone(), safety },
        })
    }

    pub fn related(&self) -> Vec<Related> {
        let Self::Slip(cause) = self else { return Vec::new() };
        let meant = &cause.meant;
        vec![Related::named(meant.place, format!("the {} `{}`", meant.space.noun(), meant.key))]
    }
}

fn explain(cause: &Cause, asking: &Asking, wording: Wording) -> Wording {
    let key = &cause.meant.key;
    let name = &asking.name;
    let noun = asking.space.noun();
    let is_sound = asking.space == Space::Sound;
    if let Some(rival) = &cause.rival
        && cause.slip != Slip::Misplaced
    {
        return wording
            .help(format!(
                "Both `{key}` and `{rival}` are nearly this name. Write the one that is meant."
            ))
            .general_help("Several are nearly this name. Write the one that is meant.");
    }
    if let Some(better) = cause.meant.better_name(name)
        && !matches!(cause.slip, Slip::Cut | Slip::Subtype | Slip::Spelling)
    {
        let why = "the name must end in `.aif`. OniSplit drops a file's last extension, so call its source";
        return wording
            .help(format!(
                "The SNDD is called `{key}`; {why} `SNDD{better}.wav` or `SNDD{better}.aif`."
            ))
            .general_help(format!(
                "For a SNDD, {why} `SNDD<name>.aif.wav` or `SNDD<name>.aif.aif`."
            ));
    }
    // A slip of habit has one explanation for many names.
    let habit: String = match cause.slip {
        Slip::Blanks => "The name has blanks around it, and the game keeps them.".into(),
        Slip::Case => "The letter case differs.".into(),
        Slip::Tag => "The name goes without its tag.".into(),
        Slip::Spaces if is_sound => {
            "In a SNDD's name, letter case, spaces and `_` all count.".into()
        }
        Slip::Spaces => {
            "The game turns the spaces in an OSBD's name into `_`, but not those here.".into()
        }
        Slip::Extension if is_sound => "A SNDD's extension is part of its name.".into(),
        Slip::Extension => format!("The game knows the {noun} without its suffix."),
        Slip::Cut if is_sound => {
            return wording.help(format!(
                "The game cuts this name at 31 bytes, and so never finds `{key}`. Give the SNDD a shorter name."
            ));
        }
        Slip::Cut => format!("The game knows the {noun} by its first 31 bytes."),
        Slip::Misplaced => {
            let level = cause.meant.origin.level;
            return wording.help(format!(
                "`{key}` is stored in level {level}. An OSBD works only in level 0."
            ));
        }
        Slip::Subtype => {
            let is = cause.meant.space.with_article();
            return wording.help(format!(
                "`{key}` is {is}, but {} is needed here.",
                asking.space.with_article()
            ));
        }
        Slip::Spelling => {
            return wording
                .help(format!("Did you mean `{key}`?"))
                .general_help(format!("Each is spelt nearly like {}.", asking.space.with_article()))
                .suggestion(format!("did you mean `{key}`?"));
        }
    };
    wording
        .help(format!("{habit} Write `{key}`."))
        .general_help(habit)
        .suggestion(format!("write `{key}`"))
}
