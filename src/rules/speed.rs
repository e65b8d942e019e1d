//! Rules for audio that plays at the wrong speed, through its channel count or its rate.

use std::cell::LazyCell;
use std::ptr::from_ref;

use foldhash::HashMap;

use super::{ERROR, Finding, Rule, WARNING};
use crate::formats::Field;
use crate::formats::osbd::{Group, Kind, Measure, Permutation, Record};
use crate::formats::sndd::{Audio, GAME_RATE, channel_word};
use crate::game::Game;
use crate::input::{Osbd, Sound};

/// A pitch within this factor of the right one, about a semitone, makes up for a rate.
const PITCH_TOLERANCE: f32 = 1.06;

pub const RULES: &[Rule] = &[
    Rule {
        name: "channel-mismatch",
        level: ERROR,
        what: "A group's channel count is not its SNDD's. Not if only impulses and detail tracks use the group, nor for 44.1 kHz mono in a two-channel group. If its only user may be an OSBD that cannot be read, it gets a warning.",
        why: "An ambient plays the SNDD with the group's channel count, and so at double or half speed.",
        fix: "Set `NumberOfChannels` to the SNDD's count, or convert the audio.",
        check: channel_mismatch,
    },
    Rule {
        name: "mixed-channels",
        level: WARNING,
        what: "An ambient's in sound, base track 1 and out sound differ in channel count.",
        why: "The three share one channel, mono or stereo as the first of base track 1, in sound and out sound is. The others play at double or half speed.",
        fix: "Make all three groups, and their SNDDs, mono or stereo alike.",
        check: mixed_channels,
    },
    Rule {
        name: "sample-rate",
        level: WARNING,
        what: "A SNDD is not at 22,050 Hz, and neither the pitch nor the channel count makes up for it.",
        why: "The game plays everything at 22,050 Hz times the pitch, so a 44.1 kHz sound is an octave low.",
        fix: "Resample the audio to 22,050 Hz, or raise the pitch to match.",
        check: sample_rate,
    },
];

/// The audible SNDD of the highest layer that `is_wrong`, so that a mod's is blamed first.
fn worst_sound<'a>(
    game: &Game<'a>,
    group: &'a Group,
    mut is_wrong: impl FnMut(&Permutation, Audio) -> bool,
) -> Option<(&'a Permutation, &'a Sound, Audio)> {
    let mut worst: Option<(_, &Sound, _)> = None;
    for permutation in &group.permutations.value {
        for &sound in game.sounds.get(&permutation.sound.value).map_or(&[][..], |it| it.audible()) {
            let is_higher = worst.is_none_or(|it| sound.origin.layer > it.1.origin.layer);
            if let Some(audio) =
                sound.audio.filter(|&audio| is_higher && is_wrong(permutation, audio))
            {
                worst = Some((permutation, sound, audio));
            }
        }
    }
    worst
}

fn groups_with_valid_channels<'a>(game: &Game<'a>) -> impl Iterator<Item = (&'a Osbd, &'a Group)> {
    game.osbds.groups().filter(|(_, group)| Measure::Channels.allows_integer(group.channels.value))
}

/// Read as stereo, 44.1 kHz mono passes twice as fast, which is its right speed.
fn is_doubled(group: &Group, audio: Audio) -> bool {
    (group.channels.value, audio.channels, audio.rate) == (2, Some(1), 2 * GAME_RATE)
}

/// For each group record, the first OSBD that has it and may play with its channel count.
fn with_fixed_channels<'a>(game: &Game<'a>) -> HashMap<*const Group, &'a Osbd> {
    let fixed = game.osbds.live.iter().filter(|it| !game.usage().follows_sound_channels(it));
    fixed.rev().filter_map(|&it| Some((from_ref(it.record.as_ref()?.as_group()?), it))).collect()
}

fn channel_mismatch(game: &Game<'_>) -> Vec<Finding> {
    let fixed = LazyCell::new(|| with_fixed_channels(game));
    let may_hide_user = |it: &&Osbd| it.record.is_none() && it.kind() != Some(Kind::Group);
    let has_hidden_users = game.gaps.contains(0) || game.osbds.live.iter().any(may_hide_user);
    let findings = groups_with_valid_channels(game).filter_map(|(_, group)| {
        let Field { value: channels, span } = group.channels;
        let differs = |audio: Audio| audio.channels.is_some_and(|own| u32::from(own) != channels);
        let (permutation, sound, audio) =
            worst_sound(game, group, |_, audio| differs(audio) && !is_doubled(group, audio))?;
        let osbd = *fixed.get(&from_ref(group))?;
        let (name, own_channels) = (&permutation.sound.value, 3 - channels);
        let (declared, actual) = (channel_word(channels), channel_word(own_channels));
        let speed = if channels == 2 { "double" } else { "half" };
        let finding = Finding::in_record(
            osbd,
            span,
            format!("channels: {channels}"),
            &format!("is {declared}, but its SNDD `{name}` is {actual}"),
        )
        .effect(format!("In an ambient, that SNDD plays at {speed} speed."))
        .help(format!(
            "Set `NumberOfChannels` to {own_channels}, or convert the audio to {declared}."
        ))
        .field("channels")
        .target(name.cut())
        .related(sound.header_place(), audio.to_string());
        let user = game.usage().fixed_channel_link(osbd);
        Some(match user {
            Some(user) => {
                finding.see(user.place(), format!("`{}` plays the group", user.owner.name))
            }
            // What could not be read may be an impulse, which would do no harm.
            None => finding.at_most_warning(has_hidden_users),
        })
    });
    findings.collect()
}

fn mixed_channels(game: &Game<'_>) -> Vec<Finding> {
    let findings = game.osbds.records.iter().filter_map(|&(osbd, record)| {
        let Record::Ambient(ambient) = record else {
            return None;
        };
        let fields = [
            ("base_track1", &ambient.base_track1),
            ("in_sound", &ambient.in_sound),
            ("out_sound", &ambient.out_sound),
        ];
        let mut tracks =
            fields.into_iter().filter(|it| !it.1.value.is_empty()).filter_map(|(key, name)| {
                let (owner, group) = game.osbds.group(&name.value)?;
                Measure::Channels.allows_integer(group.channels.value).then_some((
                    key,
                    name,
                    owner,
                    group.channels,
                ))
            });
        let (lead_key, _, lead_group, lead) = tracks.next()?;
        let (key, name, group, channels) = tracks.find(|track| track.3.value != lead.value)?;
        let (own, leading) = (channel_word(channels.value), channel_word(lead.value));
        let speed = if lead.value == 2 { "double" } else { "half" };
        let finding = Finding::in_record(
            osbd,
            name.span,
            format!("{key}: {own}"),
            &format!("has a {leading} {lead_key} and a {own} {key}"),
        )
        .effect(format!("They share one {leading} channel, so the {key} plays at {speed} speed."))
        .see(group.at(channels.span), format!("`{}` is {own}", group.name))
        .see(lead_group.at(lead.span), format!("`{}` is {leading}", lead_group.name));
        Some(finding.field(key))
    });
    findings.collect()
}

/// The pitch at which the audio has its own speed.
fn needed_pitch(audio: Audio) -> f32 {
    audio.rate as f32 / GAME_RATE as f32
}

fn is_pitched_for(group: &Group, permutation: &Permutation, audio: Audio) -> bool {
    let (low, high) = permutation.pitch.ends();
    let (low, high) = (low * group.pitch.value, high * group.pitch.value);
    (low / PITCH_TOLERANCE..=high * PITCH_TOLERANCE).contains(&needed_pitch(audio))
}

fn sample_rate(game: &Game<'_>) -> Vec<Finding> {
    let judged = groups_with_valid_channels(game)
        .filter(|(_, group)| Measure::Pitch.allows_float(group.pitch.value));
    let findings = judged.filter_map(|(osbd, group)| {
        let (permutation, sound, audio) = worst_sound(game, group, |permutation, audio| {
            audio.rate != GAME_RATE
                && Measure::Pitch.allows_range(permutation.pitch)
                && !is_pitched_for(group, permutation, audio)
                && (!is_doubled(group, audio) || game.usage().follows_sound_channels(osbd))
        })?;
        let (name, rate, pitch) = (&permutation.sound.value, audio.rate, needed_pitch(audio));
        let (low, high) = permutation.pitch.ends();
        let percent = low.midpoint(high) * group.pitch.value / pitch * 100.0;
        let predicate = format!("plays `{name}`, which is at {rate} Hz");
        let finding = Finding::in_record(osbd, permutation.sound.span, "sound", &predicate)
            .effect(format!(
                "The game plays it as if it were at 22050 Hz: at {percent:.0}% of its speed."
            ))
            .help(format!(
                "Resample the audio to 22050 Hz, or give it a pitch of {pitch}: the group's times \
                 the permutation's."
            ))
            .related(sound.header_place(), audio.to_string());
        Some(finding.field("sound").target(name.cut()).cause(rate.to_string()))
    });
    findings.collect()
}
