//! Rules for the numbers in a record, and for how they suit its SNDDs.

use super::{ERROR, Finding, Rule, WARNING};
use crate::formats::Field;
use crate::formats::osbd::{Entry, Group, Measure, Permutation, Range, Record, Value};
use crate::formats::sndd::{Audio, GAME_RATE, channel_word};
use crate::game::Game;
use crate::input::{Osbd, Sound};

/// The game plays nothing at this volume or below.
const SILENT_VOLUME: f32 = 0.05;
/// A pitch within this factor of the right one, about a semitone, makes up for a rate.
const PITCH_TOLERANCE: f32 = 1.06;

pub const RULES: &[Rule] = &[
    Rule {
        name: "invalid-value",
        level: ERROR,
        what: "A float is not finite; a volume, distance, radius or time is negative; a pitch is 0 or less; channels is not 1 or 2; or a priority is above 3.",
        why: "The game uses the value unchecked, and the sound is silent or wrong.",
        fix: "Give the field a value in its range.",
        check: |game| from_entries(game, invalid_value),
    },
    Rule {
        name: "channel-mismatch",
        level: ERROR,
        what: "A group's channel count is not its SNDD's. Not if only impulses and detail tracks use the group, nor for 44.1 kHz mono in a two-channel group.",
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
    Rule {
        name: "inverted-range",
        level: WARNING,
        what: "The minimum of a distance, time, volume or pitch is above its maximum.",
        why: "The game does not swap them, so the sound fades or varies in another way than meant.",
        fix: "Swap the two values.",
        check: |game| from_entries(game, inverted_range),
    },
    Rule {
        name: "never-audible",
        level: WARNING,
        what: "An ambient's threshold is 0, or no permutation of a group can be louder than 0.05.",
        why: "An ambient of which no copy may play never starts, and a volume of 0.05 or less is silence.",
        fix: "Raise the threshold or the volume.",
        check: never_audible,
    },
    Rule {
        name: "unreachable-permutation",
        level: WARNING,
        what: "A permutation after the first has weight 0, or the weights add up to more than 65,535.",
        why: "The game draws a permutation by weight, in 16 bits, so some are never drawn.",
        fix: "Give each permutation a weight of 1 or more, and keep their sum under 65,536.",
        check: unreachable_permutation,
    },
];

fn from_entries(
    game: &Game<'_>,
    judge: impl Fn(&Osbd, &Entry<'_>) -> Option<Finding>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for &(osbd, record) in &game.osbds.records {
        record.for_each_entry(|entry| {
            if let Some(finding) = judge(osbd, &entry) {
                let scope = if entry.permutation.is_some() { "permutation " } else { "" };
                findings.push(finding.field(format!("{scope}{}", entry.key)));
            }
        });
    }
    findings
}

fn invalid_value(osbd: &Osbd, entry: &Entry<'_>) -> Option<Finding> {
    let (value, span, measure) = match entry.value {
        Value::Integer(value, measure) if !measure.allows_integer(value) => {
            (value.cast_signed().to_string(), entry.span, measure)
        }
        Value::Float(value, measure) if !measure.allows_float(value) => {
            (value.to_string(), entry.span, measure)
        }
        Value::Range(Range(min, max), measure) => {
            let end = [min, max].into_iter().find(|end| !measure.allows_float(end.value))?;
            (end.value.to_string(), end.span, measure)
        }
        _ => return None,
    };
    let allowed = match measure {
        Measure::Magnitude => "a finite number, 0 or more",
        Measure::Pitch => "a finite number above 0; 1 is the sound's own pitch",
        Measure::Priority => "0 (`Low`), 1 (`Normal`), 2 (`High`) or 3 (`Highest`)",
        Measure::Channels => "1 for mono or 2 for stereo",
        Measure::Other => "a finite number",
    };
    let title = entry.title();
    let finding = Finding::in_record(
        osbd,
        span,
        format!("{}: {value}", entry.key),
        &format!("has {value} for its {title}"),
    );
    Some(finding.help(format!("Use {allowed}.")).cause(format!("{} {value}", entry.key)))
}

fn inverted_range(osbd: &Osbd, entry: &Entry<'_>) -> Option<Finding> {
    let Value::Range(range, measure @ (Measure::Magnitude | Measure::Pitch)) = entry.value else {
        return None;
    };
    let (min, max) = (range.0.value, range.1.value);
    (min > max && measure.allows_range(range)).then(|| {
        let predicate = format!("has a {} from {min} down to {max}", entry.title());
        Finding::in_record(
            osbd,
            entry.span,
            format!("{}: minimum {min}, maximum {max}", entry.key),
            &predicate,
        )
    })
}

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

fn channel_mismatch(game: &Game<'_>) -> Vec<Finding> {
    let findings = groups_with_valid_channels(game).filter_map(|(osbd, group)| {
        let Field { value: channels, span } = group.channels;
        let differs = |audio: Audio| audio.channels.is_some_and(|own| u32::from(own) != channels);
        let (permutation, sound, audio) =
            worst_sound(game, group, |_, audio| differs(audio) && !is_doubled(group, audio))?;
        if game.usage().follows_sound_channels(osbd) {
            return None;
        }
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
        Some(user.into_iter().fold(finding, |finding, user| {
            finding.see(user.place(), format!("`{}` plays the group", user.owner.name))
        }))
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

fn sample_rate(game: &Game<'_>) -> Vec<Finding> {
    let judged = groups_with_valid_channels(game)
        .filter(|(_, group)| Measure::Pitch.allows_float(group.pitch.value));
    let findings = judged.filter_map(|(osbd, group)| {
        let needed_pitch = |audio: Audio| audio.rate as f32 / GAME_RATE as f32;
        let (permutation, sound, audio) = worst_sound(game, group, |permutation, audio| {
            let (low, high) = permutation.pitch.ends();
            let reached = low * group.pitch.value / PITCH_TOLERANCE..=high * group.pitch.value * PITCH_TOLERANCE;
            audio.rate != GAME_RATE
                && Measure::Pitch.allows_range(permutation.pitch)
                && !reached.contains(&needed_pitch(audio))
                && (!is_doubled(group, audio) || game.usage().follows_sound_channels(osbd))
        })?;
        let (name, rate, pitch) = (&permutation.sound.value, audio.rate, needed_pitch(audio));
        let speed = permutation.pitch.0.value.midpoint(permutation.pitch.1.value) * group.pitch.value / pitch;
        let finding = Finding::in_record(osbd, permutation.sound.span, "sound", &format!("plays `{name}`, which is at {rate} Hz"))
            .effect(format!("The game plays it as if it were at 22050 Hz: at {:.0}% of its speed.", speed * 100.0))
            .help(format!("Resample the audio to 22050 Hz, or give it a pitch of {pitch}: the group's times the permutation's."))
            .related(sound.header_place(), audio.to_string());
        Some(finding.field("sound").target(name.cut()).cause(rate.to_string()))
    });
    findings.collect()
}

fn never_audible(game: &Game<'_>) -> Vec<Finding> {
    let findings = game.osbds.records.iter().filter_map(|&(osbd, record)| match record {
        Record::Ambient(ambient) if ambient.threshold.value == 0 => {
            let finding = Finding::in_record(
                osbd,
                ambient.threshold.span,
                "threshold: 0",
                "allows no copy of itself to play",
            );
            Some(
                finding
                    .effect("It never starts.")
                    .help("Set `Treshold` to 1 or more; 3 is usual.")
                    .field("threshold"),
            )
        }
        Record::Group(group) => silent_group(osbd, group),
        _ => None,
    });
    findings.collect()
}

fn silent_group(osbd: &Osbd, group: &Group) -> Option<Finding> {
    let volumes = group.permutations.value.iter().map(|it| it.volume);
    let loudest = volumes.clone().max_by(|a, b| a.ends().1.total_cmp(&b.ends().1))?;
    let volume = group.volume.value * loudest.ends().1;
    let is_valid = || {
        Measure::Magnitude.allows_float(group.volume.value)
            && volumes.clone().all(|it| Measure::Magnitude.allows_range(it))
    };
    if volume > SILENT_VOLUME || !is_valid() {
        return None;
    }
    // The lower of the two factors is blamed; version 1 has no volume of its own.
    let (span, label) = match group.volume.span.len > 0 && group.volume.value <= loudest.ends().1 {
        true => (group.volume.span, format!("volume: {}", group.volume.value)),
        false => (
            loudest.span(),
            format!("the loudest permutation's volume: up to {}", loudest.ends().1),
        ),
    };
    let finding = Finding::in_record(osbd, span, label, &format!("is never louder than {volume}"))
        .effect("A volume of 0.05 or less is silence.")
        .help("Raise the group's volume or its permutations': the game multiplies the two.");
    Some(finding.field("volume"))
}

fn unreachable_permutation(game: &Game<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (osbd, group) in game.osbds.groups() {
        let mut sum = 0;
        for (number, permutation) in (1..).zip(&group.permutations.value) {
            let Field { value: weight, span } = permutation.weight;
            let had_room = sum <= u16::MAX.into();
            sum += u64::from(weight);
            let finding = if weight == 0 && number > 1 {
                Finding::in_record(
                    osbd,
                    span,
                    "weight: 0",
                    &format!("never draws its permutation {number}"),
                )
                .effect(format!("`{}` is never heard from this group.", permutation.sound.value))
                .help("Give it a weight of 1 or more, or remove it.")
                .target(permutation.sound.value.cut())
            } else if had_room && sum > u16::MAX.into() {
                let predicate =
                    format!("has weights that add up to {}, over 65535", group.total_weight());
                Finding::in_record(osbd, span, "this weight passes the limit", &predicate)
                    .help("Scale the weights down: only their ratios count.")
            } else {
                continue;
            };
            findings.push(finding.field("weight"));
        }
    }
    findings
}
