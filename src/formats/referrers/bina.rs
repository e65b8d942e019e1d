//! The BINA payloads that name sounds: OBJC, ONIE, SABD and PAR3.

use super::{NAME_BYTES, NEUT_LINES, PARTICLE_NAME_BYTES, Referrer, ReferrerFault, Speech};
use crate::formats::osbd::Kind;
use crate::formats::play::{Dormant, Play};
use crate::formats::{Bytes, Fault, Field, Name};

/// Whether a BINA's name promises one of the classes that name sounds.
pub fn is_named_as_referrer(instance_name: &[u8]) -> bool {
    let prefixes = [b"BINACJBO", b"BINAEINO", b"BINADBAS", b"BINA3RAP"];
    prefixes.iter().any(|it| instance_name.starts_with(*it))
}

/// Reads a payload into `referrer`, which keeps the names found before any fault.
/// Returns whether its class is one that names sounds.
pub fn parse(
    instance_name: &[u8],
    payload: Bytes<'_>,
    referrer: &mut Referrer,
) -> Result<bool, ReferrerFault> {
    let class = payload.tag(0).unwrap_or_default();
    let parse_class = match &class.value.0 {
        b"OBJC" => objects,
        b"ONIE" => impact_effects,
        b"SABD" => sound_animations,
        b"PAR3" => particle,
        _ if is_named_as_referrer(instance_name) => {
            let problem = "its data does not start with the class that its name promises";
            return Err(Fault::new(payload.span().first(4), "class tag", problem).into());
        }
        _ => return Ok(false),
    };
    let size = payload.u32(4).ok_or_else(|| cut_short(payload, "header"))?;
    let body = payload.slice(0, size.value.saturating_add(8)).ok_or_else(|| {
        let problem = format!("its data claims more than the BINA's {} bytes", payload.span().len);
        Fault::new(size.span, format!("size: {}", size.value), problem)
    })?;
    let result = parse_class(body, referrer);
    let is_collection = &class.value.0 == b"OBJC";
    if is_collection && !referrer.plays.is_empty() && !super::is_known_collection(instance_name) {
        referrer.plays.clear();
        return Err(super::unloaded_collection(class.span));
    }
    result.map(|()| true)
}

fn cut_short(part: Bytes<'_>, what: &str) -> Fault {
    let problem = format!("its {what} is cut short");
    Fault::new(part.span().first(4), format!("the {what} starts here"), problem)
}

fn overrun(count: Field<u32>, what: &str) -> Fault {
    let problem = format!("its {what} passes the end of its data");
    Fault::new(count.span, format!("{what}: {}", count.value), problem)
}

fn unknown_version(version: Field<u32>) -> ReferrerFault {
    let problem = format!("osbd-lint does not know version {} of its class", version.value);
    ReferrerFault::Unchecked(Fault::new(version.span, "version", problem))
}

fn objects(payload: Bytes<'_>, referrer: &mut Referrer) -> Result<(), ReferrerFault> {
    let version = payload.u32(8).ok_or_else(|| cut_short(payload, "header"))?;
    if !(7..=39).contains(&version.value) {
        return Err(unknown_version(version));
    }
    let mut rest = payload.after(12).unwrap_or_default();
    // A length of 0 ends the list, and so does the end of the payload.
    while let Some(len) = rest.u32(0).filter(|len| len.value != 0) {
        let record = rest.slice(4, len.value);
        let record = record.ok_or_else(|| overrun(len, "record length"))?;
        object(record, version.value, referrer).ok_or_else(|| cut_short(record, "record"))??;
        rest = rest.after(len.value.saturating_add(4)).unwrap_or_default();
    }
    Ok(())
}

/// `None` if the record is too short.
fn object(record: Bytes<'_>, version: u32, referrer: &mut Referrer) -> Option<Result<(), Fault>> {
    let id = || record.u32(4).map(|id| id.value.to_string());
    match &record.tag(0)?.value.0 {
        b"SNDG" => referrer.add_placed_sound(&id()?, record.name(0x24, NAME_BYTES)?),
        b"NEUT" => return neutral(record, version, &id()?, referrer),
        _ => {}
    }
    Some(Ok(()))
}

fn neutral(
    record: Bytes<'_>,
    version: u32,
    id: &str,
    referrer: &mut Referrer,
) -> Option<Result<(), Fault>> {
    referrer.add_speech(id, Speech::Trigger, record.name(0x5C, NAME_BYTES)?);
    referrer.add_speech(id, Speech::Abort, record.name(0x7C, NAME_BYTES)?);
    if version >= 25 {
        referrer.add_speech(id, Speech::Enemy, record.name(0x9C, NAME_BYTES)?);
    }
    let (lines_at, line_bytes, name_at) = match version {
        25.. => (0x100, 0x28, 8),
        24 => (0xE0, 0x28, 8),
        _ => (0xE0, 0x24, 4),
    };
    let count = record.u16(0x46)?;
    let Some(lines) = record.rows(lines_at, count.value, line_bytes) else {
        return Some(Err(overrun(count, "line count")));
    };
    for (number, line) in (1..).zip(lines) {
        referrer.add_speech(id, Speech::Line(number), line.name(name_at, NAME_BYTES)?);
    }
    Some(check_line_count(count))
}

pub fn check_line_count(count: Field<u32>) -> Result<(), Fault> {
    if count.value <= NEUT_LINES {
        return Ok(());
    }
    let problem = format!("a NEUT has {} lines, and the game has room for 10", count.value);
    Err(Fault::new(count.span, "lines", problem).fix("Keep to 10 lines."))
}

fn impact_effects(payload: Bytes<'_>, referrer: &mut Referrer) -> Result<(), ReferrerFault> {
    let header = payload.slice(0, 0x24);
    let header = header.ok_or_else(|| cut_short(payload, "header"))?;
    let [version, impacts, materials, particles, sounds, effects, indices] =
        [0x08, 0x0C, 0x10, 0x14, 0x18, 0x1C, 0x20].map(|at| header.u32(at).unwrap_or_default());
    let sound_bytes = match version.value {
        1 => 0x28,
        2 => 0x30,
        _ => return Err(unknown_version(version)),
    };
    let misfit = || {
        let problem = "its tables do not fill its data exactly, so the game rejects it";
        Fault::new(impacts.span.through(indices.span), "table sizes", problem)
    };
    let mut at = 0x24;
    let mut table = |count: Field<u32>, size: u32| {
        let rows = payload.rows(at, count.value, size).ok_or_else(misfit)?;
        at = at.saturating_add(count.value.saturating_mul(size));
        Ok::<_, Fault>(rows)
    };
    let name = |row: Bytes<'_>| row.name(0, 128).unwrap_or_default().value;
    let impact_names: Vec<Name> = table(impacts, 0x84)?.map(name).collect();
    let material_names: Vec<Name> = table(materials, 0x84)?.map(name).collect();
    let _lookup = table(impacts, 8)?;
    let _particles = table(particles, 0x54)?;
    let (sound_rows, effect_rows) = (table(sounds, sound_bytes)?, table(effects, 0x14)?);
    let _indices = table(indices, 8)?;
    if at != payload.span().len {
        return Err(misfit().into());
    }

    let mut first_effects = vec![None; sounds.value as usize];
    for effect in effect_rows {
        let row = effect.u32(0x0C).unwrap_or_default();
        match first_effects.get_mut(row.value as usize) {
            Some(first) => *first = first.or(Some(effect)),
            None if row.value == u32::MAX => {}
            None => return Err(overrun(row, "sound row").into()),
        }
    }
    for (row, effect) in sound_rows.zip(first_effects) {
        let field = effect.and_then(|effect| {
            let impact = impact_names.get(effect.u16(0)?.value as usize)?;
            let material = material_names.get(effect.u16(2)?.value as usize)?;
            Some(format!("{impact} on {material}"))
        });
        let name = row.name(0, NAME_BYTES).unwrap_or_default();
        let mut play = Play::new(Kind::Impulse, name, field.unwrap_or("sound row".into()));
        play.dormant = effect.is_none().then_some(Dormant::NoEffect);
        referrer.add(play, NAME_BYTES);
    }
    Ok(())
}

fn sound_animations(payload: Bytes<'_>, referrer: &mut Referrer) -> Result<(), ReferrerFault> {
    let mut rest = payload.after(8).unwrap_or_default();
    while let Some((tag, size)) = rest.array(0).zip(rest.u32(4)) {
        let data = rest.slice(8, size.value);
        let data = data.ok_or_else(|| overrun(size, "chunk size"))?;
        match &tag.value {
            b"SAFT" => match data.u32(0).ok_or_else(|| cut_short(rest, "chunk"))? {
                Field { value: 6, .. } => {}
                version => return Err(unknown_version(version)),
            },
            b"SASA" => {
                let name = |at| data.name(at, NAME_BYTES).ok_or_else(|| cut_short(rest, "chunk"));
                let kind = name(0x24)?.value;
                let target = if *kind == *b"Animation" { name(0x44)?.value } else { kind };
                referrer.add_impulse(name(0x64)?, assignment_field(&target.to_string()));
            }
            b"SAVT" => {}
            _ => {
                let problem = "it has a chunk that is not SAFT, SAVT or SASA";
                return Err(Fault::new(tag.span, "chunk tag", problem).into());
            }
        }
        rest = rest.after(size.value.saturating_add(8)).unwrap_or_default();
    }
    Ok(())
}

/// Bytes spell a kind `Getting Hit` where XML has `GettingHit`.
pub fn assignment_field(target: &str) -> String {
    let target = target.strip_prefix("TRAM").unwrap_or(target);
    format!("assignment {}", target.replace(' ', ""))
}

const EVENTS: [&str; 16] = [
    "Update",
    "Pulse",
    "Start",
    "Stop",
    "BackgroundFxStart",
    "BackgroundFxStop",
    "HitWall",
    "HitCharacter",
    "Lifetime",
    "Explode",
    "BrokenLink",
    "Create",
    "Die",
    "NewAttractor",
    "DelayStart",
    "DelayStop",
];

fn particle(payload: Bytes<'_>, referrer: &mut Referrer) -> Result<(), ReferrerFault> {
    let version = payload.u16(0x0A).ok_or_else(|| cut_short(payload, "header"))?;
    let variables_at: u32 = match version.value {
        0..=10 => return Err(unknown_version(version)),
        11 => 0x1EC,
        12 => 0x1F0,
        13 => 0x200,
        14 => 0x280,
        15 => 0x2D4,
        16 => 0x2D8,
        17 => 0x2F4,
        18 => 0x30C,
        newer => {
            let problem = format!("the game refuses particle version {newer}");
            return Err(Fault::new(version.span, "version", problem).into());
        }
    };
    let header = payload.slice(0, variables_at);
    let header = header.ok_or_else(|| cut_short(payload, "header"))?;
    let [variables, count] = [0x18, 0x1A].map(|at| header.u16(at).unwrap_or_default());
    let at = variables_at.saturating_add(variables.value.saturating_mul(0x34));
    payload.after(at).ok_or_else(|| overrun(variables, "variable count"))?;
    let rows = payload.rows(at, count.value, 0x1A8);
    let rows = rows.ok_or_else(|| overrun(count, "action count"))?;

    // Only version 18 is known to have the fly-by field and this event table.
    let latest = Some(header).filter(|_| version.value == 18);
    let actions = (0..).zip(rows).filter_map(|(index, action)| {
        let kind = match (action.u32(0)?.value, action.u32(0xC8)?.value) {
            (20, 6) => Kind::Ambient,
            (23, 6) => Kind::Impulse,
            _ => return None,
        };
        let event = latest.and_then(|header| event_of(header, index));
        let field = event.map_or_else(|| format!("action {index}"), event_field);
        Some((kind, action.name(0xCC, PARTICLE_NAME_BYTES)?, field))
    });
    let fly_by = latest.and_then(|header| header.name(0xA0, PARTICLE_NAME_BYTES));
    referrer.add_particle(actions.collect(), fly_by.unwrap_or_default());
    Ok(())
}

fn event_of(header: Bytes<'_>, action: u32) -> Option<&'static str> {
    let mut events = EVENTS.into_iter().zip(header.rows(0x20, 16, 4)?);
    events.find_map(|(event, row)| {
        let actions = row.u16(0)?.value..row.u16(2)?.value;
        actions.contains(&action).then_some(event)
    })
}

pub fn event_field(event: &str) -> String {
    format!("{event} event")
}
