//! Fingerprints, by which code scanning knows a finding again in the next run.

use foldhash::HashMap;

use crate::input::Files;
use crate::lint::Diagnostic;

/// What makes a finding the same one: no wording, offset or line.
fn identity(diagnostic: &Diagnostic, files: &Files) -> [Option<String>; 5] {
    [
        Some(diagnostic.rule.name.into()),
        Some(diagnostic.subject(files)),
        diagnostic.finding.field.clone(),
        diagnostic.finding.target.as_ref().map(ToString::to_string),
        diagnostic.platform.map(|platform| platform.to_string()),
    ]
}

/// Gives each finding of one report a fingerprint of its own.
#[derive(Default)]
pub struct Fingerprints {
    occurrences: HashMap<u64, u32>,
}

impl Fingerprints {
    /// The hash of the finding's identity, and its number among those of that hash so far.
    pub fn next(&mut self, diagnostic: &Diagnostic, files: &Files) -> String {
        let parts = identity(diagnostic, files);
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
