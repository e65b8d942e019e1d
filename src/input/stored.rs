//! The files that users keep with their mod: config, baseline and index.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::source::{SourceFile, Storage};
use crate::failure::Failure;
use crate::limits;

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let file = SourceFile::new(path.into(), Storage::Disk);
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => {}
        Ok(_) => return Err(Failure::cannot("read", path, "it is not a file")),
        Err(error) => return Err(Failure::cannot("read", path, error)),
    }
    let limit = limits::STORED_FILE_BYTES;
    match file.read_up_to(limit, 0) {
        Ok(contents) if contents.is_whole => Ok(contents.bytes),
        Ok(_) => Err(Failure::cannot(
            "read",
            path,
            format!("it is over the limit of {}", limits::mib(limit)),
        )),
        Err(fault) => Err(Failure::cannot("use", path, fault.to_string())),
    }
}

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

/// A JSON file that osbd-lint writes, with one row to a line so that it diffs well.
pub struct Format {
    pub name: &'static str,
    pub version: u64,
    /// How to get such a file.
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
        let stamp: Stamp = serde_json::from_str(&text).map_err(|it| invalid(it.to_string()))?;
        if stamp.format != self.name {
            return Err(invalid(format!("its format is `{}`", stamp.format)));
        }
        refuse_newer(path, stamp.version, self.version)?;
        serde_json::from_str(&text).map_err(|it| invalid(it.to_string()))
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

    /// Replaces the file in one step, so that an interrupted run leaves the old one whole.
    pub fn write(&self, content: &impl Serialize, path: &Path) -> Result<(), Failure> {
        if let Ok(old) = read(path)
            && let Ok(stamp) = serde_json::from_str::<Stamp>(&encoding_rs::UTF_8.decode(&old).0)
        {
            if stamp.format != self.name {
                return Err(Failure::cannot("replace", path, format!("it is an {}", stamp.format)));
            }
            refuse_newer(path, stamp.version, self.version)?;
        }
        if super::layout::may_concern_sound(path)
            || fs::metadata(path).is_ok_and(|it| !it.is_file())
        {
            return Err(Failure::cannot(
                "write",
                path,
                "that is a folder, a device or a name for game data",
            )
            .help("Give a file name that ends in `.json`."));
        }
        let replace = || {
            let bytes = self.to_bytes(content)?;
            if bytes.len() > limits::STORED_FILE_BYTES as usize {
                return Err(io::Error::other(format!(
                    "it would be over the limit of {}",
                    limits::mib(limits::STORED_FILE_BYTES)
                )));
            }
            let folder = Path::new(".").join(path.parent().unwrap_or(path));
            // `create_new` gives the usual permissions; tempfile's own are for the owner alone.
            let mut temporary =
                tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
            temporary.write_all(&bytes)?;
            temporary.as_file().sync_all()?;
            temporary.persist(path).map(drop).map_err(io::Error::from)
        };
        replace().map_err(|error| Failure::cannot("write", path, error))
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
