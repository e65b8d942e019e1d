//! Calls the worker's script, `script/host.ts`.

use std::io;
use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;

use osbd_lint::{OpenFile, Progress};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "host")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn read(file: usize, offset: f64, buffer: &mut [u8]) -> Result<usize, JsValue>;
    #[wasm_bindgen(js_name = showProgress)]
    fn show_progress(done: usize, total: usize);
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

/// Holds the progress of a run. There is no second thread to watch it, so each read passes it on.
pub static PROGRESS: LazyLock<Progress> = LazyLock::new(Progress::default);

pub fn restart_progress() {
    PROGRESS.done.store(0, Relaxed);
    PROGRESS.total.store(0, Relaxed);
}

/// Passes each panic's message to the script, as the trap that follows says nothing.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

/// Stands for the file with this position in the input.
#[derive(Clone, Copy, Debug)]
pub struct HostFile(pub usize);

impl OpenFile for HostFile {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        show_progress(PROGRESS.done.load(Relaxed), PROGRESS.total.load(Relaxed));
        read(self.0, offset as f64, buffer).map_err(|_| {
            io::Error::other("it has been changed or moved since it was chosen, so choose it again")
        })
    }
}
