//! `dump --format concise` on one `.oni`, as Git runs it.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::disk::Disk;
use super::output::Output;
use crate::changes::Digest;
use crate::failure::Failure;
use crate::formats::Span;
use crate::input::storage::Storage;
use crate::input::{FileKind, Progress, ReadError};
use crate::lint::{Options, Session};
use crate::report::textconv;

pub fn is_single(path: &Path) -> bool {
    path.is_file() && FileKind::of(path) == Some(FileKind::Single)
}

/// Older versions of Git put six random characters and `_` before the name of its temporary file.
fn own_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    let is_tagged = |rest: &&str| {
        rest.get(..4).is_some_and(|tag| tag.bytes().all(|byte| byte.is_ascii_uppercase()))
    };
    let unprefixed = name.get(6..).and_then(|rest| rest.strip_prefix('_')).filter(is_tagged);
    unprefixed.unwrap_or(&name).into()
}

/// A failure would end the whole `git diff`, so a texture or a damaged file is none.
pub fn run(path: &Path, output: &Output) -> Result<(), Failure> {
    let digest = || -> Result<Digest, ReadError> {
        let reader = Disk.open(path)?;
        Digest::of(&reader, Span::new(0, reader.len()))
    };
    let bytes = digest().map_err(|error| Failure::cannot("read", path, error))?;
    // Under its own name and away from any package, each of Git's two sides is read alike.
    let cannot_copy = |error| Failure::cannot("copy", path, error);
    let folder = tempfile::tempdir().map_err(cannot_copy)?;
    let copy = folder.path().join(own_name(path));
    fs::copy(path, &copy).map_err(cannot_copy)?;
    let options = Options { paths: vec![copy], ..Options::default() };
    // It fails only if there is nothing to lint.
    let session = Session::open(Arc::new(Disk), options, &Progress::default()).ok();
    let inventory = session.as_ref().map(|session| &session.inventory);
    output.write(|out| textconv::write_single(inventory, bytes, out))
}
