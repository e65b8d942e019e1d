//! Holds a faulty input and its mended form, as `explain` and the rules page show them.
//!
//! Both are listings. A line at the margin is a file's path, and the lines below it are what the
//! file holds: the lines that matter of a text file, and a description of any other. A line that
//! starts with [`Example::PROMPT`] is the command to lint them with. `tests/it/examples` makes real
//! files of each listing and lints them, so it has to know each phrase of a description.

#[derive(Debug)]
pub struct Example {
    /// Says what went wrong, or what a reader must know to see it.
    pub note: &'static str,
    pub(super) faulty: &'static str,
    pub(super) mended: &'static str,
}

impl Example {
    pub const PROMPT: &str = "> ";

    pub fn faulty(&self) -> String {
        at_the_margin(self.faulty)
    }

    pub fn mended(&self) -> String {
        at_the_margin(self.mended)
    }
}

fn at_the_margin(listing: &str) -> String {
    textwrap::dedent(listing.trim_start_matches('\n'))
}
