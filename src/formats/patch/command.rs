//! Makes a directive of the options of a `@COMMAND`.

use super::fault::excerpt;
use super::filter::{Filter, FilterParts};
use super::options::{Options, Word};
use super::reader::Text;
use super::words::Operation;
use super::{Action, Directive, PatchFault, SilentMistake};
use crate::formats::{Fault, Field, Span};

/// Makes an operation from the options, or names the one whose value it lacks.
type MakeOperation = fn(&Options, Span) -> Result<Operation, &'static str>;

/// Of several operations, XmlTools carries out the one that comes first here.
const OPERATIONS: [(&str, MakeOperation); 6] = [
    ("add-values", |options, _| filled(options, "new-val").map(Operation::Add)),
    ("remove-values", |options, _| filled(options, "current-val").map(Operation::Remove)),
    ("replace-value", |options, _| {
        Ok(Operation::Replace {
            old: filled(options, "current-val")?,
            new: filled(options, "new-val")?,
        })
    }),
    ("replace-all-values", |options, span| {
        let new = filled(options, "new-val");
        let Ok(positions) = filled(options, "positions") else {
            return new.map(Operation::ReplaceAll);
        };
        Ok(Operation::ReplaceAt {
            positions,
            new: new.unwrap_or(Field { value: String::new(), span }),
        })
    }),
    ("update-elements", |options, _| filled(options, "diff-old-new-val").map(Operation::Subtract)),
    ("invert-elements", |_, span| Ok(Operation::Invert(span))),
];

/// Reads the directive on `line`, whose `Options` parameter is `text`.
pub fn read(line: Text<'_>, text: Text<'_>) -> Result<Directive, Fault> {
    let directive = read_options(line, text);
    match cut_off(line, text) {
        Some(span) => directive
            .map(|directive| Directive {
                mistake: Some(Fault::at(span, SilentMistake::QuoteInOptions)),
                ..directive
            })
            .map_err(|_| Fault::at(span, PatchFault::QuoteInOptions)),
        None => directive,
    }
}

fn read_options(line: Text<'_>, text: Text<'_>) -> Result<Directive, Fault> {
    let options = Options::read(text)?;
    let parts = FilterParts {
        name: options.get("element-name").cloned(),
        parent: filled(&options, "parent-element-name").ok(),
        attribute_name: filled(&options, "attribute-name").ok(),
        attribute_value: filled(&options, "attribute-value").ok(),
        xpath: options.get("xpath-expression").cloned(),
    };
    let mistake = mistake(&options).or_else(|| parts.ignored_part());
    let filter = Filter::new(parts, line.span)?;
    let operation = operation(&options, line.span).map_err(|kind| Fault::at(line.span, kind))?;
    Ok(Directive { span: line.span, action: Action::Command(filter, operation), mistake })
}

/// Returns the option's value, or fails with its name if that is absent or blank.
fn filled(options: &Options, name: &'static str) -> Result<Word, &'static str> {
    options.get(name).filter(|word| !word.value.is_empty()).cloned().ok_or(name)
}

fn operations(options: &Options) -> impl Iterator<Item = (&'static str, MakeOperation)> {
    OPERATIONS.into_iter().filter(|(name, _)| options.get(name).is_some())
}

fn operation(options: &Options, line: Span) -> Result<Operation, PatchFault> {
    let (operation, make) = operations(options).next().ok_or(PatchFault::NoOperation)?;
    make(options, line).map_err(|option| PatchFault::MissingValue { operation, option })
}

/// Returns the rest of the line, if a value in double quotes has ended `Options` early.
fn cut_off(line: Text<'_>, text: Text<'_>) -> Option<Span> {
    let offset = text.span.range().end.saturating_sub(line.span.range().start);
    let rest = line.value.get(offset..)?;
    let after_quote = rest.strip_prefix('"')?;
    if after_quote.starts_with(char::is_whitespace) || !after_quote.contains('"') {
        return None;
    }
    Some(line.locate(rest).span)
}

fn mistake(options: &Options) -> Option<Fault> {
    let is_own_word = |word: &&Word| !["@COMMAND", "Options"].contains(&word.value.as_str());
    if let Some(stray) = options.strays.iter().find(is_own_word) {
        return Some(Fault::at(stray.span, SilentMistake::StrayWord(excerpt(&stray.value))));
    }
    if let Some(value) = options.get("new-val").filter(|word| word.value == "'") {
        return Some(Fault::at(value.span, SilentMistake::Apostrophe));
    }
    if let Some(value) = options.get("diff-old-new-val").filter(|word| word.value.starts_with('+'))
    {
        return Some(Fault::at(value.span, SilentMistake::Subtracts));
    }
    let mut operations = operations(options).map(|(name, _)| name);
    let first = operations.next()?;
    let ignored = options.get(operations.next()?)?;
    Some(Fault::at(ignored.span, SilentMistake::SecondOperation(first)))
}
