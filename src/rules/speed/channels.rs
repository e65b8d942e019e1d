//! SNDDs and groups whose channel count is not that of the channel that they play on.

use super::{Played, groups_with_valid_channels, played_by, to_blame};
use crate::formats::osbd::{Ambient, Group, Kind, Record};
use crate::formats::sndd::{Audio, channel_word};
use crate::formats::{Name, Span};
use crate::game::{Channel, Game};
use crate::input::{Osbd, Place};
use crate::rules::ffmpeg::{SourceToMend, Treatment};
use crate::rules::{Draft, Edit, Facts, Related, Wording};

fn misfits(audio: Audio, channel_count: u32) -> bool {
    audio.channels.is_some_and(|own| u32::from(own) != channel_count)
        && !audio.is_doubled_on(channel_count)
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

pub fn channel_mismatch(game: &Game<'_>) -> Vec<Draft> {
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

pub fn mixed_channels(game: &Game<'_>) -> Vec<Draft> {
    let drafts = game.records.iter().filter_map(|&(osbd, record)| match record {
        Record::Ambient(ambient) => mixed_channels_in(game, osbd, ambient),
        _ => None,
    });
    drafts.collect()
}

fn mixed_channels_in(game: &Game<'_>, osbd: &Osbd, ambient: &Ambient) -> Option<Draft> {
    let fields = ambient.tracks_of_shared_channel();
    let named = fields.into_iter().filter(|(_, name)| !name.value.is_empty());
    let mut tracks = named.filter_map(|(field, name)| {
        let (owner, group) = game.group(&name.value)?;
        Some(SharedTrack {
            field,
            span: name.span,
            group: owner.name.clone(),
            count: group.channel_count()?,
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
