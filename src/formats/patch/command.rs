//! What the options of a `@COMMAND` ask for.

use super::fault::excerpt;
use super::filter::{Filter, FilterParts};
use super::options::{Options, Word};
use super::reader::Text;
use super::words::Operation;
use super::{Action, Directive, PatchFault, Slip};
use crate::formats::{Fault, Field, Span};

/// Of several operations, XmlTools carries out the one that comes first here.
const OPERATIONS: [&str; 6] = [
    "add-values",
    "remove-values",
    "replace-value",
    "replace-all-values",
    "update-elements",
    "invert-elements",
];

/// Reads the directive on `line`, whose `Options` parameter is `text`.
pub fn read(line: Text<'_>, text: Text<'_>) -> Result<Directive, Fault> {
    let directive = read_options(line, text);
    match cut_off(line, text) {
        Some(span) => directive
            .map(|directive| Directive {
                slip: Some(Fault::at(span, Slip::QuoteInOptions)),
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
        parent: filled(&options, "parent-element-name"),
        attribute_name: filled(&options, "attribute-name"),
        attribute_value: filled(&options, "attribute-value"),
        xpath: options.get("xpath-expression").cloned(),
    };
    let slip = slip(&options).or_else(|| parts.ignored_part());
    let filter = Filter::new(parts, line.span)?;
    let operation = operation(&options, line.span).map_err(|kind| Fault::at(line.span, kind))?;
    Ok(Directive { span: line.span, action: Action::Command(filter, operation), slip })
}

fn filled(options: &Options, name: &str) -> Option<Word> {
    options.get(name).filter(|word| !word.value.is_empty()).cloned()
}

fn operations(options: &Options) -> impl Iterator<Item = &'static str> {
    OPERATIONS.into_iter().filter(|name| options.get(name).is_some())
}

fn operation(options: &Options, line: Span) -> Result<Operation, PatchFault> {
    let operation = operations(options).next().ok_or(PatchFault::NoOperation)?;
    let needed =
        |option| filled(options, option).ok_or(PatchFault::MissingValue { operation, option });
    Ok(match operation {
        "add-values" => Operation::Add(needed("new-val")?),
        "remove-values" => Operation::Remove(needed("current-val")?),
        "replace-value" => {
            Operation::Replace { old: needed("current-val")?, new: needed("new-val")? }
        }
        "replace-all-values" => match filled(options, "positions") {
            Some(positions) => {
                let nothing = Field { value: String::new(), span: line };
                Operation::ReplaceAt {
                    positions,
                    new: filled(options, "new-val").unwrap_or(nothing),
                }
            }
            None => Operation::ReplaceAll(needed("new-val")?),
        },
        "update-elements" => Operation::Subtract(needed("diff-old-new-val")?),
        _ => Operation::Invert(line),
    })
}

/// The rest of the line, if a value in double quotes has ended `Options` early.
fn cut_off(line: Text<'_>, text: Text<'_>) -> Option<Span> {
    let offset = text.span.range().end.saturating_sub(line.span.range().start);
    let rest = line.value.get(offset..)?;
    let after_quote = rest.strip_prefix('"')?;
    if after_quote.starts_with(char::is_whitespace) || !after_quote.contains('"') {
        return None;
    }
    Some(line.span.part(offset as u32, rest.len() as u32))
}

fn slip(options: &Options) -> Option<Fault> {
    let is_own_word = |word: &&Word| !["@COMMAND", "Options"].contains(&word.value.as_str());
    if let Some(stray) = options.strays.iter().find(is_own_word) {
        return Some(Fault::at(stray.span, Slip::StrayWord(excerpt(&stray.value))));
    }
    if let Some(value) = options.get("new-val").filter(|word| word.value == "'") {
        return Some(Fault::at(value.span, Slip::Apostrophe));
    }
    if let Some(value) = options.get("diff-old-new-val").filter(|word| word.value.starts_with('+'))
    {
        return Some(Fault::at(value.span, Slip::Subtracts));
    }
    let mut operations = operations(options);
    let first = operations.next()?;
    let ignored = options.get(operations.next()?)?;
    Some(Fault::at(ignored.span, Slip::SecondOperation(first)))
}
