//! Reads a level or plugin: its tables, the ids of its instances, and its edition.

use super::stores::Stores;
use super::{Class, Container, ContainerError, Instance, Unpacked, read_header, read_instances};
use crate::formats::container::{self, Edition, Form, Header, Preamble, Tables};
use crate::formats::{Fault, FaultKind};
use crate::input::plan::LevelTask;
use crate::input::read::{Content, FileAtHand, Reading};
use crate::input::{
    FileFault, FileFaultKind, Files, Hides, LayerKind, LevelFile, OtherEdition, Platform,
    WrongLevId, WrongResId,
};

/// More bad descriptors than this have one cause, such as a wrong block size.
const SEPARATE_FAULTS: usize = 3;

#[derive(Debug, thiserror::Error)]
#[error("{first}, and {more} more descriptors are bad")]
struct ManyBadDescriptors {
    first: Fault,
    more: usize,
}

impl FaultKind for ManyBadDescriptors {
    fn label(&self) -> String {
        self.first.kind.label()
    }
}

pub fn read_level(at_hand: FileAtHand, task: &LevelTask, files: &Files) -> Reading {
    unpack(at_hand, task, files).unwrap_or_else(|error| {
        Reading::new(
            at_hand.origin,
            Content::Nothing,
            vec![error.into_fault(at_hand, Hides::Level)],
        )
    })
}

fn unpack(
    mut at_hand: FileAtHand,
    task: &LevelTask,
    files: &Files,
) -> Result<Reading, ContainerError> {
    let reader = files[at_hand.file].open()?;
    let header = read_header(&reader, Form::Level)?;
    let edition = header.edition;
    let parts = [header.descriptors, header.name_entries, header.name_block];
    let ranges = reader.read_ranges(parts)?;
    let [descriptors, name_entries, names] = parts.map(|part| ranges.get(part));
    let tables = Tables::new(descriptors, name_entries, names);

    // A file with nothing that differs between the platforms loads on both.
    let is_for_one_edition =
        tables.descriptors().any(|descriptor| descriptor.differs_by_platform());
    if is_for_one_edition {
        at_hand.origin = at_hand.origin.with_audio_for(Platform::of(edition));
    }
    let (instances, mut faults) = select(at_hand, &tables, &header);
    // Misread names would look unsorted too.
    if faults.is_empty() {
        faults.extend(check_name_order(at_hand, &tables));
    }
    let mut faults = fold_descriptor_faults(faults);

    let data = reader.read_ranges(instances.iter().filter_map(|instance| instance.data))?;
    let container = Container { at_hand, edition, instances, data };
    // Arklite gives a map's instances new ids, and links its OSBDs as the game does level 0's.
    let is_map = at_hand.origin.kind == LayerKind::Map;
    faults.extend(check_preambles(&container, task.suffix.as_deref().filter(|_| !is_map)));
    let mut unpacked =
        read_instances(&container, &Stores::of_level(at_hand, task, edition, files))?;
    if is_for_one_edition && let Some(other) = other_edition(edition, task, files) {
        unpacked = distrust(at_hand, unpacked, other);
    }
    faults.extend(unpacked.faults);
    if is_map {
        unpacked.resources.osbds.iter_mut().for_each(|osbd| osbd.origin.level = 0);
    }

    let level_file = LevelFile {
        file: at_hand.file,
        origin: at_hand.origin,
        edition,
        file_name: files[at_hand.file].name(),
        suffix: task.suffix.clone(),
        folder: task.folder.clone(),
    };
    let content = Content::Level(level_file, unpacked.resources);
    Ok(Reading { origin: at_hand.origin, content, faults, skipped: unpacked.skipped })
}

fn container_fault(at_hand: FileAtHand, fault: Fault, hides: Hides) -> FileFault {
    at_hand.fault(fault.span, FileFaultKind::Container(fault), hides)
}

/// Checks every descriptor, and keeps those that concern sound.
fn select<'a>(
    at_hand: FileAtHand,
    tables: &Tables<'a>,
    header: &Header,
) -> (Vec<Instance<'a>>, Vec<FileFault>) {
    let mut instances = Vec::new();
    let mut faults = Vec::new();
    for descriptor in tables.descriptors().filter(|descriptor| !descriptor.is_placeholder()) {
        // An unnamed OSBD or SNDD is out of every link's reach, but an unnamed door still plays.
        let class = Class::of(descriptor.tag())
            .filter(|class| descriptor.is_named() || class.is_referrer());
        let Some(class) = class else {
            if let Err(fault) = tables.check_bounds(descriptor, header.data_block) {
                faults.push(container_fault(at_hand, fault, Hides::Nothing));
            }
            continue;
        };
        let name = match tables.tagged_name(descriptor) {
            Ok(name) => name,
            Err(fault) => {
                let hides = if class.is_referrer() { Hides::Plays } else { Hides::Level };
                faults.push(container_fault(at_hand, fault, hides));
                continue;
            }
        };
        let data = match descriptor.data(header.data_block) {
            Ok(data) => Some(data.first(class.bytes())),
            Err(fault) => {
                let resource = Some(name.value.into());
                faults
                    .push(FileFault { resource, ..container_fault(at_hand, fault, class.hides()) });
                None
            }
        };
        instances.push(Instance {
            class,
            descriptor,
            name: name.value,
            name_span: name.span,
            data,
        });
    }
    (instances, faults)
}

fn check_name_order(at_hand: FileAtHand, tables: &Tables<'_>) -> Option<FileFault> {
    match tables.check_name_order() {
        Ok(unsorted) => unsorted.map(|unsorted| {
            at_hand.fault(unsorted.later.span, FileFaultKind::Unsorted(unsorted), Hides::Nothing)
        }),
        Err(fault) => Some(container_fault(at_hand, fault, Hides::Nothing)),
    }
}

fn fold_descriptor_faults(mut faults: Vec<FileFault>) -> Vec<FileFault> {
    let most_hidden = faults.iter().map(|fault| fault.hides).max().unwrap_or(Hides::Nothing);
    if let [first, rest @ ..] = faults.as_mut_slice()
        && rest.len() >= SEPARATE_FAULTS
        && let FileFaultKind::Container(fault) = &mut first.kind
    {
        *fault =
            Fault::at(fault.span, ManyBadDescriptors { first: fault.clone(), more: rest.len() });
        first.hides = most_hidden;
        faults.truncate(1);
    }
    faults
}

fn check_preambles(container: &Container<'_>, suffix: Option<&str>) -> Vec<FileFault> {
    let at_hand = container.at_hand;
    // The game may or may not take `FINAL` for `Final`, so either hash will do.
    let lev_ids = suffix.map(|suffix| {
        let usual = if at_hand.origin.is_plugin { suffix } else { "Final" };
        [usual, suffix].map(|suffix| container::lev_id(at_hand.origin.level, suffix))
    });
    let mut faults = Vec::new();
    let mut wrong_level = None;
    for instance in &container.instances {
        let Some(Preamble { res_id, lev_id }) = container.bytes(instance).and_then(Preamble::parse)
        else {
            continue;
        };
        let index = instance.descriptor.index;
        let has_own_id = !instance.class.is_referrer() && !instance.descriptor.shares_data();
        if has_own_id && res_id.value != container::res_id(index) {
            let kind = FileFaultKind::WrongResId(WrongResId { found: res_id.value, index });
            faults.push(at_hand.fault_of(instance.name, res_id.span, kind, Hides::Nothing));
        } else if let Some([expected, _]) = lev_ids.filter(|ids| !ids.contains(&lev_id.value)) {
            let kind = FileFaultKind::WrongLevId(WrongLevId { found: lev_id.value, expected });
            wrong_level.get_or_insert_with(|| at_hand.fault(lev_id.span, kind, Hides::Nothing));
        }
    }
    faults.extend(wrong_level);
    faults
}

/// A `level0_Final` that cannot be read has a finding of its own, and is compared with nothing.
fn other_edition(own: Edition, task: &LevelTask, files: &Files) -> Option<OtherEdition> {
    let level0_file = task.level0?;
    let level0 = read_header(&files[level0_file].open().ok()?, Form::Level).ok()?.edition;
    (level0 != own).then_some(OtherEdition { own, level0, level0_file })
}

/// The checksum itself may be the fault, so what was read by it is not held against the file.
fn distrust(at_hand: FileAtHand, mut unpacked: Unpacked, other: OtherEdition) -> Unpacked {
    for sound in &mut unpacked.resources.sounds {
        sound.audio = None;
        sound.samples = None;
    }
    let kind = FileFaultKind::OtherEdition(other);
    let faults = vec![at_hand.fault(container::CHECKSUM_FIELD, kind, Hides::Plays)];
    Unpacked { faults, ..unpacked }
}
