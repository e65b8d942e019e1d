//! A progress line, for a run that keeps a person waiting.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::input::Progress;

const SHOWN_AFTER: Duration = Duration::from_millis(700);
const REDRAWN_EVERY: Duration = Duration::from_millis(100);

/// Runs `work`. The line is gone again before this returns.
pub fn while_showing<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (mut wait, mut width) = (SHOWN_AFTER, 0);
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let line = describe(progress);
                (wait, width) = (REDRAWN_EVERY, line.len().max(width));
                let _ = write!(io::stderr(), "\r{line:width$}");
            }
            if width > 0 {
                let _ = write!(io::stderr(), "\r{:width$}\r", "");
            }
        });
        // Dropping the sender ends the thread, whichever way the work ends.
        let _running = running;
        work(progress)
    })
}

fn describe(progress: &Progress) -> String {
    match (progress.done.load(Relaxed), progress.total.load(Relaxed)) {
        (_, 0) => "Looking for files...".into(),
        (done, total) if done < total => format!("Reading files: {done} of {total}"),
        _ => "Checking...".into(),
    }
}
