//! Runs `dump --format concise` on one `.oni`, as Git does.

use std::path::Path;
use std::sync::Arc;

use super::disk::Disk;
use super::output::Output;
use crate::failure::Failure;
use crate::input::storage::Memory;
use crate::input::{FileKind, Progress};
use crate::lint::{Options, Session};
use crate::report::textconv;
use crate::stored;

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
    let content = stored::read(&Disk, path, u32::MAX)?;
    let bytes = crc32fast::hash(&content);
    // Under its own name and away from any package, each of Git's two sides is read alike.
    let name = own_name(path);
    let storage = Arc::new(Memory::of([(&name, content)]));
    let options = Options { paths: vec![name.into()], ..Options::default() };
    // It fails only if there is nothing to lint.
    let session = Session::open(storage, options, &Progress::default()).ok();
    let inventory = session.as_ref().map(|session| &session.inventory);
    output.write(|out| textconv::write_single(inventory, bytes, out))
}
