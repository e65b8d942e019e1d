//! Reads the OSBDs of one container.

use rayon::prelude::*;

use super::stores::{self, Region, Store, Stores};
use super::{Class, ClassReading, Container};
use crate::formats::Span;
use crate::formats::container::Extent;
use crate::formats::osbd::chunk::{self, Chunk, ChunkFault};
use crate::input::{BadChunk, FileFault, FileFaultKind, Hides, Osbd, ReadError, RecordId};

/// Fewer records than this are not worth handing to another thread.
const RECORDS_PER_TASK: usize = 256;

/// Represents the chunk of the OSBD at `position` in the container's list.
struct Pending<'a> {
    position: usize,
    region: Region<'a>,
}

pub fn read<'a>(
    container: &'a Container<'_>,
    stores: &Stores,
) -> Result<ClassReading<'a, Osbd>, ReadError> {
    let at_hand = container.at_hand;
    let instances =
        container.instances.iter().filter(|instance| matches!(instance.class, Class::Osbd));
    let count = instances.clone().count();
    let mut osbds = Vec::with_capacity(count);
    let mut pending = Vec::with_capacity(count);
    let mut faults = Vec::new();
    for instance in instances {
        let position = osbds.len();
        let id = container.id_of(instance);
        osbds.push(Osbd::named(id, instance.name.into(), at_hand.origin, instance.name_span));
        let Some(bytes) = container.bytes(instance) else { continue };
        match (Extent::parse(bytes, 8), stores.records()) {
            (None, _) => faults.push(container.too_small(instance)),
            (Some(extent), Err(companion)) => {
                faults.push(stores::missing(at_hand, companion, extent))
            }
            (Some(extent), Ok(store)) => match store.locate(container, instance, extent) {
                Ok(region) => pending.push(Pending { position, region }),
                Err(fault) => faults.push(*fault),
            },
        }
    }

    if let Ok(store) = stores.records() {
        // Instances with equal ranges share one decoded record.
        pending.sort_by_key(|pending| pending.region.span);
        let sharings: Vec<&[Pending<'_>]> =
            pending.chunk_by(|first, second| first.region.span == second.region.span).collect();
        let spans: Vec<Span> = sharings.iter().map(|sharers| sharers[0].region.span).collect();
        let chunks = decode_chunks(store, &spans)?;
        if let Some(unread) = sharings.get(chunks.len()) {
            faults.push(stores::over_budget(at_hand, unread[0].region.extent, Hides::Links));
        }
        for (sharers, chunk) in sharings.into_iter().zip(chunks) {
            let first = &sharers[0];
            let record = chunk.record;
            let hides = if record.is_some() { Hides::Nothing } else { Hides::Links };
            faults.extend(
                chunk.fault.map(|fault| chunk_fault(container, &first.region, fault, hides)),
            );
            let record_id = RecordId(osbds[first.position].id);
            for sharer in sharers {
                let osbd = &mut osbds[sharer.position];
                osbd.data_file = store.file;
                osbd.stated_kind = chunk.kind;
                osbd.version = chunk.version;
                osbd.record.clone_from(&record);
                osbd.record_id = record_id;
            }
        }
    }
    // The size of a record that cannot be decoded is in doubt, so it overlaps nothing.
    let decoded = pending.into_iter().filter(|pending| osbds[pending.position].record.is_some());
    let regions = decoded.map(|pending| pending.region).collect();
    Ok(ClassReading { resources: osbds, faults, regions })
}

/// Decodes the chunks at `spans`, for as long as the store's budget lasts.
fn decode_chunks(store: &Store, spans: &[Span]) -> Result<Vec<Chunk>, ReadError> {
    let head_of = |span: &Span| span.first(chunk::HEAD_BYTES);
    let mut ranges = store.reader.read_ranges(spans.iter().map(head_of))?;
    let needed_of =
        |span: &Span| span.first(chunk::bytes_to_decode(ranges.get(head_of(span)), span.len));
    let mut needed: Vec<Span> = spans.iter().map(needed_of).collect();
    needed.truncate(store.affordable(needed.iter().map(|span| span.len)));
    if needed.iter().any(|span| span.len > chunk::HEAD_BYTES) {
        ranges = store.reader.read_ranges(needed.iter().copied())?;
    }
    let pairs = needed.par_iter().zip(spans).with_min_len(RECORDS_PER_TASK);
    Ok(pairs.map(|(&needed, whole)| chunk::decode(ranges.get(needed), whole.len)).collect())
}

fn chunk_fault(
    container: &Container<'_>,
    region: &Region<'_>,
    fault: ChunkFault,
    hides: Hides,
) -> FileFault {
    let at_hand = container.at_hand;
    let size = region.extent.size;
    let place = match &fault {
        ChunkFault::NoHeader => at_hand.file.at(size.span),
        ChunkFault::InvalidTag(tag) => region.file.at(tag.span),
        ChunkFault::Trailing(span) => region.file.at(*span),
        ChunkFault::SizeMismatch(field)
        | ChunkFault::UnknownVersion(field)
        | ChunkFault::Truncated { by: field, .. } => region.file.at(field.span),
    };
    let kind = FileFaultKind::Chunk(BadChunk { fault, size, instance_file: at_hand.file });
    FileFault { place, ..at_hand.fault_of(region.instance.name, place.span, kind, hides) }
}
