//! Says why a name leads nowhere, and how to mend it.

use super::asking::Asking;
use super::{Edit, Related, Safety, Wording};
use crate::formats::osbd;
use crate::game::{Difference, Game, NearMiss, Space, has_tag};
use crate::input::{Place, Platform};

/// Names the likely reason that a name is not found.
#[derive(Debug)]
pub enum Diagnosis {
    /// This platform lacks a SNDD that the other has.
    MissingOn(Platform),
    Difference(Box<NearMiss>),
    Absent,
}

impl Diagnosis {
    /// Finds the reason. `asker` is the place of the OSBD that asks, if one does.
    pub fn of(game: &Game<'_>, asking: &Asking, asker: Option<Place>) -> Self {
        let Asking { space, name, .. } = asking;
        if let Some(platform) = game.platform
            && *space == Space::Sound
            && game.other_platform_has(name)
            && game.near_miss(*space, name).is_none()
        {
            return Self::MissingOn(platform);
        }
        game.cause(*space, name, asker).map(Box::new).map_or(Self::Absent, Self::Difference)
    }

    /// Adds the help to a finding's wording.
    pub fn advise(&self, asking: &Asking, wording: Wording) -> Wording {
        match self {
            Self::MissingOn(platform) => advise_on_platform(*platform, asking, wording),
            Self::Difference(cause) => advise_on_slip(cause, asking, wording),
            Self::Absent => advise_on_absence(asking, wording),
        }
    }

    pub fn edit(&self, asking: &Asking) -> Option<Edit> {
        let Self::Difference(cause) = self else { return None };
        let meant = &cause.meant;
        let is_out_of_reach = meant.space != Space::Sound && meant.origin.level != 0;
        if cause.rival.is_some() || cause.difference == Difference::Subtype || is_out_of_reach {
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
        let Self::Difference(cause) = self else { return Vec::new() };
        let meant = &cause.meant;
        vec![Related::named(meant.place, format!("the {} `{}`", meant.space.noun(), meant.key))]
    }
}

fn advise_on_platform(platform: Platform, asking: &Asking, wording: Wording) -> Wording {
    let (other, source) = match platform {
        Platform::Windows => ("the Mac", "a WAV"),
        Platform::Mac => ("Windows", "an AIFC"),
    };
    let advice = format!(
        "Leave that file where it is, and make a second one from {source}. In a package, the new \
         one goes in `oni/{}`.",
        platform.folder()
    );
    wording
        .help(format!("Only {other} has `SNDD{}`. {advice}", asking.name))
        .general_help(format!("Only {other} has the SNDD. {advice}"))
}

fn advise_on_absence(asking: &Asking, wording: Wording) -> Wording {
    let name = &asking.name;
    match asking.space {
        space if has_tag(name) => wording.help(format!(
            "A name here goes without its tag. Check, too, that the {} exists.",
            space.noun()
        )),
        Space::Sound if name.is_empty() => wording.help("Name a SNDD, or remove the permutation."),
        Space::Sound => {
            let advice = "to level 0 or to the levels that need it, or correct the name";
            wording
                .help(format!("Add `SNDD{name}` {advice}."))
                .general_help(format!("Add the SNDD {advice}."))
        }
        Space::Osbd(_) if !osbd::could_be_key(name) => wording.help(
            "A name here has no suffix and no blanks; where the OSBD's name has a space, write \
             `_`.",
        ),
        Space::Osbd(kind) => wording
            .help(format!("Add `OSBD{name}{}` to level 0, or correct the name.", kind.suffix()))
            .general_help(format!("Add the {kind} to level 0, or correct the name.")),
    }
}

fn advise_on_slip(cause: &NearMiss, asking: &Asking, wording: Wording) -> Wording {
    let key = &cause.meant.key;
    let name = &asking.name;
    let noun = asking.space.noun();
    let is_sound = asking.space == Space::Sound;
    if let Some(rival) = &cause.rival
        && cause.difference != Difference::Misplaced
    {
        return wording
            .help(format!(
                "Both `{key}` and `{rival}` are nearly this name. Write the one that is meant."
            ))
            .general_help("Several are nearly this name. Write the one that is meant.");
    }
    if let Some(better) = cause.meant.better_name(name)
        && !matches!(cause.difference, Difference::Cut | Difference::Subtype | Difference::Spelling)
    {
        let why = "the name must end in `.aif`. OniSplit drops a file's last extension, so call \
                   its source";
        return wording
            .help(format!(
                "The SNDD is called `{key}`; {why} `SNDD{better}.wav` or `SNDD{better}.aif`."
            ))
            .general_help(format!(
                "For a SNDD, {why} `SNDD<name>.aif.wav` or `SNDD<name>.aif.aif`."
            ));
    }
    // A slip of habit has one explanation for many names.
    let habit: String = match cause.difference {
        Difference::Blanks => "The name has blanks around it, and the game keeps them.".into(),
        Difference::Case => "The letter case differs.".into(),
        Difference::Tag => "The name goes without its tag.".into(),
        Difference::Spaces if is_sound => {
            "In a SNDD's name, letter case, spaces and `_` all count.".into()
        }
        Difference::Spaces => {
            "The game turns the spaces in an OSBD's name into `_`, but not those here.".into()
        }
        Difference::Extension if is_sound => "A SNDD's extension is part of its name.".into(),
        Difference::Extension => format!("The game knows the {noun} without its suffix."),
        Difference::Cut if is_sound => {
            return wording.help(format!(
                "The game cuts this name at 31 bytes, and so never finds `{key}`. Give the SNDD a \
                 shorter name."
            ));
        }
        Difference::Cut => format!("The game knows the {noun} by its first 31 bytes."),
        Difference::Misplaced => {
            let level = cause.meant.origin.level;
            return wording.help(format!(
                "`{key}` is stored in level {level}. An OSBD works only in level 0."
            ));
        }
        Difference::Subtype => {
            let is = cause.meant.space.with_article();
            return wording.help(format!(
                "`{key}` is {is}, but {} is needed here. Name one, or add one of this name.",
                asking.space.with_article()
            ));
        }
        Difference::Spelling => {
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
