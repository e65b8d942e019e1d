//! Standard output and standard error.

use std::io::{self, BufWriter, Write};

use anstream::AutoStream;
use clap::{ColorChoice, ValueEnum};

use crate::failure::Failure;
use crate::report::Format;
use crate::report::text::{BAD, NOTE, paragraph};

/// Prose wider than this is hard to read.
const WIDEST: usize = 110;

pub struct Output {
    pub format: Format,
    /// The terminal's, if standard output is one.
    pub width: Option<usize>,
    color: anstream::ColorChoice,
}

impl Output {
    pub fn new(format: Format, color: ColorChoice) -> Self {
        let size = terminal_size::terminal_size_of(io::stdout());
        let color = match color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        };
        Self { format, width: size.map(|(width, _)| usize::from(width.0).min(WIDEST)), color }
    }

    pub fn require(&self, command: &str, formats: &[Format]) -> Result<(), Failure> {
        if formats.contains(&self.format) {
            return Ok(());
        }
        let name = |format: &Format| {
            format.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default()
        };
        let names: Vec<_> = formats.iter().map(name).collect();
        Err(Failure::new(format!("{command} has no format `{}`", name(&self.format)))
            .help(format!("Use one of: {}.", names.join(", "))))
    }

    /// A reader that has left, such as `head`, is no failure.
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
        let mut out = BufWriter::with_capacity(64 << 10, stream);
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::new(format!("cannot write the output: {error}")))
            }
            _ => Ok(()),
        }
    }

    pub fn write_failure(&self, failure: &Failure) {
        let mut stderr = AutoStream::new(io::stderr().lock(), self.color);
        // There is nowhere left to report a failure to write this.
        let _ = paragraph(&mut stderr, BAD, "error: ", &failure.message, None);
        if let Some(help) = &failure.help {
            let _ = paragraph(&mut stderr, NOTE, " help: ", help, None);
        }
    }
}
