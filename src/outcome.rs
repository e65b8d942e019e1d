//! Gathers all that comes of linting, so that a front end has only to save it or show it.

use std::sync::Arc;

use crate::build::Package;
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
    /// A front end that was asked for a package sets this, and the report then tells of it.
    pub delivery: Option<Delivery>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Written,
    Withheld,
}

impl Outcome {
    /// Returns the package, if the run passed. Fails if it did so only because the error on a
    /// source that cannot be packed was switched off.
    pub fn package_to_write(&self) -> Result<Option<&Package>, Failure> {
        match &self.session.package {
            _ if !self.verdict.passed() => Ok(None),
            Some(package) if package.is_whole => Ok(Some(package)),
            _ => Err(Failure::new("nothing could be made of one of the sources").help(
                "The config or the baseline hides the error that says which. A package cannot do \
                 without a source, so let that error show, and mend it.",
            )),
        }
    }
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
        Ok(Outcome { session, verdict, fixes, repairs, new_baseline, delivery: None })
    }
}
