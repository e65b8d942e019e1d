//! Reads the XML of a resource that names sounds: checks its records, and makes their plays.

use foldhash::HashSet;

use super::element::Element;
use super::fault::ShapeFault;
use super::reading::Reading;
use super::schema::{Checker, SoundElement};
use super::{SourceFault, records};
use crate::formats::osbd::Kind;
use crate::formats::play::{Play, Speech};
use crate::formats::referrers::plays::{self, FrameSound};
use crate::formats::referrers::templates::{GAME_SETTINGS, Template};
use crate::formats::referrers::{BinaFault, Parsed, Referrer, ReferrerKind, bina};
use crate::formats::{Fault, Field, Name};
use crate::limits;

/// Reads the resource whose element is `root`, from the file called `stem`.
pub fn read(root: Element<'_>, kind: ReferrerKind, stem: &str) -> Reading<Referrer> {
    if kind == ReferrerKind::Settings && *Name::of_file(kind.prefix(), stem) != *GAME_SETTINGS {
        return Reading::of(Referrer::default(), None);
    }
    let mut checker = Checker::default();
    let parsed = match kind {
        ReferrerKind::Objects => objects(root, stem, &mut checker),
        _ => checker
            .check(root, "", records::of(kind))
            .map(|()| plays_of(kind, root, std::mem::take(&mut checker.sounds))),
    };
    let Checker { bad_values, misplaced, .. } = checker;
    bad_values.judge(parsed.map_err(SourceFault::Rejected).map(|Parsed { referrer, fault }| {
        match misplaced {
            Some(misplaced) if !misplaced.harmless => {
                Reading::failed(SourceFault::Misplaced(misplaced))
            }
            _ => Reading::of(
                referrer,
                fault.map(SourceFault::Referrer).or(misplaced.map(SourceFault::Misplaced)),
            ),
        }
    }))
}

fn plays_of(kind: ReferrerKind, root: Element<'_>, sounds: Vec<SoundElement<'_>>) -> Parsed {
    let sounds = sounds.into_iter();
    match (kind, Template::of_kind(kind)) {
        (_, Some(template)) => {
            Parsed { referrer: template.referrer(sounds.map(|sound| sound.name)), fault: None }
        }
        (ReferrerKind::Animation, _) => {
            let sounds = sounds.map(|SoundElement { element, name, .. }| {
                let frame = text_of(element.next_sibling()).trim().parse().unwrap_or_default();
                FrameSound { name, frame }
            });
            // An animation that imports its motion has no heights here, and so no known length.
            let frames = root.child("Heights").map(|heights| heights.children().count() as u32);
            plays::animation(sounds, frames.filter(|&frames| frames > 0)).into_iter().collect()
        }
        (ReferrerKind::ImpactEffects, _) => sounds
            .map(|SoundElement { element, name, .. }| {
                let name_above = |levels| label(element.ancestor(levels).attribute("Name"));
                plays::impact(name_above(4), name_above(3), name)
            })
            .collect(),
        (ReferrerKind::SoundAnimations, _) => sounds
            .map(|SoundElement { element, name, .. }| {
                let target =
                    element.ancestor(1).child("Target").and_then(|target| target.children().next());
                plays::assignment(&label(Some(&text_of(target))), name)
            })
            .collect(),
        _ => particle(root, sounds),
    }
}

fn text_of(element: Option<Element<'_>>) -> String {
    element.and_then(|element| element.text().ok()).unwrap_or_default().value
}

/// Bounds a text that is repeated in the field of every play below it.
fn label(text: Option<&str>) -> String {
    text.unwrap_or("?").chars().take(limits::XML_LABEL_CHARS).collect()
}

fn particle<'a>(root: Element<'a>, sounds: impl Iterator<Item = SoundElement<'a>>) -> Parsed {
    let mut events = HashSet::default();
    let blocks = root.child("Events").into_iter().flat_map(Element::children);
    let first_blocks: HashSet<_> =
        blocks.filter(|block| events.insert(block.name())).map(Element::tag_span).collect();
    let (mut fly_by, mut actions, mut fault) = (None, Vec::new(), None);
    for SoundElement { element, slot, name } in sounds {
        let (action, event) = (element.ancestor(1), element.ancestor(2));
        let kind = if action.name() == "AmbientSound" { Kind::Ambient } else { Kind::Impulse };
        if slot == "FlyBySoundName" {
            fly_by = Some(name);
        } else if first_blocks.contains(&event.tag_span()) {
            actions.push(plays::particle_action(kind, event.name(), name));
        } else {
            fault.get_or_insert_with(|| BinaFault::RepeatedEvent.at(event.tag_span()));
        }
    }
    Parsed { fault, ..plays::particle(fly_by, actions).into_iter().collect() }
}

fn objects<'a>(root: Element<'a>, stem: &str, checker: &mut Checker<'a>) -> Result<Parsed, Fault> {
    const OTHER_TYPES: &str =
        "CHAR CMBT CONS DOOR FLAG FURN MELE PART PATR PWRU TRGV TRIG TURR WEAP";
    // Under any other name, the file is a source for OniSplit's level importer, which names it.
    let is_for_create = stem.starts_with("BINA");
    let is_for_sounds = ["BINACJBOSound", "BINACJBONeutral"].contains(&stem);
    if is_for_sounds {
        root.refuse_text()?;
    }
    let mut plays: Vec<Play> = Vec::new();
    let mut fault = None;
    for object in root.children() {
        let written = object.attribute("Type").unwrap_or(object.name());
        let shape = match written.to_ascii_uppercase().as_str() {
            "SOUND" | "NEUTRAL" if is_for_create => {
                return Err(ShapeFault::LevelImportersObject(written.into()).at(object.tag_span()));
            }
            "SNDG" | "SOUND" => &records::PLACED_SOUND,
            "NEUT" | "NEUTRAL" => &records::NEUTRAL,
            other if !is_for_sounds || OTHER_TYPES.split(' ').any(|known| known == other) => {
                continue;
            }
            _ => {
                let unknown = ShapeFault::UnknownElement { found: written.into(), meant: None };
                return Err(unknown.at(object.tag_span()));
            }
        };
        let id = object.attribute("Id");
        if !is_for_create {
            checker.check_by_name(object, "", shape)?;
        } else if id.is_some_and(|id| !id.is_empty() && id.trim().parse::<i32>().is_err()) {
            return Err(ShapeFault::BadId.at(object.tag_span()));
        } else {
            checker.check(object, "", shape)?;
        }
        let (id, mut lines) = (label(id), 0_u32);
        plays.extend(checker.sounds.drain(..).map(|SoundElement { slot, name, .. }| match slot {
            "Class" => plays::placed_sound(&id, name),
            "Trigger" => plays::speech(&id, Speech::Trigger, name),
            "Abort" => plays::speech(&id, Speech::Abort, name),
            "Enemy" => plays::speech(&id, Speech::Enemy, name),
            _ => {
                lines = lines.saturating_add(1);
                plays::speech(&id, Speech::Line(lines), name)
            }
        }));
        fault =
            fault.or(bina::check_line_count(Field { value: lines, span: object.tag_span() }).err());
    }
    let referrer: Referrer = plays.into_iter().collect();
    if is_for_create
        && !referrer.plays.is_empty()
        && !bina::is_known_collection(&Name::of_file("", stem))
    {
        return Ok(BinaFault::UnloadedCollection.at(root.tag_span()).into());
    }
    Ok(Parsed { referrer, fault })
}
