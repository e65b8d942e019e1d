//! Reads the sound names at fixed places in template instances.

use super::plays::{self, FrameSound};
use super::{Referrer, ReferrerKind, TooSmall};
use crate::formats::container::Extent;
use crate::formats::osbd::Kind::{self, Ambient, Impulse};
use crate::formats::play::{Matching, Play, PlayField};
use crate::formats::{Bytes, Field, NAME_BYTES, Name, Tag};

/// Represents neighbouring names of one kind.
struct Run {
    kind: Kind,
    /// Holds the offset of the first name, from the start of the preamble.
    offset: u32,
    fields: &'static [&'static str],
}

pub struct Template {
    pub tag: Tag,
    runs: &'static [Run],
}

pub const ONGS: Tag = Tag(*b"ONGS");
pub const ONLV: Tag = Tag(*b"ONLV");
/// The game reads no other ONGS than this one.
pub const GAME_SETTINGS: &[u8] = b"ONGSgame_settings";

const fn run(kind: Kind, offset: u32, fields: &'static [&'static str]) -> Run {
    Run { kind, offset, fields }
}

#[rustfmt::skip]
static TEMPLATES: [Template; 7] = [
    Template { tag: Tag(*b"DOOR"), runs: &[run(Impulse, 0x24, &["OpenSound", "CloseSound"])] },
    Template { tag: Tag(*b"TRIG"), runs: &[
        run(Ambient, 0x2C, &["ActiveSound"]),
        run(Impulse, 0x4C, &["TriggerSound"]),
    ] },
    Template { tag: Tag(*b"TURR"), runs: &[run(Ambient, 0x624, &["ActiveSound"])] },
    Template { tag: Tag(*b"ONWC"), runs: &[run(Impulse, 0x6D8, &["EmptyWeaponSound"])] },
    Template { tag: Tag(*b"ONCC"), runs: &[
        run(Impulse, 0x98, &["LightSound", "MediumSound", "HeavySound", "DeathSound"]),
        run(Ambient, 0x2BC, &[
            "TauntSound", "AlertSound", "StartleSound", "CheckBodySound", "PursueSound",
            "CoverSound", "SuperPunchSound", "SuperKickSound", "Super3Sound", "Super4Sound",
        ]),
    ] },
    Template { tag: ONGS, runs: &[
        run(Impulse, 0x7D8, &[
            "door_opens", "door_refuses", "door_locks", "door_unlocks", "hypo_used", "health_full",
            "inventory_action_fails", "ammo_received", "cell_received", "hypo_received",
            "level_item_received", "compass", "new_objective", "objective_prompt",
            "objective_complete", "autosave", "timer_tick", "timer_success",
        ]),
        run(Ambient, 0xA18, &[
            "low_health", "overhealth", "shield", "invisibility", "timer_critical",
        ]),
    ] },
    // It names the level's script folder, and no sound.
    Template { tag: ONLV, runs: &[] },
];

const SCRIPT_FOLDER_AT: u32 = 8;
const SCRIPT_FOLDER_BYTES: u32 = 64;
pub const TRAM_BYTES: u32 = 0x16E;
const FRAME_SOUND_BYTES: u32 = 34;

impl Template {
    #[cfg(feature = "harness")]
    pub fn all() -> &'static [Self] {
        &TEMPLATES
    }

    pub fn of(tag: Tag) -> Option<&'static Self> {
        TEMPLATES.iter().find(|template| template.tag == tag)
    }

    pub fn of_kind(kind: ReferrerKind) -> Option<&'static Self> {
        TEMPLATES.iter().find(|template| template.tag.0 == kind.prefix().as_bytes())
    }

    /// Returns how much of an instance holds its names.
    pub fn bytes(&self) -> u32 {
        let (offset, len) = match self.runs.last() {
            Some(run) => (run.offset, NAME_BYTES.saturating_mul(run.fields.len() as u32)),
            None => (SCRIPT_FOLDER_AT, SCRIPT_FOLDER_BYTES),
        };
        offset.saturating_add(len)
    }

    /// Returns the kind and the field of each sound, in stored order.
    pub fn fields(&self) -> impl Iterator<Item = (Kind, PlayField)> + use<> {
        let field = if self.tag == ONGS { PlayField::Setting } else { PlayField::Element };
        self.runs
            .iter()
            .flat_map(move |run| run.fields.iter().map(move |&name| (run.kind, field(name.into()))))
    }

    /// Makes the resource whose fields hold these names, in stored order.
    pub fn referrer(&self, mut names: impl Iterator<Item = Field<Name>>) -> Referrer {
        if self.tag == ONLV {
            return Referrer::of_level(names.next().unwrap_or_default().value);
        }
        let matching = if self.tag == ONGS { Matching::Exact } else { Matching::Loose };
        let play = |((kind, field), name)| Play {
            matching,
            ..plays::in_field(kind, name, field, NAME_BYTES)
        };
        self.fields().zip(names).map(play).collect()
    }

    /// Reads an instance, from the start of its preamble.
    pub fn parse(&self, instance: Bytes<'_>) -> Result<Referrer, TooSmall> {
        let offsets = self
            .runs
            .iter()
            .flat_map(|run| (run.offset..).step_by(NAME_BYTES as usize).take(run.fields.len()));
        let names: Option<Vec<_>> = match self.tag {
            ONLV => instance.name(SCRIPT_FOLDER_AT, SCRIPT_FOLDER_BYTES).map(|folder| vec![folder]),
            _ => offsets.map(|offset| instance.name(offset, NAME_BYTES)).collect(),
        };
        Ok(self.referrer(names.ok_or(TooSmall)?.into_iter()))
    }
}

/// Holds the part of a TRAM that leads to its sounds.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    /// The list is in the `.raw`, even where there is a `.sep`. The size's span is the count's.
    pub sounds: Option<Extent>,
    frames: u32,
}

impl Animation {
    /// Reads an instance, from the start of its preamble.
    pub fn parse(instance: Bytes<'_>) -> Result<Self, TooSmall> {
        let offset = instance.u32(0x38).ok_or(TooSmall)?;
        let count = instance.u32(0x154).ok_or(TooSmall)?;
        let size = count.map(|count| count.saturating_mul(FRAME_SOUND_BYTES));
        Ok(Self {
            sounds: (offset.value != 0 && count.value != 0).then_some(Extent { size, offset }),
            frames: instance.u16(0x16C).ok_or(TooSmall)?.value,
        })
    }

    /// Reads the bytes that [`Self::sounds`] points to.
    pub fn read_sounds(self, list: Bytes<'_>) -> Referrer {
        let sounds = (0..).step_by(FRAME_SOUND_BYTES as usize).map_while(|offset| {
            let row = list.after(offset)?;
            Some(FrameSound { name: row.name(0, NAME_BYTES)?, frame: row.u16(NAME_BYTES)?.value })
        });
        plays::animation(sounds, Some(self.frames)).into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::testing::{Buffer, plays};

    fn parse(tag: &[u8; 4], instance: Buffer) -> Result<Referrer, TooSmall> {
        Template::of(Tag(*tag)).unwrap().parse(instance.bytes())
    }

    #[test]
    fn an_empty_name_is_no_sound() {
        let door = parse(b"DOOR", Buffer::zeros(0x64).put(0x44, "slam")).unwrap();
        assert_eq!(plays(&door), ["CloseSound: impulse slam"]);
    }

    #[test]
    fn an_instance_holds_all_of_its_last_name() {
        assert_eq!(parse(b"DOOR", Buffer::zeros(0x63)).unwrap_err(), TooSmall);
        assert_eq!(Animation::parse(Buffer::zeros(0x16D).bytes()).unwrap_err(), TooSmall);
    }

    #[test]
    fn a_level_names_its_script_folder() {
        let level = parse(b"ONLV", Buffer::zeros(72).put(8, "lab")).unwrap();
        assert_eq!(level.script_folder, Some("lab".into()));
    }

    #[test]
    fn a_frame_plays_its_first_sound() {
        let instance = Buffer::zeros(0x16E).u32(0x38, 32).u32(0x154, 3).u16(0x16C, 10);
        let animation = Animation::parse(instance.bytes()).unwrap();
        assert_eq!(animation.sounds.unwrap().size.value, 102);

        let list = Buffer::zeros(102).put(0, "step").put(34, "grunt").put(68, "late").u16(100, 10);
        assert_eq!(
            plays(&animation.read_sounds(list.bytes())),
            [
                "frame 0: impulse step",
                "frame 0: impulse grunt (FrameTaken)",
                "frame 10: impulse late (AfterLastFrame)",
            ]
        );
    }
}
