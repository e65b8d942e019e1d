//! Writes the first XML of a new sound, for `new`.

use std::collections::BTreeSet;
use std::path::Path;

use super::names::KnownNames;
use crate::audio::recording::Recording;
use crate::failure::Failure;
use crate::formats::osbd::{Ambient, Group, Impulse, Permutation, Range, Record};
use crate::formats::write::xml;
use crate::formats::{Field, LINK_BYTES, Name, script};
use crate::input::FileKind;
use crate::input::storage::{Storage, catch_panic};

const NORMAL_PRIORITY: u32 = 1;
const HIGHEST_PRIORITY: u32 = 3;
/// With a weight of 1, the last permutation would never be drawn.
const WEIGHT: u32 = 10;
const DISTANCE: [f32; 2] = [10.0, 50.0];
const COPIES_AT_ONCE: u32 = 3;
const IN_SUFFIX: &str = "_in";
const OUT_SUFFIX: &str = "_out";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Music,
    Loop,
    Dialogue,
    Impulse,
}

/// Represents a recording, as the SNDD that `build` will make of it.
pub struct Take {
    /// The name has no tag.
    pub sound: Name,
    pub channels: u8,
}

/// Says what a new sound is made of. Only music has an in or an out sound.
pub struct Starter {
    pub purpose: Purpose,
    pub name: String,
    pub takes: Vec<Take>,
    pub in_takes: Vec<Take>,
    pub out_takes: Vec<Take>,
}

impl Take {
    pub fn read(storage: &dyn Storage, path: &Path) -> Result<Self, Failure> {
        let cannot = |reason: String| Failure::cannot("use", path, reason);
        if !matches!(FileKind::of(path), Some(FileKind::Audio(_) | FileKind::ForeignAudio)) {
            return Err(cannot("it is not named as a recording".into())
                .help("Give a WAV, AIFF, FLAC, MP3 or Ogg Vorbis file."));
        }
        let reader = storage.open(path).map_err(|error| cannot(error.to_string()))?;
        let format = catch_panic(|| Recording::open(&reader).map(|recording| recording.format));
        let format = format
            .map_err(|error| cannot(error.to_string()))?
            .map_err(|fault| cannot(fault.to_string()))?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            sound: KnownNames::default().name_for(&stem).untagged().into(),
            channels: format.channels,
        })
    }
}

fn range([min, max]: [f32; 2]) -> Range {
    Range { min: Field::implied(min), max: Field::implied(max) }
}

fn link(name: &str) -> Field<Name> {
    Field::implied(name.into())
}

impl Starter {
    /// Returns the name and the text of each file.
    pub fn files(&self) -> Result<Vec<(String, String)>, Failure> {
        self.check_names()?;
        let name = &self.name;
        let start = match self.purpose {
            Purpose::Impulse => (format!("OSBD{name}.imp.xml"), Record::Impulse(self.impulse())),
            _ => (format!("OSBD{name}.amb.xml"), Record::Ambient(self.ambient())),
        };
        let groups = self
            .groups()
            .map(|(key, takes)| (format!("OSBD{key}.grp.xml"), Record::Group(self.group(takes))));
        Ok([start]
            .into_iter()
            .chain(groups)
            .map(|(file, record)| (file, xml::document(&record)))
            .collect())
    }

    /// Returns the line of a script that plays it, and any that stops it.
    pub fn script_lines(&self) -> Vec<String> {
        let commands: &[&str] = match self.purpose {
            Purpose::Music => &["sound_music_start", "sound_music_stop"],
            Purpose::Loop => &["sound_ambient_start", "sound_ambient_stop"],
            Purpose::Dialogue => &["sound_dialog_play_block"],
            Purpose::Impulse => &["sound_impulse_play"],
        };
        let quote = if script::is_plain_word(&self.name) { "" } else { "\"" };
        commands.iter().map(|command| format!("{command} {quote}{}{quote}", self.name)).collect()
    }

    /// Returns the lines of a patch that gives an impulse to a door.
    pub fn door_patch(&self) -> Option<[String; 2]> {
        let options =
            format!("--replace-all-values --element-name OpenSound --new-val {}", self.name);
        let lines =
            ["@XML_TOOLS Version \"2.0\"".into(), format!("@COMMAND Options \"{options}\"")];
        (self.purpose == Purpose::Impulse).then_some(lines)
    }

    /// Returns the key and the takes of each group that has any.
    fn groups(&self) -> impl Iterator<Item = (String, &[Take])> {
        let groups =
            [("", &self.takes), (IN_SUFFIX, &self.in_takes), (OUT_SUFFIX, &self.out_takes)];
        let filled = groups.into_iter().filter(|(_, takes)| !takes.is_empty());
        filled.map(|(suffix, takes)| (format!("{}{suffix}", self.name), takes.as_slice()))
    }

    fn check_names(&self) -> Result<(), Failure> {
        let name = &self.name;
        let is_plain =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        if !is_plain || name.is_empty() || name.starts_with("OSBD") {
            return Err(Failure::new(format!("`{name}` cannot be the name of a sound")).help(
                "Use only the letters A to Z, digits, `_` and `-`, without `OSBD` or a suffix. The \
                 name comes before the recordings.",
            ));
        }
        if let Some((key, _)) = self.groups().find(|(key, _)| key.len() > LINK_BYTES) {
            return Err(Failure::new(format!(
                "`{key}` is longer than the {LINK_BYTES} characters that the game keeps"
            ))
            .help("Give a shorter name."));
        }
        for (_, takes) in self.groups() {
            let mut seen = BTreeSet::new();
            for Take { sound, .. } in takes {
                let fault = if sound.len() > LINK_BYTES {
                    format!("is longer than the {LINK_BYTES} characters that the game keeps")
                } else if !sound.iter().all(|&byte| matches!(byte, b' '..=b'~') && byte != b'%') {
                    "has a character that OniSplit cannot pack".into()
                } else if !seen.insert(sound.to_ascii_lowercase()) {
                    "is the name of two of the recordings".into()
                } else {
                    continue;
                };
                return Err(Failure::new(format!("`{sound}` {fault}"))
                    .help("Rename the recording, in letters from A to Z, digits and `_`."));
            }
        }
        Ok(())
    }

    /// All of an ambient's groups share one channel, so one stereo take makes them all stereo.
    fn channel_count(&self) -> u32 {
        let takes = self.groups().flat_map(|(_, takes)| takes);
        takes.map(|take| take.channels.into()).max().unwrap_or(1)
    }

    fn group(&self, takes: &[Take]) -> Group {
        let permutations = takes.iter().map(|take| Permutation {
            weight: Field::implied(WEIGHT),
            volume: range([1.0; 2]),
            pitch: range([1.0; 2]),
            sound: Field::implied(take.sound.clone()),
        });
        Group {
            volume: Field::implied(1.0),
            pitch: Field::implied(1.0),
            prevent_repeats: Field::implied(takes.len() > 1),
            channels: Field::implied(self.channel_count()),
            permutations: Field::implied(permutations.collect()),
        }
    }

    fn ambient(&self) -> Ambient {
        let (priority, flags) = match self.purpose {
            Purpose::Dialogue => (HIGHEST_PRIORITY, Ambient::PLAY_ONCE),
            // An ending joins the end of a piece, so the piece has to finish first.
            Purpose::Music if !self.out_takes.is_empty() => (HIGHEST_PRIORITY, 0),
            Purpose::Music => (HIGHEST_PRIORITY, Ambient::INTERRUPT_TRACKS_ON_STOP),
            _ => (NORMAL_PRIORITY, Ambient::INTERRUPT_TRACKS_ON_STOP | Ambient::CAN_PAN),
        };
        let track = |suffix, takes: &[Take]| match takes {
            [] => link(""),
            _ => link(&format!("{}{suffix}", self.name)),
        };
        Ambient {
            priority: Field::implied(priority),
            flags: Field::implied(flags),
            detail_radius: Field::implied(10.0),
            detail_time: range([0.0; 2]),
            distance: range(DISTANCE),
            detail_track: link(""),
            base_track1: link(&self.name),
            base_track2: link(""),
            in_sound: track(IN_SUFFIX, &self.in_takes),
            out_sound: track(OUT_SUFFIX, &self.out_takes),
            threshold: Field::implied(COPIES_AT_ONCE),
            min_occlusion: Field::implied(0.0),
        }
    }

    fn impulse(&self) -> Impulse {
        Impulse {
            group: link(&self.name),
            priority: Field::implied(NORMAL_PRIORITY),
            distance: range(DISTANCE),
            angle: range([360.0; 2]),
            min_attenuation: Field::implied(0.0),
            alternate_threshold: Field::implied(0),
            alternate: link(""),
            impact_velocity: Field::implied(0.0),
            min_occlusion: Field::implied(0.0),
        }
    }
}
