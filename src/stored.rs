//! The files that users keep with their mod: config, baseline and index.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::atomic;
use crate::failure::Failure;
use crate::limits::{self, STORED_FILE_BYTES};

/// The game, OniSplit or the next run would take a file with one of these for a mod's data.
const GAME_EXTENSIONS: [&str; 13] = [
    "dat",
    "raw",
    "sep",
    "oni",
    "oni-patch",
    "xml",
    "bsl",
    "wav",
    "aif",
    "aifc",
    "afc",
    "zip",
    "aiff",
];

/// Reads a whole file, if it is within the size limit.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    read_within_limit(path).map_err(|error| Failure::cannot("read", path, error))
}

fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a FIFO would wait for ever.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if metadata.len() > STORED_FILE_BYTES.into() {
        let limit = limits::mib(STORED_FILE_BYTES);
        return Err(io::Error::other(format!("it is over the limit of {limit}")));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(STORED_FILE_BYTES.into()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Up to `count` bytes, to tell what kind of file would be replaced. `None` for a folder or device.
pub fn first_bytes(path: &Path, count: usize) -> io::Result<Option<Vec<u8>>> {
    // Opening a FIFO would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(count as u64).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// Refuses a file whose format `version` is not one of 1 to `known`.
pub fn refuse_newer(path: &Path, version: u64, known: u64) -> Result<(), Failure> {
    match version {
        0 => Err(Failure::cannot("use", path, "there is no format version 0")),
        _ if version <= known => Ok(()),
        _ => {
            let reason = format!(
                "its format version is {version}, newer than the {known} that this osbd-lint knows"
            );
            Err(Failure::cannot("use", path, reason).help("Upgrade osbd-lint."))
        }
    }
}

/// Refuses to write a file that would be taken for game data. `usual` is the extension to suggest.
pub fn refuse_game_name(path: &Path, usual: &str) -> Result<(), Failure> {
    let extension = path.extension();
    let is_extension = |known| extension.is_some_and(|given| given.eq_ignore_ascii_case(known));
    if GAME_EXTENSIONS.into_iter().any(is_extension) {
        return Err(Failure::cannot("write", path, "that is a name for game data")
            .help(format!("Give a file name that ends in `.{usual}`.")));
    }
    Ok(())
}

/// A JSON file that osbd-lint writes, with one row to a line so that it diffs well.
pub struct Format {
    pub name: &'static str,
    pub version: u64,
    /// How to get such a file.
    pub made_by: &'static str,
}

/// The keys that say what a stored file is.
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
    pub fn to_bytes(&self, content: &impl Serialize) -> io::Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Stamped<'a, T> {
            format: &'a str,
            version: u64,
            #[serde(flatten)]
            content: T,
        }
        let stamped = Stamped { format: self.name, version: self.version, content };
        let mut bytes = Vec::new();
        stamped
            .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, Rows::default()))?;
        bytes.push(b'\n');
        Ok(bytes)
    }

    /// Writes the file in one step. Only a file of this format, or an empty one, is replaced.
    pub fn write(&self, content: &impl Serialize, path: &Path) -> Result<(), Failure> {
        let cannot_write = |error| Failure::cannot("write", path, error);
        self.check_replaceable(path)?;
        let bytes = self.to_bytes(content).map_err(cannot_write)?;
        if bytes.len() > STORED_FILE_BYTES as usize {
            let reason =
                format!("it would be over the limit of {}", limits::mib(STORED_FILE_BYTES));
            return Err(Failure::cannot("write", path, reason));
        }
        atomic::write(path, &bytes).map_err(cannot_write)
    }

    fn check_replaceable(&self, path: &Path) -> Result<(), Failure> {
        refuse_game_name(path, "json")?;
        let refusal = |reason: String| {
            Failure::cannot("replace", path, reason)
                .help("Give another file name, or delete that file first.")
        };
        let old = match read_within_limit(path) {
            Ok(old) => old,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            Err(error) => return Err(refusal(error.to_string())),
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&old);
        if text.trim().is_empty() {
            return Ok(());
        }
        match serde_json::from_str::<Stamp>(&text) {
            Ok(stamp) if stamp.format == self.name => {
                refuse_newer(path, stamp.version, self.version)
            }
            Ok(stamp) => Err(refusal(format!("its format is `{}`", stamp.format))),
            Err(_) => Err(refusal(format!("it is not an {}", self.name))),
        }
    }
}

/// Compact JSON, but for a line break before each key and each item at the top.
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
