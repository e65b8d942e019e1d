//! The rules on the bytes of an OSBD or SNDD. An impulse has 112 bytes at version 6.

use super::rule;
use crate::support::*;

/// A game in which the instance and the chunk of `step.imp` agree on this size.
fn impulse_of_size(size: u32) -> Tree {
    game([impulse("step", "beep"), mono("last.aif")])
        .with_number("OSBDstep.imp size", size)
        .with_number("OSBDstep.imp chunk_size", size - 8)
}

#[test]
fn out_of_bounds() {
    let valid = game([impulse("step", "beep")]);
    rule("out-of-bounds")
        .fires_on(valid.clone().with_number("OSBDstep.imp size", 113))
        .at("OSBDstep.imp size")
        .but_not_on(valid.with_number("OSBDstep.imp size", 112));
}

#[test]
fn overlapping_data() {
    // `beep.aif` has the 64 bytes from offset 128, and `b.aif` follows it.
    let valid = game([mono("b.aif")]);
    rule("overlapping-data")
        .fires_on(valid.clone().with_number("SNDDbeep.aif size", 65))
        .at("SNDDb.aif offset")
        .but_not_on(valid.with_number("SNDDb.aif offset", 128));
}

#[test]
fn invalid_tag() {
    let valid = game([impulse("step", "beep")]);
    rule("invalid-tag")
        .fires_on(valid.clone().with_bytes("OSBDstep.imp tag", b"OSIm"))
        .at("OSBDstep.imp tag")
        .but_not_on(valid.with_bytes("OSBDstep.imp tag", b"mISO"));
}

#[test]
fn size_mismatch() {
    let valid = game([impulse("step", "beep")]);
    rule("size-mismatch")
        .fires_on(valid.clone().with_number("OSBDstep.imp chunk_size", 112))
        .at("OSBDstep.imp chunk_size")
        .but_not_on(valid.with_number("OSBDstep.imp chunk_size", 104));
}

#[test]
fn truncated_data() {
    rule("truncated-data")
        .fires_on(impulse_of_size(111))
        .at("OSBDstep.imp version")
        .but_not_on(impulse_of_size(108).with_number("OSBDstep.imp version", 5));
}

#[test]
fn trailing_data() {
    rule("trailing-data").fires_on(impulse_of_size(113)).but_not_on(impulse_of_size(112));
}

#[test]
fn unknown_version() {
    rule("unknown-version")
        .fires_on(game([impulse("step", "beep").at_version(7)]))
        .at("OSBDstep.imp version")
        .but_not_on(game([impulse("step", "beep").at_version(1)]));
}

#[test]
fn suffix_mismatch() {
    rule("suffix-mismatch")
        .fires_on(game([Resource::osbd("step.amb", Impulse::of("beep"))]))
        .at("OSBDstep.amb tag")
        .but_not_on(game([Resource::osbd("step.amb.x", Impulse::of("beep"))]));
}

#[test]
fn bad_audio_format() {
    let valid = game([impulse("step", "beep")]);
    rule("bad-audio-format")
        .fires_on(valid.clone().with_number("SNDDbeep.aif flags", 16))
        .at("SNDDbeep.aif flags")
        .but_not_on(
            valid.with_number("SNDDbeep.aif format", 1).with_number("SNDDbeep.aif bits", 16),
        );
}
