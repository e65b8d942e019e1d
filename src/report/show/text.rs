//! Draws the trees for a terminal.

use std::io::{self, Write};

use super::Shown;
use super::files::UsualFiles;
use crate::formats::Name;
use crate::game::Dangling;
use crate::input::Platform;
use crate::lint::tree::{Forest, NodeFinding, NodeFindings, NodeKind, Status, TreeNode};
use crate::report::text::{BAD, BOLD, DIM, DOUBTFUL, NOTE, printable, printable_first, tag};
use crate::report::wrap;

/// Holds the lines that join a node to its parent.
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
    for (position, forest) in shown.builds.iter().enumerate() {
        if position > 0 {
            writeln!(out)?;
        }
        let usual_files = UsualFiles::of(forest);
        Printer { out, width, shown, heard_on: &forest.heard_on, usual_files }.forest(forest)?;
    }
    Ok(())
}

struct Printer<'a> {
    out: &'a mut dyn Write,
    width: Option<usize>,
    heard_on: &'a [Platform],
    shown: &'a Shown,
    usual_files: UsualFiles,
}

impl Printer<'_> {
    fn line(&mut self, text: &str) -> io::Result<()> {
        wrap::write(self.out, "", "  ", text, self.width)
    }

    /// Says which installed package a resource or script comes from, if one.
    fn package(&mut self, name: &Name, indent: &str) -> io::Result<()> {
        let supplier = self.shown.packages.get(name);
        let Some(words) = supplier.and_then(|supplier| supplier.words(|name| format!("`{name}`")))
        else {
            return Ok(());
        };
        wrap::write(
            self.out,
            indent,
            indent,
            &format!("{NOTE}{}{NOTE:#}", printable(&words)),
            self.width,
        )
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
            let is_sound = matches!(tree.kind, NodeKind::Resource(_) | NodeKind::UnknownOsbd);
            if is_sound {
                self.players(tree)?;
            }
            self.node(tree, "", if tree.played_by.is_some() { LAST } else { ROOT })?;
            if !is_sound && tree.children.is_empty() {
                self.line(&format!("{DOUBTFUL}it plays no sound by name{DOUBTFUL:#}"))?;
            }
        }
        if let Some(sentence) = self.usual_files.sentence() {
            self.line(&format!("{DIM}{}{DIM:#}", printable(&sentence)))?;
        }
        if forest.omitted > 0 {
            writeln!(self.out)?;
            self.line(&format!("… and {} more that lead to it", forest.omitted))?;
        }
        if !forest.namesakes.is_empty() {
            let names = printable(&forest.namesakes.join("`, `"));
            writeln!(self.out)?;
            self.line(&format!("{NOTE}note:{NOTE:#} The name also fits `{names}`."))?;
        }
        Ok(())
    }

    fn players(&mut self, tree: &TreeNode) -> io::Result<()> {
        let Some(players) = &tree.played_by else {
            let kind = tree.kind.noun();
            return self
                .line(&format!("{DOUBTFUL}nothing that was read uses this {kind}{DOUBTFUL:#}"));
        };
        if players.is_empty() {
            self.line(&format!("{DOUBTFUL}nothing that was read plays it by name{DOUBTFUL:#}"))?;
        }
        for player in players {
            self.line(&format!("{DIM}played by{DIM:#} {}", printable(&player.description())))?;
            self.package(&player.name, MIDDLE.stem)?;
            self.findings(&player.play.findings, MIDDLE.stem)?;
        }
        Ok(())
    }

    fn findings(&mut self, findings: &NodeFindings, indent: &str) -> io::Result<()> {
        let hanging = format!("{indent}  ");
        for NodeFinding { rule, severity, message, help } in findings.iter() {
            let headline = format!("{}: {}", tag(*severity, rule), printable(message));
            let help = format!("{NOTE}help:{NOTE:#} {}", printable(help));
            wrap::write(self.out, indent, &hanging, &headline, self.width)?;
            wrap::write(self.out, indent, &hanging, &help, self.width)?;
        }
        Ok(())
    }

    /// `indent` holds the stems of the nodes above this one.
    fn node(&mut self, node: &TreeNode, indent: &str, joint: Joint) -> io::Result<()> {
        let first = format!("{indent}{}", joint.branch);
        let below = format!("{indent}{}", joint.stem);
        let own_stem = if node.children.is_empty() { LAST.stem } else { MIDDLE.stem };
        let beside_stem = format!("{below}{own_stem}");
        wrap::write(self.out, &first, &beside_stem, &title(node), self.width)?;
        let hanging = format!("{beside_stem}  ");
        for detail in node.details(self.heard_on) {
            wrap::write(self.out, &beside_stem, &hanging, &printable(&detail), self.width)?;
        }
        if let Some(files) = self.usual_files.unusual(node) {
            let text = format!("{DIM}in {}{DIM:#}", printable(&files));
            wrap::write(self.out, &beside_stem, &hanging, &text, self.width)?;
        }
        self.package(&node.name, &beside_stem)?;
        if let Some(play) = &node.play {
            self.findings(&play.findings, &beside_stem)?;
        }
        self.findings(&node.findings, &beside_stem)?;
        for (position, child) in node.children.iter().enumerate() {
            let is_last = position + 1 == node.children.len();
            self.node(child, &below, if is_last { LAST } else { MIDDLE })?;
        }
        Ok(())
    }
}

/// Says how the node is reached, its name, and its status or audio.
fn title(node: &TreeNode) -> String {
    let name = printable_first(&node.name.to_string());
    let kind = node.kind.noun();
    let mut parts =
        Vec::from_iter(node.edge().map(|edge| format!("{DIM}{}:{DIM:#}", printable(&edge))));
    parts.push(match node.status_word() {
        None => format!("{BOLD}{name}{BOLD:#}"),
        Some(word)
            if matches!(node.status, Status::Dangling(Dangling::Outside | Dangling::Unchecked)) =>
        {
            format!("{DOUBTFUL}? {kind} `{name}`: {word}{DOUBTFUL:#}")
        }
        Some(word) => format!("{BAD}✗ {kind} `{name}`: {word}{BAD:#}"),
    });
    parts.extend(node.remarks().iter().map(|remark| format!("({remark})")));
    parts.join(" ")
}
