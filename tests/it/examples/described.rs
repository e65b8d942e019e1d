//! Makes a resource from its name and the words that a listing has for it.

use crate::support::*;

/// A second of 16-bit PCM, mono, at 22,050 Hz, which peaks at -12 dB.
pub const USUAL_SOUND: Sound = Sound { is_pcm: true, duration: 60, size: 44_100, ..Sound::MONO };

pub struct Described<'a> {
    pub resource: Resource,
    pub edition: Edition,
    /// Names and values, to be written over the resource once it is bytes.
    fields: Vec<(&'a str, &'a str)>,
    is_halved: bool,
}

impl<'a> Described<'a> {
    pub fn new(name: &str, mut edition: Edition, description: &'a str) -> Self {
        let mut sound = USUAL_SOUND;
        let mut fields = Vec::new();
        let mut is_halved = false;
        for phrase in description.lines().flat_map(|line| line.split(", ")) {
            if let Some(platform) = phrase.strip_prefix("packed for ") {
                edition = self::edition(platform);
            } else if let Some(field) = phrase.split_once(": ") {
                fields.push(field);
            } else if phrase == "24-bit PCM" {
                fields.extend([("bits", "24"), ("block size", "3")]);
            } else if phrase == "without the second half of its bytes" {
                is_halved = true;
            } else {
                change_sound(&mut sound, phrase);
            }
        }
        let resource = match name.split_at(4) {
            ("SNDD", key) => Resource::sound(key, sized(sound, edition)),
            ("OSBD", key) => Resource::osbd(key, usual_record(key)),
            ("BINA", "CJBOSound") => placed(&["alarm"]),
            _ => panic!("`{name}` is of no known kind"),
        };
        Self { resource, edition, fields, is_halved }
    }

    pub fn spoil(&self, tree: &mut Tree) {
        for (field, value) in &self.fields {
            set_field(tree, &self.resource.name, field, value);
        }
        if self.is_halved {
            let file = tree.file(&tree.mark(&format!("{} samples", self.resource.name)).file);
            file.truncate(file.len() / 2);
        }
    }
}

pub fn edition(platform: &str) -> Edition {
    match platform {
        "Windows" => Windows,
        "the Mac" => Mac,
        _ => panic!("`{platform}` is no platform"),
    }
}

/// A record of the kind that ends `name`. It plays a sound of the game's.
pub fn usual_record(name: &str) -> Record {
    match name.rsplit('.').next() {
        Some("amb") => Ambient::of("steps").into(),
        Some("imp") => Impulse::of("steps").into(),
        Some("grp") => Group::of(["step1.aif"]).into(),
        _ => panic!("`{name}` is of no known kind"),
    }
}

fn change_sound(sound: &mut Sound, phrase: &str) {
    let words: Vec<_> = phrase.split(' ').collect();
    match words[..] {
        ["16-bit", "PCM"] => sound.is_pcm = true,
        ["MS", "ADPCM"] | ["ima4"] => sound.is_pcm = false,
        ["mono"] => sound.channels = 1,
        ["stereo"] => sound.channels = 2,
        [rate, "Hz"] => sound.rate = rate.replace(',', "").parse().unwrap(),
        [seconds, "seconds"] => sound.duration = 60 * seconds.parse::<u16>().unwrap(),
        ["only", "silence"] => sound.signal = Signal::Silence,
        ["no", "silence", "at", "the", "end"] => sound.signal = Signal::TONE,
        [time, "ms", "of", "silence", "at", "the", "end"] => {
            let frames = time.parse::<usize>().unwrap() * sound.rate as usize / 1000;
            sound.signal = Signal::Padded { frames };
        }
        ["peak", "at", decibels, "dB"] => {
            let factor = 10_f64.powf(decibels.parse::<f64>().unwrap() / 20.0);
            sound.signal = Signal::Tone { amplitude: (32_767.0 * factor) as u32 };
        }
        _ => panic!("`{phrase}` is no known phrase"),
    }
}

/// With as many bytes as its duration takes.
fn sized(sound: Sound, edition: Edition) -> Sound {
    if edition == Windows {
        return sound.playing(sound.signal, sound.duration);
    }
    let packets = u32::from(sound.duration) * sound.rate / 60 / 64;
    Sound { size: packets * 34 * u32::from(sound.channels), ..sound }
}

/// `value` is text in quotes, bytes in hex, a number with a decimal point, or a whole number.
pub fn set_field(tree: &mut Tree, owner: &str, field: &str, value: &str) {
    let mark = match field {
        "permutation count" => format!("{owner} count"),
        "record length" => format!("{owner} length1"),
        _ => format!("{owner} {}", field.replace(' ', "_")),
    };
    if value.starts_with('"') {
        tree.patch(&mark, value.trim_matches('"').as_bytes());
    } else if value.contains(' ') {
        let bytes = value.split(' ').map(|byte| u8::from_str_radix(byte, 16).unwrap());
        tree.patch(&mark, &Vec::from_iter(bytes));
    } else if value.contains('.') {
        tree.patch(&mark, &value.parse::<f32>().unwrap().to_le_bytes());
    } else {
        tree.patch_number(&mark, value.parse().unwrap());
    }
}
