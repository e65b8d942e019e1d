//! The tree for a terminal, and the words that the picture shares with it.

use std::io::{self, Write};

use super::{Forest, Node, NodeFinding, Player, Recording, Shown, Status};
use crate::game::Levels;
use crate::report::text::{BAD, BOLD, DIM, DOUBTFUL, NOTE, printable, tag};
use crate::report::wrap;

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
        let mut description = self.name.clone();
        if let Some(line) = self.line {
            description += &format!(":{line}");
        }
        let mut details: Vec<String> = self.field.iter().cloned().collect();
        if !self.levels.is_empty() {
            details.push(levels(&self.levels));
        }
        details.extend(self.dormant.map(|reason| format!("never: {reason}")));
        if !details.is_empty() {
            description += &format!(" ({})", details.join("; "));
        }
        description
    }
}

/// The lines that join a node to its parent.
#[derive(Clone, Copy)]
struct Joint {
    /// It goes before the node's first line.
    branch: &'static str,
    /// It goes before every later line of the node and its children.
    stem: &'static str,
}

const ROOT: Joint = Joint { branch: "", stem: "" };
const MIDDLE: Joint = Joint { branch: "├─ ", stem: "│  " };
const LAST: Joint = Joint { branch: "└─ ", stem: "   " };

pub fn write(shown: &Shown, width: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    let mut printer = Printer { out, width };
    for (position, forest) in shown.builds.iter().enumerate() {
        if position > 0 {
            writeln!(printer.out)?;
        }
        printer.forest(forest)?;
    }
    Ok(())
}

struct Printer<'a> {
    out: &'a mut dyn Write,
    width: Option<usize>,
}

impl Printer<'_> {
    fn line(&mut self, text: &str) -> io::Result<()> {
        wrap::write(self.out, "", "  ", text, self.width)
    }

    fn forest(&mut self, forest: &Forest) -> io::Result<()> {
        if let Some(platform) = forest.platform {
            self.line(&format!("{NOTE}On {platform}:{NOTE:#}"))?;
        }
        if forest.trees.is_empty() {
            self.line(&format!("{BAD}✗ missing{BAD:#}"))?;
        }
        for (position, tree) in forest.trees.iter().enumerate() {
            if position > 0 {
                writeln!(self.out)?;
            }
            self.players(tree)?;
            self.node(tree, "", if tree.played_by.is_some() { LAST } else { ROOT })?;
        }
        if forest.omitted > 0 {
            writeln!(self.out)?;
            self.line(&format!("… and {} more that lead to it", forest.omitted))?;
        }
        Ok(())
    }

    fn players(&mut self, tree: &Node) -> io::Result<()> {
        let Some(players) = &tree.played_by else {
            let kind = tree.kind;
            return self
                .line(&format!("{DOUBTFUL}nothing that was read uses this {kind}{DOUBTFUL:#}"));
        };
        if players.is_empty() {
            self.line(&format!("{DOUBTFUL}nothing that was read plays it by name{DOUBTFUL:#}"))?;
        }
        for player in players {
            self.line(&format!("{DIM}played by{DIM:#} {}", printable(&player.description())))?;
            self.findings(&player.findings, MIDDLE.stem)?;
        }
        Ok(())
    }

    fn findings(&mut self, findings: &[NodeFinding], indent: &str) -> io::Result<()> {
        let hanging = format!("{indent}  ");
        for NodeFinding { rule, severity, message, help } in findings {
            let headline = format!("{}: {}", tag(*severity, rule), printable(message));
            let help = format!("{NOTE}help:{NOTE:#} {}", printable(help));
            wrap::write(self.out, indent, &hanging, &headline, self.width)?;
            wrap::write(self.out, indent, &hanging, &help, self.width)?;
        }
        Ok(())
    }

    /// `indent` holds the stems of the nodes above this one.
    fn node(&mut self, node: &Node, indent: &str, joint: Joint) -> io::Result<()> {
        let first = format!("{indent}{}", joint.branch);
        let below = format!("{indent}{}", joint.stem);
        let own_stem = if node.children.is_empty() { LAST.stem } else { MIDDLE.stem };
        let beside_stem = format!("{below}{own_stem}");
        wrap::write(self.out, &first, &beside_stem, &title(node), self.width)?;
        self.findings(&node.findings, &beside_stem)?;
        for (position, child) in node.children.iter().enumerate() {
            let is_last = position + 1 == node.children.len();
            self.node(child, &below, if is_last { LAST } else { MIDDLE })?;
        }
        Ok(())
    }
}

/// How the node is reached, its name, and its status or audio.
fn title(node: &Node) -> String {
    let name = printable(&node.name);
    let kind = node.kind;
    let mut parts = Vec::from_iter(node.edge().map(|edge| format!("{DIM}{edge}:{DIM:#}")));
    parts.push(match node.status_word() {
        None => format!("{BOLD}{name}{BOLD:#}"),
        Some(word) if node.status == Status::Unknown => {
            format!("{DOUBTFUL}? {kind} `{name}`: {word}{DOUBTFUL:#}")
        }
        Some(word) => format!("{BAD}✗ {kind} `{name}`: {word}{BAD:#}"),
    });
    parts.extend(node.audio.iter().map(|recording| format!("({})", recording.description())));
    parts.join(" ")
}
