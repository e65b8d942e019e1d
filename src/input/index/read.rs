//! Unpacks an index into the resources of a game.

use std::path::Path;
use std::sync::Arc;

use super::{AudioRow, FORMAT, Fields, Index, OsbdRow, ReferrerRow, SignatureRow, SoundRow, cells};
use crate::audio::Signature;
use crate::failure::Failure;
use crate::formats::play::Play;
use crate::formats::sndd::Audio;
use crate::formats::{Field, Name, Span, referrers};
use crate::input::{
    Additions, FileId, Hearing, Hides, Noted, Origin, Osbd, Reason, Referrer, ResourceId,
    Resources, Script, Sound, SourceFile,
};
use crate::limits;

/// Holds the game that an index describes.
pub struct Unpacked {
    pub resources: Resources,
    pub scripts: Vec<Script>,
    pub additions: Option<Additions>,
    /// Lists what the index cannot tell.
    pub gaps: Vec<(Reason, Hides)>,
}

#[derive(Debug, thiserror::Error)]
enum DamagedRow {
    #[error("an OSBD's fields are not those of its kind")]
    Fields,
    #[error("an OSBD shares its fields with no earlier one of its kind")]
    Sharing,
    #[error("a row's levels are not different numbers below 128, in rising order")]
    Levels,
}

/// Hands out the ids and origins of an index's resources.
struct Numbering {
    next: ResourceId,
    origin: Origin,
}

impl Numbering {
    fn next_id(&mut self) -> ResourceId {
        let id = self.next;
        self.next.number += 1;
        id
    }

    /// A level that is listed again would multiply the row.
    fn origins(&self, levels: &[u8]) -> Result<Vec<Origin>, DamagedRow> {
        if !levels.is_sorted_by(|lower, higher| lower < higher) || levels.last() >= Some(&128) {
            return Err(DamagedRow::Levels);
        }
        Ok(levels.iter().map(|&level| Origin { level, ..self.origin }).collect())
    }
}

impl Index {
    pub(in crate::input) fn read(file: &SourceFile) -> Result<Self, Failure> {
        let bytes = file.read_whole(limits::STORED_FILE_BYTES);
        let bytes = bytes.map_err(|error| Failure::cannot("use", &file.path, error))?;
        FORMAT.parse(&bytes, &file.path)
    }

    /// Unpacks the index, which was read from `file` at `path`.
    pub(in crate::input) fn unpack(
        &self,
        file: FileId,
        origin: Origin,
        path: &Path,
    ) -> Result<Unpacked, Failure> {
        let numbering = Numbering { next: ResourceId::only_one_in(file), origin };
        self.unpack_rows(numbering).map_err(|row| {
            Failure::cannot("use", path, format!("one of its rows is damaged: {row}"))
                .help(format!("Write it again with `{}`.", FORMAT.made_by))
        })
    }

    fn unpack_rows(&self, mut numbering: Numbering) -> Result<Unpacked, DamagedRow> {
        let mut resources =
            Resources { osbds: self.osbds(&mut numbering)?, ..Resources::default() };
        for SoundRow(name, levels, audio, signature) in &self.sounds {
            let audio = audio.map(Audio::from);
            for origin in numbering.origins(levels)? {
                let hearing =
                    signature.map_or(Hearing::NotDecoded, |SignatureRow(loudness, digest)| {
                        Hearing::Indexed(Signature { digest, loudness })
                    });
                let sound = Sound::named(numbering.next_id(), name.into(), origin, Span::NONE);
                resources.sounds.push(Sound { audio, hearing, ..sound });
            }
        }
        for ReferrerRow(name, levels, plays, folder) in &self.referrers {
            for origin in numbering.origins(levels)? {
                let id = numbering.next_id();
                let content = referrers::Referrer {
                    plays: plays.iter().map(Play::from).collect(),
                    script_folder: folder.as_ref().map(Name::from),
                };
                let referrer = Referrer {
                    id,
                    name: name.into(),
                    origin,
                    data_file: id.file,
                    content,
                    trace: None,
                };
                resources.referrers.push(referrer);
            }
        }
        // Rows are sorted by name, and a layer's lists go by level.
        resources.osbds.sort_by_key(|osbd| osbd.origin.level);
        resources.sounds.sort_by_key(|sound| sound.origin.level);
        resources.referrers.sort_by_key(|referrer| referrer.origin.level);
        let origin = numbering.origin;
        let scripts = self.scripts.iter().map(|row| row.to_script(numbering.next_id(), origin));
        let unread = self.has_unread_plays.then_some((Reason::Unread, Hides::Plays));
        let old = (!self.has_silent_referrers)
            .then_some((Reason::Noted(Noted::OldIndex), Hides::Nothing));
        Ok(Unpacked {
            resources,
            scripts: scripts.collect(),
            additions: self.mods.clone(),
            gaps: unread.into_iter().chain(old).collect(),
        })
    }

    fn osbds(&self, numbering: &mut Numbering) -> Result<Vec<Osbd>, DamagedRow> {
        let mut osbds: Vec<Osbd> = Vec::new();
        for OsbdRow(name, level, kind, fields) in &self.osbds {
            let origin = numbering.origins(&[*level])?[0];
            let mut osbd = Osbd::named(numbering.next_id(), name.into(), origin, Span::NONE);
            osbd.stated_kind = kind.map(Field::implied);
            match fields {
                None => {}
                Some(Fields::Own(cells)) => {
                    let record = kind.and_then(|kind| cells::to_record(cells, kind));
                    osbd.record = Some(Arc::new(record.ok_or(DamagedRow::Fields)?));
                }
                Some(Fields::SameAs(row)) => {
                    let fits =
                        |earlier: &&Osbd| earlier.record.is_some() && earlier.kind() == *kind;
                    let earlier = osbds.get(*row).filter(fits).ok_or(DamagedRow::Sharing)?;
                    osbd.record.clone_from(&earlier.record);
                    osbd.record_id = earlier.record_id;
                }
            }
            osbds.push(osbd);
        }
        Ok(osbds)
    }
}

impl From<AudioRow> for Audio {
    fn from(AudioRow(codec, channels, rate, duration, size): AudioRow) -> Self {
        Self { codec, channels, rate, duration, size }
    }
}
