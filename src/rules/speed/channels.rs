//! Finds SNDDs and groups whose channel count is not that of the channel that they play on.

use super::{groups_with_valid_channels, to_blame};
use crate::formats::osbd::{Kind, Track};
use crate::formats::sndd::{Audio, channel_word};
use crate::formats::{Name, Span};
use crate::game::{Game, Link, Voice};
use crate::input::{Osbd, Place};
use crate::rules::building::Rebuild;
use crate::rules::{Draft, Edit, Facts, Related, Wording};

/// Tells whether the channel changes a voice's speed, other than to make up for its rate.
fn misfits(voice: &Voice<'_>) -> bool {
    voice.speed_by_channel() != 1.0 && voice.speed_by_channel() * voice.speed_by_rate() != 1.0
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
    /// Tells whether another SNDD of the group needs the count as it is.
    is_count_needed: bool,
    /// It is `None` for a sound of the base.
    rebuild: Option<Rebuild>,
    /// Holds the ambient that plays the group, and its field that names it.
    user: Option<(Name, Place)>,
}

pub fn channel_mismatch(game: &Game<'_>) -> Vec<Draft> {
    let may_hide_user = |osbd: &Osbd| osbd.record.is_none() && osbd.kind() != Some(Kind::Group);
    let has_hidden_users = game.gaps.contains(0) || game.osbds().any(may_hide_user);
    let drafts = groups_with_valid_channels(game).filter_map(|(osbd, group)| {
        let count = Some(group.channels.value);
        let (voice, audio) = to_blame(game, game.voices(osbd, count).filter(misfits))?;
        let mut tracks = game.tracks_playing(osbd).peekable();
        if tracks.peek().is_none() {
            // What could not be read may be an impulse, which would do no harm.
            let draft = mismatch(game, osbd, voice, audio, None);
            return Some(draft.at_most_warning(has_hidden_users || voice.chance == 0.0));
        }
        // Where another track sets the channel to the other count, the ambient has the finding.
        let track = tracks.filter(|link| link.channel == count).last()?;
        let draft = mismatch(game, track.target_osbd()?, voice, audio, Some(track));
        Some(draft.at_most_warning(voice.chance == 0.0))
    });
    drafts.collect()
}

fn mismatch<'a>(
    game: &Game<'a>,
    osbd: &'a Osbd,
    voice: Voice<'a>,
    audio: Audio,
    track: Option<&Link<'_>>,
) -> Draft {
    let name = &voice.permutation.sound.value;
    let channels = voice.group.channels;
    let facts = ChannelMismatch {
        sound: name.clone(),
        sound_place: voice.sound.header_place(),
        audio,
        channel_count: channels.value,
        count_place: osbd.at(channels.span),
        is_count_needed: game.voices(osbd, voice.channel).any(|other| {
            other.sound.audio.is_some_and(|audio| audio.channels.is_some()) && !misfits(&other)
        }),
        rebuild: Rebuild::unless_in_base(game, voice.sound.id.file),
        user: track.map(|link| (link.owner.name.clone(), link.place())),
    };
    Draft::in_record(osbd, channels.span, facts).field("channels").target(name.cut())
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
        let conversion = match &self.rebuild {
            Some(Rebuild::Underway) => format!(
                "It plays on a {own} channel too, and one SNDD cannot suit both. Give this group \
                 a copy of the recording under another name."
            ),
            Some(rebuild) => rebuild.advice(None, &format!("makes the audio {channel}")),
            None => format!("Replace the audio with a {channel} recording."),
        };
        wording.help(if self.is_count_needed {
            format!("Another SNDD of the group needs {channel}. {conversion}")
        } else {
            format!("Set `NumberOfChannels` to {own_count}, or change the audio. {conversion}")
        })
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

/// Represents one of the three tracks that share an ambient's channel.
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
    game.records.iter().filter_map(|&(osbd, _)| mixed_channels_in(game, osbd)).collect()
}

fn mixed_channels_in(game: &Game<'_>, osbd: &Osbd) -> Option<Draft> {
    let mut tracks = Track::SHARING_A_CHANNEL.into_iter().filter_map(|track| {
        let link = game.track(osbd, track)?;
        let (owner, group) = link.target_group()?;
        Some(SharedTrack {
            field: track.key(),
            span: link.name.span,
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
