//! Examples of the rules on names and links.

use super::Example;

pub const EXAMPLES: &[Example] = &[
    Example {
        rule: "no-group",
        note: "The impulse's `Group` was never filled in.",
        faulty: "
            OSBDhorn.imp.xml
                <Group></Group>
            OSBDhorn.grp.xml",
        mended: "
            OSBDhorn.imp.xml
                <Group>horn</Group>
            OSBDhorn.grp.xml",
    },
    Example {
        rule: "missing-group",
        note: "A link to a group leaves out `OSBD` and `.grp`.",
        faulty: "
            OSBDhorn.imp.xml
                <Group>horn.grp</Group>
            OSBDhorn.grp.xml",
        mended: "
            OSBDhorn.imp.xml
                <Group>horn</Group>
            OSBDhorn.grp.xml",
    },
    Example {
        rule: "missing-sound",
        note: "A link to a SNDD leaves out `SNDD` and `.wav`, but keeps `.aif`.",
        faulty: "
            OSBDhorn.grp.xml
                <Sound>horn</Sound>
            SNDDhorn.aif.wav",
        mended: "
            OSBDhorn.grp.xml
                <Sound>horn.aif</Sound>
            SNDDhorn.aif.wav",
    },
    Example {
        rule: "missing-alternate",
        note: "`volley` is only a group. An alternate must be an impulse, which can then play \
               that group.",
        faulty: "
            OSBDshot.imp.xml
                <Treshold>3</Treshold>
                <Impulse>volley</Impulse>
            OSBDvolley.grp.xml",
        mended: "
            OSBDshot.imp.xml
                <Treshold>3</Treshold>
                <Impulse>volley</Impulse>
            OSBDvolley.imp.xml
                <Group>volley</Group>
            OSBDvolley.grp.xml",
    },
    Example {
        rule: "outside-level0",
        note: "The horn is only heard in level 3, but its impulse belongs in level 0 all the \
               same.",
        faulty: "
            80100Horn/oni/common/level3_Final/OSBDhorn.imp.oni",
        mended: "
            80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni",
    },
    Example {
        rule: "empty-group",
        note: "The group lists nothing to play.",
        faulty: "
            OSBDhorn.grp.xml
                <Permutations>
                </Permutations>
            SNDDhorn.aif.wav",
        mended: "
            OSBDhorn.grp.xml
                <Permutations>
                    <Permutation>
                        <Weight>10</Weight>
                        <Volume><Min>1</Min><Max>1</Max></Volume>
                        <Pitch><Min>1</Min><Max>1</Max></Pitch>
                        <Sound>horn.aif</Sound>
                    </Permutation>
                </Permutations>
            SNDDhorn.aif.wav",
    },
    Example {
        rule: "alternate-cycle",
        note: "`shot` hands over to `volley`, and `volley` hands back.",
        faulty: "
            OSBDshot.imp.xml
                <Treshold>3</Treshold>
                <Impulse>volley</Impulse>
            OSBDvolley.imp.xml
                <Treshold>2</Treshold>
                <Impulse>shot</Impulse>",
        mended: "
            OSBDshot.imp.xml
                <Treshold>3</Treshold>
                <Impulse>volley</Impulse>
            OSBDvolley.imp.xml
                <Treshold>0</Treshold>
                <Impulse></Impulse>",
    },
    Example {
        rule: "duplicate-name",
        note: "The game cuts both names at the first dot, and is left with `gate` twice.",
        faulty: "
            OSBDgate.open.imp.xml
            OSBDgate.shut.imp.xml",
        mended: "
            OSBDgate_open.imp.xml
            OSBDgate_shut.imp.xml",
    },
    Example {
        rule: "name-truncated",
        note: "Between `OSBD` and `.imp` the name has 34 characters.",
        faulty: "
            OSBDwarehouse_forklift_reversing_beeps.imp.xml",
        mended: "
            OSBDforklift_beeps.imp.xml",
    },
    Example {
        rule: "shadowed-sound",
        note: "The package is meant to replace the game's `step1.aif`, which is in level 0.",
        faulty: "
            80100Steps/oni/win_only/level3_Final/SNDDstep1.aif.oni",
        mended: "
            80100Steps/oni/win_only/level0_Final/SNDDstep1.aif.oni",
    },
];
