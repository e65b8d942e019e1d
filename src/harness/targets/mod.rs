//! Defines the logic of the fuzz targets. `fuzz/` only calls [`run`], and so does `cargo test`.
//!
//! A name in both lists has two checks: of the parser alone, and of the linter on the same input.

#[cfg(feature = "cli")]
mod linter;
mod parsers;

/// Stands between the files of an input that holds several.
pub const SEPARATOR: &[u8] = b"--8<--";

/// Represents a check of one input, with the most memory that it may hold at once.
struct Target {
    name: &'static str,
    check: fn(&[u8]),
    fixed_kib: u64,
    bytes_per_input_byte: u64,
}

impl Target {
    const fn new(name: &'static str, check: fn(&[u8]), fixed_kib: u64, per_byte: u64) -> Self {
        Self { name, check, fixed_kib, bytes_per_input_byte: per_byte }
    }
}

fn all() -> impl Iterator<Item = &'static Target> {
    let targets = parsers::TARGETS.iter();
    #[cfg(feature = "cli")]
    let targets = targets.chain(linter::TARGETS);
    targets
}

/// Returns the name of each target.
pub fn names() -> std::collections::BTreeSet<&'static str> {
    all().map(|target| target.name).collect()
}

/// Panics if the linter fails on `data` in any way that the target can tell.
pub fn run(name: &str, data: &[u8]) {
    #[cfg(feature = "cli")]
    linter::use_one_thread();
    assert!(all().any(|target| target.name == name), "there is no target `{name}`");
    for target in all().filter(|target| target.name == name) {
        let peak = allocation_counter::measure(|| (target.check)(data)).bytes_max;
        let allowed = (target.fixed_kib << 10) + target.bytes_per_input_byte * data.len() as u64;
        assert!(peak <= allowed, "{} bytes of input took {peak} bytes of memory", data.len());
    }
}
