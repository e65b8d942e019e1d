//! The targets' logic is in `src/harness/targets`, where `cargo test` reaches it too.

use std::path::Path;
use std::{fs, io};

/// Defines the target that has the name of its binary.
#[macro_export]
macro_rules! target {
    () => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::copy_seeds(env!("CARGO_BIN_NAME")).expect("the seeds can be copied"),
            |data: &[u8]| osbd_lint::harness::targets::run(env!("CARGO_BIN_NAME"), data)
        );
    };
}

/// A plain `cargo fuzz run` reads and writes only `fuzz/corpus`. This gives it the seeds, and
/// keeps it from writing among them.
pub fn copy_seeds(target: &str) -> io::Result<()> {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR"));
    let working = fuzz.join("corpus").join(target);
    fs::create_dir_all(&working)?;
    for seed in fs::read_dir(fuzz.join("../corpus").join(target))? {
        let seed = seed?;
        fs::copy(seed.path(), working.join(seed.file_name()))?;
    }
    Ok(())
}
