//! Says where instances keep their data: the `.raw`, the `.sep`, or a `.oni`'s own raw block.

use super::{Container, Instance};
use crate::formats::container::{Edition, Extent};
use crate::formats::{Fault, FaultKind, Span};
use crate::input::plan::LevelTask;
use crate::input::read::FileAtHand;
use crate::input::{
    FileFault, FileFaultKind, FileId, Files, Hides, MissingCompanion, OutOfBounds, Reader,
};
use crate::limits;

pub struct Store {
    pub file: FileId,
    pub reader: Reader,
    /// Offsets count from here.
    pub block: Span,
    pub name: String,
}

/// Represents an instance's data, which lies inside its store.
pub struct Region<'a> {
    pub file: FileId,
    pub span: Span,
    pub extent: Extent,
    pub instance: &'a Instance<'a>,
}

impl Store {
    /// Returns the field to blame for an extent that does not fit.
    pub fn field_at_fault(&self, extent: Extent) -> Span {
        if extent.offset.value >= self.block.len { extent.offset.span } else { extent.size.span }
    }

    pub fn locate<'a>(
        &self,
        container: &Container<'_>,
        instance: &'a Instance<'a>,
        extent: Extent,
    ) -> Result<Region<'a>, Box<FileFault>> {
        if let Some(span) = extent.within(self.block) {
            return Ok(Region { file: self.file, span, extent, instance });
        }
        let kind = FileFaultKind::OutOfBounds(OutOfBounds {
            extent,
            store: self.name.clone(),
            store_len: self.block.len,
            descriptor: container.at_hand.file.at(instance.descriptor.span()),
        });
        Err(container.fault_of(instance, self.field_at_fault(extent), kind).into())
    }

    /// Returns how many of the pieces of these sizes may be decoded. This keeps the work linear in
    /// the size of the input, however many ranges overlap.
    pub fn affordable(&self, sizes: impl Iterator<Item = u32>) -> usize {
        let budget =
            self.block.len.saturating_add(limits::SHARED_RECORD_BYTES).min(limits::RECORD_BYTES);
        let spent = sizes.scan(budget, |left, size| {
            *left = left.checked_sub(size)?;
            Some(())
        });
        spent.count()
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "its records add up to more than their file holds, or to more than osbd-lint's limit of {}; \
     those from here on were not checked",
    limits::mib(limits::RECORD_BYTES)
)]
struct OverBudget;

impl FaultKind for OverBudget {
    fn label(&self) -> String {
        "size".into()
    }
}

/// Returns the fault for the first piece that is not [affordable](Store::affordable).
pub fn over_budget(at_hand: FileAtHand, extent: Extent, hides: Hides) -> FileFault {
    let size = extent.size.span;
    at_hand.fault(size, FileFaultKind::Container(Fault::at(size, OverBudget)), hides)
}

pub struct Stores {
    raw: Result<Store, MissingCompanion>,
    /// There is none where OSBD and BINA data are in the `.raw` too.
    sep: Option<Result<Store, MissingCompanion>>,
}

impl Stores {
    pub fn of_level(
        at_hand: FileAtHand,
        task: &LevelTask,
        edition: Edition,
        files: &Files,
    ) -> Self {
        let open = |file: Option<FileId>, extension: &str| {
            let missing = |error| {
                let file_name = format!("{}.{extension}", files[at_hand.file].stem());
                MissingCompanion { file_name, error }
            };
            let file = file.ok_or_else(|| missing(None))?;
            let reader = files[file].open().map_err(|error| missing(Some(error)))?;
            Ok(Store { file, block: Span::new(0, reader.len()), reader, name: files[file].name() })
        };
        let uses_sep = match edition {
            Edition::Windows => false,
            Edition::Mac | Edition::OniX => true,
            Edition::Unknown(_) => task.sep.is_some(),
        };
        Self { raw: open(task.raw, "raw"), sep: uses_sep.then(|| open(task.sep, "sep")) }
    }

    pub fn of_single(file: FileId, reader: Reader, block: Span) -> Self {
        Self { raw: Ok(Store { file, reader, block, name: "the raw block".into() }), sep: None }
    }

    /// Returns the store of audio and of a TRAM's sounds.
    pub fn raw(&self) -> Result<&Store, &MissingCompanion> {
        self.raw.as_ref()
    }

    /// Returns the store of OSBD and BINA data.
    pub fn records(&self) -> Result<&Store, &MissingCompanion> {
        self.sep.as_ref().unwrap_or(&self.raw).as_ref()
    }
}

/// Returns the fault for an extent whose store is not there.
pub fn missing(at_hand: FileAtHand, companion: &MissingCompanion, needed_by: Extent) -> FileFault {
    let kind = FileFaultKind::MissingCompanion(companion.clone());
    at_hand.fault(needed_by.offset.span, kind, Hides::Plays)
}
