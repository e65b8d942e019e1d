//! A level or plugin: its tables, and the ids of its instances.

use foldhash::HashMap;

use super::stores::Stores;
use super::{Class, Container, Instance, read_header, read_instances};
use crate::formats::container::{self, Form, Header, Preamble, Tables};
use crate::formats::{Fault, Name};
use crate::input::plan::LevelJob;
use crate::input::{Defect, Files, Gap, LevelFile, Note, Platform, Unit};

/// More bad descriptors than this have one cause, such as a wrong block size.
const SEPARATE_FAULTS: usize = 3;

pub fn read_level(job: &LevelJob, files: &Files, unit: &mut Unit) {
    unit.origin.is_plugin = !job.suffix.as_ref().is_some_and(|it| it.eq_ignore_ascii_case("Final"));
    if let Err(fault) = try_read_level(job, files, unit) {
        unit.flaw(None, fault.span, Defect::Container(fault));
        unit.gap = Some(Gap::OwnLevel);
    }
}

fn try_read_level(job: &LevelJob, files: &Files, unit: &mut Unit) -> Result<(), Fault> {
    let file = &files[unit.file];
    let reader = file.open()?;
    let header = read_header(&reader, Form::Level)?;
    let (edition, folder) = (header.edition, job.folder.clone());
    unit.level_file = Some(LevelFile { edition, folder, unlike: None });
    unit.holds_audio_for(Platform::of(edition));

    let parts = [header.descriptors, header.name_entries, header.name_block];
    let ranges = reader.read_ranges(parts)?;
    let [descriptors, name_entries, names] = parts.map(|part| ranges.get(part));
    let tables = Tables::new(descriptors, name_entries, names);
    let (instances, mut faults) = select(&tables, &header, unit);
    // Misread names would look unsorted too.
    if faults.is_empty() {
        match tables.check_name_order() {
            Ok(None) => {}
            Ok(Some(unsorted)) => unit.flaw(None, unsorted.later.span, Defect::Unsorted(unsorted)),
            Err(fault) => faults.push((None, fault)),
        }
    }
    if let [(_, first), rest @ ..] = faults.as_mut_slice()
        && rest.len() >= SEPARATE_FAULTS
    {
        let problem = format!("{first}, and {} more descriptors are bad", rest.len());
        *first = Fault::new(first.span, first.kind.label(), problem);
        faults.truncate(1);
    }
    for (name, fault) in faults {
        unit.flaw(name.as_ref(), fault.span, Defect::Container(fault));
    }

    let data = reader.read_ranges(instances.iter().filter_map(|it| it.data))?;
    let container = Container { edition, instances, data };
    check_preambles(&container, job.suffix.as_deref(), unit);
    let mut stores = Stores::of_level(job, edition, files, file);
    read_instances(&container, &mut stores, file, unit)
}

type NamedFault = (Option<Name>, Fault);

/// Checks every descriptor, and keeps those that concern sound.
fn select<'a>(
    tables: &Tables<'a>,
    header: &Header,
    unit: &mut Unit,
) -> (Vec<Instance<'a>>, Vec<NamedFault>) {
    let (mut instances, mut faults) = (Vec::new(), Vec::new());
    for descriptor in tables.descriptors().filter(|it| !it.is_placeholder()) {
        let class = Class::of(descriptor.tag());
        // An unnamed OSBD or SNDD is out of every link's reach; an unnamed door still plays.
        let class = class.filter(|class| descriptor.is_named() || class.is_referrer());
        let Some(class) = class else {
            faults.extend(
                tables.check_bounds(descriptor, header.data_block).err().map(|it| (None, it)),
            );
            continue;
        };
        match tables.tagged_name(descriptor) {
            Ok(name) => {
                let data = descriptor.data(header.data_block);
                instances.push(Instance {
                    class,
                    descriptor,
                    name: name.value,
                    name_span: name.span,
                    data: data.as_ref().ok().map(|data| data.first(class.bytes())),
                });
                faults.extend(data.err().map(|fault| (Some(name.value.into()), fault)));
            }
            Err(fault) => {
                faults.push((None, fault));
                match class.is_referrer() {
                    true => unit.has_unread_plays = true,
                    false => unit.gap = Some(Gap::OwnLevel),
                }
            }
        }
    }
    (instances, faults)
}

fn check_preambles(container: &Container<'_>, suffix: Option<&str>, unit: &mut Unit) {
    // The game may or may not take `FINAL` for `Final`, so either hash will do.
    let ids = suffix.map(|suffix| {
        let usual = if unit.origin.is_plugin { suffix } else { "Final" };
        [usual, suffix].map(|suffix| container::lev_id(unit.origin.level, suffix))
    });
    let mut wrong_level = None;
    for instance in &container.instances {
        let Some(Preamble { res_id, lev_id }) = container.bytes(instance).and_then(Preamble::parse)
        else {
            continue;
        };
        let index = instance.descriptor.index;
        let has_own_id = !instance.class.is_referrer() && !instance.descriptor.shares_data();
        if has_own_id && res_id.value != container::res_id(index) {
            let found = res_id.value;
            unit.flaw(
                Some(&instance.name.into()),
                res_id.span,
                Defect::WrongResId { found, index },
            );
        } else if let Some(ids) = ids.filter(|ids| !ids.contains(&lev_id.value)) {
            wrong_level.get_or_insert((lev_id, ids[0]));
        }
    }
    if let Some((lev_id, expected)) = wrong_level {
        let found = lev_id.value;
        unit.flaw(None, lev_id.span, Defect::WrongLevId { found, expected });
    }
}

/// Marks the level files that are for another edition than their `level0_Final`. The checksum
/// itself may be the fault, so what was read by it is not held against them.
pub fn mark_odd_editions(units: &mut [Unit], files: &Files) {
    let finals = units.iter().filter(|unit| unit.origin.level == 0 && !unit.origin.is_plugin);
    let finals: HashMap<_, _> = finals
        .filter_map(|unit| {
            let file = unit.level_file.as_ref()?;
            Some((file.folder.clone(), (unit.file, file.edition)))
        })
        .collect();
    for unit in units {
        let Some(file) = &mut unit.level_file else { continue };
        file.unlike = finals.get(&file.folder).copied().filter(|it| it.1 != file.edition);
        if file.unlike.is_some() {
            unit.flaws.retain(|it| match it.defect {
                Defect::WrongResId { .. } | Defect::WrongLevId { .. } | Defect::Unsorted(_) => true,
                Defect::Container(_) => unit.gap.is_some(),
                _ => false,
            });
            unit.sounds.iter_mut().for_each(|it| it.audio = None);
            unit.has_unread_plays = true;
            let text = "Not checked whole, as its data may be in another platform's form";
            unit.notes.push(Note::new(text, &files[unit.file].path));
        }
    }
}
