//! Keeps converted audio aside until the package has been judged, so that it need not stay in
//! memory.

use std::fmt::Debug;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

pub trait Scratch: Read + Write + Seek + Send + Debug {}

impl<T: Read + Write + Seek + Send + Debug> Scratch for T {}

#[derive(Debug)]
pub struct Spool(Mutex<Box<dyn Scratch>>);

impl Spool {
    /// `scratch` is a temporary file, or a cursor over memory.
    pub fn new(scratch: impl Scratch + 'static) -> Self {
        Self(Mutex::new(Box::new(scratch)))
    }

    /// Returns where the bytes now lie.
    pub(super) fn keep(&self, bytes: &[u8]) -> io::Result<Range<u64>> {
        let mut scratch = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let start = scratch.seek(SeekFrom::End(0))?;
        scratch.write_all(bytes)?;
        Ok(start..start + bytes.len() as u64)
    }

    pub(super) fn fetch(&self, range: &Range<u64>) -> io::Result<Vec<u8>> {
        let mut scratch = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; (range.end - range.start) as usize];
        scratch.seek(SeekFrom::Start(range.start))?;
        scratch.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
