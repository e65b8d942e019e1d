//! Examples of the rules on a mod's sources.

use super::Example;

pub const EXAMPLES: &[Example] = &[
    Example {
        rule: "unresolved-link",
        note: "The impulse plays the game's group `steps`, which osbd-lint can only see if it is \
               given the game.",
        faulty: "
            OSBDstomp.imp.xml
                <Group>steps</Group>
            > osbd-lint MyMod",
        mended: "
            OSBDstomp.imp.xml
                <Group>steps</Group>
            > osbd-lint MyMod --base GameDataFolder",
    },
    Example {
        rule: "bad-xml",
        note: "A number needs a decimal point, whatever the language of your computer.",
        faulty: "
            OSBDhorn.grp.xml
                <Volume>0,5</Volume>",
        mended: "
            OSBDhorn.grp.xml
                <Volume>0.5</Volume>",
    },
    Example {
        rule: "misplaced-element",
        note: "OniSplit takes the first number for the volume, so this group plays at half volume \
               and at its usual pitch.",
        faulty: "
            OSBDhorn.grp.xml
                <Pitch>0.5</Pitch>
                <Volume>1</Volume>",
        mended: "
            OSBDhorn.grp.xml
                <Volume>1</Volume>
                <Pitch>0.5</Pitch>",
    },
    Example {
        rule: "bad-audio-file",
        note: "The audio came from a video, at a rate that OniSplit refuses.",
        faulty: "
            SNDDhorn.aif.wav
                16-bit PCM, mono, 48,000 Hz",
        mended: "
            SNDDhorn.aif.wav
                16-bit PCM, mono, 22,050 Hz",
    },
    Example {
        rule: "wrong-platform",
        note: "What is in `common` goes to Mac players too.",
        faulty: "
            80100Horn/oni/common/level0_Final/SNDDhorn.aif.oni
                packed for Windows",
        mended: "
            80100Horn/oni/win_only/level0_Final/SNDDhorn.aif.oni
                packed for Windows
            80100Horn/oni/mac_only/level0_Final/SNDDhorn.aif.oni
                packed for the Mac",
    },
    Example {
        rule: "missed-replacement",
        note: "The game's sound is `step1.aif`. The first file makes a new one, called `step1`.",
        faulty: "
            SNDDstep1.wav",
        mended: "
            SNDDstep1.aif.wav",
    },
];
