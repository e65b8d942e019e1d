//! Holds the rule for the names of sources and `.oni` files.

use super::faults::from_faults;
use super::{Draft, ERROR, Example, Facts, NEVER_SKIPPED, Rule, Wording};
use crate::input::{BadName, FileFault, FileFaultKind};

pub const RULES: &[Rule] = &[Rule {
    name: "bad-name",
    severity: ERROR,
    what: "The name of a source or `.oni` file has a letter outside ASCII, or a `%` without two \
           hex digits after it.",
    why: "OniSplit fails on this name, and then packs nothing of the whole level.",
    help: "Rename the file with plain letters, digits and `_`, and change each link to it.",
    example: Example {
        note: "OniSplit takes `%` for the start of an escaped character.",
        faulty: "
            OSBDhorn50%.imp.xml",
        mended: "
            OSBDhorn50.imp.xml",
    },
    check: |game| from_faults(game, bad_name),
    skip_reasons: NEVER_SKIPPED,
}];

fn bad_name(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::BadName(bad) = fault.kind else { return None };
    Some(Draft::of_fault(fault, bad))
}

impl Facts for BadName {
    fn word(&self) -> Wording {
        let flaw = match self {
            Self::Letter(letter) => format!("`{letter}`, which is not in ASCII"),
            Self::Escapes => "several escaped characters that are not in ASCII".into(),
            Self::Percent => "a `%` without two hex digits after it".into(),
        };
        let wording = Wording::new("", format!("has a name with {flaw}"));
        Wording { file_lead: "this file ", ..wording }
    }
}
