//! Writes the changes as a patch for `git apply`.

use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use serde::Serialize;

use super::{Changes, Move, Rewrite};

const CONTEXT_LINES: usize = 3;
/// The two texts are taken to agree again within this many lines.
const LINES_OF_A_FIX: usize = 16;

pub struct Diff<'a> {
    changes: &'a Changes,
    /// Holds the folder from which the patch names its files.
    pub top: PathBuf,
}

/// Represents a run of lines that a fix replaces, for people to read.
#[derive(Debug, Serialize)]
pub struct ChangedLines {
    /// The first of the old lines has this number.
    number: usize,
    before: Vec<String>,
    after: Vec<String>,
}

impl Rewrite {
    /// Returns the lines that change. Unlike a patch, this shows UTF-16 too.
    pub fn changed_lines(&self) -> Vec<ChangedLines> {
        let texts = [&self.old, &self.new].map(|bytes| UTF_8.decode(bytes).0);
        let [old, new] = texts.each_ref().map(|text| lines(text.as_bytes()));
        let as_text = |lines: &[&[u8]]| {
            lines.iter().map(|line| String::from_utf8_lossy(line).into_owned()).collect()
        };
        let changed =
            edits(&old, &new).into_iter().map(|LineEdit { before, after }| ChangedLines {
                number: before.start + 1,
                before: as_text(&old[before]),
                after: as_text(&new[after]),
            });
        changed.collect()
    }

    /// Tells whether a patch can show the file. Git takes UTF-16 for binary data.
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

    /// Returns a path as git reads one: plain, or in quotes with octal escapes.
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

/// Splits text into lines that keep their ends. To git, a CR is a part of its line.
fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

/// Says which lines of the old text give way to which of the new.
struct LineEdit {
    before: Range<usize>,
    after: Range<usize>,
}

/// Finds the edits in one pass. A general diff takes quadratic time on a file of like lines.
fn edits(old: &[&[u8]], new: &[&[u8]]) -> Vec<LineEdit> {
    let mut edits = Vec::new();
    let (mut rest_of_old, mut rest_of_new) = (old, new);
    while !rest_of_old.is_empty() || !rest_of_new.is_empty() {
        let pair = (rest_of_old.len().min(1), rest_of_new.len().min(1));
        let mut skips =
            (0..LINES_OF_A_FIX).flat_map(|sum| (0..=sum).map(move |one| (one, sum - one)));
        let meeting = skips.find(|&(removed, added)| {
            rest_of_old.get(removed).is_some_and(|line| Some(line) == rest_of_new.get(added))
        });
        let (removed, added) = meeting.filter(|&skip| skip != (0, 0)).unwrap_or(pair);
        if meeting != Some((0, 0)) {
            let (before, after) = (old.len() - rest_of_old.len(), new.len() - rest_of_new.len());
            edits.push(LineEdit { before: before..before + removed, after: after..after + added });
        }
        (rest_of_old, rest_of_new) = (&rest_of_old[removed..], &rest_of_new[added..]);
    }
    edits
}

fn write_hunks(old: &[&[u8]], new: &[&[u8]], out: &mut dyn Write) -> io::Result<()> {
    let is_near =
        |one: &LineEdit, next: &LineEdit| next.before.start - one.before.end <= 2 * CONTEXT_LINES;
    for hunk in edits(old, new).chunk_by(is_near) {
        let (first, last) = (&hunk[0], &hunk[hunk.len() - 1]);
        let lead = first.before.start.min(CONTEXT_LINES);
        let trail = (old.len() - last.before.end).min(CONTEXT_LINES);
        let old_extent = extent(first.before.start - lead..last.before.end + trail);
        let new_extent = extent(first.after.start - lead..last.after.end + trail);
        writeln!(out, "@@ -{old_extent} +{new_extent} @@")?;
        let mut written = first.before.start - lead;
        for LineEdit { before, after } in hunk {
            write_lines(' ', &old[written..before.start], out)?;
            write_lines('-', &old[before.clone()], out)?;
            write_lines('+', &new[after.clone()], out)?;
            written = before.end;
        }
        write_lines(' ', &old[written..written + trail], out)?;
    }
    Ok(())
}

/// Words the first line of one side of a hunk, and how many lines that side has.
fn extent(lines: Range<usize>) -> String {
    format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len())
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
