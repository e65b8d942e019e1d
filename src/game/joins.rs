//! Says which sounds an ambient plays directly after each other.

use foldhash::HashMap;

use super::{Game, Link};
use crate::audio::Joins;
use crate::formats::osbd::{Record, Track};

/// Says how a SNDD meets other audio.
#[derive(Clone, Copy, Debug)]
pub struct Joined<'a> {
    pub joins: Joins,
    /// Holds a track that plays it so, and by preference one that loops it alone.
    pub track: Link<'a>,
}

impl<'a> Game<'a> {
    /// Returns the loops and the pieces of music, by the names that their links ask for.
    pub fn joined_sounds(&self) -> HashMap<&'a [u8], Joined<'a>> {
        let mut sounds: HashMap<_, Joined<'a>> = HashMap::default();
        let ambients =
            self.records.iter().filter(|(_, record)| matches!(record, Record::Ambient(_)));
        for &(ambient, _) in ambients {
            let draws = |track| {
                let link = self.track(ambient, track)?;
                let draws = self.below(link.target_osbd()?);
                (!draws.is_empty()).then_some((*link, draws))
            };
            let has = |track| draws(track).is_some();
            let (has_in, has_out) = (has(Track::InSound), has(Track::OutSound));
            let has_base = has(Track::BaseTrack1) || has(Track::BaseTrack2);
            for track in Track::ALL {
                let Some((link, draws)) = draws(track) else { continue };
                let itself = link.loops() && draws.iter().all(|draw| draw.key() == draws[0].key());
                let each_other = link.loops() && !itself;
                let (start, end) = match track {
                    Track::Group | Track::DetailTrack => (false, false),
                    Track::InSound => (false, has_base || has_out),
                    Track::BaseTrack1 | Track::BaseTrack2 => {
                        (has_in || each_other, has_out || each_other)
                    }
                    Track::OutSound => (has_in || has_base, false),
                };
                let joins = Joins { start, end, itself };
                for draw in draws.iter().filter(|_| joins.is_any()) {
                    let joined = sounds.entry(draw.key()).or_insert(Joined { joins, track: link });
                    joined.joins.start |= start;
                    joined.joins.end |= end;
                    joined.joins.itself |= itself;
                    joined.track = if itself { link } else { joined.track };
                }
            }
        }
        sounds
    }
}
