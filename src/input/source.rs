//! Files, wherever they are stored, and reads of the ranges that matter.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Layer;
use super::archive::ZipEntry;
use crate::formats::{Bytes, Fault, Span};

/// A file up to this size is read whole: one call costs less than several.
const SMALL_FILE_BYTES: u32 = 16 << 10;
/// Ranges this close are read in one call, for the same reason.
const MERGED_GAP_BYTES: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    pub fn at(self, span: Span) -> Place {
        Place { file: self, span }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: FileId,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Files(Vec<SourceFile>);

impl Files {
    pub fn add(&mut self, file: SourceFile) -> FileId {
        self.0.push(file);
        FileId(self.0.len() as u32 - 1)
    }
}

impl Index<FileId> for Files {
    type Output = SourceFile;

    fn index(&self, id: FileId) -> &SourceFile {
        &self.0[id.0 as usize]
    }
}

#[derive(Clone, Debug)]
pub enum Storage {
    Disk,
    Zip(ZipEntry),
    Memory(Arc<Vec<u8>>),
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// As the user would write it. That of a zip's entry goes on from the zip's.
    pub path: PathBuf,
    pub layer: Layer,
    pub(super) storage: Storage,
}

impl SourceFile {
    pub(super) fn new(path: PathBuf, storage: Storage) -> Self {
        let layer = Layer::Loose;
        Self { path, layer, storage }
    }

    /// With `/` between folders, so that output is the same on every system.
    pub fn shown_path(&self) -> String {
        with_slashes(&self.path)
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// In lower case.
    pub fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
    }

    /// The zip that holds this file, if one does.
    pub fn archive(&self) -> Option<&Path> {
        match &self.storage {
            Storage::Zip(entry) => Some(entry.archive_path()),
            _ => None,
        }
    }

    /// Whether spans in this file count in its decoded text.
    pub fn is_text(&self) -> bool {
        matches!(self.extension().as_str(), "xml" | "bsl" | "oni-patch")
    }

    pub fn open(&self) -> Result<Reader, Fault> {
        let open_on_disk = || -> io::Result<Reader> {
            let file = File::open(&self.path)?;
            // Oni's offsets are 32 bits, so nothing can point further.
            let len = u32::try_from(file.metadata()?.len()).unwrap_or(u32::MAX);
            let reader = Reader::Disk(file, len);
            match len {
                ..=SMALL_FILE_BYTES => {
                    Ok(Reader::Memory(reader.read_exact(Span::new(0, len))?.into()))
                }
                _ => Ok(reader),
            }
        };
        match &self.storage {
            Storage::Disk => open_on_disk().map_err(unreadable),
            Storage::Zip(entry) => entry.unpack_whole().map(|bytes| Reader::Memory(bytes.into())),
            Storage::Memory(bytes) => Ok(Reader::Memory(Arc::clone(bytes))),
        }
    }

    /// The whole file, or only its first `head` bytes if it has more than `limit`.
    pub fn read_up_to(&self, limit: u32, head: u32) -> Result<Contents, Fault> {
        let read = |len: u64, source: &mut dyn Read| {
            let is_whole = len <= limit.into();
            let wanted = if is_whole { len } else { head.into() };
            let mut bytes = Vec::with_capacity(wanted.min(1 << 16) as usize);
            // One byte more lets a zip entry reach its end, where its checksum is verified.
            source.take(wanted + 1).read_to_end(&mut bytes)?;
            if is_whole && bytes.len() as u64 > len {
                return Err(io::Error::other("it is longer than its stated size"));
            }
            Ok(Contents { bytes, is_whole })
        };
        let contents = match &self.storage {
            Storage::Disk => {
                File::open(&self.path).and_then(|mut it| read(it.metadata()?.len(), &mut it))
            }
            Storage::Zip(entry) => entry.with_reader(read),
            Storage::Memory(bytes) => read(bytes.len() as u64, &mut bytes.as_slice()),
        };
        contents.map_err(unreadable)
    }
}

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub struct Contents {
    pub bytes: Vec<u8>,
    pub is_whole: bool,
}

pub fn unreadable(error: impl std::fmt::Display) -> Fault {
    Fault::whole_file(format!("reading it failed: {error}"))
        .fix("Check that it is whole, and that you may read it.")
}

pub enum Reader {
    Disk(File, u32),
    Memory(Arc<Vec<u8>>),
}

impl Reader {
    pub fn len(&self) -> u32 {
        match self {
            Self::Disk(_, len) => *len,
            Self::Memory(bytes) => bytes.len() as u32,
        }
    }

    pub fn read(&self, span: Span) -> Result<Vec<u8>, Fault> {
        self.read_exact(span).map_err(unreadable)
    }

    fn read_exact(&self, span: Span) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; span.len as usize];
        self.fill(span.start, &mut bytes)?;
        Ok(bytes)
    }

    fn fill(&self, offset: u32, buffer: &mut [u8]) -> io::Result<()> {
        match self {
            Self::Disk(file, _) => read_at(file, offset.into(), buffer),
            Self::Memory(bytes) => {
                bytes.get(offset as usize..).unwrap_or_default().read_exact(buffer)
            }
        }
    }

    /// Reads all of `spans`, which must lie inside the file. No byte is read twice.
    pub fn read_ranges(&self, spans: impl IntoIterator<Item = Span>) -> Result<Ranges, Fault> {
        if let Self::Memory(bytes) = self {
            let runs = vec![(Span::new(0, self.len()), 0)];
            return Ok(Ranges { runs, bytes: Arc::clone(bytes) });
        }
        let mut spans: Vec<Span> = spans.into_iter().collect();
        spans.sort_unstable_by_key(|span| span.start);
        let mut runs: Vec<(Span, usize)> = Vec::new();
        for span in spans {
            match runs.last_mut() {
                Some((run, _)) if u64::from(span.start) <= run.end() + MERGED_GAP_BYTES => {
                    run.len = run.len.max(run.through(span).len);
                }
                Some(&mut (run, at)) => runs.push((span, at + run.len as usize)),
                None => runs.push((span, 0)),
            }
        }
        let mut bytes = vec![0; runs.last().map_or(0, |(run, at)| at + run.len as usize)];
        for &(run, at) in &runs {
            self.fill(run.start, &mut bytes[at..][..run.len as usize]).map_err(unreadable)?;
        }
        Ok(Ranges { runs, bytes: bytes.into() })
    }
}

#[cfg(unix)]
fn read_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

/// A `Reader` is used by one thread at a time, so moving the file's cursor is safe.
#[cfg(not(unix))]
fn read_at(mut file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    io::Seek::seek(&mut file, io::SeekFrom::Start(offset))?;
    file.read_exact(buffer)
}

/// Parts of a file, in memory.
pub struct Ranges {
    /// Each part's span in the file and its start in `bytes`, in file order.
    runs: Vec<(Span, usize)>,
    bytes: Arc<Vec<u8>>,
}

impl Ranges {
    /// One of the spans that were read, or a part of one.
    pub fn get(&self, span: Span) -> Bytes<'_> {
        let following = self.runs.partition_point(|(run, _)| run.start <= span.start);
        let found = self.runs[..following].last().and_then(|&(run, at)| {
            let run_bytes = Bytes::new(&self.bytes[at..][..run.len as usize], run.start);
            run_bytes.slice(span.start - run.start, span.len)
        });
        found.unwrap_or_default()
    }
}
