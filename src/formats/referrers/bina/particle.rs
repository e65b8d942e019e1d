//! Reads a PAR3: a particle's fly-by sound, and the sound actions of its events.

use super::short_header;
use crate::formats::osbd::Kind;
use crate::formats::play::{Play, PlayField};
use crate::formats::referrers::{BinaFault, PARTICLE_NAME_BYTES, Parsed, ReferrerFault, plays};
use crate::formats::{Bytes, Field};

const LATEST_VERSION: u32 = 18;
const VARIABLE_BYTES: u32 = 0x34;
const ACTION_BYTES: u32 = 0x1A8;
const START_AMBIENT: u32 = 20;
const PLAY_IMPULSE: u32 = 23;
/// This is the type of a parameter that holds a name. The game resolves no other to a sound.
const NAME_PARAMETER: u32 = 6;

/// Lists a particle's events in stored order, with spaces between them.
pub const EVENTS: &str = "Update Pulse Start Stop BackgroundFxStart BackgroundFxStop HitWall \
    HitCharacter Lifetime Explode BrokenLink Create Die NewAttractor DelayStart DelayStop";

pub fn parse(payload: Bytes<'_>) -> Result<Parsed, ReferrerFault> {
    let short = || short_header(payload);
    let version = payload.u16(0x0A).ok_or_else(short)?;
    let header = payload.slice(0, header_bytes(version)?).ok_or_else(short)?;
    let variable_count = header.u16(0x18).ok_or_else(short)?;
    let action_count = header.u16(0x1A).ok_or_else(short)?;
    let variable_bytes = variable_count.value.saturating_mul(VARIABLE_BYTES);
    let actions = payload
        .after(header.span().len.saturating_add(variable_bytes))
        .ok_or_else(|| BinaFault::overrun("variable count", variable_count))?
        .rows(0, action_count.value, ACTION_BYTES)
        .ok_or_else(|| BinaFault::overrun("action count", action_count))?;

    // Only the latest version is known to have the fly-by field and this event table.
    let latest_header = (version.value == LATEST_VERSION).then_some(header);
    let fly_by = latest_header.and_then(|header| header.name(0xA0, PARTICLE_NAME_BYTES));
    let actions =
        (0..).zip(actions).filter_map(|(index, action)| sound_action(action, index, latest_header));
    Ok(plays::particle(fly_by, actions.collect()).into_iter().collect())
}

fn header_bytes(version: Field<u32>) -> Result<u32, ReferrerFault> {
    match version.value {
        0..=10 => Err(BinaFault::unknown_version(version)),
        11 => Ok(0x1EC),
        12 => Ok(0x1F0),
        13 => Ok(0x200),
        14 => Ok(0x280),
        15 => Ok(0x2D4),
        16 => Ok(0x2D8),
        17 => Ok(0x2F4),
        LATEST_VERSION => Ok(0x30C),
        newer => Err(BinaFault::NewerParticle(newer).at(version.span)),
    }
}

/// Returns `None` for an action that names no sound.
fn sound_action(action: Bytes<'_>, index: u32, latest_header: Option<Bytes<'_>>) -> Option<Play> {
    let kind = match (action.u32(0)?.value, action.u32(0xC8)?.value) {
        (START_AMBIENT, NAME_PARAMETER) => Kind::Ambient,
        (PLAY_IMPULSE, NAME_PARAMETER) => Kind::Impulse,
        _ => return None,
    };
    let name = action.name(0xCC, PARTICLE_NAME_BYTES)?;
    Some(match latest_header.and_then(|header| event_of(header, index)) {
        Some(event) => plays::particle_action(kind, event, name),
        None => plays::in_field(kind, name, PlayField::Action(index), PARTICLE_NAME_BYTES),
    })
}

fn event_of(header: Bytes<'_>, action: u32) -> Option<&'static str> {
    let mut events = EVENTS.split(' ').zip(header.rows(0x20, 16, 4)?);
    events.find_map(|(event, row)| {
        let actions = row.u16(0)?.value..row.u16(2)?.value;
        actions.contains(&action).then_some(event)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::testing::{Buffer, outcome};

    /// Returns a particle with a fly-by sound, whose Start event has one action.
    fn particle(action: u32) -> Buffer {
        let header = Buffer::zeros(0x4B4).u16(0x0A, 18).u16(0x1A, 1).u16(0x2A, 1).put(0xA0, "zip");
        header.u32(0x30C, action).u32(0x3D4, NAME_PARAMETER).put(0x3D8, "hum")
    }

    fn read(payload: Buffer) -> Vec<String> {
        outcome(parse(payload.bytes()))
    }

    #[test]
    fn a_fly_by_needs_a_sound_action() {
        assert_eq!(
            read(particle(START_AMBIENT)),
            ["fly-by sound: impulse zip", "Start event: ambient hum"]
        );
        assert_eq!(read(particle(21)), ["fly-by sound: impulse zip (FlyByAlone)"]);
    }

    #[test]
    fn a_fault_points_at_its_field() {
        assert_eq!(
            read(particle(PLAY_IMPULSE).u16(0x0A, 19)),
            ["damaged at 0xA: the game refuses particle version 19"]
        );
        assert_eq!(
            read(particle(PLAY_IMPULSE).u16(0x1A, 2)),
            ["damaged at 0x1A: its action count passes the end of its data"]
        );
    }
}
