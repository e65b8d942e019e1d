//! The changes as a patch for `git apply`.

use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use similar::{Algorithm, DiffOp, DiffTag};

use super::{Changes, Move, Rewrite};

const CONTEXT_LINES: usize = 3;

pub struct Diff<'a> {
    changes: &'a Changes,
    /// The folder from which the patch names its files.
    pub top: PathBuf,
}

impl Rewrite {
    /// Git takes UTF-16 for binary data, which a patch cannot show.
    fn has_lines(&self) -> bool {
        Encoding::for_bom(&self.old).is_none_or(|(encoding, _)| encoding == UTF_8)
    }
}

impl<'a> Diff<'a> {
    /// Paths start from the first of the real `folders` that holds all the files, or else from
    /// the nearest folder above that does: git takes no path with `..`.
    pub fn new(changes: &'a Changes, folders: &[PathBuf]) -> Self {
        let rewritten = changes.rewrites.iter().map(|rewrite| &rewrite.real_path);
        let files: Vec<_> = rewritten.chain(changes.moves.iter().map(|step| &step.from)).collect();
        let above = files.first().into_iter().flat_map(|file| file.ancestors());
        let mut candidates = folders.iter().map(PathBuf::as_path).chain(above);
        let top =
            candidates.find(|top| files.iter().all(|file| file.starts_with(top) && file != top));
        Self { changes, top: top.map_or_else(PathBuf::new, Into::into) }
    }

    /// The files whose changes the patch lacks.
    pub fn left_out(&self) -> impl Iterator<Item = &Path> {
        let wide = self.changes.rewrites.iter().filter(|rewrite| !rewrite.has_lines());
        wide.map(|rewrite| rewrite.path.as_path())
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for rewrite in self.changes.rewrites.iter().filter(|rewrite| rewrite.has_lines()) {
            let old = self.name("a/", &rewrite.real_path);
            let new = self.name("b/", &rewrite.real_path);
            writeln!(out, "diff --git {old} {new}\n--- {old}\n+++ {new}")?;
            write_hunks(&lines(&rewrite.old), &lines(&rewrite.new), out)?;
        }
        for Move { from, to, .. } in &self.changes.moves {
            writeln!(out, "diff --git {} {}", self.name("a/", from), self.name("b/", to))?;
            writeln!(out, "similarity index 100%")?;
            writeln!(out, "rename from {}\nrename to {}", self.name("", from), self.name("", to))?;
        }
        Ok(())
    }

    /// A path as git reads one: plain, or in quotes with octal escapes.
    fn name(&self, side: &str, real_path: &Path) -> String {
        let path = real_path.strip_prefix(&self.top).unwrap_or(real_path);
        let mut name = String::from(side);
        for &byte in path.as_os_str().as_encoded_bytes() {
            match char::from(byte) {
                std::path::MAIN_SEPARATOR => name.push('/'),
                plain @ ' '..='~' if !"\"\\#".contains(plain) => name.push(plain),
                _ => name += &format!("\\{byte:03o}"),
            }
        }
        if name.contains([' ', '\\']) { format!("\"{name}\"") } else { name }
    }
}

/// With their ends. To git, a CR is a part of its line.
fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

fn write_hunks(old: &[&[u8]], new: &[&[u8]], out: &mut dyn Write) -> io::Result<()> {
    let operations = similar::capture_diff_slices(Algorithm::Myers, old, new);
    for hunk in similar::group_diff_ops(operations, CONTEXT_LINES) {
        let old_extent = extent(&hunk, DiffOp::old_range);
        let new_extent = extent(&hunk, DiffOp::new_range);
        writeln!(out, "@@ -{old_extent} +{new_extent} @@")?;
        for (tag, old_range, new_range) in hunk.iter().map(DiffOp::as_tag_tuple) {
            if tag == DiffTag::Equal {
                write_lines(' ', &old[old_range], out)?;
            } else {
                write_lines('-', &old[old_range], out)?;
                write_lines('+', &new[new_range], out)?;
            }
        }
    }
    Ok(())
}

/// The first line of one side of a hunk, and how many it has.
fn extent(hunk: &[DiffOp], range_of: fn(&DiffOp) -> Range<usize>) -> String {
    let mut lines = hunk.iter().flat_map(range_of);
    match lines.next() {
        Some(first) => format!("{},{}", first + 1, lines.count() + 1),
        None => "0,0".into(),
    }
}

fn write_lines(sign: char, lines: &[&[u8]], out: &mut dyn Write) -> io::Result<()> {
    for line in lines {
        write!(out, "{sign}")?;
        out.write_all(line)?;
        if !line.ends_with(b"\n") {
            writeln!(out, "\n\\ No newline at end of file")?;
        }
    }
    Ok(())
}
