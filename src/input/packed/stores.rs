//! Where instances keep their data: the `.raw`, the `.sep`, or a `.oni`'s own raw block.

use std::rc::Rc;

use crate::formats::container::{Edition, Extent};
use crate::formats::{Fault, Span};
use crate::input::plan::LevelJob;
use crate::input::source::{FileId, Files, Reader, SourceFile};
use crate::input::{Defect, Unit};
use crate::limits;

/// Instances may share data, so a small file may be decoded this far beyond its own size.
const SHARING_ALLOWANCE: u32 = 256 << 10;

pub struct Store {
    pub file: FileId,
    pub reader: Reader,
    /// Offsets count from here.
    pub block: Span,
    pub name: String,
}

impl Store {
    /// The field to blame for an extent that does not fit.
    pub fn field_at_fault(&self, extent: Extent) -> Span {
        if extent.offset.value >= self.block.len { extent.offset.span } else { extent.size.span }
    }

    pub fn budget(&self) -> Budget {
        let bytes = self.block.len.saturating_add(SHARING_ALLOWANCE);
        Budget { left: Some(bytes.min(limits::RECORD_BYTES)) }
    }
}

/// Keeps the work linear in the size of the input, however many ranges overlap.
pub struct Budget {
    left: Option<u32>,
}

impl Budget {
    /// Whether `bytes` more may be decoded. The first refusal is reported, at `size_field`.
    pub fn spend(&mut self, bytes: u32, size_field: Span, unit: &mut Unit) -> bool {
        let had_room = self.left.is_some();
        self.left = self.left.and_then(|left| left.checked_sub(bytes));
        if had_room && self.left.is_none() {
            let limit = limits::mib(limits::RECORD_BYTES);
            let problem = format!(
                "its records add up to more than their file holds, or to more than osbd-lint's \
                 limit of {limit}; those from here on were not checked"
            );
            unit.flaw(None, size_field, Defect::Container(Fault::new(size_field, "size", problem)));
        }
        self.left.is_some()
    }
}

#[derive(Clone)]
struct Slot {
    file_name: String,
    /// An error holds the reason that a file which is there cannot be read.
    store: Result<Rc<Store>, Option<String>>,
    /// The first offset that points into it.
    needed_by: Option<Span>,
}

impl Slot {
    fn get(&mut self, needed_by: Extent) -> Option<Rc<Store>> {
        self.needed_by.get_or_insert(needed_by.offset.span);
        self.store.clone().ok()
    }
}

pub struct Stores {
    raw: Slot,
    /// `None` where OSBD and BINA data are in the `.raw` too.
    sep: Option<Slot>,
}

impl Stores {
    pub fn of_level(job: &LevelJob, edition: Edition, files: &Files, level: &SourceFile) -> Self {
        let open = |file: FileId| {
            let reader = files[file].open().map_err(|fault| Some(fault.to_string()))?;
            let (block, name) = (Span::new(0, reader.len()), files[file].name());
            Ok(Rc::new(Store { file, reader, block, name }))
        };
        let slot = |file: Option<FileId>, extension: &str| Slot {
            file_name: format!("{}.{extension}", level.stem()),
            store: file.ok_or(None).and_then(open),
            needed_by: None,
        };
        let uses_sep = match edition {
            Edition::Windows => false,
            Edition::Mac | Edition::OniX => true,
            Edition::Unknown(_) => job.sep.is_some(),
        };
        Self { raw: slot(job.raw, "raw"), sep: uses_sep.then(|| slot(job.sep, "sep")) }
    }

    pub fn of_single(file: FileId, reader: Reader, block: Span) -> Self {
        let name = "the raw block".to_owned();
        let store = Ok(Rc::new(Store { file, reader, block, name }));
        let raw = Slot { file_name: String::new(), store, needed_by: None };
        Self { raw, sep: None }
    }

    /// For audio and a TRAM's sounds.
    pub fn raw(&mut self, needed_by: Extent) -> Option<Rc<Store>> {
        self.raw.get(needed_by)
    }

    /// For OSBD and BINA data.
    pub fn records(&mut self, needed_by: Extent) -> Option<Rc<Store>> {
        self.sep.as_mut().unwrap_or(&mut self.raw).get(needed_by)
    }

    pub fn report_missing(&self, unit: &mut Unit) {
        for slot in [Some(&self.raw), self.sep.as_ref()].into_iter().flatten() {
            if let (Err(problem), Some(span)) = (&slot.store, slot.needed_by) {
                let (file_name, problem) = (slot.file_name.clone(), problem.clone());
                unit.flaw(None, span, Defect::MissingCompanion { file_name, problem });
            }
        }
    }
}
