//! The words for a name that leads nowhere: why, and what goes silent.

use super::Finding;
use super::finding::shown;
use crate::formats::osbd::{Kind, Record};
use crate::game::{Cause, Game, Implicit, Link, Playing, Slip, Space};
use crate::input::{Osbd, Place, Platform};

/// How many resources a sentence names.
const LISTED: usize = 3;

/// A finding at a link. `outcome` follows "names the group `x`, ".
pub fn at_link(link: &Link<'_>, outcome: &str) -> Finding {
    let name = link.name.value.cut();
    let noun = if link.field == "alternate" { "alternate" } else { link.space.noun() };
    let predicate = match name {
        [] => "has a permutation that names no SNDD".into(),
        _ => format!("names the {noun} `{}`, {outcome}", shown(name)),
    };
    Finding::about(&link.owner.name, link.place(), link.field, &predicate)
        .field(link.field)
        .target(name)
}

/// A finding at a place that plays a sound. `outcome` follows "plays the ambient `x`, ".
pub fn at_playing(playing: &Playing<'_>, outcome: &str) -> Finding {
    let (play, player) = (playing.play, playing.player);
    let (field, kind, name) = (&play.field, play.kind, &play.name.value);
    let mut finding = if playing.is_script {
        let finding = Finding::new(
            playing.place,
            "the name",
            format!("`{field}` plays the {kind} `{name}`, {outcome}"),
        );
        Finding { script: Some(player.clone()), ..finding }
    } else {
        Finding::about(
            player,
            playing.place,
            &**field,
            &format!("({field}) plays the {kind} `{name}`, {outcome}"),
        )
    };
    if let Some(dormant) = play.dormant {
        finding.effect = Some(format!("It would not play in any case: {}.", dormant.reason()));
    } else if playing.is_unloaded {
        finding.effect = Some(
            "No level is known to load this script's folder. If one does, check this line.".into(),
        );
    }
    let may_never_run = finding.effect.is_some();
    finding.field(&**field).target(name).at_most_warning(may_never_run)
}

/// Adds the likely cause, the fix, and the resource that was probably meant.
pub fn with_cause(
    finding: Finding,
    game: &Game<'_>,
    space: Space,
    name: &[u8],
    own: Option<Place>,
) -> Finding {
    let by_name = format!("{} {}", space.noun(), shown(name));
    let is_in_other_build = space == Space::Sound && game.other_builds_sounds.contains(name);
    if is_in_other_build && game.near_miss(space, name).is_none() {
        let (name, folder) = (
            shown(name),
            if game.platform == Some(Platform::Mac) { "mac_only" } else { "win_only" },
        );
        let help = format!(
            "Only the other platform has `SNDD{name}`. Each needs its own: from a WAV for Windows, from an AIFC for the Mac. In a package, this one belongs in `oni/{folder}`."
        );
        return finding.help(help).cause(folder);
    }
    let Some(cause) = game.cause(space, name, own) else {
        let help = match space {
            Space::Sound if name.is_empty() => "Name a SNDD, or remove the permutation.".into(),
            Space::Sound => format!("Add `SNDD{}` to level 0 or to the levels that need it, or correct the name.", shown(name)),
            Space::Osbd(_) if name.iter().any(|it| b". ".contains(it)) => {
                "A name here has no suffix and no blanks; where the OSBD's name has a space, write `_`.".into()
            }
            Space::Osbd(kind) => format!("Add `OSBD{}{}` to level 0, or correct the name.", shown(name), kind.suffix()),
        };
        return finding.help(help).cause(by_name);
    };
    let Cause { slip, meant } = cause;
    // A slip of habit is one cause for many names.
    let is_habit =
        matches!(slip, Slip::Case | Slip::Extension | Slip::Spaces | Slip::Tag | Slip::Blanks);
    let label = format!("the {} `{}`", meant.space.noun(), shown(&meant.key));
    let finding = finding.help(explain(&cause, space, name)).see(meant.place, label);
    finding.cause(if is_habit { format!("{slip:?}") } else { by_name })
}

fn explain(cause: &Cause<'_, '_>, space: Space, name: &[u8]) -> String {
    let (key, noun) = (shown(&cause.meant.key), space.noun());
    match (cause.slip, space) {
        (Slip::Misplaced, _) => format!(
            "`{key}` is stored in level {}. An OSBD works only in level 0.",
            cause.meant.level
        ),
        (Slip::Blanks, _) => {
            format!("The name has blanks around it, and the game keeps them. Write `{key}`.")
        }
        (Slip::Case, _) => format!("The letter case differs. Write `{key}`."),
        (Slip::Cut, Space::Sound) => format!(
            "The game cuts this name at 31 bytes, and so never finds `{key}`. Give the SNDD a shorter name."
        ),
        (Slip::Cut, _) => {
            format!("The game knows the {noun} by its first 31 bytes. Write `{key}`.")
        }
        (Slip::Extension, Space::Sound) if key.ends_with(".aif") => format!(
            "The SNDD is called `{key}`, and the extension is part of the name. Write `{key}`."
        ),
        (Slip::Extension, Space::Sound) if name.ends_with(b".aif") => {
            let name = shown(name);
            format!(
                "The SNDD is called `{key}`; the name must end in `.aif`. OniSplit drops a file's last extension, so call its source `SNDD{name}.wav` or `SNDD{name}.aif`."
            )
        }
        (Slip::Extension, Space::Sound) => {
            format!("The SNDD is called `{key}`, with that very extension. Write `{key}`.")
        }
        (Slip::Extension, _) => {
            format!("The game knows the {noun} without its suffix. Write `{key}`.")
        }
        (Slip::Spaces, Space::Sound) => {
            format!("In a SNDD's name, letter case, spaces and `_` all count. Write `{key}`.")
        }
        (Slip::Spaces, _) => format!(
            "The game turns the spaces in an OSBD's name into `_`, but not those here. Write `{key}`."
        ),
        (Slip::Tag, _) => format!("The name goes without its tag. Write `{key}`."),
        (Slip::Subtype, _) => {
            let with_article = |space| match space {
                Space::Osbd(kind) => Kind::with_article(kind),
                Space::Sound => "a SNDD",
            };
            format!(
                "`{key}` is {}, but {} is needed here.",
                with_article(cause.meant.space),
                with_article(space)
            )
        }
        (Slip::Spelling, _) => format!("Did you mean `{key}`?"),
    }
}

/// What goes silent because a link leads nowhere.
pub fn silence(game: &Game<'_>, link: &Link<'_>) -> String {
    let owner = link.owner;
    let (what, heard_through) = match (link.chance, owner.record.as_deref()) {
        (Some(0.0), _) => return "With its weight of 0, the permutation is never drawn.".into(),
        (Some(chance), _) => {
            let users = game.usage().links_to_osbd(owner);
            let names =
                list(users.iter().take(4 * LISTED).map(|user| format!("`{}`", user.owner.name)));
            let through = names.map_or_else(String::new, |names| format!(", and with it {names}"));
            let share = if chance < 1.0 {
                format!(" {:.0}% of the time", (chance * 100.0).clamp(1.0, 99.0))
            } else {
                String::new()
            };
            (
                format!("The group is silent{share}{through}."),
                users.iter().take(LISTED).map(|it| it.owner).collect(),
            )
        }
        (_, Some(Record::Impulse(it))) if link.field == "alternate" => {
            let copies = it.alternate_threshold.value;
            (
                format!(
                    "With {copies} or more copies of the impulse playing, the next has nothing to turn to."
                ),
                vec![owner],
            )
        }
        (_, Some(record)) if record.tracks().count() > 1 => {
            (format!("The ambient plays without its {}.", link.field), vec![owner])
        }
        _ => (format!("The {} is silent.", owner.kind().map_or("sound", Kind::noun)), vec![owner]),
    };
    what + &played_by(game, &heard_through)
}

/// A sentence, after a space, that names what plays these sounds. It is empty if nothing does.
pub fn played_by(game: &Game<'_>, sounds: &[&Osbd]) -> String {
    let usage = game.usage();
    let players = sounds.iter().flat_map(|&osbd| {
        let engine =
            (usage.implicit(osbd) == Some(Implicit::Engine)).then(|| "the game itself".to_owned());
        let places =
            usage.players(game, osbd).take(4 * LISTED).filter(|it| it.play.dormant.is_none());
        engine.into_iter().chain(places.map(|it| format!("`{}` ({})", it.player, it.play.field)))
    });
    list(players).map_or_else(String::new, |players| format!(" It is played by {players}."))
}

/// The first few distinct items, as prose.
pub fn list(items: impl Iterator<Item = String>) -> Option<String> {
    let mut items: Vec<String> = items.collect();
    items.sort();
    items.dedup();
    if items.len() > LISTED {
        items.splice(LISTED.., ["others".to_owned()]);
    }
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}
