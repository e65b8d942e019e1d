//! The rules on names, and on the links between OSBDs and SNDDs.

use super::rule;
use crate::support::*;

#[test]
fn no_group() {
    rule("no-group")
        .fires_on(game([impulse("step", ""), door("step")]))
        .at("OSBDstep.imp group")
        .but_not_on(game([Resource::osbd(
            "hum.amb",
            Ambient::of_tracks(["", "", "", "", "beep"]),
        )]));
}

#[test]
fn missing_group() {
    rule("missing-group")
        .fires_on(game([impulse("step", "bepe"), door("step")]))
        .at("OSBDstep.imp group")
        .but_not_on(game([impulse("step", "foot_fall"), group("foot fall", &["beep.aif"])]));
}

#[test]
fn missing_sound() {
    rule("missing-sound")
        .fires_on(game([
            group("gears", &["beep.aif", "gears.aif"]),
            mono("gears"),
            impulse("grind", "gears"),
            door("grind"),
        ]))
        .at("OSBDgears.grp 2.sound")
        .but_not_on(Tree::of_levels([
            level0([group("gears", &["gears.aif"])]),
            Level::new(1, [mono("gears.aif")]),
        ]));
}

#[test]
fn missing_alternate() {
    rule("missing-alternate")
        .fires_on(game([alternating("step", 1, "beep")]))
        .at("OSBDstep.imp alternate")
        .but_not_on(game([alternating("step", 0, "beep"), alternating("hop", 1, "")]));
}

#[test]
fn alternate_cycle() {
    rule("alternate-cycle")
        .fires_on(game([alternating("pong", 1, "ping"), alternating("ping", 2, "pong")]))
        .at("OSBDping.imp alternate")
        .but_not_on(game([alternating("pong", 0, "ping"), alternating("ping", 2, "pong")]));
}

#[test]
fn outside_level0() {
    rule("outside-level0")
        .fires_on(Tree::of_levels([level0([]), Level::new(2, [ambient("hum", "beep")])]))
        .at("OSBDhum.amb name")
        .but_not_on(Tree::of_levels([
            level0([]),
            Level::new(0, [ambient("hum", "beep")]).plugin("Mod"),
        ]));
}

#[test]
fn empty_group() {
    rule("empty-group")
        .fires_on(game([group("g", &[])]))
        .at("OSBDg.grp count")
        .but_not_on(game([group("g", &["beep.aif"])]));
}

#[test]
fn duplicate_name() {
    rule("duplicate-name")
        .fires_on(game([impulse("door.open", "beep"), impulse("door.shut", "beep")]))
        .at("OSBDdoor.shut.imp name")
        .but_not_on(game([impulse("door.open", "beep"), ambient("door.shut", "beep")]));
}

#[test]
fn name_truncated() {
    rule("name-truncated")
        .fires_on(game([impulse("a_name_of_exactly_thirty_two_byt", "beep")]))
        .at("OSBDa_name_of_exactly_thirty_two_byt.imp name")
        .but_not_on(game([impulse("a_name_of_exactly_thirty_one_by", "beep")]));
}

#[test]
fn shadowed_sound() {
    let longer_beep = Resource::sound("beep.aif", Sound { duration: 31, ..Sound::MONO });
    rule("shadowed-sound")
        .fires_on(Tree::of_levels([level0([]), Level::new(2, [longer_beep])]))
        .at("SNDDbeep.aif name")
        .but_not_on(Tree::of_levels([level0([]), Level::new(2, [mono("beep.aif")])]));
}
