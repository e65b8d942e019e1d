//! Examples of the rules on packages and patches.

use super::Example;

pub const EXAMPLES: &[Example] = &[
    Example {
        rule: "not-installed",
        note: "The installer does not convert XML. OniSplit's `-create` makes the `.oni` that it \
               needs.",
        faulty: "
            80100Horn/oni/common/level0_Final/OSBDhorn.imp.xml",
        mended: "
            80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni",
    },
    Example {
        rule: "bad-package",
        note: "The installer knows `Addon` only without a hyphen.",
        faulty: "
            80100Horn/Mod_Info.cfg
                HasBSL -> Add-on
            80100Horn/bsl/common/lab/horn.bsl
                sound_ambient_start alarm",
        mended: "
            80100Horn/Mod_Info.cfg
                HasBSL -> Addon
            80100Horn/bsl/common/lab/horn.bsl
                sound_ambient_start alarm",
    },
    Example {
        rule: "incompatible-packages",
        note: "The two packages are alternatives, so each is linted alone.",
        faulty: "
            80100Horn/Mod_Info.cfg
                IncompatibleWith -> 80200
            80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni
            80200Siren/oni/common/level0_Final/OSBDhorn.imp.oni
            > osbd-lint MyMod --base GameDataFolder",
        mended: "
            80100Horn/Mod_Info.cfg
                IncompatibleWith -> 80200
            80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni
            80200Siren/oni/common/level0_Final/OSBDhorn.imp.oni
            > osbd-lint MyMod/80100Horn --base GameDataFolder",
    },
    Example {
        rule: "stale-package",
        note: "The volume was lowered in the XML after the `.oni` was made.",
        faulty: "
            sources/OSBDhorn.grp.xml
                <Volume>0.5</Volume>
            80100Horn/oni/common/level0_Final/OSBDhorn.grp.oni
                volume: 1.0",
        mended: "
            sources/OSBDhorn.grp.xml
                <Volume>0.5</Volume>
            80100Horn/oni/common/level0_Final/OSBDhorn.grp.oni
                volume: 0.5",
    },
    Example {
        rule: "bad-patch",
        note: "The game's group `steps` has no element `permutation`: letter case counts.",
        faulty: r#"
            80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                @XML_TOOLS Version "2.0"
                @REMOVE_NODES XPathExpression "//permutation[Sound='step2.aif']""#,
        mended: r#"
            80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                @XML_TOOLS Version "2.0"
                @REMOVE_NODES XPathExpression "//Permutation[Sound='step2.aif']""#,
    },
    Example {
        rule: "idle-patch",
        note: "`-c` must give the whole of the old name, which in the game's group is \
               `step2.aif`.",
        faulty: r#"
            80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                @XML_TOOLS Version "2.0"
                @COMMAND Options "--replace-value -e Sound -c step2 -n step1.aif""#,
        mended: r#"
            80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                @XML_TOOLS Version "2.0"
                @COMMAND Options "--replace-value -e Sound -c step2.aif -n step1.aif""#,
    },
    Example {
        rule: "unchecked-patch",
        note: "Custom code is never run here. A command that does the same can be checked.",
        faulty: r#"
            80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                @XML_TOOLS Version "2.0"
                @CUSTOM_CODE
                <code>
                $xmlData = $xmlData.replace("step2.aif", "step1.aif");
                </code>"#,
        mended: r#"
            80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                @XML_TOOLS Version "2.0"
                @COMMAND Options "--replace-value -e Sound -c step2.aif -n step1.aif""#,
    },
];
