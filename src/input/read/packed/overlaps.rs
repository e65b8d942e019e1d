//! Finds data of one instance that starts inside another's.

use std::cmp::Reverse;

use super::stores::Region;
use crate::input::read::FileAtHand;
use crate::input::{FileFault, FileFaultKind, Hides, Overlap};

/// Reports only the first region inside each outer one: a size too large is one cause.
pub fn find(at_hand: FileAtHand, mut regions: Vec<Region<'_>>) -> Vec<FileFault> {
    regions.sort_by_key(|region| (region.file, region.span.start, Reverse(region.span.len)));
    // Equal ranges are sharing, not overlap.
    regions.dedup_by_key(|region| (region.file, region.span));
    let mut faults = Vec::new();
    let mut rest = regions.as_slice();
    while let Some(outer) = rest.split_off_first() {
        let starts_inside = |region: &&Region<'_>| {
            region.file == outer.file && u64::from(region.span.start) < outer.span.end()
        };
        let inside = rest.iter().take_while(starts_inside).count();
        let Some(first) = rest[..inside].first() else { continue };
        let shared_end = outer.span.end().min(first.span.end());
        let kind = FileFaultKind::Overlap(Overlap {
            outer: outer.instance.name.into(),
            outer_size: at_hand.file.at(outer.extent.size.span),
            shared_bytes: (shared_end - u64::from(first.span.start)) as u32,
            more: inside - 1,
        });
        let offset = first.extent.offset.span;
        faults.push(at_hand.fault_of(first.instance.name, offset, kind, Hides::Nothing));
        // The last one inside may reach further, and hold others in turn.
        rest = &rest[inside - 1..];
    }
    faults
}
