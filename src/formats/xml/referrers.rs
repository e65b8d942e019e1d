//! Finds the sound names in the XML of other resources. The rest of such a file is not judged.

use super::document::Element;
use super::{Misplaced, SourceFault, osbd::scalar, values};
use crate::formats::osbd::Kind;
use crate::formats::osbd::layout::Integer;
use crate::formats::referrers::templates::{self, Template};
use crate::formats::referrers::{self, NAME_BYTES, PARTICLE_NAME_BYTES, Referrer, Speech, bina};
use crate::formats::{Fault, Field, Name};

/// A template instance, whose fields OniSplit takes by position.
pub fn template(
    root: Element<'_>,
    template: &Template,
    instance_name: &[u8],
    referrer: &mut Referrer,
) -> Result<(), SourceFault> {
    if template.tag == templates::ONGS && instance_name != templates::GAME_SETTINGS {
        return Ok(());
    }
    let mut positions = Positions::default();
    if template.tag == templates::ONLV {
        let folder = positions.child(root, 0, "Name")?;
        referrer.script_folder = Some(folder.name_of_width(templates::SCRIPT_FOLDER_BYTES)?.value);
    }
    for run in template.runs {
        let step = |parent, &(position, name)| positions.child(parent, position, name);
        let parent = run.parents.iter().try_fold(root, step)?;
        for (position, field) in (run.position..).zip(run.fields) {
            // The ONGS has a list, which may stop early.
            let element = match template.tag {
                templates::ONGS => parent.children().nth(position),
                _ => Some(positions.child(parent, position, field)?),
            };
            template.add(referrer, run.kind, field, name_in(element, NAME_BYTES)?);
        }
    }
    positions.misnamed.map_or(Ok(()), |it| Err(SourceFault::Misplaced(it)))
}

#[derive(Default)]
struct Positions {
    misnamed: Option<Misplaced>,
}

impl Positions {
    fn child<'a>(
        &mut self,
        parent: Element<'a>,
        position: usize,
        expected: &'static str,
    ) -> Result<Element<'a>, SourceFault> {
        let Some(found) = parent.children().nth(position) else {
            let problem = format!("`<{}>` lacks a field", parent.name());
            let number = position.saturating_add(1);
            return Err(Fault::new(parent.tag_span(), "this element", problem)
                .fix(format!("`<{expected}>` must be its element {number}: compare it with an export by OniSplit."))
                .into());
        };
        if found.name() != expected {
            let misplaced = Misplaced {
                span: found.tag_span(),
                found: found.name().into(),
                expected,
                harmless: parent.child(expected).is_none(),
            };
            if !misplaced.harmless {
                return Err(SourceFault::Misplaced(misplaced));
            }
            self.misnamed.get_or_insert(misplaced);
        }
        Ok(found)
    }
}

fn name_in(element: Option<Element<'_>>, width: u32) -> Result<Field<Name>, Fault> {
    element.map_or_else(|| Ok(Field::default()), |it| it.name_of_width(width))
}

fn required<'a>(parent: Element<'a>, path: &str) -> Result<Element<'a>, Fault> {
    parent.select(path).first().copied().ok_or_else(|| {
        let problem = format!("`<{}>` has no `{path}`", parent.name());
        Fault::new(parent.tag_span(), "this element", problem)
    })
}

/// One of the `count` fields of a record that OniSplit reads by position, whatever its name.
fn field_at<'a>(
    parent: Element<'a>,
    name: &str,
    (position, count): (usize, usize),
) -> Result<Element<'a>, Fault> {
    let in_place = parent.children().nth(position).filter(|_| parent.children().count() == count);
    required(parent, name).or_else(|missing| in_place.ok_or(missing))
}

/// The elements of a list. OniSplit fails on one of another name.
fn items<'a>(list: Element<'a>, name: &str) -> Result<Vec<Element<'a>>, Fault> {
    match list.children().find(|it| it.name() != name) {
        None => Ok(list.children().collect()),
        Some(other) => {
            let problem = format!("`<{}>` may hold only `<{name}>`", list.name());
            Err(Fault::new(other.tag_span(), "this element", problem))
        }
    }
}

fn required_name(parent: Element<'_>, path: &str) -> Result<Field<Name>, Fault> {
    required(parent, path)?.name_of_width(NAME_BYTES)
}

/// Text that is repeated in the name of every field below it.
fn label(text: Option<&str>) -> String {
    text.unwrap_or("?").chars().take(128).collect()
}

/// A TRAM or BINA, whose fields have paths.
pub fn by_name(root: Element<'_>, stem: &str, referrer: &mut Referrer) -> Result<(), SourceFault> {
    match root.name() {
        "Animation" => animation(root, referrer)?,
        "ImpactEffects" => impact_effects(root, referrer)?,
        "SoundAnimation" => sound_animations(root, referrer)?,
        "Particle" => particle(root, referrer)?,
        _ => return objects(root, stem, referrer),
    }
    Ok(())
}

fn animation(root: Element<'_>, referrer: &mut Referrer) -> Result<(), Fault> {
    let mut sounds = Vec::new();
    let list = root.child("Sounds").or_else(|| root.child("Footsteps")?.next_sibling());
    for sound in list.map_or(Ok(Vec::new()), |list| items(list, "Sound"))? {
        let start = required(sound, "Start")?;
        let frame = scalar(start, |text| values::integer(text, Integer::Signed))?;
        sounds.push((required_name(sound, "Name")?, frame.value));
    }
    // An animation that imports its motion has no heights here, and so no known length.
    let frames = root.select("Heights/Height").len() as u32;
    referrer.add_frame_sounds(sounds, Some(frames).filter(|&frames| frames > 0));
    Ok(())
}

fn objects(root: Element<'_>, stem: &str, referrer: &mut Referrer) -> Result<(), SourceFault> {
    for object in root.children() {
        let id = label(object.attribute("Id"));
        match object.attribute("Type").unwrap_or(object.name()) {
            "SNDG" | "Sound" => {
                let class = field_at(field_at(object, "OSD", (1, 2))?, "Class", (0, 4))?;
                referrer.add_placed_sound(&id, class.name_of_width(NAME_BYTES)?);
            }
            "NEUT" | "Neutral" => neutral(object, &id, referrer)?,
            _ => {}
        }
    }
    // Under any other name, the file is a source for OniSplit's level importer, which names it.
    let name = Name::of_file("", stem);
    if stem.starts_with("BINA")
        && !referrer.plays.is_empty()
        && !referrers::is_known_collection(&name)
    {
        referrer.plays.clear();
        return Err(SourceFault::Referrer(referrers::unloaded_collection(root.tag_span())));
    }
    Ok(())
}

fn neutral(object: Element<'_>, id: &str, referrer: &mut Referrer) -> Result<(), SourceFault> {
    let data = field_at(object, "OSD", (1, 2))?;
    let speeches = field_at(data, "Speech", (4, 8))?;
    let fields = [(Speech::Trigger, "Trigger"), (Speech::Abort, "Abort"), (Speech::Enemy, "Enemy")];
    for (position, (speech, name)) in fields.into_iter().enumerate() {
        let name = field_at(speeches, name, (position, 3))?;
        referrer.add_speech(id, speech, name.name_of_width(NAME_BYTES)?);
    }
    let lines = items(required(data, "DialogLines")?, "DialogLine")?;
    for (number, &line) in (1..).zip(&lines) {
        let name = field_at(line, "SpeechName", (3, 4))?;
        referrer.add_speech(id, Speech::Line(number), name.name_of_width(NAME_BYTES)?);
    }
    let (value, span) = (lines.len() as u32, object.tag_span());
    bina::check_line_count(Field { value, span }).map_err(|it| SourceFault::Referrer(it.into()))
}

fn impact_effects(root: Element<'_>, referrer: &mut Referrer) -> Result<(), Fault> {
    for impact in items(root, "Impact")? {
        for material in items(impact, "Material")? {
            let [impact, material_name] = [impact, material].map(|it| label(it.attribute("Name")));
            let effects = items(material, "ImpactEffect")?.into_iter();
            let sounds = effects.filter_map(|effect| effect.child("Sound"));
            // An empty `<Sound />` means none.
            for sound in sounds.filter(|it| it.children().next().is_some()) {
                let field = format!("{impact} on {material_name}");
                referrer.add_impulse(required_name(sound, "Name")?, field);
            }
        }
    }
    Ok(())
}

fn sound_animations(root: Element<'_>, referrer: &mut Referrer) -> Result<(), Fault> {
    for assignment in items(root, "Assignment")? {
        let target = required(assignment, "Target/*")?.text()?.value;
        let field = bina::assignment_field(&label(Some(&target)));
        referrer.add_impulse(required_name(assignment, "Sound")?, field);
    }
    Ok(())
}

fn particle(root: Element<'_>, referrer: &mut Referrer) -> Result<(), Fault> {
    let mut actions = Vec::new();
    for event in root.select("Events/*") {
        for action in event.children() {
            let kind = match action.name() {
                "AmbientSound" => Kind::Ambient,
                "ImpulseSound" => Kind::Impulse,
                _ => continue,
            };
            // OniSplit takes an action's parameters by position.
            if let Some(sound) = action.children().next() {
                let field = bina::event_field(&label(Some(event.name())));
                actions.push((kind, sound.name_of_width(PARTICLE_NAME_BYTES)?, field));
            }
        }
    }
    let fly_by = root.select("Options/FlyBySoundName").last().copied();
    referrer.add_particle(actions, name_in(fly_by, PARTICLE_NAME_BYTES)?);
    Ok(())
}
