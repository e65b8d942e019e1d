//! The channel that each group plays on. A SNDD with the other channel count plays at the wrong
//! speed there.

use foldhash::HashMap;

use super::{Dangling, Game, Link, Space};
use crate::formats::Name;
use crate::formats::osbd::{Ambient, Group, Kind, Record};
use crate::input::{Osbd, RecordId};

/// A mono or stereo channel that an ambient plays a group on.
#[derive(Clone, Copy, Debug)]
pub struct Channel<'a> {
    /// The ambient's field that names the group.
    pub link: Link<'a>,
    /// The OSBD that the link finds.
    pub played: &'a Osbd,
    /// 1 or 2. It is that of the group itself, or of another track's.
    pub count: u32,
}

#[derive(Default)]
pub struct Channels<'a> {
    /// A group that is here with no channel plays only in ways that follow each SNDD's own count,
    /// or on a channel whose count is not known.
    by_record: HashMap<RecordId, Vec<Channel<'a>>>,
}

impl<'a> Channels<'a> {
    pub(super) fn new(game: &Game<'a>) -> Self {
        let mut channels = Self::default();
        for owner in game.osbds() {
            let Some(record) = owner.record.as_deref() else { continue };
            for track in record.tracks() {
                let Some(played) = game.osbd(Kind::Group, track.group.value.cut()) else {
                    continue;
                };
                let of_group = channels.by_record.entry(played.record_id).or_default();
                let lead = match (record, track.key) {
                    (Record::Ambient(_), "base_track2") => game.group(&track.group.value),
                    (Record::Ambient(ambient), _) if track.fixed_channels => {
                        lead_of(game, owner, ambient)
                    }
                    _ => None,
                };
                if let Some(count) = lead.and_then(|(_, group)| group.channel_count()) {
                    let link = Link::to_group(owner, track);
                    of_group.push(Channel { link, played, count });
                }
            }
        }
        channels
    }

    /// The channels that a group plays on, lowest layer first. `None` if nothing uses the group.
    pub fn of(&self, group: &Osbd) -> Option<&[Channel<'a>]> {
        self.by_record.get(&group.record_id).map(Vec::as_slice)
    }
}

/// The group that sets the count of an ambient's shared channel. `None` if it is not known.
fn lead_of<'a>(game: &Game<'a>, owner: &Osbd, ambient: &Ambient) -> Option<(&'a Osbd, &'a Group)> {
    let may_exist = |name: &&Name| {
        let key = name.cut();
        !key.is_empty()
            && (game.osbd(Kind::Group, key).is_some()
                || game.judge_name(Space::Osbd(Kind::Group), key, owner.origin)
                    != Dangling::Missing)
    };
    let names = ambient.tracks_of_shared_channel().map(|(_, name)| &name.value);
    game.group(names.into_iter().find(may_exist)?)
}
