//! Shows a progress bar, for a run that keeps a person waiting at a terminal.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::input::Progress;

const SHOWN_AFTER: Duration = Duration::from_millis(700);
const REDRAWN_EVERY: Duration = Duration::from_millis(100);

/// Runs `work`. The bar is gone again before this returns.
pub fn while_showing<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    let (running, finished) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || show_until(&finished, progress));
        // Dropping the sender ends the thread, whichever way the work ends.
        let _running = running;
        work(progress)
    })
}

fn show_until(finished: &Receiver<()>, progress: &Progress) {
    let is_running_after = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !is_running_after(SHOWN_AFTER) {
        return;
    }
    let style = ProgressStyle::with_template("{spinner} {msg} {wide_bar} {pos}/{len}");
    let bar = ProgressBar::new(0).with_style(style.expect("the template is valid"));
    while is_running_after(REDRAWN_EVERY) {
        let done = progress.done.load(Relaxed);
        let total = progress.total.load(Relaxed);
        bar.set_message(match total {
            0 => "Looking for files",
            _ if done < total && progress.is_converting.load(Relaxed) => "Converting recordings",
            _ if done < total => "Reading files",
            _ => "Checking",
        });
        bar.update(|state| {
            state.set_len(total as u64);
            state.set_pos(done as u64);
        });
    }
    bar.finish_and_clear();
}
