//! Fingerprints, by which code scanning knows a finding again in the next run.

use foldhash::HashMap;

use crate::lint::{Finding, FindingKey};

/// The parts of a finding's key, as text.
fn parts_of(key: &FindingKey) -> [Option<String>; 5] {
    let FindingKey { rule, subject, level, field, target } = key;
    [
        Some((*rule).into()),
        Some(subject.name().to_string()),
        Some(level.to_string()),
        field.as_deref().map(String::from),
        target.as_ref().map(ToString::to_string),
    ]
}

/// Gives each finding of one report a fingerprint of its own.
#[derive(Default)]
pub struct Fingerprints {
    occurrences: HashMap<u64, u32>,
}

impl Fingerprints {
    /// The hash of the finding's key, and its number among those of that hash so far.
    pub fn next(&mut self, finding: &Finding) -> String {
        let parts = parts_of(&finding.key);
        // No UTF-8 text holds the byte 0xFF, so it keeps the parts apart.
        let bytes =
            parts.iter().flat_map(|part| part.iter().flat_map(|text| text.bytes()).chain([0xFF]));
        let hash = fnv1a(bytes);
        let occurrence = self.occurrences.entry(hash).or_default();
        *occurrence += 1;
        format!("{hash:016x}:{occurrence}")
    }
}

/// 64-bit FNV-1a. Rust's and foldhash's own hashes may change from one release to the next.
fn fnv1a(bytes: impl Iterator<Item = u8>) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    bytes.fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hash_is_fnv1a() {
        assert_eq!(super::fnv1a("foobar".bytes()), 0x8594_4171_f739_67e8);
    }
}
