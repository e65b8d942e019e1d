//! Writes to standard output and standard error.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anstream::AutoStream;
use anstyle::Style;
use clap::{ColorChoice, ValueEnum};
use terminal_size::{Height, Width, terminal_size_of};

use crate::failure::Failure;
use crate::report::text::{BAD, NOTE, paragraph};
use crate::report::{Format, Viewer};

/// Prose wider than this is hard to read.
const WIDEST: usize = 110;
/// An excerpt needs this many columns.
const NARROWEST: usize = 32;

pub struct Output {
    pub format: Format,
    /// Holds the columns that text on standard output may fill. Without a width, no line is
    /// wrapped.
    pub width: Option<usize>,
    color: anstream::ColorChoice,
}

/// `COLUMNS` counts even for a pipe, and goes before the terminal's own size.
fn width_of(terminal: Option<(Width, Height)>) -> Option<usize> {
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.trim().parse().ok());
    let measured = terminal.map(|(Width(columns), _)| usize::from(columns));
    let width = stated.filter(|&columns| columns > 0).or(measured)?;
    Some(width.clamp(NARROWEST, WIDEST))
}

fn name_of(format: &Format) -> String {
    format.to_possible_value().expect("no format is hidden").get_name().to_owned()
}

impl Output {
    pub fn new(format: Format, color: ColorChoice) -> Self {
        let color = match color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        };
        Self { format, width: width_of(terminal_size_of(io::stdout())), color }
    }

    /// Returns the same terminal, for what is said beside a file that is written.
    pub fn for_people(&self) -> Self {
        Self { format: Format::Pretty, ..*self }
    }

    /// Refuses a format that is not among those that `command` has.
    pub fn require(&self, command: &str, formats: &[Format]) -> Result<(), Failure> {
        if formats.contains(&self.format) {
            return Ok(());
        }
        let names: Vec<_> = formats.iter().map(name_of).collect();
        Err(Failure::new(format!("{command} has no format `{}`", name_of(&self.format)))
            .help(format!("Use one of: {}.", names.join(", "))))
    }

    /// Runs `write` on standard output. A reader that has left, such as `head`, is no failure.
    pub fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let stdout = io::stdout().lock();
        let stream: Box<dyn Write> = match self.format {
            Format::Pretty | Format::Concise => Box::new(AutoStream::new(stdout, self.color)),
            Format::Github => Box::new(AutoStream::never(stdout)),
            _ => Box::new(stdout),
        };
        Self::write_to(stream, write)
    }

    /// Works like [`Self::write`], but lets every byte through as it is.
    pub fn write_bytes(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        Self::write_to(io::stdout().lock(), write)
    }

    fn write_to(
        stream: impl Write,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let mut out = BufWriter::with_capacity(64 << 10, stream);
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::new(format!("cannot write the output: {error}")))
            }
            _ => Ok(()),
        }
    }

    /// Describes where a report is shown. CI services expect paths from their workspace.
    pub fn viewer(&self) -> Viewer {
        let workspace = std::env::var_os("GITHUB_WORKSPACE").map_or(".".into(), PathBuf::from);
        Viewer { workspace: workspace.canonicalize().ok(), width: self.width }
    }

    pub fn write_note(&self, note: &str) {
        self.write_to_stderr(NOTE, "note: ", note);
    }

    pub fn write_failure(&self, failure: &Failure) {
        self.write_to_stderr(BAD, "error: ", &failure.message);
        if let Some(help) = &failure.help {
            self.write_to_stderr(NOTE, " help: ", help);
        }
    }

    fn write_to_stderr(&self, style: Style, lead: &str, text: &str) {
        let mut stderr = AutoStream::new(io::stderr().lock(), self.color);
        let width = width_of(terminal_size_of(io::stderr()));
        // There is nowhere left to report a failure to write this.
        let _ = paragraph(&mut stderr, style, lead, text, width);
    }
}
