//! The rules on the resources and scripts that play sounds.

use super::rule;
use crate::support::*;

#[test]
fn unknown_sound() {
    rule("unknown-sound")
        .fires_on(game([impulse("door_a", "beep"), door("door_A")]))
        .at("DOORgate sound1")
        .but_not_on(game([impulse("door_a", "beep"), door("door_a")]));
}

#[test]
fn case_mismatch() {
    rule("case-mismatch")
        .fires_on(game([impulse("door_a", "beep"), door("DOOR_a")]))
        .at("DOORgate sound1")
        .but_not_on(game([impulse("door_a", "beep"), impulse("DOOR_a", "beep"), door("DOOR_a")]));
}

#[test]
fn sound_not_in_level() {
    rule("sound-not-in-level")
        .fires_on(scripted("sound_music_start far\n"))
        .but_not_on(scripted("sound_music_start hum\n"));
}

#[test]
fn bad_referrer() {
    let valid = game([ambient("hum", "beep"), placed(&["hum"])]);
    rule("bad-referrer")
        .fires_on(valid.clone().with_number("BINACJBOSound length1", 0x6D))
        .at("BINACJBOSound length1")
        .but_not_on(valid.with_number("BINACJBOSound length1", 0x6C));
}

#[test]
fn unchecked_referrer() {
    let valid = game([ambient("hum", "beep"), placed(&["hum"])]);
    rule("unchecked-referrer")
        .fires_on(valid.clone().with_number("BINACJBOSound version", 40))
        .at("BINACJBOSound version")
        .but_not_on(valid.with_number("BINACJBOSound version", 7));
}

#[test]
fn bad_script() {
    rule("bad-script")
        .fires_on(scripted("dmsg hello\n// louder\n"))
        .but_not_on(scripted("dmsg \"//\"\n# // é\n"));
}

#[test]
fn bad_sound_call() {
    rule("bad-sound-call")
        .fires_on(scripted("sound_music_start hum # loud\nsleep 60\n"))
        .but_not_on(scripted("sound_music_start hum # loud\n\nsleep 60\n"));
}

#[test]
fn unused_sound() {
    rule("unused-sound")
        .with_args("-W unused-sound")
        .fires_on(game([impulse("step", "beep")]))
        .at("OSBDstep.imp name")
        .but_not_on(game([impulse("step", "beep"), door("step")]));
}
