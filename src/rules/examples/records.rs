//! Examples of the rules on the bytes of a record.

use super::Example;

pub const EXAMPLES: &[Example] = &[
    Example {
        rule: "out-of-bounds",
        note: "The `.raw` ends before the audio that the `.dat` says is in it.",
        faulty: "
            level0_Horn.dat
                SNDDhorn.aif
            level0_Horn.raw
                the first 4096 bytes only",
        mended: "
            level0_Horn.dat
                SNDDhorn.aif
            level0_Horn.raw
                the whole file",
    },
    Example {
        rule: "overlapping-data",
        note: "The audio of `bell` starts halfway through that of `horn`.",
        faulty: "
            level0_Horn.dat
                SNDDhorn.aif
                    offset: 32
                    size: 44100
                SNDDbell.aif
                    offset: 22080
            level0_Horn.raw",
        mended: "
            level0_Horn.dat
                SNDDhorn.aif
                    offset: 32
                    size: 44100
                SNDDbell.aif
                    offset: 44160
            level0_Horn.raw",
    },
    Example {
        rule: "invalid-tag",
        note: "The four letters that say \"impulse\" were typed into a hex editor forwards. The \
               file stores them backwards.",
        faulty: r#"
            OSBDhorn.imp.oni
                tag: "OSIm""#,
        mended: r#"
            OSBDhorn.imp.oni
                tag: "mISO""#,
    },
    Example {
        rule: "size-mismatch",
        note: "The chunk's own size must leave out the 8 bytes of its header.",
        faulty: "
            OSBDhorn.imp.oni
                size: 112
                chunk size: 112",
        mended: "
            OSBDhorn.imp.oni
                size: 112
                chunk size: 104",
    },
    Example {
        rule: "truncated-data",
        note: "The group holds one permutation, but its count was raised in a hex editor.",
        faulty: "
            OSBDhorn.grp.oni
                permutation count: 2",
        mended: "
            OSBDhorn.grp.oni
                permutation count: 1",
    },
    Example {
        rule: "trailing-data",
        note: "An impulse has `MinOcclusion` only from version 6 on.",
        faulty: "
            OSBDhorn.imp.oni
                version: 5
                min occlusion: 0.5",
        mended: "
            OSBDhorn.imp.oni
                version: 6
                min occlusion: 0.5",
    },
    Example {
        rule: "unknown-version",
        note: "The record has the fields of version 6, which is the one that OniSplit writes.",
        faulty: "
            OSBDhorn.imp.oni
                version: 7",
        mended: "
            OSBDhorn.imp.oni
                version: 6",
    },
    Example {
        rule: "suffix-mismatch",
        note: "The file holds an impulse, but is named as an ambient.",
        faulty: "
            OSBDhorn.amb.xml
                <ImpulseSound>...</ImpulseSound>",
        mended: "
            OSBDhorn.imp.xml
                <ImpulseSound>...</ImpulseSound>",
    },
    Example {
        rule: "bad-audio-format",
        note: "The audio editor was set to export 24 bits.",
        faulty: "
            SNDDhorn.aif.wav
                24-bit PCM, mono, 22,050 Hz",
        mended: "
            SNDDhorn.aif.wav
                16-bit PCM, mono, 22,050 Hz",
    },
];
