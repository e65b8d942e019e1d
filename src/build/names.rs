//! Names the SNDD that a recording becomes.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::formats::Name;

const TAG: &[u8] = b"SNDD";
const SUFFIX: &[u8] = b".aif";

/// Holds the names of SNDDs that links ask for and that the base has, without their tag.
#[derive(Default)]
pub struct KnownNames(HashMap<Vec<u8>, BTreeSet<Name>>);

fn without_suffix(name: &[u8]) -> &[u8] {
    match name.split_last_chunk::<4>() {
        Some((rest, suffix)) if suffix.eq_ignore_ascii_case(SUFFIX) => rest,
        _ => name,
    }
}

impl KnownNames {
    pub fn add(&mut self, name: &[u8]) {
        self.0.entry(without_suffix(name).to_ascii_lowercase()).or_default().insert(name.into());
    }

    /// Returns the instance name, with its tag, of a recording whose file has this stem.
    pub fn name_for(&self, stem: &str) -> Name {
        let stem = Name::of_file("", stem);
        let untagged = match stem.split_first_chunk::<4>() {
            Some((tag, rest)) if tag.eq_ignore_ascii_case(TAG) => rest,
            _ => &stem,
        };
        let bare = without_suffix(untagged);
        let name = match self.0.get(&bare.to_ascii_lowercase()) {
            Some(spellings) if spellings.len() == 1 => {
                spellings.iter().flat_map(|name| name.to_vec()).collect()
            }
            _ => [bare, SUFFIX].concat(),
        };
        [TAG, &name].concat().as_slice().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_takes_the_one_spelling_that_is_known() {
        let mut known = KnownNames::default();
        for name in ["Hello.aif", "Hello.aif", "bare", "Twice.aif", "TWICE.aif"] {
            known.add(name.as_bytes());
        }
        let name = |stem| known.name_for(stem).to_string();
        for stem in ["hello", "SNDDhello", "HELLO.AIF", "snddhello.aif"] {
            assert_eq!(name(stem), "SNDDHello.aif");
        }
        assert_eq!(name("Bare.aif"), "SNDDbare");
        assert_eq!(name("twice"), "SNDDtwice.aif");
        assert_eq!(name("take 2.final"), "SNDDtake 2.final.aif");
    }
}
