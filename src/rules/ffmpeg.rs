//! The ffmpeg commands that findings offer. They can be pasted into cmd and into sh.
//!
//! For Windows they write PCM, since ffmpeg pads MS ADPCM with up to 92 ms of silence.

use std::ops::Range;
use std::path::Path;

use super::Wording;
use crate::formats::Name;
use crate::formats::audio::Format;
use crate::formats::coding::IMA4_PACKET_FRAMES;
use crate::formats::sndd::GAME_RATE;
use crate::game::Game;
use crate::input::{FileFault, FileKind, Files, Platform, Sound, SourceFile};

const PACKET_FRAMES: u64 = IMA4_PACKET_FRAMES as u64;
/// 20 ms.
const CROSSFADE_FRAMES: u64 = 441;
/// 3 ms: two such fades are too short to count as a gap.
const DIP_FRAMES: u64 = 64;

/// What is to be done to the audio.
pub enum Treatment {
    /// Only bring it into a format that the game plays.
    Convert,
    Amplify {
        decibels: f32,
    },
    Declip,
    /// Make it mono or stereo, at the same rate and loudness.
    Remix {
        channels: u32,
    },
    /// Keep these frames of a loop.
    Trim(Range<u64>),
    /// Make the end of a loop of this length meet its start.
    Join {
        frames: u64,
    },
}

impl Treatment {
    /// The options of ffmpeg that read `input`, which is quoted, and do this.
    fn options(self, input: &str, platform: Platform) -> String {
        let filter = match self {
            Self::Convert => {
                return format!(
                    "-i {input} -vn -af \"aformat=channel_layouts=mono|stereo\" -ar {GAME_RATE}"
                );
            }
            // The IMA4 encoder starts from zero, so that is where the two must meet.
            Self::Join { frames } if platform == Platform::Mac => {
                let start = frames.saturating_sub(DIP_FRAMES);
                format!("afade=t=in:ns={DIP_FRAMES},afade=t=out:ss={start}:ns={DIP_FRAMES}")
            }
            Self::Join { frames } => {
                let fade = CROSSFADE_FRAMES.min(frames / 2).max(1);
                let filter =
                    format!("acrossfade=ns={fade},atrim=start_sample={fade}:end_sample={frames}");
                return format!("-i {input} -i {input} -filter_complex \"{filter}\"");
            }
            Self::Amplify { decibels } => format!("volume={decibels:.0}dB"),
            Self::Declip => "adeclip,volume=-6dB".into(),
            Self::Remix { channels: 2 } => "pan=stereo|c0=c0|c1=c0".into(),
            Self::Remix { .. } => "pan=mono|c0=0.5*c0+0.5*c1".into(),
            Self::Trim(Range { start, end }) => {
                let trim = format!("atrim=start_sample={start}:end_sample={end}");
                match platform {
                    Platform::Windows => trim,
                    Platform::Mac => format!("{trim},{}", stretch_to_packets(end - start)),
                }
            }
        };
        format!("-i {input} -af \"{filter}\"")
    }
}

/// Resamples a loop to whole IMA4 packets. It keeps the middle one of three rounds, so that the
/// resampler sees no edge.
fn stretch_to_packets(frames: u64) -> String {
    let whole = frames.next_multiple_of(PACKET_FRAMES);
    format!(
        "asetpts=N/SR/TB,aloop=2:{frames},asetrate={frames},aresample={whole},\
         atrim=start_sample={whole}:end_sample={},asetrate={GAME_RATE}",
        2 * whole
    )
}

/// The audio file that a sound is made of.
#[derive(Debug)]
pub struct SourceToMend {
    /// For a packed sound, the name that its source must have.
    path: String,
    /// The file that is to take its place, without the extension.
    stem: String,
    platform: Platform,
    /// Whether the linted file is the source itself, and on disk.
    is_at_hand: bool,
}

fn extension_for(platform: Platform) -> &'static str {
    match platform {
        Platform::Windows => "wav",
        Platform::Mac => "aif",
    }
}

fn is_packed(file: &SourceFile) -> bool {
    matches!(file.kind(), Some(FileKind::Single | FileKind::Level))
}

impl SourceToMend {
    pub fn of(game: &Game<'_>, sound: &Sound) -> Self {
        let file = &game.build.inventory.files[sound.id.file];
        let platform = sound.platform.unwrap_or(Platform::Windows);
        if is_packed(file) {
            Self::of_packed(&sound.name, platform)
        } else {
            Self::of_file(file, platform)
        }
    }

    /// The base's sounds are not the modder's to mend.
    pub fn unless_in_base(game: &Game<'_>, sound: &Sound) -> Option<Self> {
        (!sound.origin.is_base).then(|| Self::of(game, sound))
    }

    /// The source at a fault, unless the fault is in a packed sound.
    pub fn of_refused(files: &Files, fault: &FileFault) -> Option<Self> {
        let file = &files[fault.place.file];
        let is_for_mac = file.kind() == Some(FileKind::Audio(Format::Aifc))
            || file
                .path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("aiff"));
        let platform = if is_for_mac { Platform::Mac } else { Platform::Windows };
        let mut source = Self::of_file(file, platform);
        // `bell.mp3` stands for `bell.aif`.
        if !source.is_replaced_in_place() && !file.stem().contains('.') {
            source.stem += ".aif";
        }
        (!is_packed(file)).then_some(source)
    }

    fn of_file(file: &SourceFile, platform: Platform) -> Self {
        let is_at_hand = file.archive().is_none();
        let path = if is_at_hand { file.shown_path() } else { file.name() };
        let stem = path.rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem).to_owned();
        Self { path, stem, platform, is_at_hand }
    }

    fn of_packed(name: &Name, platform: Platform) -> Self {
        let path = format!("{name}.{}", extension_for(platform));
        Self { path, stem: name.to_string(), platform, is_at_hand: false }
    }

    /// Whether the mended file is to have this one's name. An MP3's is not.
    fn is_replaced_in_place(&self) -> bool {
        matches!(FileKind::of(self.path.as_ref()), Some(FileKind::Audio(_)))
    }

    /// Gives a finding its help: `advice`, and then the command that follows it.
    pub fn advise(&self, wording: Wording, advice: &str, treatment: Treatment) -> Wording {
        self.advise_remaking(wording, advice, self, treatment)
    }

    /// As [`Self::advise`], with a command that makes this source from another.
    pub fn advise_remaking(
        &self,
        wording: Wording,
        advice: &str,
        from: &Self,
        treatment: Treatment,
    ) -> Wording {
        wording.help(format!("{advice} {}", self.steps(from, treatment))).general_help(advice)
    }

    fn steps(&self, from: &Self, treatment: Treatment) -> String {
        let extension = extension_for(self.platform);
        let codec = match self.platform {
            Platform::Windows => "pcm_s16le",
            Platform::Mac => "adpcm_ima_qt",
        };
        // ffmpeg cannot write the file that it reads.
        let (output, then) = if self.is_replaced_in_place() {
            (format!("{}.new.{extension}", self.stem), "give the new file the old one's name")
        } else {
            (format!("{}.{extension}", self.stem), "delete the old file")
        };
        let command = |input: &str, output: &str| {
            format!("ffmpeg {} -c:a {codec} {output}", treatment.options(input, self.platform))
        };
        let repack = if self.is_at_hand { "" } else { ", and pack it again" };
        match quoted(&from.path).zip(quoted(&output)) {
            Some((input, output)) => {
                let run = if self.is_at_hand { "Run" } else { "Where its source is, run" };
                format!("{run} `{}`, then {then}{repack}.", command(&input, &output))
            }
            None => format!(
                "The file's name is not safe in a command, so copy it to `input`, run `{}`, and \
                 use the new file{repack}.",
                command("input", &format!("output.{extension}"))
            ),
        }
    }
}

/// A path as one word that means the same to cmd, sh and ffmpeg, if it can be written so.
fn quoted(path: &str) -> Option<String> {
    let is_plain =
        |letter: char| letter.is_alphanumeric() || " #&'()+,-./:;=@[]_~".contains(letter);
    // ffmpeg would take the one for an option, and the other for a protocol.
    let is_misread = path.starts_with('-') || path.contains(':') && Path::new(path).is_relative();
    let prefix = if is_misread { "./" } else { "" };
    path.chars().all(is_plain).then(|| format!("\"{prefix}{path}\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_one_word_and_only_a_path() {
        assert_eq!(quoted("My Mod (2)/R&D's.wav").unwrap(), r#""My Mod (2)/R&D's.wav""#);
        assert_eq!(quoted("-y.wav").unwrap(), r#""./-y.wav""#);
        assert_eq!(quoted("take:2.wav").unwrap(), r#""./take:2.wav""#);
    }

    #[test]
    fn what_a_shell_expands_inside_quotes_is_refused() {
        for path in ["$HOME.wav", "%PATH%.wav", "a`b.wav", "a\"b.wav", "a!b.wav", "a\\b", "a\nb"] {
            assert_eq!(quoted(path), None, "{path}");
        }
    }

    #[test]
    fn a_click_on_the_mac_is_mended_by_fading_to_zero() {
        assert_eq!(
            Treatment::Join { frames: 6400 }.options("in", Platform::Mac),
            r#"-i in -af "afade=t=in:ns=64,afade=t=out:ss=6336:ns=64""#
        );
    }
}
