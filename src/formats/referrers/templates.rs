//! Sound names at fixed places in template instances: one table of offsets and XML positions.

use super::{NAME_BYTES, Referrer};
use crate::formats::container::Extent;
use crate::formats::osbd::Kind::{self, Ambient, Impulse};
use crate::formats::play::{Matching, Play};
use crate::formats::{Bytes, Field, Name, Tag};

/// Neighbouring names of one kind.
pub struct Run {
    pub kind: Kind,
    /// Of the first name, from the start of the preamble.
    offset: u32,
    /// The elements that lead to the names in XML, each with its position among its siblings.
    pub parents: &'static [(usize, &'static str)],
    /// The position of the first name in XML.
    pub position: usize,
    pub fields: &'static [&'static str],
}

pub struct Template {
    pub tag: Tag,
    pub runs: &'static [Run],
}

pub const ONGS: Tag = Tag(*b"ONGS");
pub const ONLV: Tag = Tag(*b"ONLV");
/// The only ONGS that the game reads.
pub const GAME_SETTINGS: &[u8] = b"ONGSgame_settings";

const fn run(kind: Kind, offset: u32, position: usize, fields: &'static [&'static str]) -> Run {
    Run { kind, offset, parents: &[], position, fields }
}

#[rustfmt::skip]
static TEMPLATES: [Template; 7] = [
    Template { tag: Tag(*b"DOOR"), runs: &[run(Impulse, 0x24, 6, &["OpenSound", "CloseSound"])] },
    Template { tag: Tag(*b"TRIG"), runs: &[
        run(Ambient, 0x2C, 9, &["ActiveSound"]),
        run(Impulse, 0x4C, 10, &["TriggerSound"]),
    ] },
    Template { tag: Tag(*b"TURR"), runs: &[run(Ambient, 0x624, 22, &["ActiveSound"])] },
    Template { tag: Tag(*b"ONWC"), runs: &[run(Impulse, 0x6D8, 17, &["EmptyWeaponSound"])] },
    Template { tag: Tag(*b"ONCC"), runs: &[
        Run { parents: &[(7, "HurtSoundConstants")], ..run(Impulse, 0x98, 12, &[
            "LightSound", "MediumSound", "HeavySound", "DeathSound",
        ]) },
        Run { parents: &[(8, "AIConstants"), (17, "SoundConstants")], ..run(Ambient, 0x2BC, 10, &[
            "TauntSound", "AlertSound", "StartleSound", "CheckBodySound", "PursueSound",
            "CoverSound", "SuperPunchSound", "SuperKickSound", "Super3Sound", "Super4Sound",
        ]) },
    ] },
    Template { tag: ONGS, runs: &[
        Run { parents: &[(11, "Sounds")], ..run(Impulse, 0x7D8, 0, &[
            "door opens", "door refuses", "door locks", "door unlocks", "hypo used", "health full",
            "inventory action fails", "ammo received", "cell received", "hypo received",
            "level item received", "compass", "new objective", "objective prompt",
            "objective complete", "autosave", "timer tick", "timer success",
        ]) },
        Run { parents: &[(11, "Sounds")], ..run(Ambient, 0xA18, 18, &[
            "low health", "overhealth", "shield", "invisibility", "timer critical",
        ]) },
    ] },
    // It names the level's script folder, and no sound.
    Template { tag: ONLV, runs: &[] },
];

pub const SCRIPT_FOLDER_BYTES: u32 = 64;
pub const TRAM_BYTES: u32 = 0x16E;
const FRAME_SOUND_BYTES: u32 = 34;

impl Template {
    pub fn of(tag: Tag) -> Option<&'static Self> {
        TEMPLATES.iter().find(|template| template.tag == tag)
    }

    /// How much of an instance holds its names.
    pub fn bytes(&self) -> u32 {
        let (offset, len) = match self.runs.last() {
            Some(run) => (run.offset, NAME_BYTES.saturating_mul(run.fields.len() as u32)),
            None => (8, SCRIPT_FOLDER_BYTES),
        };
        offset.saturating_add(len)
    }

    pub fn add(&self, referrer: &mut Referrer, kind: Kind, field: &'static str, name: Field<Name>) {
        let mut play = Play::new(kind, name, field);
        if self.tag == ONGS {
            play.matching = Matching::Exact;
        }
        referrer.add(play, NAME_BYTES);
    }

    /// `None` if the instance is too short.
    pub fn parse(&self, instance: Bytes<'_>) -> Option<Referrer> {
        let mut referrer = Referrer::default();
        if self.tag == ONLV {
            referrer.script_folder = Some(instance.name(8, SCRIPT_FOLDER_BYTES)?.value);
        }
        for run in self.runs {
            let slots = instance.rows(run.offset, run.fields.len() as u32, NAME_BYTES)?;
            for (field, slot) in run.fields.iter().zip(slots) {
                self.add(&mut referrer, run.kind, field, slot.name(0, NAME_BYTES)?);
            }
        }
        Some(referrer)
    }
}

/// The part of a TRAM that leads to its sounds.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    /// In the `.raw`, even where there is a `.sep`. The size's span is that of the count.
    pub sounds: Option<Extent>,
    frames: u32,
}

impl Animation {
    /// `None` if the instance is too short.
    pub fn parse(instance: Bytes<'_>) -> Option<Self> {
        let (offset, count) = (instance.u32(0x38)?, instance.u32(0x154)?);
        let size = count.map(|count| count.saturating_mul(FRAME_SOUND_BYTES));
        Some(Self {
            sounds: (offset.value != 0 && count.value != 0).then_some(Extent { size, offset }),
            frames: instance.u16(0x16C)?.value,
        })
    }

    pub fn read_sounds(self, list: Bytes<'_>) -> Referrer {
        let count = list.span().len.checked_div(FRAME_SOUND_BYTES).unwrap_or(0);
        let rows = list.rows(0, count, FRAME_SOUND_BYTES).into_iter().flatten();
        let sounds = rows.filter_map(|row| Some((row.name(0, NAME_BYTES)?, row.u16(32)?.value)));
        let mut referrer = Referrer::default();
        referrer.add_frame_sounds(sounds, Some(self.frames));
        referrer
    }
}
