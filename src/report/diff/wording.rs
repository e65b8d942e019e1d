//! Puts one change into words. Text and Markdown differ only in how they quote a name.

use super::Quote;
use super::values::{title, word};
use crate::changes::{Audience, Both, Change, FieldChange, Hearers, Portion, Subject, Value, Verb};
use crate::game::{Decibels, Implicit};
use crate::prose::{all_of, count};
use crate::report::figures::{decibel_range, on_each_platform};

pub fn verb(verb: Verb) -> &'static str {
    match verb {
        Verb::Added => "added",
        Verb::Removed => "removed",
        Verb::Changed => "changed",
    }
}

/// Says what the resource is, and where the change holds, such as "door, level 3, Mac only".
pub fn scope(change: &Change) -> String {
    let mut parts = vec![change.subject.noun().to_owned()];
    if !change.levels.is_empty() && !change.levels.contains(0) {
        parts.push(change.levels.to_string());
    }
    parts.extend(change.platform.map(|platform| format!("{platform} only")));
    parts.extend(change.portion.map(|portion| match portion {
        Portion::Packages => "in the package only".into(),
        Portion::LooseFiles => "in the loose files only".into(),
    }));
    parts.join(", ")
}

/// Returns a line for each field, and one for who is affected.
pub fn details(change: &Change, quote: Quote) -> Vec<String> {
    let mut lines = match (change.subject, change.verb) {
        (Subject::Referrer(_) | Subject::Script, _) => {
            let alike = change.fields.chunk_by(FieldChange::eq);
            let lines = alike.map(|alike| {
                let line = play(&alike[0], quote) + &loudness(&alike[0]);
                if alike.len() == 1 { line } else { format!("{line} ({} times)", alike.len()) }
            });
            lines.collect()
        }
        (Subject::Sound, Verb::Changed) => vec![replaced(change, quote)],
        (_, Verb::Changed) => {
            change.fields.iter().map(|field| altered(field, quote) + &loudness(field)).collect()
        }
        (_, Verb::Added) => content(change, quote),
        (_, Verb::Removed) => Vec::new(),
    };
    lines.extend(change.supplier.words(quote));
    lines.extend(heard_in(&change.audience, quote).map(|hearers| match change.verb {
        Verb::Removed => format!("was heard in {hearers}"),
        _ => format!("heard in {hearers}"),
    }));
    lines
}

/// Says how loud a volume is heard, in brackets. Most new sounds are at 0 dB, which goes unsaid.
fn loudness(field: &FieldChange) -> String {
    let Some(Both { old, new }) = field.decibels else { return String::new() };
    let words = match (old, new) {
        (Some(old), Some(new)) if old == new => "as before".into(),
        (Some(old), Some(new)) => on_each_platform(|platform| {
            format!("{} → {}", decibel_range(old.on(platform)), decibel_range(new.on(platform)))
        }),
        (None, Some(new)) if new != Decibels::FULL => {
            on_each_platform(|platform| decibel_range(new.on(platform)))
        }
        _ => return String::new(),
    };
    format!(" (heard: {words})")
}

/// Words each field, and names the platform where the other's words differ.
fn with_platforms(fields: &[&FieldChange], words: impl Fn(&FieldChange) -> String) -> Vec<String> {
    let mut parts = Vec::new();
    for alike in fields.chunk_by(|one, other| one.field == other.field) {
        match alike {
            [one, other] if words(one) == words(other) => parts.push(words(one)),
            _ => parts.extend(alike.iter().map(|field| match field.platform {
                Some(platform) => format!("{} on {platform}", words(field)),
                None => words(field),
            })),
        }
    }
    parts
}

/// Says on one line how a SNDD changed. Beside new audio, its size and codec are no news.
fn replaced(change: &Change, quote: Quote) -> String {
    let has_new_audio = change.fields.iter().any(|field| field.field == "audio");
    let is_news =
        |field: &&FieldChange| !has_new_audio || !["size", "codec"].contains(&field.field.as_str());
    let fields: Vec<_> = change.fields.iter().filter(is_news).collect();
    with_platforms(&fields, |field| altered(field, quote)).join("; ")
}

fn altered(FieldChange { field, permutation, old, new, .. }: &FieldChange, quote: Quote) -> String {
    let value = |side: &Option<Value>| {
        side.as_ref().map_or_else(|| "not stated".into(), |value| word(field, value, quote))
    };
    let title = title(field);
    match (permutation, old, new) {
        _ if field == "audio" => "the audio was replaced".into(),
        _ if field == "same_as" => format!("in the same way as {}", value(new)),
        (None, ..) => format!("{title}: {} → {}", value(old), value(new)),
        (_, None, _) => format!("permutation added: {}", value(new)),
        (_, _, None) => format!("permutation removed: {}", value(old)),
        (Some(sound), ..) => {
            let sound = word(field, &Value::Name(sound.clone()), quote);
            format!("permutation {sound}, {title}: {} → {}", value(old), value(new))
        }
    }
}

/// The place may be named in part by the file, as an impact's material is.
fn play(FieldChange { field, old, new, .. }: &FieldChange, quote: Quote) -> String {
    let is_plain = field.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" _".contains(&byte));
    let place = if is_plain { field.clone() } else { quote(field) };
    let name = |value| word(field, value, quote);
    match (old, new) {
        (Some(old), Some(new)) => format!("{place}: {} → {}", name(old), name(new)),
        (Some(old), None) => format!("{place}: no longer {}", name(old)),
        (None, Some(new)) => format!("{place}: now {}", name(new)),
        (None, None) => place,
    }
}

/// Says what a new resource holds: its own fields on one line, then each permutation.
fn content(change: &Change, quote: Quote) -> Vec<String> {
    let is_shown = |field: &&FieldChange| match &field.new {
        None | Some(Value::Digest(_)) => false,
        Some(Value::Name(name)) => !name.is_empty(),
        Some(_) => true,
    };
    let is_permutation =
        |field: &&FieldChange| matches!(field.new, Some(Value::Permutation { .. }));
    let (permutations, own): (Vec<_>, Vec<_>) =
        change.fields.iter().filter(is_shown).partition(is_permutation);
    let words = |field: &FieldChange| {
        let value = field.new.as_ref().map(|value| word(&field.field, value, quote));
        let value = value.unwrap_or_default();
        match change.subject {
            Subject::Sound => value,
            _ => format!("{} {value}{}", title(&field.field), loudness(field)),
        }
    };
    let own = (!own.is_empty()).then(|| with_platforms(&own, words).join(", "));
    own.into_iter().chain(permutations.into_iter().map(words)).collect()
}

/// Gives words such as "3 doors and level 4's script". It is `None` if nothing is known to play the
/// sound.
fn heard_in(audience: &Audience, quote: Quote) -> Option<String> {
    let mut items: Vec<_> = audience.hearers.iter().map(|group| hearers(group, quote)).collect();
    items.extend(audience.implicit.iter().map(|how| match how {
        Implicit::Engine => "the game's own menus or consoles".into(),
        Implicit::ScriptVariable => "a script that may pass its name in a variable".into(),
    }));
    if audience.is_partial {
        items.push("more places than were followed".into());
    }
    (!items.is_empty()).then(|| all_of(items))
}

fn hearers(Hearers { subject, count: number, names, levels }: &Hearers, quote: Quote) -> String {
    let noun = subject.noun();
    let is_of_levels = !levels.is_empty() && !levels.contains(0);
    match names.as_slice() {
        [name] if *subject == Subject::Script && is_of_levels && levels.iter().count() == 1 => {
            format!("{levels}'s script {}", quote(&name.to_string()))
        }
        [name] if is_of_levels => format!("the {noun} {} of {levels}", quote(&name.to_string())),
        [name] => format!("the {noun} {}", quote(&name.to_string())),
        _ if is_of_levels => format!("{} of {levels}", count(*number, noun)),
        _ => count(*number, noun),
    }
}
