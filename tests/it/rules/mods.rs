//! The rules on a mod's sources and packages.

use super::rule;
use crate::support::*;

#[test]
fn unresolved_link() {
    rule("unresolved-link")
        .fires_on(sources([impulse("step", "beep")]))
        .at("OSBDstep.imp group")
        .but_not_on(sources([
            impulse("step", "beep"),
            group("beep", &["beep.aif"]),
            mono("beep.aif"),
        ]));
}

#[test]
fn bad_xml() {
    let edited = |old, new| sources(beep()).with_edit("OSBDbeep.grp.xml", old, new);
    rule("bad-xml")
        .fires_on(edited("<Volume>1<", "<Volume>0,5<"))
        .at("OSBDbeep.grp volume")
        .but_not_on(edited("<Volume>1<", "<Volume> 0.5 <"));
}

#[test]
fn misplaced_element() {
    let edited = |old, new| sources(beep()).with_edit("OSBDbeep.grp.xml", old, new);
    rule("misplaced-element")
        .fires_on(edited(
            "<Volume>1</Volume>\n<Pitch>1</Pitch>",
            "<Pitch>1</Pitch>\n<Volume>1</Volume>",
        ))
        .but_not_on(edited("<Pitch>", "<!-- <Volume> --><Pitch>"));
}

#[test]
fn bad_audio_file() {
    rule("bad-audio-file")
        .fires_on(sources(beep()).with_number("SNDDbeep.aif rate", 48_000))
        .at("SNDDbeep.aif rate")
        .but_not_on(
            sources(beep())
                .with_number("SNDDbeep.aif format", 1)
                .with_number("SNDDbeep.aif bits", 16),
        );
}

#[test]
fn wrong_platform() {
    let windows_sound_in = |folder| Tree::default().with_oni(folder, &mono("horn.aif"), Windows);
    rule("wrong-platform")
        .fires_on(windows_sound_in("80100Mod/oni/common/level0_Final/"))
        .but_not_on(windows_sound_in("80100Mod/oni/win_only/level0_Final/"));
}

#[test]
fn bad_patch() {
    rule("bad-patch")
        .fires_on(patched_beep(r#"@REMOVE_NODES ElementName "permutation""#))
        .but_not_on(patched_beep(r#"@COMMAND Options "--replace-all-values -e Weight -n 5""#));
}

#[test]
fn idle_patch() {
    rule("idle-patch")
        .fires_on(patched_beep(r#"@COMMAND Options "--replace-value -e Weight -c 1 -n 5""#))
        .but_not_on(patched_beep(r#"@COMMAND Options "--replace-value -e Weight -c 10 -n 5""#));
}

#[test]
fn unchecked_patch() {
    rule("unchecked-patch")
        .fires_on(patched_beep("@CUSTOM_CODE\n<code>\n</code>"))
        .but_not_on(patched_beep(r#"@COMMAND Options "--replace-all-values -e Weight -n 5""#));
}

fn patched_beep(directive: &str) -> Tree {
    let patch = format!("@XML_TOOLS Version \"2.0\"\n{directive}\n");
    sources(beep()).with_file("OSBDbeep.grp.oni-patch", patch)
}

#[test]
fn unreadable_input() {
    rule("unreadable-input")
        .fires_on(sources(beep()).with_file("more.zip", "PK"))
        .but_not_on(sources(beep()).with_file("more.zip", sources([mono("more.aif")]).zip()));
}

#[test]
fn missed_replacement() {
    rule("missed-replacement")
        .on_base(game([]))
        .fires_on(sources([mono("beep")]))
        .but_not_on(with_a_new_sound(sources([mono("beep.aif")])));
}
