//! Gathers all that comes of linting, so that a front end has only to save it or show it.

use std::sync::Arc;

use crate::failure::Failure;
use crate::fix::{self, Fixes, Mended, Repairs};
use crate::input::Progress;
use crate::input::storage::Storage;
use crate::lint::baseline::Baseline;
use crate::lint::{Options, Session, Verdict};

/// Holds the whole result of a run. [`Self::write`] shows it in any format.
pub struct Outcome {
    /// It reads the files as they are once the `repairs` are saved.
    pub session: Session,
    pub verdict: Verdict,
    /// These would mend the findings that remain.
    pub fixes: Fixes,
    /// These were made in memory, if the options ask for fixes. Nothing has been written.
    pub repairs: Option<Repairs>,
    /// This is to be written, if the options ask for a new baseline.
    pub new_baseline: Option<Baseline>,
}

impl Session {
    /// Reads and lints what `options` name. It writes nothing.
    pub fn run(
        storage: Arc<dyn Storage>,
        options: Options,
        progress: &Progress,
    ) -> Result<Outcome, Failure> {
        let (session, mut verdict, repairs) = match options.boldest_fix {
            Some(boldest) => {
                let Mended { session, verdict, repairs } =
                    fix::mend(storage, options, boldest, progress)?;
                (session, verdict, Some(repairs))
            }
            None => {
                let session = Self::open(storage, options, progress)?;
                let verdict = session.lint();
                (session, verdict, None)
            }
        };
        let new_baseline = session.renew_baseline(&mut verdict);
        let fixes = Fixes::of(&session, &verdict.findings);
        Ok(Outcome { session, verdict, fixes, repairs, new_baseline })
    }
}
