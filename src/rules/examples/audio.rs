//! Examples of the rules on what audio holds.

use super::Example;

pub const EXAMPLES: &[Example] = &[
    Example {
        rule: "bad-audio-data",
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
    Example {
        rule: "truncated-audio",
        note: "The download of the file broke off.",
        faulty: "
            SNDDhorn.aif.wav
                2 seconds, without the second half of its bytes",
        mended: "
            SNDDhorn.aif.wav
                2 seconds",
    },
    Example {
        rule: "silent-audio",
        note: "An empty stretch of the track was exported.",
        faulty: "
            SNDDhorn.aif.wav
                2 seconds, only silence",
        mended: "
            SNDDhorn.aif.wav
                2 seconds, peak at -6 dB",
    },
    Example {
        rule: "loop-seam",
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
    Example {
        rule: "wrong-duration",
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
    Example {
        rule: "loudness-change",
        note: "The mod replaces the game's `step1.aif`, which peaks at -12 dB. The new recording \
               was normalized.",
        faulty: "
            SNDDstep1.aif.wav
                peak at -1 dB",
        mended: "
            SNDDstep1.aif.wav
                peak at -12 dB",
    },
    Example {
        rule: "platform-lengths",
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
    Example {
        rule: "clipped-audio",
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
];
