//! Examples of the rules on level files.

use super::Example;

pub const EXAMPLES: &[Example] = &[
    Example {
        rule: "bad-container",
        note: "A copy broke off part of the way through the file.",
        faulty: "
            OSBDhorn.imp.oni
                the first 100 bytes only",
        mended: "
            OSBDhorn.imp.oni
                the whole file",
    },
    Example {
        rule: "missing-companion",
        note: "Only the `.dat` of a plugin was copied.",
        faulty: "
            level0_Horn.dat
                OSBDhorn.imp",
        mended: "
            level0_Horn.dat
                OSBDhorn.imp
            level0_Horn.raw",
    },
    Example {
        rule: "mixed-platforms",
        note: "In a Windows game, one level was packed with `-import:sep`.",
        faulty: "
            level0_Final.dat
                packed for Windows
            level3_Final.dat
                packed for the Mac
                SNDDhorn.aif
            level3_Final.raw
            level3_Final.sep",
        mended: "
            level0_Final.dat
                packed for Windows
            level3_Final.dat
                packed for Windows
                SNDDhorn.aif
            level3_Final.raw",
    },
    Example {
        rule: "unknown-platform",
        note: "The checksum is the file's first 8 bytes. The mended one is that of Windows.",
        faulty: "
            level0_Horn.dat
                checksum: 1f 27 dc 33 00 00 00 00
                OSBDhorn.imp
            level0_Horn.raw",
        mended: "
            level0_Horn.dat
                checksum: 1f 27 dc 33 df bc 03 00
                OSBDhorn.imp
            level0_Horn.raw",
    },
    Example {
        rule: "bad-instance-id",
        note: "A plugin was renamed after it was packed.",
        faulty: "
            level0_Siren.dat
                packed as level0_Horn.dat
                OSBDhorn.imp
            level0_Siren.raw",
        mended: "
            level0_Siren.dat
                packed as level0_Siren.dat
                OSBDhorn.imp
            level0_Siren.raw",
    },
    Example {
        rule: "unsorted-names",
        note: "`alarm` was renamed to `siren` in a hex editor, so it still comes before `bell`.",
        faulty: r#"
            level0_Horn.dat
                SNDDalarm.aif
                    name: "SNDDsiren.aif"
                SNDDbell.aif
            level0_Horn.raw"#,
        mended: "
            level0_Horn.dat
                SNDDbell.aif
                SNDDsiren.aif
            level0_Horn.raw",
    },
    Example {
        rule: "bad-level-name",
        note: "The name has 35 characters.",
        faulty: "
            level0_AnniversaryCarHornSounds.dat
                OSBDhorn.imp
            level0_AnniversaryCarHornSounds.raw",
        mended: "
            level0_CarHorns.dat
                OSBDhorn.imp
            level0_CarHorns.raw",
    },
    Example {
        rule: "ignored-file",
        note: "Notepad added `.txt`, which Windows hides unless it is set to show file name \
               extensions.",
        faulty: "
            OSBDhorn.grp.xml.txt
            SNDDhorn.aif.wav",
        mended: "
            OSBDhorn.grp.xml
            SNDDhorn.aif.wav",
    },
    Example {
        rule: "unreadable-input",
        note: "The download of a zip broke off.",
        faulty: "
            80100Horn.zip
                the first 100 bytes only
                80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni",
        mended: "
            80100Horn.zip
                the whole file
                80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni",
    },
];
