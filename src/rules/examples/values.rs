//! Examples of the rules on the numbers in a record.

use super::Example;

pub const EXAMPLES: &[Example] = &[
    Example {
        rule: "invalid-value",
        note: "The pitch is a factor, and not a shift: 1 leaves the sound as it is.",
        faulty: "
            OSBDhorn.grp.xml
                <Pitch>0</Pitch>",
        mended: "
            OSBDhorn.grp.xml
                <Pitch>1</Pitch>",
    },
    Example {
        rule: "inverted-range",
        note: "`Min` is the distance at which the sound starts to fade, and `Max` that at which \
               it is gone.",
        faulty: "
            OSBDhorn.imp.xml
                <Distance><Min>50</Min><Max>10</Max></Distance>",
        mended: "
            OSBDhorn.imp.xml
                <Distance><Min>10</Min><Max>50</Max></Distance>",
    },
    Example {
        rule: "never-audible",
        note: "An ambient's `Treshold` is how many copies of it may play at once. 0 does not mean \
               \"any number\".",
        faulty: "
            OSBDhum.amb.xml
                <Treshold>0</Treshold>",
        mended: "
            OSBDhum.amb.xml
                <Treshold>3</Treshold>",
    },
    Example {
        rule: "too-loud",
        note: "The volume was written as a percentage.",
        faulty: "
            OSBDhorn.grp.xml
                <Volume>80</Volume>",
        mended: "
            OSBDhorn.grp.xml
                <Volume>0.8</Volume>",
    },
    Example {
        rule: "unreachable-permutation",
        note: "Weights of 1 and 1 look like an even chance, but the game always draws the first.",
        faulty: "
            OSBDsteps.grp.xml
                <Permutation>
                    <Weight>1</Weight>
                    <Volume><Min>1</Min><Max>1</Max></Volume>
                    <Pitch><Min>1</Min><Max>1</Max></Pitch>
                    <Sound>step1.aif</Sound>
                </Permutation>
                <Permutation>
                    <Weight>1</Weight>
                    <Volume><Min>1</Min><Max>1</Max></Volume>
                    <Pitch><Min>1</Min><Max>1</Max></Pitch>
                    <Sound>step2.aif</Sound>
                </Permutation>",
        mended: "
            OSBDsteps.grp.xml
                <Permutation>
                    <Weight>10</Weight>
                    <Volume><Min>1</Min><Max>1</Max></Volume>
                    <Pitch><Min>1</Min><Max>1</Max></Pitch>
                    <Sound>step1.aif</Sound>
                </Permutation>
                <Permutation>
                    <Weight>10</Weight>
                    <Volume><Min>1</Min><Max>1</Max></Volume>
                    <Pitch><Min>1</Min><Max>1</Max></Pitch>
                    <Sound>step2.aif</Sound>
                </Permutation>",
    },
    Example {
        rule: "channel-mismatch",
        note: "The audio is stereo, but its group says mono.",
        faulty: "
            OSBDrain.amb.xml
                <BaseTrack1>rain</BaseTrack1>
            OSBDrain.grp.xml
                <NumberOfChannels>1</NumberOfChannels>
                ...
                <Sound>rain.aif</Sound>
            SNDDrain.aif.wav
                16-bit PCM, stereo, 22,050 Hz",
        mended: "
            OSBDrain.amb.xml
                <BaseTrack1>rain</BaseTrack1>
            OSBDrain.grp.xml
                <NumberOfChannels>2</NumberOfChannels>
                ...
                <Sound>rain.aif</Sound>
            SNDDrain.aif.wav
                16-bit PCM, stereo, 22,050 Hz",
    },
    Example {
        rule: "mixed-channels",
        note: "The music is stereo, and its ending is mono.",
        faulty: "
            OSBDtheme.amb.xml
                <BaseTrack1>theme</BaseTrack1>
                ...
                <OutSound>theme_end</OutSound>
            OSBDtheme.grp.xml
                <NumberOfChannels>2</NumberOfChannels>
                ...
                <Sound>theme.aif</Sound>
            OSBDtheme_end.grp.xml
                <NumberOfChannels>1</NumberOfChannels>
                ...
                <Sound>theme_end.aif</Sound>
            SNDDtheme.aif.wav
                stereo
            SNDDtheme_end.aif.wav
                mono",
        mended: "
            OSBDtheme.amb.xml
                <BaseTrack1>theme</BaseTrack1>
                ...
                <OutSound>theme_end</OutSound>
            OSBDtheme.grp.xml
                <NumberOfChannels>2</NumberOfChannels>
                ...
                <Sound>theme.aif</Sound>
            OSBDtheme_end.grp.xml
                <NumberOfChannels>2</NumberOfChannels>
                ...
                <Sound>theme_end.aif</Sound>
            SNDDtheme.aif.wav
                stereo
            SNDDtheme_end.aif.wav
                stereo",
    },
    Example {
        rule: "sample-rate",
        note: "The audio was exported at 44,100 Hz, where most editors start.",
        faulty: "
            OSBDhorn.grp.xml
                <Sound>horn.aif</Sound>
            SNDDhorn.aif.wav
                16-bit PCM, mono, 44,100 Hz",
        mended: "
            OSBDhorn.grp.xml
                <Sound>horn.aif</Sound>
            SNDDhorn.aif.wav
                16-bit PCM, mono, 22,050 Hz",
    },
];
