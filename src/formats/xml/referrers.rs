//! Finds the sound names in the XML of a TRAM or BINA. The rest of such a file is not judged.

use super::element::Element;
use super::fault::ShapeFault;
use super::reading::{BadValues, Reading, with_bad_values};
use super::{SourceFault, values};
use crate::formats::osbd::Kind;
use crate::formats::osbd::layout::Integer;
use crate::formats::play::{Play, Speech};
use crate::formats::referrers::plays::{self, FrameSound};
use crate::formats::referrers::{BinaFault, NAME_BYTES, PARTICLE_NAME_BYTES, Referrer, bina};
use crate::formats::{Fault, Field, Name};
use crate::limits;

/// Represents a field that OniSplit reads by position, among `siblings` elements, whatever it is
/// called.
struct Slot {
    name: &'static str,
    position: usize,
    siblings: usize,
}

const OBJECT_DATA: Slot = Slot { name: "OSD", position: 1, siblings: 2 };
const SOUND_CLASS: Slot = Slot { name: "Class", position: 0, siblings: 4 };
const SPEECHES: Slot = Slot { name: "Speech", position: 4, siblings: 8 };
const SPEECH_SLOTS: [(Speech, Slot); 3] = [
    (Speech::Trigger, Slot { name: "Trigger", position: 0, siblings: 3 }),
    (Speech::Abort, Slot { name: "Abort", position: 1, siblings: 3 }),
    (Speech::Enemy, Slot { name: "Enemy", position: 2, siblings: 3 }),
];
const LINE_SPEECH: Slot = Slot { name: "SpeechName", position: 3, siblings: 4 };

impl Slot {
    /// Returns the child of this name, or else the one in its place.
    fn find_in<'a>(&self, parent: Element<'a>) -> Result<Element<'a>, Fault> {
        required(parent, self.name).or_else(|missing| {
            let is_complete = parent.children().count() == self.siblings;
            parent.children().nth(self.position).filter(|_| is_complete).ok_or(missing)
        })
    }
}

fn required<'a>(parent: Element<'a>, path: &'static str) -> Result<Element<'a>, Fault> {
    parent.select(path).first().copied().ok_or_else(|| {
        ShapeFault::NothingAtPath { parent: parent.name().into(), path }.at(parent.tag_span())
    })
}

/// Returns the elements of a list. OniSplit fails on one of another name.
fn items<'a>(list: Element<'a>, item: &'static str) -> Result<Vec<Element<'a>>, Fault> {
    match list.children().find(|child| child.name() != item) {
        Some(other) => {
            Err(ShapeFault::WrongItem { list: list.name().into(), item }.at(other.tag_span()))
        }
        None => Ok(list.children().collect()),
    }
}

fn sound_name(element: Element<'_>, bad_values: &mut BadValues) -> Field<Name> {
    bad_values.note(element.name_of_width(NAME_BYTES))
}

/// Bounds a text that is repeated in the name of every field below it.
fn short(text: &str) -> String {
    text.chars().take(limits::XML_LABEL_CHARS).collect()
}

fn short_attribute(element: Element<'_>, name: &str) -> String {
    short(element.attribute(name).unwrap_or("?"))
}

/// Runs a reader that has no faults but those that OniSplit fails on.
fn read_plays(read: impl FnOnce(&mut BadValues) -> Result<Vec<Play>, Fault>) -> Reading<Referrer> {
    with_bad_values(|bad_values| Ok(Reading::of(read(bad_values)?.into_iter().collect(), None)))
}

pub fn animation(root: Element<'_>) -> Reading<Referrer> {
    read_plays(|bad_values| {
        let Some(list) = root.child("Sounds").or_else(|| root.child("Footsteps")?.next_sibling())
        else {
            return Ok(Vec::new());
        };
        let mut sounds = Vec::new();
        for sound in items(list, "Sound")? {
            let start = required(sound, "Start")?;
            let frame = start.scalar(|text| values::integer(text, Integer::Signed));
            sounds.push(FrameSound {
                name: sound_name(required(sound, "Name")?, bad_values),
                frame: bad_values.note(frame).value,
            });
        }
        // An animation that imports its motion has no heights here, and so no known length.
        let frames = root.select("Heights/Height").len() as u32;
        Ok(plays::animation(sounds, (frames > 0).then_some(frames)))
    })
}

pub fn objects(root: Element<'_>, stem: &str) -> Reading<Referrer> {
    with_bad_values(|bad_values| {
        let mut plays = Vec::new();
        let mut too_many_lines = None;
        for object in root.children() {
            let id = short_attribute(object, "Id");
            match object.attribute("Type").unwrap_or(object.name()) {
                "SNDG" | "Sound" => {
                    let class = SOUND_CLASS.find_in(OBJECT_DATA.find_in(object)?)?;
                    plays.push(plays::placed_sound(id, sound_name(class, bad_values)));
                }
                "NEUT" | "Neutral" => {
                    let Neutral { speeches, lines } = Neutral::find_in(object)?;
                    let count = Field { value: lines, span: object.tag_span() };
                    too_many_lines = too_many_lines.or(bina::check_line_count(count).err());
                    for (speech, element) in speeches {
                        plays.push(plays::speech(&id, speech, sound_name(element, bad_values)));
                    }
                }
                _ => {}
            }
        }
        let referrer: Referrer = plays.into_iter().collect();
        // Under any other name, the file is a source for OniSplit's level importer, which names it.
        if stem.starts_with("BINA")
            && !referrer.plays.is_empty()
            && !bina::is_known_collection(&Name::of_file("", stem))
        {
            let fault = BinaFault::UnloadedCollection.at(root.tag_span());
            return Ok(Reading::failed(SourceFault::Referrer(fault)));
        }
        Ok(Reading::of(referrer, too_many_lines.map(SourceFault::Referrer)))
    })
}

/// Holds the elements of a NEUT that name ambients, and how many of them are lines.
struct Neutral<'a> {
    speeches: Vec<(Speech, Element<'a>)>,
    lines: u32,
}

impl<'a> Neutral<'a> {
    fn find_in(object: Element<'a>) -> Result<Self, Fault> {
        let data = OBJECT_DATA.find_in(object)?;
        let mut speeches = Vec::new();
        for (speech, slot) in SPEECH_SLOTS {
            speeches.push((speech, slot.find_in(SPEECHES.find_in(data)?)?));
        }
        let lines = items(required(data, "DialogLines")?, "DialogLine")?;
        for (number, &line) in (1..).zip(&lines) {
            speeches.push((Speech::Line(number), LINE_SPEECH.find_in(line)?));
        }
        Ok(Self { speeches, lines: lines.len() as u32 })
    }
}

pub fn impact_effects(root: Element<'_>) -> Reading<Referrer> {
    read_plays(|bad_values| {
        let mut plays = Vec::new();
        for impact in items(root, "Impact")? {
            let impact_name = short_attribute(impact, "Name");
            for material in items(impact, "Material")? {
                let material_name = short_attribute(material, "Name");
                let effects = items(material, "ImpactEffect")?;
                let sounds = effects.into_iter().filter_map(|effect| effect.child("Sound"));
                // An empty `<Sound />` means none.
                for sound in sounds.filter(|sound| sound.children().next().is_some()) {
                    let name = sound_name(required(sound, "Name")?, bad_values);
                    plays.push(plays::impact(&impact_name, &material_name, name));
                }
            }
        }
        Ok(plays)
    })
}

pub fn sound_animations(root: Element<'_>) -> Reading<Referrer> {
    read_plays(|bad_values| {
        let mut plays = Vec::new();
        for assignment in items(root, "Assignment")? {
            let target = bad_values.note(required(assignment, "Target/*")?.text());
            let name = sound_name(required(assignment, "Sound")?, bad_values);
            plays.push(plays::assignment(&short(&target.value), name));
        }
        Ok(plays)
    })
}

pub fn particle(root: Element<'_>) -> Reading<Referrer> {
    read_plays(|bad_values| {
        let mut name_in =
            |element: Element<'_>| bad_values.note(element.name_of_width(PARTICLE_NAME_BYTES));
        let fly_by = root.select("Options/FlyBySoundName").pop().map(&mut name_in);
        let mut actions = Vec::new();
        for event in root.select("Events/*") {
            let event_name = short(event.name());
            for action in event.children() {
                let kind = match action.name() {
                    "AmbientSound" => Kind::Ambient,
                    "ImpulseSound" => Kind::Impulse,
                    _ => continue,
                };
                // OniSplit takes an action's parameters by position.
                if let Some(sound) = action.children().next() {
                    actions.push(plays::particle_action(kind, &event_name, name_in(sound)));
                }
            }
        }
        Ok(plays::particle(fly_by, actions))
    })
}
