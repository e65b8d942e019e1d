//! The nearest spelling among many names, at a cost that does not grow with their number.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;

/// Names one letter apart crowd under one variant; this many of them are tried.
const TRIED_PER_VARIANT: usize = 4;
/// Longer names are compared by this much.
const COMPARED_BYTES: usize = 40;

/// Two names one slip apart share a variant: the name itself, or the name less one byte.
pub struct Spellings {
    /// The hash of each variant and its name's position, sorted.
    variants: Vec<(u32, u32)>,
}

fn compared(name: &[u8]) -> &[u8] {
    &name[..name.len().min(COMPARED_BYTES)]
}

fn variants(name: &[u8]) -> impl Iterator<Item = u32> {
    let name = compared(name);
    (0..=name.len()).map(move |dropped| {
        let mut buffer = [0; COMPARED_BYTES];
        let after = name.get(dropped + 1..).unwrap_or_default();
        buffer[..dropped].copy_from_slice(&name[..dropped]);
        buffer[dropped..][..after.len()].copy_from_slice(after);
        let mut hasher = FixedState::default().build_hasher();
        hasher.write(&buffer);
        hasher.finish() as u32
    })
}

impl Spellings {
    pub fn new<'a>(names: impl Iterator<Item = &'a [u8]>) -> Self {
        let all = (0..)
            .zip(names)
            .flat_map(|(position, name)| variants(name).map(move |hash| (hash, position)));
        let mut variants: Vec<_> = all.collect();
        variants.sort_unstable();
        Self { variants }
    }

    /// The positions of some names that are about one slip from `name`.
    pub fn close_to(&self, name: &[u8]) -> impl Iterator<Item = usize> {
        variants(name).flat_map(|hash| {
            let first = self.variants.partition_point(|&(known, _)| known < hash);
            let sharing =
                self.variants[first..].iter().take_while(move |&&(known, _)| known == hash);
            sharing.take(TRIED_PER_VARIANT).map(|&(_, position)| position as usize)
        })
    }
}

/// The edit distance, if it is small enough to be a typing mistake.
pub fn slips(typed: &[u8], known: &[u8]) -> Option<usize> {
    let mut typed = compared(typed);
    let mut known = compared(known);
    let allowed = (typed.len().max(known.len()) / 3).clamp(1, 3);
    // Sound names share long starts and ends, which cost nothing to drop.
    while !typed.is_empty() && typed.first() == known.first() {
        typed.split_off_first();
        known.split_off_first();
    }
    while !typed.is_empty() && typed.last() == known.last() {
        typed.split_off_last();
        known.split_off_last();
    }
    if typed.len().abs_diff(known.len()) > allowed {
        return None;
    }
    let distance =
        strsim::osa_distance(&String::from_utf8_lossy(typed), &String::from_utf8_lossy(known));
    (distance <= allowed).then_some(distance)
}

/// For a handful of names, such as the rules or a config's keys.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_ascii_lowercase();
    let scored = known
        .into_iter()
        .filter_map(|name| Some((slips(typed.as_bytes(), name.as_bytes())?, name)));
    scored.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}
