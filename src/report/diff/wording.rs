//! One change in words. Text and Markdown differ only in how they quote a name.

use super::Quote;
use super::values::{title, word};
use crate::changes::{Audience, Change, FieldChange, Hearers, Portion, Subject, Value, Verb};
use crate::game::Implicit;
use crate::prose::{all_of, count};

pub fn verb(verb: Verb) -> &'static str {
    match verb {
        Verb::Added => "added",
        Verb::Removed => "removed",
        Verb::Changed => "changed",
    }
}

/// Says what the resource is, and where the change holds. Such as "door, level 3, Mac only".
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
            let lines = alike.map(|alike| match alike.len() {
                1 => play(&alike[0], quote),
                times => format!("{} ({times} times)", play(&alike[0], quote)),
            });
            lines.collect()
        }
        (_, Verb::Changed) => change.fields.iter().map(|field| altered(field, quote)).collect(),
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

fn altered(FieldChange { field, permutation, old, new }: &FieldChange, quote: Quote) -> String {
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
    let mut own = Vec::new();
    let mut permutations = Vec::new();
    for FieldChange { field, new, .. } in &change.fields {
        let Some(value) = new else { continue };
        let words = word(field, value, quote);
        match value {
            Value::Digest(_) => {}
            Value::Name(name) if name.is_empty() => {}
            Value::Permutation { .. } => permutations.push(format!("permutation {words}")),
            _ if change.subject == Subject::Sound => own.push(words),
            _ => own.push(format!("{field} {words}")),
        }
    }
    (!own.is_empty()).then(|| own.join(", ")).into_iter().chain(permutations).collect()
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
