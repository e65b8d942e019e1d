//! Applies the edits of findings safely.
//!
//! Fixes are made in memory, and the result is linted again, until no fix is left. Nothing here
//! writes a file.

mod channels;
mod diff;
mod elsewhere;
mod harm;
mod overlay;
mod patch;
mod plan;
mod renames;
mod syntax;
mod text;
mod trial;

use std::sync::Arc;

use crate::failure::Failure;
use crate::input::Progress;
use crate::input::storage::Storage;
use crate::limits;
use crate::lint::{Options, Session, Verdict};
use crate::rules::Safety;
pub use diff::{ChangedLines, Diff};
use overlay::Overlay;
pub use overlay::{Changes, Move, Rewrite};
pub use plan::{Change, Fix, Fixes};
pub use text::Splice;

/// Represents a mod with its fixes made in memory.
pub struct Mended {
    /// It reads the files as they are once the changes are saved.
    pub session: Session,
    /// Holds the findings that remain.
    pub verdict: Verdict,
    pub repairs: Repairs,
}

pub struct Repairs {
    pub changes: Changes,
    /// This many findings were mended.
    pub fixed: usize,
    /// Tells whether the files passed as they were.
    pub passed_before: bool,
}

/// Makes every fix up to the `boldest`. A finding that the baseline lists is left alone.
pub fn mend(
    storage: Arc<dyn Storage>,
    mut options: Options,
    boldest: Safety,
    progress: &Progress,
) -> Result<Mended, Failure> {
    let overlay = Arc::new(Overlay::new(storage));
    let mut fixed = 0;
    let mut rounds = 0;
    let mut first_verdict = None;
    loop {
        let session = Session::open(overlay.clone(), options.clone(), progress)?;
        let verdict = session.lint();
        let passed_before = *first_verdict.get_or_insert(verdict.passed());
        let fixes = Fixes::of(&session, &verdict.findings);
        // A guess waits for the safe fixes, which may leave nothing to guess.
        let safety = if fixes.count(Safety::Safe) > 0 { Safety::Safe } else { boldest };
        if fixes.count(safety) == 0 || rounds == limits::FIX_ROUNDS {
            let repairs = Repairs { changes: overlay.changes(), fixed, passed_before };
            return Ok(Mended { session, verdict, repairs });
        }
        fixed += overlay.apply(fixes.of_safety(safety), &mut options);
        rounds += 1;
    }
}
