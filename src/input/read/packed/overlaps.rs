//! Finds data of one instance that starts inside another's.

use std::cmp::Reverse;

use super::stores::Claim;
use crate::input::read::FileAtHand;
use crate::input::{FileFault, FileFaultKind, Hides, Overlap};

/// Reports only the first claim inside each outer one: a size too large is one cause.
pub fn find(site: FileAtHand, mut claims: Vec<Claim<'_>>) -> Vec<FileFault> {
    claims.sort_by_key(|claim| (claim.file, claim.span.start, Reverse(claim.span.len)));
    // Equal ranges are sharing, not overlap.
    claims.dedup_by_key(|claim| (claim.file, claim.span));
    let mut faults = Vec::new();
    let mut rest = claims.as_slice();
    while let Some(outer) = rest.split_off_first() {
        let starts_inside = |claim: &&Claim<'_>| {
            claim.file == outer.file && u64::from(claim.span.start) < outer.span.end()
        };
        let inside = rest.iter().take_while(starts_inside).count();
        let Some(first) = rest[..inside].first() else { continue };
        let shared_end = outer.span.end().min(first.span.end());
        let kind = FileFaultKind::Overlap(Overlap {
            outer: outer.instance.name.into(),
            outer_size: site.file.at(outer.extent.size.span),
            shared_bytes: (shared_end - u64::from(first.span.start)) as u32,
            more: inside - 1,
        });
        let offset = first.extent.offset.span;
        faults.push(site.fault_of(first.instance.name, offset, kind, Hides::Nothing));
        // The last one inside may reach further, and hold others in turn.
        rest = &rest[inside - 1..];
    }
    faults
}
