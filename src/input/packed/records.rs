//! The OSBDs and SNDDs of one container.

use std::sync::Arc;

use rayon::prelude::*;

use super::stores::{Store, Stores};
use super::{Class, Container, Instance};
use crate::formats::container::{Edition, Extent};
use crate::formats::osbd::chunk::{self, Chunk, ChunkFault};
use crate::formats::{Bytes, Fault, Span, sndd};
use crate::input::source::FileId;
use crate::input::{Defect, Platform, Unit};

/// Fewer records than this are not worth handing to another thread.
const RECORDS_PER_TASK: usize = 256;

/// Data that lies inside its store.
struct Claim<'a> {
    file: FileId,
    span: Span,
    extent: Extent,
    instance: &'a Instance<'a>,
}

pub fn read(container: &Container<'_>, stores: &mut Stores, unit: &mut Unit) -> Result<(), Fault> {
    let mut claims = read_osbds(container, stores, unit)?;
    read_sounds(container, stores, unit, &mut claims);
    check_overlaps(claims, unit);
    Ok(())
}

fn too_short(instance: &Instance<'_>, unit: &mut Unit) {
    let fault = instance.descriptor.too_small();
    unit.flaw(Some(&instance.name.into()), fault.span, Defect::Container(fault));
}

fn claim<'a>(
    store: &Store,
    extent: Extent,
    instance: &'a Instance<'a>,
    unit: &mut Unit,
) -> Option<Claim<'a>> {
    let Some(span) = extent.within(store.block) else {
        let defect = Defect::OutOfBounds {
            extent,
            store: store.name.clone(),
            store_len: store.block.len,
            descriptor: unit.file.at(instance.descriptor.span()),
        };
        unit.flaw(Some(&instance.name.into()), store.field_at_fault(extent), defect);
        return None;
    };
    Some(Claim { file: store.file, span, extent, instance })
}

fn read_sounds<'a>(
    container: &'a Container<'_>,
    stores: &mut Stores,
    unit: &mut Unit,
    claims: &mut Vec<Claim<'a>>,
) {
    let parse: Option<fn(Bytes<'_>) -> _> = match container.edition {
        Edition::Windows => Some(sndd::parse_long),
        Edition::Mac => Some(sndd::parse_short),
        Edition::OniX | Edition::Unknown(_) => None,
    };
    let instances = container.instances.iter().filter(|it| matches!(it.class, Class::Sound));
    unit.sounds.reserve(instances.clone().count());
    for instance in instances {
        let mut audio = None;
        match parse.zip(container.bytes(instance)).map(|(parse, bytes)| parse(bytes)) {
            None => {}
            Some(Err(sndd::SnddFault::TooShort)) => too_short(instance, unit),
            Some(Err(sndd::SnddFault::Unplayable(fault))) => {
                unit.flaw(Some(&instance.name.into()), fault.span, Defect::AudioFormat(fault))
            }
            Some(Ok(sndd::Sndd { audio: described, extent, .. })) => {
                let claimed = stores.raw(extent).map(|store| claim(&store, extent, instance, unit));
                audio = Some(described).filter(|_| !matches!(claimed, Some(None)));
                claims.extend(claimed.flatten());
            }
        }
        let sound = unit.add_sound(instance.name.into(), instance.name_span);
        sound.header =
            instance.data.map_or(instance.name_span, |data| data.first(sndd::SHORT_BYTES));
        (sound.audio, sound.platform) = (audio, Platform::of(container.edition));
    }
}

/// Returns the claims of those that could be decoded.
fn read_osbds<'a>(
    container: &'a Container<'_>,
    stores: &mut Stores,
    unit: &mut Unit,
) -> Result<Vec<Claim<'a>>, Fault> {
    let instances = container.instances.iter().filter(|it| matches!(it.class, Class::Osbd));
    unit.osbds.reserve(instances.clone().count());
    let (mut claims, mut used_store) = (Vec::new(), None);
    for instance in instances {
        let position = unit.osbds.len();
        unit.add_osbd(instance.name.into(), instance.name_span);
        match container.bytes(instance).map(|bytes| Extent::parse(bytes, 8)) {
            None => {}
            Some(None) => too_short(instance, unit),
            Some(Some(extent)) => {
                let Some(store) = stores.records(extent) else { continue };
                claims.extend(claim(&store, extent, instance, unit).map(|claim| (position, claim)));
                used_store = Some(store);
            }
        }
    }
    let Some(store) = used_store else {
        return Ok(Vec::new());
    };

    // Instances with equal ranges share one decoded record.
    claims.sort_by_key(|(_, claim)| claim.span);
    let sharers: Vec<_> = claims.chunk_by(|a, b| a.1.span == b.1.span).collect();
    let chunks = decode_chunks(&store, sharers.iter().map(|it| &it[0].1), unit)?;
    for (sharers, Chunk { kind, version, record, fault }) in sharers.into_iter().zip(chunks) {
        let record = record.map(Arc::new);
        for (position, _) in sharers {
            let osbd = &mut unit.osbds[*position];
            (osbd.data_file, osbd.stated_kind, osbd.version) = (store.file, kind, version);
            osbd.record.clone_from(&record);
        }
        if let Some(fault) = fault {
            report(fault, &sharers[0].1, unit);
        }
    }
    let decoded = claims.into_iter().filter(|(position, _)| unit.osbds[*position].record.is_some());
    Ok(decoded.map(|(_, claim)| claim).collect())
}

fn decode_chunks<'a>(
    store: &Store,
    claims: impl Iterator<Item = &'a Claim<'a>> + Clone,
    unit: &mut Unit,
) -> Result<Vec<Chunk>, Fault> {
    let head = |claim: &Claim<'_>| claim.span.first(chunk::HEAD_BYTES);
    let mut ranges = store.reader.read_ranges(claims.clone().map(head))?;
    let mut budget = store.budget();
    let wanted = claims.map_while(|claim| {
        let len = chunk::bytes_to_decode(ranges.get(head(claim)), claim.span.len);
        let is_allowed = budget.spend(len, claim.extent.size.span, unit);
        is_allowed.then_some((claim.span.first(len), claim.span.len))
    });
    let wanted: Vec<(Span, u32)> = wanted.collect();
    if wanted.iter().any(|(span, _)| span.len > chunk::HEAD_BYTES) {
        ranges = store.reader.read_ranges(wanted.iter().map(|it| it.0))?;
    }
    let wanted = wanted.par_iter().with_min_len(RECORDS_PER_TASK);
    Ok(wanted.map(|&(span, size)| chunk::decode(ranges.get(span), size)).collect())
}

fn report(fault: ChunkFault, claim: &Claim<'_>, unit: &mut Unit) {
    let size = claim.extent.size;
    let place = match &fault {
        ChunkFault::NoHeader => unit.file.at(size.span),
        ChunkFault::InvalidTag(tag) => claim.file.at(tag.span),
        ChunkFault::Trailing(span) => claim.file.at(*span),
        ChunkFault::SizeMismatch(field)
        | ChunkFault::UnknownVersion(field)
        | ChunkFault::Truncated { by: field, .. } => claim.file.at(field.span),
    };
    let defect = Defect::Chunk { fault, size, instance_file: unit.file };
    unit.flaw_at(Some(&claim.instance.name.into()), place, defect);
}

/// Reports the first claim that starts inside each other one: a size too large is one cause.
fn check_overlaps(mut claims: Vec<Claim<'_>>, unit: &mut Unit) {
    claims.sort_by_key(|claim| (claim.file, claim.span.start, std::cmp::Reverse(claim.span.len)));
    claims.dedup_by_key(|claim| (claim.file, claim.span));
    let mut rest = claims.as_slice();
    while let Some(outer) = rest.split_off_first() {
        let starts_inside =
            |it: &&Claim<'_>| it.file == outer.file && u64::from(it.span.start) < outer.span.end();
        let (Some(first), count) =
            (rest.first().filter(starts_inside), rest.iter().take_while(starts_inside).count())
        else {
            continue;
        };
        let defect = Defect::Overlap {
            other: outer.instance.name.into(),
            other_size: unit.file.at(outer.extent.size.span),
            bytes: (outer.span.end().min(first.span.end()) - u64::from(first.span.start)) as u32,
            more: count - 1,
        };
        unit.flaw(Some(&first.instance.name.into()), first.extent.offset.span, defect);
        // The last one inside may reach further, and hold others in turn.
        rest = &rest[count - 1..];
    }
}
