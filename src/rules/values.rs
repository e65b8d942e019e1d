//! Rules for the numbers in a record.

use super::{ERROR, Finding, Rule, WARNING};
use crate::formats::Field;
use crate::formats::osbd::{Entry, Group, Measure, Range, Record, Value};
use crate::game::Game;
use crate::input::Osbd;

/// The game plays nothing at this volume or below.
const SILENT_VOLUME: f32 = 0.05;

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
        Value::Range(Range { min, max }, measure) => {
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
    let (min, max) = (range.min.value, range.max.value);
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
