//! The tree for a terminal, and the words that the picture shares with it.

use std::io::{self, Write};

use super::{Node, Player, Problem, Recording, Shown, Status};
use crate::game::Levels;
use crate::report::text::{BAD, BOLD, DIM, DOUBTFUL, NOTE, printable, style_of};

fn levels(levels: &[u8]) -> String {
    levels.iter().copied().collect::<Levels>().to_string()
}

impl Node {
    /// The chance of a permutation, or else the field.
    pub(super) fn edge(&self) -> Option<String> {
        self.chance.map(|chance| format!("{:.0}%", chance * 100.0)).or(self.field.map(Into::into))
    }

    pub(super) fn status_word(&self) -> Option<&'static str> {
        match self.status {
            Status::Found => None,
            Status::Missing => Some("missing"),
            Status::Undecoded => Some("cannot be decoded"),
            Status::Unknown => Some("not in what was read"),
        }
    }
}

impl Recording {
    pub(super) fn description(&self) -> String {
        let audio = self.audio.map_or("format not known".into(), |audio| audio.to_string());
        format!("{audio}; {}", levels(&self.levels))
    }
}

impl Player {
    pub(super) fn description(&self) -> String {
        let line = self.line.map_or_else(String::new, |line| format!(":{line}"));
        let mut details: Vec<String> = self.field.iter().cloned().collect();
        details.extend((!self.levels.is_empty()).then(|| levels(&self.levels)));
        details.extend(self.dormant.map(|reason| format!("never: {reason}")));
        let details =
            if details.is_empty() { String::new() } else { format!(" ({})", details.join("; ")) };
        format!("{}{line}{details}", self.name)
    }
}

pub fn write(shown: &Shown, out: &mut dyn Write) -> io::Result<()> {
    let mut gap = "";
    for forest in &shown.builds {
        if let Some(platform) = forest.platform {
            writeln!(out, "{}{NOTE}On {platform}:{NOTE:#}", std::mem::take(&mut gap))?;
        }
        if forest.trees.is_empty() {
            writeln!(out, "{BAD}✗ missing{BAD:#}")?;
        }
        for tree in &forest.trees {
            write!(out, "{gap}")?;
            write_players(tree, out)?;
            let (branch, indent) =
                if tree.played_by.is_some() { ("└─ ", "   ") } else { ("", "") };
            write_node(tree, branch, indent, out)?;
            gap = "\n";
        }
        if forest.omitted > 0 {
            writeln!(out, "\n… and {} more that lead to it", forest.omitted)?;
        }
        gap = "\n";
    }
    Ok(())
}

fn write_players(tree: &Node, out: &mut dyn Write) -> io::Result<()> {
    let Some(players) = &tree.played_by else {
        return writeln!(
            out,
            "{DOUBTFUL}nothing that was read uses this {}{DOUBTFUL:#}",
            tree.kind
        );
    };
    if players.is_empty() {
        writeln!(out, "{DOUBTFUL}nothing that was read plays it by name{DOUBTFUL:#}")?;
    }
    for player in players {
        writeln!(out, "{DIM}played by{DIM:#} {}", printable(&player.description()))?;
        write_problems(&player.findings, "│  ", out)?;
    }
    Ok(())
}

fn write_problems(problems: &[Problem], indent: &str, out: &mut dyn Write) -> io::Result<()> {
    for Problem { rule, severity, message, help } in problems {
        let style = style_of(*severity);
        writeln!(
            out,
            "{indent}{style}{}[{rule}]{style:#}: {}",
            severity.word(),
            printable(message)
        )?;
        writeln!(out, "{indent}{NOTE}help:{NOTE:#} {}", printable(help))?;
    }
    Ok(())
}

/// `branch` goes before the node's own line, and `indent` before those below it.
fn write_node(node: &Node, branch: &str, indent: &str, out: &mut dyn Write) -> io::Result<()> {
    let edge = node.edge().map_or_else(String::new, |edge| format!("{DIM}{edge}:{DIM:#} "));
    let name = printable(&node.name);
    write!(out, "{branch}{edge}")?;
    match (node.status, node.status_word()) {
        (Status::Unknown, Some(word)) => {
            write!(out, "{DOUBTFUL}? {} `{name}`: {word}{DOUBTFUL:#}", node.kind)?
        }
        (_, Some(word)) => write!(out, "{BAD}✗ {} `{name}`: {word}{BAD:#}", node.kind)?,
        (_, None) => write!(out, "{BOLD}{name}{BOLD:#}")?,
    }
    for recording in &node.audio {
        write!(out, " ({})", recording.description())?;
    }
    writeln!(out)?;
    let stem = if node.children.is_empty() { "   " } else { "│  " };
    write_problems(&node.findings, &format!("{indent}{stem}"), out)?;
    for (position, child) in node.children.iter().enumerate() {
        let (branch, stem) = if position + 1 == node.children.len() {
            ("└─ ", "   ")
        } else {
            ("├─ ", "│  ")
        };
        write_node(child, &format!("{indent}{branch}"), &format!("{indent}{stem}"), out)?;
    }
    Ok(())
}
