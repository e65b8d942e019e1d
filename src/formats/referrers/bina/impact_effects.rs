//! Reads an ONIE: the effects of each impact on each material, and the impulses that they play.

use super::short_header;
use crate::formats::play::{Dormant, Play, PlayField};
use crate::formats::referrers::{BinaFault, Parsed, ReferrerFault, plays};
use crate::formats::{Bytes, Field, NAME_BYTES, Name};

const HEADER_BYTES: u32 = 0x24;
/// In an effect's sound row, this stands for no sound.
const NO_ROW: u32 = u32::MAX;

pub fn parse(payload: Bytes<'_>) -> Result<Parsed, ReferrerFault> {
    let header = Header::parse(payload).ok_or_else(|| short_header(payload))?;
    let sound_bytes = match header.version.value {
        1 => 0x28,
        2 => 0x30,
        _ => return Err(BinaFault::unknown_version(header.version)),
    };
    let tables = Tables::parse(payload, &header, sound_bytes).ok_or_else(|| {
        BinaFault::TablesMisfit.at(header.impacts.span.through(header.indices.span))
    })?;
    Ok(tables.plays()?.collect())
}

/// Holds the version, and the number of rows in each table.
struct Header {
    version: Field<u32>,
    impacts: Field<u32>,
    materials: Field<u32>,
    particles: Field<u32>,
    sounds: Field<u32>,
    effects: Field<u32>,
    indices: Field<u32>,
}

impl Header {
    fn parse(payload: Bytes<'_>) -> Option<Self> {
        Some(Self {
            version: payload.u32(0x08)?,
            impacts: payload.u32(0x0C)?,
            materials: payload.u32(0x10)?,
            particles: payload.u32(0x14)?,
            sounds: payload.u32(0x18)?,
            effects: payload.u32(0x1C)?,
            indices: payload.u32(0x20)?,
        })
    }
}

/// Holds the numbers of a row in each of three tables.
struct Effect {
    impact: u32,
    material: u32,
    sound: Field<u32>,
}

impl Effect {
    fn parse(row: Bytes<'_>) -> Option<Self> {
        Some(Self { impact: row.u16(0)?.value, material: row.u16(2)?.value, sound: row.u32(0x0C)? })
    }
}

struct Tables {
    impacts: Vec<Name>,
    materials: Vec<Name>,
    sounds: Vec<Field<Name>>,
    effects: Vec<Effect>,
}

impl Tables {
    /// Returns `None` unless the tables fill the payload exactly.
    fn parse(payload: Bytes<'_>, header: &Header, sound_bytes: u32) -> Option<Self> {
        let mut rest = payload.after(HEADER_BYTES)?;
        let mut next_table = |count: Field<u32>, row_bytes: u32| {
            let rows = rest.rows(0, count.value, row_bytes)?;
            rest = rest.after(count.value.checked_mul(row_bytes)?)?;
            Some(rows)
        };
        let impacts = next_table(header.impacts, 0x84)?;
        let materials = next_table(header.materials, 0x84)?;
        let _impact_lookup = next_table(header.impacts, 8)?;
        let _particles = next_table(header.particles, 0x54)?;
        let sounds = next_table(header.sounds, sound_bytes)?;
        let effects = next_table(header.effects, 0x14)?;
        let _material_indices = next_table(header.indices, 8)?;
        if !rest.data().is_empty() {
            return None;
        }
        let long_name = |row: Bytes<'_>| Some(row.name(0, 128)?.value);
        Some(Self {
            impacts: impacts.map(long_name).collect::<Option<_>>()?,
            materials: materials.map(long_name).collect::<Option<_>>()?,
            sounds: sounds.map(|row| row.name(0, NAME_BYTES)).collect::<Option<_>>()?,
            effects: effects.map(Effect::parse).collect::<Option<_>>()?,
        })
    }

    /// Returns each sound, called after the first effect that points to it.
    fn plays(&self) -> Result<impl Iterator<Item = Play>, ReferrerFault> {
        let mut first_effects = vec![None; self.sounds.len()];
        for effect in self.effects.iter().filter(|effect| effect.sound.value != NO_ROW) {
            first_effects
                .get_mut(effect.sound.value as usize)
                .ok_or_else(|| BinaFault::overrun("sound row", effect.sound))?
                .get_or_insert(effect);
        }
        let sounds = self.sounds.iter().cloned().zip(first_effects);
        Ok(sounds.map(|(name, effect)| self.play(name, effect)))
    }

    fn play(&self, name: Field<Name>, effect: Option<&Effect>) -> Play {
        let Some(effect) = effect else {
            return Play {
                dormant: Some(Dormant::NoEffect),
                ..plays::impulse(name, PlayField::ImpactRow)
            };
        };
        let impact = self.impacts.get(effect.impact as usize);
        match impact.zip(self.materials.get(effect.material as usize)) {
            Some((impact, material)) => plays::impact(impact, material, name),
            None => plays::impulse(name, PlayField::ImpactRow),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::testing::{Buffer, outcome};

    /// Returns one impact, one material, two sounds, and an effect that points to the first sound.
    fn effects(len: usize) -> Buffer {
        let header = Buffer::zeros(len).u32(0x08, 2).u32(0x0C, 1).u32(0x10, 1);
        let header = header.u32(0x18, 2).u32(0x1C, 1);
        header.put(0x24, "Footstep").put(0xA8, "Metal").put(0x134, "clank").put(0x164, "spare")
    }

    #[test]
    fn a_sound_plays_only_through_an_effect() {
        assert_eq!(
            outcome(parse(effects(0x1A8).bytes())),
            ["Footstep on Metal: impulse clank", "sound row: impulse spare (NoEffect)"]
        );
    }

    #[test]
    fn the_tables_fill_the_payload_and_hold_every_row() {
        assert_eq!(
            outcome(parse(effects(0x1A9).bytes())),
            ["damaged at 0xC: its tables do not fill its data exactly, so the game rejects it"]
        );
        assert_eq!(
            outcome(parse(effects(0x1A8).u32(0x1A0, 2).bytes())),
            ["damaged at 0x1A0: its sound row passes the end of its data"]
        );
    }
}
