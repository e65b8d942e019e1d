//! Shows the files as they will be once the fixes are saved.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::syntax::Syntax;
use super::{Change, Fix, Splice};
use crate::input::storage::{Entry, EntryKind, Storage};
use crate::input::{ReadError, Reader};
use crate::limits;
use crate::lint::Options;

#[derive(Clone, Debug)]
pub struct Rewrite {
    /// The path is spelt as the user would write it.
    pub path: PathBuf,
    pub real_path: PathBuf,
    /// The file held these bytes when it was first read.
    pub old: Arc<Vec<u8>>,
    pub new: Arc<Vec<u8>>,
}

/// Represents a file's new name in its folder.
#[derive(Clone, Debug)]
pub struct Move {
    /// The old path is spelt as the user would write it.
    pub path: PathBuf,
    /// This and `to` start with the real path of the folder.
    pub from: PathBuf,
    pub to: PathBuf,
}

impl Move {
    /// Returns its new path, as the user would write it.
    pub fn new_path(&self) -> PathBuf {
        self.path.with_file_name(self.to.file_name().unwrap_or(self.to.as_os_str()))
    }
}

/// Holds all that a run has to save, in the order of the paths.
#[derive(Debug)]
pub struct Changes {
    pub rewrites: Vec<Rewrite>,
    pub moves: Vec<Move>,
}

impl Changes {
    pub fn file_count(&self) -> usize {
        self.rewrites.len() + self.moves.len()
    }
}

#[derive(Debug)]
pub struct Overlay {
    below: Arc<dyn Storage>,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    /// Holds each file that a fix could edit, by its real path. It is read once, so that all rounds
    /// see the same bytes, and so that a later change to it is noticed.
    texts: HashMap<PathBuf, Rewrite>,
    /// The key of each move is its `to`.
    moves: BTreeMap<PathBuf, Move>,
    /// Maps each path that a file has had and left to the one that it went to.
    vacated: HashMap<PathBuf, PathBuf>,
}

impl Overlay {
    pub fn new(below: Arc<dyn Storage>) -> Self {
        Self { below, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns how many of the fixes were made. One that overlaps another waits for the next round.
    /// The paths of `options` follow their files to any new names.
    pub fn apply<'a>(&self, fixes: impl Iterator<Item = &'a Fix>, options: &mut Options) -> usize {
        let mut state = self.state();
        let mut made = 0;
        let mut by_file: HashMap<&Path, Vec<&Splice>> = HashMap::default();
        let mut moved = BTreeSet::new();
        for fix in fixes {
            match &fix.change {
                Change::Splice(splice) => {
                    by_file.entry(&splice.real_path).or_default().push(splice)
                }
                Change::Moves(moves) => {
                    for step in moves.iter().filter(|step| moved.insert(&step.from)) {
                        state.add_move(step.clone());
                    }
                    made += 1;
                }
            }
        }
        for (real_path, splices) in by_file {
            if let Some(text) = state.texts.get_mut(real_path) {
                made += text.apply(splices);
            }
        }
        drop(state);
        for path in options.paths.iter_mut().chain(&mut options.whole_mod) {
            self.follow_rename(path);
        }
        made
    }

    /// Keeps a path that was given pointing at its file.
    fn follow_rename(&self, path: &mut PathBuf) {
        let Some(location) = self.location(path) else { return };
        if let Some(name) = self.state().vacated.get(&location).and_then(|to| to.file_name()) {
            path.set_file_name(name);
        }
    }

    pub fn changes(&self) -> Changes {
        let state = self.state();
        let changed = state.texts.values().filter(|text| text.new != text.old);
        let mut rewrites: Vec<Rewrite> = changed.cloned().collect();
        rewrites.sort_by(|one, other| one.real_path.cmp(&other.real_path));
        let moves = state.moves.values().filter(|step| step.from != step.to).cloned().collect();
        Changes { rewrites, moves }
    }

    /// Returns `path` with its folder's real path in front. Returns `None` while nothing is moved,
    /// to save the look-up.
    fn location(&self, path: &Path) -> Option<PathBuf> {
        if self.state().moves.is_empty() {
            return None;
        }
        Some(self.below.real_path(path.parent()?).ok()?.join(path.file_name()?))
    }

    /// Returns the path under which the storage below has a file.
    fn path_below(&self, path: &Path) -> Result<PathBuf, ReadError> {
        let Some(location) = self.location(path) else { return Ok(path.into()) };
        let state = self.state();
        match state.moves.get(&location) {
            Some(step) => Ok(step.from.clone()),
            None if state.vacated.contains_key(&location) => {
                Err(io::Error::from(ErrorKind::NotFound).into())
            }
            None => Ok(path.into()),
        }
    }

    fn open_text(&self, path: &Path) -> Result<Reader, ReadError> {
        let real_path = self.below.real_path(path)?;
        if let Some(text) = self.state().texts.get(&real_path) {
            return Ok(Reader::Memory(Arc::clone(&text.new)));
        }
        let reader = self.below.open(path)?;
        if reader.len() > limits::XML_BYTES {
            return Ok(reader);
        }
        let old = Arc::new(reader.read_whole(limits::XML_BYTES)?);
        let new = Arc::clone(&old);
        let text = Rewrite { path: path.into(), real_path: real_path.clone(), old, new };
        Ok(Reader::Memory(Arc::clone(&self.state().texts.entry(real_path).or_insert(text).new)))
    }
}

impl State {
    fn add_move(&mut self, step: Move) {
        self.vacated.remove(&step.to);
        self.vacated.insert(step.from.clone(), step.to.clone());
        let whole = match self.moves.remove(&step.from) {
            Some(earlier) => Move { to: step.to, ..earlier },
            None => step,
        };
        self.moves.insert(whole.to.clone(), whole);
    }
}

impl Rewrite {
    /// Returns how many of the splices were made. Equal ones are made once, and all count.
    fn apply(&mut self, mut splices: Vec<&Splice>) -> usize {
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let mut bytes = Vec::with_capacity(self.new.len());
        let mut last: Option<&Splice> = None;
        let mut copied = 0;
        let mut made = 0;
        for splice in splices {
            if last.is_some_and(|last| last.range == splice.range && last.bytes == splice.bytes) {
                made += 1;
            } else if splice.range.start >= copied {
                bytes.extend(&self.new[copied..splice.range.start]);
                bytes.extend(&splice.bytes);
                copied = splice.range.end;
                last = Some(splice);
                made += 1;
            }
        }
        bytes.extend(&self.new[copied..]);
        self.new = Arc::new(bytes);
        made
    }
}

impl Storage for Overlay {
    fn kind(&self, path: &Path) -> Result<EntryKind, ReadError> {
        self.below.kind(&self.path_below(path)?)
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, ReadError> {
        let mut entries = self.below.list(folder)?;
        let real_folder = self.below.real_path(folder)?;
        let state = self.state();
        let from_here = state.moves.range(real_folder.clone()..).map(|(_, step)| step);
        let below_here = from_here.take_while(|step| step.to.starts_with(&real_folder));
        let new_names: HashMap<_, _> = below_here
            .filter(|step| step.to.parent() == Some(&real_folder))
            .filter_map(|step| step.from.file_name().zip(step.to.file_name()))
            .collect();
        for entry in &mut entries {
            if let Some(name) = new_names.get(entry.name.as_os_str()) {
                entry.name = name.into();
            }
        }
        Ok(entries)
    }

    fn real_path(&self, path: &Path) -> Result<PathBuf, ReadError> {
        self.below.real_path(&self.path_below(path)?)
    }

    fn open(&self, path: &Path) -> Result<Reader, ReadError> {
        if Syntax::of(path).is_some() {
            self.open_text(path)
        } else {
            self.below.open(&self.path_below(path)?)
        }
    }
}
