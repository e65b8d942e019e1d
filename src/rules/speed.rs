//! Rules for audio that plays at the wrong speed, through its channel count or its rate.

use std::cmp::Reverse;

use super::ffmpeg::{SourceToMend, Treatment};
use super::{Draft, ERROR, Edit, Facts, Related, Rule, WARNING, Wording};
use crate::formats::osbd::{Ambient, Group, Kind, Measure, Permutation, Record};
use crate::formats::sndd::{Audio, GAME_RATE, channel_word};
use crate::formats::{Name, Span};
use crate::game::{Channel, Game};
use crate::input::{Osbd, Place, Sound};

/// A pitch within this factor of the right one, about a semitone, makes up for a rate.
const PITCH_TOLERANCE: f32 = 1.06;

pub const RULES: &[Rule] = &[
    Rule {
        name: "channel-mismatch",
        severity: ERROR,
        what: "A SNDD's channel count is not that of the channel that it plays on. Where another track sets that channel's count, the ambient gets `mixed-channels` instead. Not if only impulses and detail tracks use its group, nor for 44.1 kHz mono on a stereo channel. If its only user may be an OSBD that cannot be read, it gets a warning.",
        why: "On Windows the SNDD plays at double or half speed, and on the Mac not at all.",
        help: "Set `NumberOfChannels` to the SNDD's count, or convert the audio.",
        check: channel_mismatch,
    },
    Rule {
        name: "mixed-channels",
        severity: WARNING,
        what: "The groups of an ambient's in sound, base track 1 and out sound differ in channel count.",
        why: "The three share one channel, mono or stereo as the first of base track 1, in sound and out sound is. A SNDD with the other count plays at double or half speed.",
        help: "Make all three groups, and their SNDDs, mono or stereo alike.",
        check: mixed_channels,
    },
    Rule {
        name: "sample-rate",
        severity: WARNING,
        what: "A SNDD is not at 22,050 Hz, and neither the pitch nor the channel count makes up for it.",
        why: "The game plays everything at 22,050 Hz times the pitch, so a 44.1 kHz sound is an octave low.",
        help: "Resample the audio to 22,050 Hz. A higher pitch would be wrong for the Mac, whose sounds are always at that rate.",
        check: sample_rate,
    },
];

/// A SNDD that one of a group's permutations plays.
#[derive(Clone, Copy)]
struct Played<'a> {
    permutation: &'a Permutation,
    sound: &'a Sound,
    audio: Audio,
}

/// Every audible SNDD of a group whose format is known.
fn played_by<'a>(game: &Game<'a>, group: &'a Group) -> impl Iterator<Item = Played<'a>> {
    group.permutations.value.iter().flat_map(|permutation| {
        let copies =
            game.sound(&permutation.sound.value).map_or(&[][..], |copies| copies.audible());
        copies.iter().filter_map(move |placed| {
            Some(Played { permutation, sound: placed.item, audio: placed.item.audio? })
        })
    })
}

/// Of several SNDDs that are wrong, the first of the highest layer is blamed: a mod's own before
/// the base's.
fn to_blame<'a>(game: &Game<'a>, wrong: impl Iterator<Item = Played<'a>>) -> Option<Played<'a>> {
    wrong.min_by_key(|played| {
        let origin = played.sound.origin;
        (origin.is_base, Reverse(game.build.rank(origin)))
    })
}

fn groups_with_valid_channels<'a>(game: &Game<'a>) -> impl Iterator<Item = (&'a Osbd, &'a Group)> {
    game.groups().filter(|(_, group)| Measure::Channels.allows_integer(group.channels.value))
}

/// Read as stereo, 44.1 kHz mono passes twice as fast, which is its right speed.
fn is_doubled(audio: Audio, channel_count: u32) -> bool {
    channel_count == 2 && audio.channels == Some(1) && audio.rate == 2 * GAME_RATE
}

fn misfits(audio: Audio, channel_count: u32) -> bool {
    audio.channels.is_some_and(|own| u32::from(own) != channel_count)
        && !is_doubled(audio, channel_count)
}

fn speed_on(channel_count: u32) -> &'static str {
    if channel_count == 2 { "double" } else { "half" }
}

#[derive(Debug)]
struct ChannelMismatch {
    sound: Name,
    sound_place: Place,
    audio: Audio,
    channel_count: u32,
    count_place: Place,
    /// Whether another SNDD of the group needs the count as it is.
    is_count_needed: bool,
    /// `None` for a sound of the base.
    source: Option<SourceToMend>,
    /// The ambient that plays the group, and its field that names it.
    user: Option<(Name, Place)>,
}

fn channel_mismatch(game: &Game<'_>) -> Vec<Draft> {
    let may_hide_user = |osbd: &Osbd| osbd.record.is_none() && osbd.kind() != Some(Kind::Group);
    let has_hidden_users = game.gaps.contains(0) || game.osbds().any(may_hide_user);
    let drafts = groups_with_valid_channels(game).filter_map(|(osbd, group)| {
        let count = group.channels.value;
        let played =
            to_blame(game, played_by(game, group).filter(|played| misfits(played.audio, count)))?;
        let Some(channels) = game.channels().of(osbd) else {
            // What could not be read may be an impulse, which would do no harm.
            return Some(
                mismatch(game, osbd, group, played, None).at_most_warning(has_hidden_users),
            );
        };
        // Where another track sets the channel to the other count, the ambient has the finding.
        let channel = channels.iter().rfind(|channel| channel.count == count)?;
        Some(mismatch(game, channel.played, group, played, Some(channel)))
    });
    drafts.collect()
}

fn mismatch<'a>(
    game: &Game<'a>,
    osbd: &Osbd,
    group: &'a Group,
    played: Played<'_>,
    channel: Option<&Channel<'_>>,
) -> Draft {
    let name = &played.permutation.sound.value;
    let facts = ChannelMismatch {
        sound: name.clone(),
        sound_place: played.sound.header_place(),
        audio: played.audio,
        channel_count: group.channels.value,
        count_place: osbd.at(group.channels.span),
        is_count_needed: played_by(game, group).any(|other| {
            other.audio.channels.is_some() && !misfits(other.audio, group.channels.value)
        }),
        source: SourceToMend::unless_in_base(game, played.sound),
        user: channel.map(|channel| (channel.link.owner.name.clone(), channel.link.place())),
    };
    Draft::in_record(osbd, group.channels.span, facts).field("channels").target(name.cut())
}

impl Facts for ChannelMismatch {
    fn word(&self) -> Wording {
        let sound = &self.sound;
        let count = self.channel_count;
        let own_count = 3 - count;
        let channel = channel_word(count);
        let own = channel_word(own_count);
        let predicate = format!("is {channel}, but its SNDD `{sound}` is {own}");
        let wording = Wording::new(format!("channels: {count}"), predicate).effect(format!(
            "In an ambient, that SNDD plays at {} speed on Windows, and not at all on the Mac.",
            speed_on(count)
        ));
        if !self.is_count_needed {
            return wording.help(format!(
                "Set `NumberOfChannels` to {own_count}, or convert the audio to {channel}."
            ));
        }
        let advice =
            format!("Convert the audio to {channel}, which another SNDD of the group needs.");
        match &self.source {
            Some(source) => source.advise(wording, &advice, Treatment::Remix { channels: count }),
            None => wording.help(advice),
        }
    }

    fn related(&self) -> Vec<Related> {
        let sound = Related::shown(self.sound_place, self.audio.to_string());
        let user = self
            .user
            .iter()
            .map(|(name, place)| Related::named(*place, format!("`{name}` plays the group")));
        [sound].into_iter().chain(user).collect()
    }

    fn edit(&self) -> Option<Edit> {
        Some(Edit::ChannelCount(vec![self.count_place]))
    }
}

/// One of the three tracks that share an ambient's channel.
#[derive(Debug)]
struct SharedTrack {
    field: &'static str,
    span: Span,
    group: Name,
    count: u32,
    count_place: Place,
}

#[derive(Debug)]
struct MixedChannels {
    lead: SharedTrack,
    odd: SharedTrack,
}

fn mixed_channels(game: &Game<'_>) -> Vec<Draft> {
    let drafts = game.records.iter().filter_map(|&(osbd, record)| match record {
        Record::Ambient(ambient) => mixed_channels_in(game, osbd, ambient),
        _ => None,
    });
    drafts.collect()
}

fn mixed_channels_in(game: &Game<'_>, osbd: &Osbd, ambient: &Ambient) -> Option<Draft> {
    let fields = [
        ("base_track1", &ambient.base_track1),
        ("in_sound", &ambient.in_sound),
        ("out_sound", &ambient.out_sound),
    ];
    let named = fields.into_iter().filter(|(_, name)| !name.value.is_empty());
    let mut tracks = named.filter_map(|(field, name)| {
        let (owner, group) = game.group(&name.value)?;
        Measure::Channels.allows_integer(group.channels.value).then(|| SharedTrack {
            field,
            span: name.span,
            group: owner.name.clone(),
            count: group.channels.value,
            count_place: owner.at(group.channels.span),
        })
    });
    let lead = tracks.next()?;
    let odd = tracks.find(|track| track.count != lead.count)?;
    let SharedTrack { field, span, .. } = odd;
    Some(Draft::in_record(osbd, span, MixedChannels { lead, odd }).field(field))
}

impl Facts for MixedChannels {
    fn word(&self) -> Wording {
        let field = self.odd.field;
        let odd = channel_word(self.odd.count);
        let lead = channel_word(self.lead.count);
        Wording::new(
            format!("{field}: {odd}"),
            format!("has a {lead} {} and a {odd} {field}", self.lead.field),
        )
        .effect(format!(
            "They share one {lead} channel, on which a {odd} SNDD plays at {} speed.",
            speed_on(self.lead.count)
        ))
    }

    fn related(&self) -> Vec<Related> {
        let related = |track: &SharedTrack| {
            Related::named(
                track.count_place,
                format!("`{}` is {}", track.group, channel_word(track.count)),
            )
        };
        vec![related(&self.odd), related(&self.lead)]
    }

    fn edit(&self) -> Option<Edit> {
        Some(Edit::ChannelCount(vec![self.odd.count_place, self.lead.count_place]))
    }
}

/// The pitch at which the audio has its own speed.
fn needed_pitch(audio: Audio) -> f32 {
    audio.rate as f32 / GAME_RATE as f32
}

fn is_pitched_for(group: &Group, played: &Played<'_>) -> bool {
    let pitch = played.permutation.pitch;
    let lowest = pitch.lowest() * group.pitch.value / PITCH_TOLERANCE;
    let highest = pitch.highest() * group.pitch.value * PITCH_TOLERANCE;
    (lowest..=highest).contains(&needed_pitch(played.audio))
}

#[derive(Debug)]
struct WrongRate {
    sound: Name,
    sound_place: Place,
    audio: Audio,
    /// The group's pitch times the middle of the permutation's.
    pitch: f32,
    /// `None` for a sound of the base.
    source: Option<SourceToMend>,
}

fn sample_rate(game: &Game<'_>) -> Vec<Draft> {
    let judged = groups_with_valid_channels(game)
        .filter(|(_, group)| Measure::Pitch.allows_float(group.pitch.value));
    let drafts = judged.filter_map(|(osbd, group)| {
        let is_made_up_for_by_channel = |audio| match game.channels().of(osbd) {
            None => is_doubled(audio, group.channels.value),
            Some(channels) => channels.iter().any(|channel| is_doubled(audio, channel.count)),
        };
        let wrong = played_by(game, group).filter(|played| {
            played.audio.rate != GAME_RATE
                && Measure::Pitch.allows_range(played.permutation.pitch)
                && !is_pitched_for(group, played)
                && !is_made_up_for_by_channel(played.audio)
        });
        let Played { permutation, sound, audio } = to_blame(game, wrong)?;
        let name = &permutation.sound;
        let pitch =
            permutation.pitch.lowest().midpoint(permutation.pitch.highest()) * group.pitch.value;
        let facts = WrongRate {
            sound: name.value.clone(),
            sound_place: sound.header_place(),
            audio,
            pitch,
            source: SourceToMend::unless_in_base(game, sound),
        };
        Some(Draft::in_record(osbd, name.span, facts).field("sound").target(name.value.cut()))
    });
    drafts.collect()
}

impl Facts for WrongRate {
    fn word(&self) -> Wording {
        let needed = needed_pitch(self.audio);
        let percent = self.pitch / needed * 100.0;
        let wording = Wording::new(
            "sound",
            format!("plays `{}`, which is at {} Hz", self.sound, self.audio.rate),
        )
        .effect(format!(
            "The game plays it as if it were at 22050 Hz: at {percent:.0}% of its speed."
        ));
        let advice = "Resample the audio to 22050 Hz.";
        match &self.source {
            Some(source) => source.advise(wording, advice, Treatment::Convert),
            None => wording.help(advice),
        }
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::shown(self.sound_place, self.audio.to_string())]
    }
}
