//! Reads and formats the files that users keep with their mod: config, baseline and index.

use std::io::{self, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::input::ReadError;
use crate::input::storage::{EntryKind, Storage};
use crate::limits::{self, STORED_FILE_BYTES};

/// Reads a whole file, if it has no more than `limit` bytes.
pub fn read(storage: &dyn Storage, path: &Path, limit: u32) -> Result<Vec<u8>, Failure> {
    let cannot_read = |error: ReadError| error.into_failure(path);
    // Opening a FIFO would wait for ever.
    if storage.kind(path).map_err(cannot_read)? != EntryKind::File {
        return Err(Failure::cannot("read", path, "it is not a file"));
    }
    storage.open(path).and_then(|reader| reader.read_whole(limit)).map_err(cannot_read)
}

/// Refuses a file whose format `version` is not one of 1 to `known`.
pub fn refuse_newer(path: &Path, version: u64, known: u64) -> Result<(), Failure> {
    objection_to_version(version, known).map_or(Ok(()), |reason| {
        Err(Failure::cannot("use", path, reason).help("Upgrade osbd-lint."))
    })
}

fn objection_to_version(version: u64, known: u64) -> Option<String> {
    match version {
        0 => Some("there is no format version 0".into()),
        _ if version <= known => None,
        _ => Some(format!(
            "its format version is {version}, newer than the {known} that this osbd-lint knows"
        )),
    }
}

/// Represents a JSON file that osbd-lint writes, with one row to a line so that it diffs well.
pub struct Format {
    pub name: &'static str,
    pub version: u64,
    pub made_by: &'static str,
}

#[derive(Deserialize)]
struct Stamp {
    format: String,
    version: u64,
}

impl Format {
    pub fn parse<T: DeserializeOwned>(&self, bytes: &[u8], path: &Path) -> Result<T, Failure> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let invalid = |reason: String| {
            Failure::cannot("use", path, format!("it is not a valid {}: {reason}", self.name))
                .help(format!("Write one with `{}`.", self.made_by))
        };
        let stamp: Stamp =
            serde_json::from_str(&text).map_err(|error| invalid(error.to_string()))?;
        if stamp.format != self.name {
            return Err(invalid(format!("its format is `{}`", stamp.format)));
        }
        refuse_newer(path, stamp.version, self.version)?;
        serde_json::from_str(&text).map_err(|error| invalid(error.to_string()))
    }

    /// `content` must serialise as an object. Each item of an array in it gets a line.
    pub fn to_bytes(&self, content: &impl Serialize) -> Result<Vec<u8>, Failure> {
        #[derive(Serialize)]
        struct Stamped<'a, T> {
            format: &'a str,
            version: u64,
            #[serde(flatten)]
            content: T,
        }
        let stamped = Stamped { format: self.name, version: self.version, content };
        let mut bytes = Vec::new();
        let cannot_write =
            |reason| Failure::new(format!("cannot write the {}: {reason}", self.name));
        stamped
            .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, Rows::default()))
            .map_err(|error| cannot_write(error.to_string()))?;
        bytes.push(b'\n');
        if bytes.len() > STORED_FILE_BYTES as usize {
            let limit = limits::mib(STORED_FILE_BYTES);
            return Err(cannot_write(format!("it would be over the limit of {limit}")));
        }
        Ok(bytes)
    }

    /// Returns why a file with these bytes must not be replaced by one of this format, if so.
    pub fn objection_to(&self, bytes: &[u8]) -> Option<String> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        match serde_json::from_str::<Stamp>(&text) {
            Ok(stamp) if stamp.format == self.name => {
                let objection = objection_to_version(stamp.version, self.version);
                objection.map(|reason| format!("{reason}. Upgrade osbd-lint"))
            }
            Ok(stamp) => Some(format!("its format is `{}`", stamp.format)),
            Err(_) => (!text.trim().is_empty()).then(|| format!("it is not an {}", self.name)),
        }
    }
}

/// Writes compact JSON, but for a line break before each key and each item at the top.
#[derive(Default)]
struct Rows {
    depth: usize,
}

impl Rows {
    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        out.write_all(bracket)
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        self.item(out, true)?;
        self.depth -= 1;
        out.write_all(bracket)
    }

    fn item(&self, out: &mut (impl Write + ?Sized), is_first: bool) -> io::Result<()> {
        out.write_all(if is_first { b"" } else { b"," })?;
        out.write_all(if self.depth <= 2 { b"\n" } else { b"" })
    }
}

impl serde_json::ser::Formatter for Rows {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_array_value<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.item(out, is_first)
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }

    fn begin_object_key<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.item(out, is_first)
    }
}
