//! The rules on the numbers in a record.

use super::rule;
use crate::support::*;

#[test]
fn invalid_value() {
    let with_distance =
        |distance| game([Resource::osbd("step.imp", Impulse { distance, ..Impulse::of("beep") })]);
    rule("invalid-value")
        .fires_on(with_distance([1.0, -1.0]))
        .at("OSBDstep.imp distance.max")
        .but_not_on(with_distance([0.0, 0.0]));
}

#[test]
fn inverted_range() {
    let with_distance =
        |distance| game([Resource::osbd("step.imp", Impulse { distance, ..Impulse::of("beep") })]);
    rule("inverted-range")
        .fires_on(with_distance([50.0, 10.0]))
        .at("OSBDstep.imp distance")
        .but_not_on(with_distance([10.0, 10.0]));
}

#[test]
fn never_audible() {
    rule("never-audible")
        .fires_on(game([group_with("beep.aif", |group| group.volume = 0.05)]))
        .at("OSBDg.grp volume")
        .but_not_on(game([group_with("beep.aif", |group| group.volume = 0.051)]));
}

#[test]
fn unreachable_permutation() {
    let with_weights = |first, second| {
        game([group("g", &["beep.aif"; 2])])
            .with_number("OSBDg.grp 1.weight", first)
            .with_number("OSBDg.grp 2.weight", second)
    };
    rule("unreachable-permutation")
        .fires_on(with_weights(1, 0))
        .at("OSBDg.grp 2.weight")
        .but_not_on(with_weights(0, 65_535));
}

#[test]
fn channel_mismatch() {
    let stereo_ambient_of = |sound| {
        game([
            ambient("hum", "g"),
            group_with("s.aif", |group| group.channels = 2),
            Resource::sound("s.aif", sound),
        ])
    };
    rule("channel-mismatch")
        .fires_on(stereo_ambient_of(Sound::MONO))
        .at("OSBDg.grp channels")
        .but_not_on(stereo_ambient_of(Sound { rate: 44_100, ..Sound::MONO }));
}

#[test]
fn mixed_channels() {
    // `g` is stereo and `beep` is mono. The tracks are detail, base 1, base 2, in and out.
    let with_tracks = |tracks| {
        game([
            Resource::osbd("hum.amb", Ambient::of_tracks(tracks)),
            group_with("s.aif", |group| group.channels = 2),
            Resource::sound("s.aif", Sound::STEREO),
        ])
    };
    rule("mixed-channels")
        .fires_on(with_tracks(["", "g", "", "g", "beep"]))
        .at("OSBDhum.amb out_sound")
        .but_not_on(with_tracks(["beep", "g", "beep", "g", "g"]));
}

#[test]
fn sample_rate() {
    let sound = Resource::sound("s.aif", Sound { rate: 44_100, ..Sound::MONO });
    rule("sample-rate")
        .fires_on(game([group_with("s.aif", |group| group.pitch = 0.5), sound.clone()]))
        .at("OSBDg.grp 1.sound")
        .but_not_on(game([group_with("s.aif", |group| group.pitch = 2.0), sound]));
}

#[test]
fn too_loud() {
    let at_volume =
        |volume| sources([group_with("beep.aif", |group| group.volume = volume), mono("beep.aif")]);
    rule("too-loud").fires_on(at_volume(80.0)).at("OSBDg.grp volume").but_not_on(at_volume(1.0));
}
