//! Holds the rules for audio that plays at the wrong speed, through its channel count or its rate.

mod channels;
mod rate;

use super::{ERROR, Example, NEVER_SKIPPED, Rule, WARNING};
use crate::formats::osbd::Group;
use crate::formats::sndd::Audio;
use crate::game::{Game, Voice};
use crate::input::Osbd;

pub const RULES: &[Rule] = &[
    Rule {
        name: "channel-mismatch",
        severity: ERROR,
        what: "A SNDD's channel count is not that of the channel that it plays on. Where another \
               track sets that channel's count, the ambient gets `mixed-channels` instead. Not if \
               only impulses and detail tracks use its group, nor for 44.1 kHz mono on a stereo \
               channel. If its only user may be an OSBD that cannot be read, it gets a warning.",
        why: "On Windows the SNDD plays at double or half speed, and on the Mac not at all.",
        help: "Set `NumberOfChannels` to the SNDD's count, or convert the audio.",
        example: Example {
            note: "The audio is stereo, but its group says mono.",
            faulty: "
                OSBDrain.amb.xml
                    <BaseTrack1>rain</BaseTrack1>
                OSBDrain.grp.xml
                    <NumberOfChannels>1</NumberOfChannels>
                    ...
                    <Sound>rain.aif</Sound>
                SNDDrain.aif.wav
                    16-bit PCM, stereo, 22,050 Hz",
            mended: "
                OSBDrain.amb.xml
                    <BaseTrack1>rain</BaseTrack1>
                OSBDrain.grp.xml
                    <NumberOfChannels>2</NumberOfChannels>
                    ...
                    <Sound>rain.aif</Sound>
                SNDDrain.aif.wav
                    16-bit PCM, stereo, 22,050 Hz",
        },
        check: channels::channel_mismatch,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "mixed-channels",
        severity: WARNING,
        what: "The groups of an ambient's in sound, base track 1 and out sound differ in channel \
               count.",
        why: "The three share one channel, mono or stereo as the first of base track 1, in sound \
              and out sound is. A SNDD with the other count plays at double or half speed.",
        help: "Make all three groups, and their SNDDs, mono or stereo alike.",
        example: Example {
            note: "The music is stereo, and its ending is mono.",
            faulty: "
                OSBDtheme.amb.xml
                    <BaseTrack1>theme</BaseTrack1>
                    ...
                    <OutSound>theme_end</OutSound>
                OSBDtheme.grp.xml
                    <NumberOfChannels>2</NumberOfChannels>
                    ...
                    <Sound>theme.aif</Sound>
                OSBDtheme_end.grp.xml
                    <NumberOfChannels>1</NumberOfChannels>
                    ...
                    <Sound>theme_end.aif</Sound>
                SNDDtheme.aif.wav
                    stereo
                SNDDtheme_end.aif.wav
                    mono",
            mended: "
                OSBDtheme.amb.xml
                    <BaseTrack1>theme</BaseTrack1>
                    ...
                    <OutSound>theme_end</OutSound>
                OSBDtheme.grp.xml
                    <NumberOfChannels>2</NumberOfChannels>
                    ...
                    <Sound>theme.aif</Sound>
                OSBDtheme_end.grp.xml
                    <NumberOfChannels>2</NumberOfChannels>
                    ...
                    <Sound>theme_end.aif</Sound>
                SNDDtheme.aif.wav
                    stereo
                SNDDtheme_end.aif.wav
                    stereo",
        },
        check: channels::mixed_channels,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "sample-rate",
        severity: ERROR,
        what: "A SNDD is not at 22,050 Hz, and neither the pitch nor the channel count makes up \
               for it. A game's own SNDD gets a warning.",
        why: "The game plays everything at 22,050 Hz times the pitch, so a 44.1 kHz sound is an \
              octave low.",
        help: "Make the package with `osbd-lint build`, which resamples the audio.",
        example: Example {
            note: "The audio was exported at 44,100 Hz, where most editors start.",
            faulty: "
                OSBDhorn.grp.xml
                    <Sound>horn.aif</Sound>
                SNDDhorn.aif.wav
                    16-bit PCM, mono, 44,100 Hz",
            mended: "
                OSBDhorn.grp.xml
                    <Sound>horn.aif</Sound>
                SNDDhorn.aif.wav
                    16-bit PCM, mono, 22,050 Hz",
        },
        check: rate::sample_rate,
        skip_reasons: NEVER_SKIPPED,
    },
];

/// Picks the one of several wrong voices that gets the finding. One that is drawn goes first.
fn to_blame<'a>(
    game: &Game<'a>,
    wrong: impl Iterator<Item = Voice<'a>>,
) -> Option<(Voice<'a>, Audio)> {
    let voice = wrong
        .min_by_key(|voice| (voice.chance == 0.0, game.build.blame_order(voice.sound.origin)))?;
    Some((voice, voice.sound.audio?))
}

fn groups_with_valid_channels<'a>(game: &Game<'a>) -> impl Iterator<Item = (&'a Osbd, &'a Group)> {
    game.groups().filter(|(_, group)| group.channel_count().is_some())
}
