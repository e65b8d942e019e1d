//! Makes fixes in memory, shows them, and zips the mended mod.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use osbd_lint::{
    Change, ChangedLines, Failure, Fix, Fixes, Outcome, Safety, message_as_html, survey,
};
use serde::Serialize;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::input::{Chosen, Input};
use crate::{Answer, files, written};

/// Says what happens to one file.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ChangedFile {
    path: PathBuf,
    /// These say in HTML what its fixes do.
    titles: Vec<String>,
    lines: Vec<ChangedLines>,
    new_path: Option<PathBuf>,
}

/// Returns the mod as a run has left it.
fn as_left_by(outcome: &Outcome, roots: &[PathBuf]) -> Chosen {
    let moves = outcome.repairs.iter().flat_map(|repairs| &repairs.changes.moves);
    let follow = |root: &PathBuf| {
        moves.clone().find(|step| step.path == *root).map_or(root.clone(), |step| step.new_path())
    };
    Chosen {
        storage: Arc::clone(&outcome.session.storage),
        roots: roots.iter().map(follow).collect(),
    }
}

/// Describes the changes of a run. `fixes` are those that were on offer before it.
fn describe(outcome: &Outcome, fixes: &Fixes, safety: Safety) -> serde_json::Value {
    let titles = |real_path: &Path| {
        let touches = |fix: &&Fix| match &fix.change {
            Change::Splice(splice) => splice.real_path == real_path,
            Change::Moves(moves) => moves.iter().any(|step| step.from == real_path),
        };
        let of_file = fixes.of_safety(safety).filter(touches);
        let mut titles: Vec<String> = of_file.map(|fix| message_as_html(&fix.title)).collect();
        titles.dedup();
        titles
    };
    let mut changed = Vec::new();
    if let Some(repairs) = &outcome.repairs {
        changed.extend(repairs.changes.rewrites.iter().map(|rewrite| ChangedFile {
            path: rewrite.path.clone(),
            titles: titles(&rewrite.real_path),
            lines: rewrite.changed_lines(),
            new_path: None,
        }));
        changed.extend(repairs.changes.moves.iter().map(|step| ChangedFile {
            path: step.path.clone(),
            titles: titles(&step.from),
            lines: Vec::new(),
            new_path: Some(step.new_path()),
        }));
    }
    json!({ "files": changed, "findingsLeft": outcome.verdict.findings.len() })
}

/// Answers with the safe changes, and with the guesses that could follow them.
pub fn changes(input: &Input) -> Result<Answer, Failure> {
    let Outcome { fixes, .. } = input.mend(input.unpacked_files()?, None)?;
    let chosen = input.unpacked_files()?;
    let roots = chosen.roots.clone();
    let safe = input.mend(chosen, Some(Safety::Safe))?;
    let bold = input.mend(as_left_by(&safe, &roots), Some(Safety::Unsafe))?;
    let value = json!({
        "safe": describe(&safe, &fixes, Safety::Safe),
        "guesses": describe(&bold, &safe.fixes, Safety::Unsafe),
    });
    Ok(Answer::new(value, Vec::new()))
}

/// Answers with a zip of the whole mended mod, or of a game's changed files, and says which.
pub fn zip(input: &Input, with_guesses: bool) -> Result<Answer, Failure> {
    let chosen = input.unpacked_files()?;
    let roots = chosen.roots.clone();
    let outcome =
        input.mend(chosen, Some(if with_guesses { Safety::Unsafe } else { Safety::Safe }))?;
    let Chosen { storage, roots } = as_left_by(&outcome, &roots);
    let is_game = roots.iter().any(|root| survey::stock_game(&*storage, root).is_some());
    let mut paths = Vec::new();
    if is_game {
        for changes in outcome.repairs.iter().map(|repairs| &repairs.changes) {
            paths.extend(changes.rewrites.iter().map(|rewrite| rewrite.path.clone()));
            paths.extend(changes.moves.iter().map(|step| step.new_path()));
        }
    } else {
        for root in &roots {
            paths.extend(files::below(&*storage, root)?);
        }
    }
    let zip = written(|out| {
        let mut zip = ZipWriter::new(Cursor::new(out));
        // The zip only carries the files to the user's disk.
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for path in paths {
            let bytes = storage.open(&path).and_then(|reader| reader.read_whole(u32::MAX));
            let bytes = bytes
                .map_err(|error| io::Error::other(format!("`{}`: {error}", path.display())))?;
            zip.start_file(path.to_string_lossy(), stored)?;
            zip.write_all(&bytes)?;
        }
        zip.finish()?.flush()
    })?;
    Ok(Answer::new(json!({ "isWhole": !is_game }), zip))
}
