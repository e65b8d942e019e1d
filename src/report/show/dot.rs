//! Draws the trees as one Graphviz picture, in which a resource appears once.

use std::io::{self, Write};

use foldhash::{HashMap, HashSet};

use super::Shown;
use crate::formats::Name;
use crate::game::Dangling;
use crate::lint::tree::{NodeFindings, NodeKind, PlayerKind, Status, TreeNode};
use crate::report::text::printable;
use crate::rules::Severity;

const FAULTY: &str = r##"color="#c62828", fillcolor="#ffebee""##;
const DOUBTFUL: &str = r##"color="#b26a00", fillcolor="#fff8e1""##;
const BROKEN_LINK: &str = r##", color="#c62828", style=dashed"##;
const CLEAN: &str = r##"color="#455a64", fillcolor="#eceff1""##;

/// Returns a quoted string of several lines. Graphviz reads `\` and `&` in a label as escapes.
fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    let escape = |line: String| {
        printable(&line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!("\"{}\"", lines.into_iter().map(escape).collect::<Vec<_>>().join("\\n"))
}

fn colours(findings: &NodeFindings) -> &'static str {
    match findings.worst() {
        Some(Severity::Error) => FAULTY,
        Some(Severity::Warning) => DOUBTFUL,
        None => CLEAN,
    }
}

fn rule_names(findings: &NodeFindings) -> impl Iterator<Item = String> {
    let mut rules: Vec<_> = findings.iter().map(|finding| finding.rule).collect();
    rules.dedup();
    rules.into_iter().map(|rule| format!("[{rule}]"))
}

pub fn write(shown: &Shown, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "digraph sound {{\n  rankdir=LR;")?;
    writeln!(
        out,
        "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica];\n  edge [fontname=Helvetica, fontsize=11];"
    )?;
    let mut picture =
        Picture { out, ids: HashMap::default(), expanded: HashSet::default(), count: 0 };
    for (number, forest) in shown.builds.iter().enumerate() {
        picture.ids.clear();
        if let Some(platform) = forest.platform {
            writeln!(picture.out, "  subgraph cluster_{number} {{\n  label=\"{platform}\";")?;
        }
        for tree in &forest.trees {
            picture.draw(tree)?;
        }
        if forest.platform.is_some() {
            writeln!(picture.out, "  }}")?;
        }
    }
    writeln!(picture.out, "}}")
}

struct Picture<'a> {
    out: &'a mut dyn Write,
    /// Holds the number of each node that is drawn, by its kind, name and levels.
    ids: HashMap<(NodeKind, Name, Vec<u8>), usize>,
    /// Holds the nodes whose links are drawn.
    expanded: HashSet<usize>,
    count: usize,
}

impl Picture<'_> {
    /// Draws a box, and returns its number.
    fn add(
        &mut self,
        lines: impl IntoIterator<Item = String>,
        attributes: &str,
    ) -> io::Result<usize> {
        self.count += 1;
        writeln!(self.out, "  n{} [label={}, {attributes}];", self.count, quoted(lines))?;
        Ok(self.count)
    }

    /// Returns the number of a resource's box, which is drawn if it is new.
    fn id(&mut self, node: &TreeNode) -> io::Result<usize> {
        let key = (node.kind, node.name.clone(), node.levels.clone());
        if let Some(&id) = self.ids.get(&key) {
            return Ok(id);
        }
        let status = node.status_word().map(|word| format!("{}: {word}", node.kind.noun()));
        let audio = node.audio.iter().map(|variant| variant.description());
        let lines = [node.name.to_string()]
            .into_iter()
            .chain(status)
            .chain(audio)
            .chain(rule_names(&node.findings));
        let attributes = match node.status {
            Status::Found => colours(&node.findings).into(),
            Status::Undecoded => FAULTY.into(),
            Status::Dangling(Dangling::Missing) => {
                format!("{FAULTY}, style=\"rounded,filled,dashed\"")
            }
            Status::Dangling(_) => format!("{DOUBTFUL}, style=\"rounded,filled,dashed\""),
        };
        let id = self.add(lines, &attributes)?;
        self.ids.insert(key, id);
        Ok(id)
    }

    /// Draws a node with its players and all below it, and returns its number.
    fn draw(&mut self, node: &TreeNode) -> io::Result<usize> {
        let id = self.id(node)?;
        // An impulse that turns to it has a tree, and so a box, of its own.
        for player in node.players().iter().filter(|player| player.kind != PlayerKind::Impulse) {
            let lines = [player.description()].into_iter().chain(rule_names(&player.play.findings));
            let player_id = self.add(
                lines,
                &format!("shape=note, style=filled, {}", colours(&player.play.findings)),
            )?;
            writeln!(self.out, "  n{player_id} -> n{id};")?;
        }
        if !node.children.is_empty() && self.expanded.insert(id) {
            for child in &node.children {
                let child_id = self.draw(child)?;
                let broken = if child.status == Status::Dangling(Dangling::Missing) {
                    BROKEN_LINK
                } else {
                    ""
                };
                let rules = child.play.iter().flat_map(|play| rule_names(&play.findings));
                let label = quoted(child.edge().into_iter().chain(rules));
                writeln!(self.out, "  n{id} -> n{child_id} [label={label}{broken}];")?;
            }
        }
        Ok(id)
    }
}
