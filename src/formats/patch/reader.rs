//! Reads a patch's lines into its directives.

use std::iter::Peekable;

use super::fault::excerpt;
use super::filter::{Filter, FilterParts};
use super::tree::{Tree, TreeFault};
use super::{Action, Block, Directive, Patch, PatchFault, SilentMistake, command};
use crate::formats::{Fault, Field, GitLfsPointer, Span};

const VERSION: &str = "@XML_TOOLS";
const ADD: &str = "@ADD_INSIDE_NODES";
const REMOVE: &str = "@REMOVE_NODES";
const COMMAND: &str = "@COMMAND";
const CUSTOM_CODE: &str = "@CUSTOM_CODE";
const DIRECTIVES: [&str; 4] = [ADD, REMOVE, COMMAND, CUSTOM_CODE];

/// Lists the parameters of the directives that add and remove nodes.
const PARAMETERS: [&str; 6] = [
    "ElementName",
    "ParentElementName",
    "AttributeName",
    "AttributeValue",
    "XPathExpression",
    "Files",
];

/// Represents a piece of the patch's text, and its place there.
pub type Text<'a> = Field<&'a str>;

impl Patch {
    pub fn read(bytes: &[u8]) -> Self {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let mut reader =
            Reader { text: &text, lines: lines(&text).peekable(), patch: Self::default() };
        let refusal = GitLfsPointer::refuse(bytes).and_then(|()| reader.read()).err();
        Self { refusal, ..reader.patch }
    }
}

struct Reader<'a, Lines: Iterator> {
    text: &'a str,
    lines: Peekable<Lines>,
    patch: Patch,
}

impl<'a, Lines: Iterator<Item = Text<'a>>> Reader<'a, Lines> {
    fn read(&mut self) -> Result<(), Fault> {
        self.read_version()?;
        while let Some(line) = self.lines.next() {
            match DIRECTIVES.into_iter().find(|name| line.value.starts_with(name)) {
                Some(name) => {
                    let skipped_before = self.patch.skipped.len();
                    // What a refused block swallowed is part of that fault.
                    let directive = self
                        .read_directive(name, line)
                        .inspect_err(|_| self.patch.skipped.truncate(skipped_before))?;
                    self.patch.directives.push(directive);
                }
                None => self.patch.skipped.extend(near_miss(line)),
            }
            self.note_carriage_returns(line);
        }
        if self.patch.directives.is_empty() && self.patch.skipped.is_empty() {
            self.patch.skipped.push(Fault::of_whole_file(SilentMistake::NoDirective));
        }
        Ok(())
    }

    fn read_version(&mut self) -> Result<(), Fault> {
        let mut above = Vec::new();
        while let Some(line) = self.lines.next_if(|line| !line.value.starts_with(VERSION)) {
            if is_directive(line.value) {
                above.push(Fault::at(line.span, SilentMistake::AboveVersion));
            } else {
                above.extend(near_miss(line));
            }
        }
        let Some(line) = self.lines.next() else {
            let span = above.first().map_or(Span::NONE, |first| first.span);
            let kind =
                if self.text.contains('\0') { PatchFault::NotText } else { PatchFault::NoVersion };
            return Err(Fault::at(span, kind));
        };
        self.patch.skipped = above;
        if !parameter(line, "Version").is_some_and(|version| version.value.starts_with("2.0")) {
            return Err(Fault::at(line.span, PatchFault::WrongVersion));
        }
        self.note_carriage_returns(line);
        Ok(())
    }

    fn read_directive(&mut self, name: &str, line: Text<'a>) -> Result<Directive, Fault> {
        match name {
            COMMAND => {
                let options = parameter(line, "Options");
                let options = options.ok_or_else(|| Fault::at(line.span, PatchFault::NoOptions))?;
                command::read(line, options)
            }
            CUSTOM_CODE => {
                self.read_block("<code>", "</code>");
                Ok(Directive { span: line.span, action: Action::CustomCode, mistake: None })
            }
            _ => self.read_node_directive(name, line),
        }
    }

    fn read_node_directive(&mut self, name: &str, line: Text<'a>) -> Result<Directive, Fault> {
        let value = |key| {
            let found = parameter(line, key).filter(|found| !found.value.is_empty());
            found.map(|found| found.map(String::from))
        };
        let parts = FilterParts {
            name: value("ElementName"),
            parent: value("ParentElementName"),
            attribute_name: value("AttributeName"),
            attribute_value: value("AttributeValue"),
            xpath: value("XPathExpression"),
        };
        let mistake = unknown_parameter(line).or_else(|| parts.ignored_part());
        let filter = Filter::new(parts, line.span)?;
        let action = match name {
            ADD => self
                .read_elements(line)?
                .map_or(Action::TooDeep, |block| Action::Add(filter, block)),
            _ => Action::Remove(filter),
        };
        Ok(Directive { span: line.span, action, mistake })
    }

    /// Reads the elements to add. Returns `None` if they are nested too deeply for us.
    fn read_elements(&mut self, directive: Text<'a>) -> Result<Option<Block>, Fault> {
        let start = self.lines.peek().map_or(0, |line| line.span.start);
        let xml = self.read_block("<xml>", "</xml>");
        match Tree::parse(&xml) {
            Ok(tree) => Ok(Some(Block { tree, start })),
            Err(TreeFault::NoElement) => Err(Fault::at(directive.span, PatchFault::EmptyBlock)),
            Err(TreeFault::TooDeep) => Ok(None),
            Err(TreeFault::IllFormed { span, reason }) => {
                let span = Span::new(start.saturating_add(span.start), span.len);
                Err(Fault::at(span, PatchFault::BadBlock(reason)))
            }
        }
    }

    /// Returns the lines up to the one that starts with `close`. Those that XmlTools drops become
    /// blanks, so that the others keep their offsets.
    fn read_block(&mut self, open: &str, close: &str) -> String {
        let mut block = String::new();
        while let Some(line) = self.lines.next().filter(|line| !line.value.starts_with(close)) {
            let end = self.lines.peek().map_or(self.text.len(), |next| next.span.range().start);
            let whole_line = self.text.get(line.span.range().start..end).unwrap_or(line.value);
            if line.value.starts_with(open) {
                block.extend(std::iter::repeat_n(' ', whole_line.len()));
            } else {
                block.push_str(whole_line);
            }
            if is_directive(line.value) {
                self.patch.skipped.push(Fault::at(line.span, SilentMistake::InBlock));
            }
        }
        block
    }

    fn note_carriage_returns(&mut self, line: Text<'a>) {
        let hidden = pieces(line, '\r').skip(1).filter(|piece| is_directive(piece.value));
        let faults = hidden.map(|piece| Fault::at(piece.span, SilentMistake::AfterCarriageReturn));
        self.patch.skipped.extend(faults);
    }
}

fn lines(text: &str) -> impl Iterator<Item = Text<'_>> {
    pieces(Field::whole(text), '\n')
        .map(|line| line.locate(line.value.strip_suffix('\r').unwrap_or(line.value)))
}

fn pieces(text: Text<'_>, separator: char) -> impl Iterator<Item = Text<'_>> {
    text.value.split(separator).map(move |piece| text.locate(piece))
}

fn is_directive(line: &str) -> bool {
    DIRECTIVES.iter().any(|name| line.starts_with(name))
}

/// Returns the fault of a line that is skipped, if it was probably meant as a directive.
fn near_miss(line: Text<'_>) -> Option<Fault> {
    let trimmed = line
        .value
        .trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{FEFF}');
    if is_directive(trimmed) {
        return Some(Fault::at(line.span, SilentMistake::Indented));
    }
    let word = trimmed.split_whitespace().next().filter(|word| !word.starts_with(VERSION))?;
    let lacks_at_sign = DIRECTIVES.iter().any(|name| name.strip_prefix('@') == Some(word));
    let is_marked = word.strip_prefix('@').is_some_and(|rest| {
        rest.chars().all(|symbol| symbol.is_alphabetic() || "_-".contains(symbol))
    });
    if !lacks_at_sign && !is_marked {
        return None;
    }
    let found = excerpt(word);
    let upper = found.to_uppercase();
    let names = DIRECTIVES.into_iter().chain([VERSION]);
    let nearest = names.min_by_key(|name| strsim::levenshtein(name, &upper))?;
    Some(Fault::at(line.span, SilentMistake::Misspelt { found, nearest }))
}

/// Returns what lies between the two quotes after `key`. XmlTools starts at the line's first
/// character if no quote follows the key, and runs to its end if no second one does.
fn parameter<'a>(line: Text<'a>, key: &str) -> Option<Text<'a>> {
    let (_, after_key) = line.value.split_once(&format!(" {key} "))?;
    let rest = after_key.split_once('"').map_or(line.value, |(_, rest)| rest);
    Some(line.locate(rest.split('"').next()?))
}

/// Returns the first word before a quoted value that XmlTools does not take for a parameter.
fn unknown_parameter(line: Text<'_>) -> Option<Fault> {
    let pieces: Vec<_> = pieces(line, '"').collect();
    let (pairs, _) = pieces.as_chunks();
    pairs.iter().find_map(|[before, _value]| {
        let key = before.value.split_whitespace().next_back()?;
        let is_known = PARAMETERS.contains(&key) && before.value.contains(&format!(" {key} "));
        (!is_known).then(|| {
            Fault::at(line.locate(key).span, SilentMistake::UnknownParameter(excerpt(key)))
        })
    })
}
