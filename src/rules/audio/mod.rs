//! Rules for what a sound's samples hold.

mod lengths;
mod loops;
mod loudness;
mod mark;

use super::faults::{ReadersFault, from_faults};
use super::{Draft, ERROR, OFF, Rule, WARNING};
use crate::input::{FileFault, FileFaultKind};
pub use loudness::skipped;
pub use mark::Mark;

pub const RULES: &[Rule] = &[
    Rule {
        name: "bad-audio-data",
        severity: ERROR,
        what: "A sound's samples cannot be decoded. A mod's audio is always decoded, and a game's \
               with `--audio`.",
        why: "Windows ends the sound at the damage, and a loop that is damaged at its start may \
              crash the game. What the Mac does is not known.",
        help: "Export the audio again from your original, and import that.",
        check: |game| from_faults(game, bad_audio_data),
    },
    Rule {
        name: "truncated-audio",
        severity: WARNING,
        what: "A WAV or AIFC file ends before its samples do, as after a copy or a download that \
               broke off.",
        why: "OniSplit imports what is there, with no message. The sound ends early.",
        help: "Copy or export the file again.",
        check: |game| from_faults(game, truncated_audio),
    },
    Rule {
        name: "silent-audio",
        severity: WARNING,
        what: "A mod's sound holds only silence. Not when it replaces one of the base's, which is \
               how a mod mutes a sound.",
        why: "The player hears nothing.",
        help: "Export it again, and check that its track is neither muted nor outside the \
               selection.",
        check: loudness::silent_audio,
    },
    Rule {
        name: "loop-seam",
        severity: WARNING,
        what: "A mod's sound is the only one of an ambient's looping track, and has a gap or a \
               click where its end joins its start.",
        why: "The player hears it on every round of the loop.",
        help: "Cut off the silence, or fade the end into the start. ADPCM encoders pad the end \
               with silence, so keep a Windows loop as PCM.",
        check: loops::loop_seam,
    },
    Rule {
        name: "wrong-duration",
        severity: WARNING,
        what: "The duration that is stored with a mod's line of dialogue is off by more than 2 \
               ticks and 2%.",
        why: "The game times the next line and the subtitle by the stored duration, and not by \
              the audio.",
        help: "Convert the audio again, and import it with OniSplit.",
        check: lengths::wrong_duration,
    },
    Rule {
        name: "loudness-change",
        severity: WARNING,
        what: "The loudest 100 ms of a mod's sound is over 10 dB louder or quieter than that of \
               the sound that it replaces.",
        why: "The groups that play it were balanced for the sound that it replaces.",
        help: "Make it as loud as the sound that it replaces.",
        check: loudness::loudness_change,
    },
    Rule {
        name: "platform-lengths",
        severity: WARNING,
        what: "A mod's Windows and Mac sounds of one name differ in length by more than 100 ms \
               and 2%.",
        why: "Players on the two platforms hear different recordings. One is probably an older \
              take.",
        help: "Make both from the same recording.",
        check: lengths::platform_lengths,
    },
    Rule {
        name: "clipped-audio",
        severity: OFF,
        what: "In a channel of a mod's sound, 1% or more of the samples lie in runs at full scale.",
        why: "It is distorted, which may be meant in a shot or an explosion.",
        help: "Export it again at a lower volume.",
        check: loudness::clipped_audio,
    },
];

fn bad_audio_data(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::AudioData(data) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, ReadersFault::new("cannot be decoded: ", data)))
}

fn truncated_audio(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::TruncatedAudio(truncation) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, ReadersFault::new("is cut short: ", truncation)))
}
