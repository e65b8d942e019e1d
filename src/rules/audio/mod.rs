//! Holds the rules for what a sound's samples hold.

mod lengths;
mod loops;
mod loudness;
mod mark;

use super::faults::{ReadersFault, from_faults};
use super::{Draft, ERROR, Example, Facts, NEVER_SKIPPED, OFF, Rule, WARNING, Wording};
use crate::input::{FileFault, FileFaultKind};

pub use mark::Mark;

pub const RULES: &[Rule] = &[
    Rule {
        name: "bad-audio-data",
        severity: ERROR,
        what: "A sound's samples cannot be decoded. A mod's audio is always decoded, and a game's \
               with `--audio`.",
        why: "Windows ends the sound at the damage, and a loop that is damaged at its start may \
              crash the game. What the Mac does is not known.",
        help: "Export it again, or give `osbd-lint build` your original recording.",
        example: Example {
            note: "Each block of MS ADPCM starts with a number from 0 to 6. Here the first byte of \
                   the audio is damaged.",
            faulty: "
                SNDDhorn.aif.wav
                    MS ADPCM, mono, 22,050 Hz
                    samples: 7f 40 00",
            mended: "
                SNDDhorn.aif.wav
                    MS ADPCM, mono, 22,050 Hz
                    samples: 01 40 00",
        },
        check: |game| from_faults(game, bad_audio_data),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "truncated-audio",
        severity: WARNING,
        what: "A WAV or AIFC file ends before its samples do, as after a copy or a download that \
               broke off.",
        why: "OniSplit imports what is there, with no message. The sound ends early.",
        help: "Copy or export the file again.",
        example: Example {
            note: "The download of the file broke off.",
            faulty: "
                SNDDhorn.aif.wav
                    2 seconds, without the second half of its bytes",
            mended: "
                SNDDhorn.aif.wav
                    2 seconds",
        },
        check: |game| from_faults(game, truncated_audio),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "silent-audio",
        severity: WARNING,
        what: "A mod's sound holds only silence. Not when it replaces one of the base's, which is \
               how a mod mutes a sound.",
        why: "The player hears nothing.",
        help: "Export it again, and check that its track is neither muted nor outside the \
               selection.",
        example: Example {
            note: "An empty stretch of the track was exported.",
            faulty: "
                SNDDhorn.aif.wav
                    2 seconds, only silence",
            mended: "
                SNDDhorn.aif.wav
                    2 seconds, peak at -6 dB",
        },
        check: loudness::silent_audio,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "loop-seam",
        severity: WARNING,
        what: "A mod's loop has a gap or a click where its end joins its start, or loop points, \
               which the game ignores. Or a piece of music has a gap where another joins it.",
        why: "The player hears it at every join.",
        help: "Make the package with `osbd-lint build --mend-loops`.",
        example: Example {
            note: "The ambient lacks `PlayOnce`, so it loops. The encoder filled up the last block \
                   with silence.",
            faulty: "
                OSBDhum.amb.xml
                    <Flags>CanPan</Flags>
                    ...
                    <BaseTrack1>hum</BaseTrack1>
                OSBDhum.grp.xml
                    <Sound>hum.aif</Sound>
                SNDDhum.aif.wav
                    MS ADPCM, 30 ms of silence at the end",
            mended: "
                OSBDhum.amb.xml
                    <Flags>CanPan</Flags>
                    ...
                    <BaseTrack1>hum</BaseTrack1>
                OSBDhum.grp.xml
                    <Sound>hum.aif</Sound>
                SNDDhum.aif.wav
                    16-bit PCM, no silence at the end",
        },
        check: loops::loop_seam,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "wrong-duration",
        severity: WARNING,
        what: "The duration that is stored with a mod's line of dialogue is off by more than 2 \
               ticks and 2%.",
        why: "The game times the next line and the subtitle by the stored duration, and not by \
              the audio.",
        help: "Make the package from its recording with `osbd-lint build`.",
        example: Example {
            note: "The mod replaces the audio of the game's line `line_01`. A duration is in ticks, \
                   of which a second has 60.",
            faulty: "
                IGMD/lab/lab_main.bsl
                    sound_dialog_play line_01
                SNDDline_01.aif.oni
                    2 seconds
                    duration: 60",
            mended: "
                IGMD/lab/lab_main.bsl
                    sound_dialog_play line_01
                SNDDline_01.aif.oni
                    2 seconds
                    duration: 120",
        },
        check: lengths::wrong_duration,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "loudness-change",
        severity: WARNING,
        what: "The loudest 100 ms of a mod's sound is over 10 dB louder or quieter than that of \
               the sound that it replaces.",
        why: "The groups that play it were balanced for the sound that it replaces.",
        help: "If that is not meant, make the package with `osbd-lint build --match-loudness`.",
        example: Example {
            note: "The mod replaces the game's `step1.aif`, which peaks at -12 dB. The new recording \
                   was normalized.",
            faulty: "
                SNDDstep1.aif.wav
                    peak at -1 dB",
            mended: "
                SNDDstep1.aif.wav
                    peak at -12 dB",
        },
        check: loudness::loudness_change,
        skip_reasons: loudness::skip_reasons,
    },
    Rule {
        name: "platform-lengths",
        severity: WARNING,
        what: "A mod's Windows and Mac sounds of one name differ in length by more than 100 ms \
               and 2%.",
        why: "Players on the two platforms hear different recordings. One is probably an older \
              take.",
        help: "Have `osbd-lint build` make both from the same recording.",
        example: Example {
            note: "The sound was recorded again, and only the Windows file was replaced.",
            faulty: "
                windows/SNDDhorn.aif.wav
                    16-bit PCM, 3 seconds
                mac/SNDDhorn.aif.aif
                    ima4, 2 seconds",
            mended: "
                windows/SNDDhorn.aif.wav
                    16-bit PCM, 3 seconds
                mac/SNDDhorn.aif.aif
                    ima4, 3 seconds",
        },
        check: lengths::platform_lengths,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "clipped-audio",
        severity: OFF,
        what: "In a channel of a mod's sound, 1% or more of the samples lie in runs at full scale.",
        why: "It is distorted, which may be meant in a shot or an explosion.",
        help: "Export it again at a lower volume: no tool can bring the lost peaks back.",
        example: Example {
            note: "The sound was amplified past 0 dB, which is the most that a file can hold.",
            faulty: "
                SNDDhorn.aif.wav
                    peak at +6 dB
                > osbd-lint MyMod --base GameDataFolder -W clipped-audio",
            mended: "
                SNDDhorn.aif.wav
                    peak at -1 dB
                > osbd-lint MyMod --base GameDataFolder -W clipped-audio",
        },
        check: loudness::clipped_audio,
        skip_reasons: NEVER_SKIPPED,
    },
];

fn bad_audio_data(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::AudioData(data) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, ReadersFault::new("cannot be decoded: ", data)))
}

fn truncated_audio(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::TruncatedAudio(truncation) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, CutShort(ReadersFault::new("is cut short: ", truncation))))
}

#[derive(Debug)]
struct CutShort(ReadersFault);

impl Facts for CutShort {
    fn word(&self) -> Wording {
        self.0.word()
    }

    fn mark(&self) -> Option<Mark> {
        Some(Mark::CutShort)
    }
}
