//! Describes what makes OniSplit fail on an XML file.

use super::values::Expected;
use crate::formats::{Fault, FaultKind, Span};

/// The text is not XML that can be read.
#[derive(Debug, thiserror::Error)]
pub enum TextFault {
    #[error("the file is blank")]
    Blank,
    #[error("OniSplit does not know `{0}` in a declaration")]
    UnknownDeclaration(String),
    #[error("it is saved as {actual}, but declares {declared}")]
    WrongEncoding { actual: &'static str, declared: &'static str },
    #[error("it is not {encoding} text")]
    NotText { encoding: &'static str },
    #[error("`<{0}>` is never closed")]
    Unclosed(String),
    #[error("`</{found}>` closes no element that is open")]
    Unopened { found: String, innermost: String },
    #[error("it is not well-formed: {}", reason(.0))]
    Syntax(roxmltree::Error),
    #[error("it is over osbd-lint's limit of {limit} {unit}")]
    OverLimit { limit: usize, unit: &'static str },
}

impl TextFault {
    pub fn at(self, span: Span) -> Fault {
        Fault::at(span, self)
    }
}

fn reason(error: &roxmltree::Error) -> String {
    use roxmltree::Error;
    match error {
        Error::UnclosedRootNode | Error::UnexpectedCloseTag(..) => {
            "an element is not closed".into()
        }
        Error::NoRootNode => "the document does not have a root node".into(),
        Error::UnexpectedEndOfStream => "the file ends too early".into(),
        Error::UnexpectedDeclaration(_) => "unexpected XML declaration".into(),
        Error::DtdDetected => "XML with DTD detected".into(),
        Error::MalformedEntityReference(_) => "malformed entity reference".into(),
        Error::UnknownEntityReference(name, _) => format!("unknown entity reference '{name}'"),
        Error::UnknownNamespace(prefix, _) => format!("an unknown namespace prefix '{prefix}'"),
        Error::DuplicatedAttribute(name, _) => format!("attribute '{name}' is already defined"),
        Error::InvalidAttributeValue(_) => "an attribute's value holds `<`".into(),
        Error::InvalidName(_) => "a name is missing, or starts with the wrong character".into(),
        Error::InvalidComment(_) => "a comment contains '--'".into(),
        Error::InvalidCharacterData(_) => "text contains ']]>'".into(),
        Error::NonXmlChar(found, _) => format!("XML does not allow U+{:04X}", u32::from(*found)),
        Error::InvalidChar(expected, ..) => format!("expected '{}'", char::from(*expected)),
        Error::InvalidChar2(expected, ..) => format!("expected {expected}"),
        Error::InvalidString(expected, _) => format!("expected '{expected}'"),
        _ => "XML does not allow what stands here".into(),
    }
}

impl FaultKind for TextFault {
    fn label(&self) -> String {
        match self {
            Self::UnknownDeclaration(_) | Self::WrongEncoding { .. } => "the declaration".into(),
            Self::NotText { .. } => "this character".into(),
            Self::Unclosed(_) => "it opens here".into(),
            Self::Unopened { .. } | Self::Syntax(_) => "here".into(),
            Self::Blank | Self::OverLimit { .. } => String::new(),
        }
    }

    fn help(&self) -> Option<String> {
        use roxmltree::Error;
        Some(match self {
            Self::Blank => "Restore what it held, or delete it.".into(),
            Self::UnknownDeclaration(_) => {
                "Write `<?xml version=\"1.0\" encoding=\"utf-8\"?>`.".into()
            }
            Self::WrongEncoding { .. } => {
                "Save the file as UTF-8, with `encoding=\"utf-8\"` in its first line.".into()
            }
            Self::NotText { .. } => "Save the file as UTF-8.".into(),
            Self::OverLimit { .. } => {
                "No real source is this large. Check that the file is what it should be.".into()
            }
            Self::Unclosed(name) => format!("Put `</{name}>` after what it holds."),
            Self::Unopened { found, innermost } => {
                format!("Write `</{innermost}>`, or add the `<{found}>` that is missing above.")
            }
            Self::Syntax(Error::UnexpectedDeclaration(_)) => {
                "Put `<?xml` at the very start of the file.".into()
            }
            Self::Syntax(Error::MalformedEntityReference(_)) => "Write `&` as `&amp;`.".into(),
            Self::Syntax(Error::DtdDetected) => "Remove the `<!DOCTYPE>`.".into(),
            Self::Syntax(_) => return None,
        })
    }
}

/// The elements are not those that OniSplit reads.
#[derive(Debug, thiserror::Error)]
pub enum ShapeFault {
    #[error("its root element is not `<Oni>`")]
    WrongRoot,
    #[error("its root element is empty")]
    EmptyRoot,
    #[error("`<{0}>` is not a kind of sound")]
    UnknownSound(String),
    #[error("`<{0}>` is not a kind of resource")]
    UnknownResource(String),
    #[error("a file holds one sound")]
    SecondSound,
    #[error("{} is missing", either(.missing))]
    Missing { missing: &'static str, parent: String, order: Vec<&'static str> },
    #[error("`<{parent}>` holds an element too many")]
    Extra { parent: String, order: Vec<&'static str> },
    #[error("`<{parent}>` holds text among its elements")]
    StrayText { parent: String },
    #[error("the elements in `<{list}>` differ in name")]
    UnlikeItems { list: String },
    #[error("`<{list}>` holds more than {most} elements")]
    LongList { list: String, most: usize },
    #[error("`<{found}>` stands where OniSplit reads {}", either(.expected))]
    OutOfPlace { found: String, expected: &'static str },
    #[error("OniSplit knows no `<{found}>` here")]
    UnknownElement { found: String, meant: Option<&'static str> },
    #[error("`<{element}>` has no `{attribute}` attribute")]
    NoAttribute { element: String, attribute: &'static str },
    #[error("OniSplit cannot read `<{0} />`")]
    EmptyTag(String),
    #[error("OniSplit cannot read `<{0}></{0}>`")]
    EmptyPair(String),
    #[error("an object's `Id` is not a whole number")]
    BadId,
    #[error("only OniSplit's level importer takes an object of the type `{0}`")]
    LevelImportersObject(String),
}

/// Returns the name of an element for a message. Alternatives have a `|` between them.
fn either(names: &str) -> String {
    format!("`<{}>`", names.replace('|', ">` or `<"))
}

impl ShapeFault {
    pub fn at(self, span: Span) -> Fault {
        Fault::at(span, self)
    }
}

impl FaultKind for ShapeFault {
    fn label(&self) -> String {
        match self {
            Self::WrongRoot | Self::EmptyRoot => "the root".into(),
            Self::SecondSound => "a second resource".into(),
            Self::Missing { missing, .. } => format!("expected {}", either(missing)),
            Self::Extra { .. } | Self::LongList { .. } => "unexpected".into(),
            Self::StrayText { .. } => "this text".into(),
            Self::UnlikeItems { .. } => "unlike the first".into(),
            _ => "this element".into(),
        }
    }

    fn help(&self) -> Option<String> {
        Some(match self {
            Self::UnknownSound(_) => {
                "Use `<AmbientSound>`, `<SoundGroup>` or `<ImpulseSound>`.".into()
            }
            Self::UnknownResource(_)
            | Self::UnknownElement { meant: None, .. }
            | Self::NoAttribute { attribute: "Name", .. } => {
                "Compare it with an export by OniSplit.".into()
            }
            Self::SecondSound => "Move it to a file of its own.".into(),
            Self::Extra { parent, order } if order.is_empty() => {
                format!("Leave `<{parent}>` empty.")
            }
            Self::Missing { parent, order, .. } | Self::Extra { parent, order } => {
                format!(
                    "`<{parent}>` holds, in order: {}.",
                    order.join(", ").replace('|', " or ").replace(", ..", ", and more")
                )
            }
            Self::StrayText { .. } => {
                "Remove the text, or make it a comment: `<!-- ... -->`.".into()
            }
            Self::UnlikeItems { .. } => "Give each one the name of the first.".into(),
            Self::LongList { most, .. } => {
                format!("Remove all but {most}.")
            }
            Self::OutOfPlace { expected, .. } => format!("Put {} here.", either(expected)),
            Self::UnknownElement { meant: Some(meant), .. } => {
                format!("The letter case differs. Write `<{meant}>`.")
            }
            Self::NoAttribute { attribute: "id", .. } => "Add `id=\"0\"` to its start tag.".into(),
            Self::EmptyTag(name) => format!("Write `<{name}></{name}>`."),
            Self::EmptyPair(name) => format!("Write `<{name} />` for none."),
            Self::BadId => "Give it a number that no other object has, such as `Id=\"7\"`.".into(),
            Self::LevelImportersObject(_) => {
                "Write `<SNDG>` or `<NEUT>`. If only a level's master file imports \
                this one, take `BINACJBO` off its name."
                    .into()
            }
            _ => return None,
        })
    }
}

/// What an element holds is not a value for it. `meant` is the text for the fault's span, if only
/// one can be meant.
#[derive(Debug, thiserror::Error)]
pub enum ValueFault {
    #[error("`<{element}>` holds an element where a value belongs")]
    Nested { element: String },
    #[error("`{text:.40}` is not a value for `<{element}>`")]
    Misspelt { element: String, text: String, expected: Expected, meant: Option<String> },
    #[error("the name in `<{element}>` has {len} bytes, and the field holds {width}")]
    LongName { element: String, len: usize, width: u32, meant: Option<String> },
}

impl ValueFault {
    pub fn at(self, span: Span) -> Fault {
        Fault::at(span, self)
    }
}

impl FaultKind for ValueFault {
    fn label(&self) -> String {
        match self {
            Self::Nested { .. } => "this element".into(),
            Self::Misspelt { .. } => "this value".into(),
            Self::LongName { .. } => "this name".into(),
        }
    }

    fn help(&self) -> Option<String> {
        Some(match (self, self.replacement()) {
            (Self::Nested { .. }, _) => return None,
            (Self::Misspelt { expected: Expected::DecimalPoint, .. }, Some(meant)) => {
                format!("Write a decimal point, not a comma: `{meant}`.")
            }
            (Self::Misspelt { .. }, Some(meant)) => {
                format!("The letter case differs. Write `{meant}`.")
            }
            (Self::Misspelt { text, expected, .. }, None) => {
                match text.chars().find(|character| !character.is_ascii()).map(u32::from) {
                    Some(code) => {
                        format!("It holds U+{code:04X}, and a value is plain ASCII. {expected}")
                    }
                    None => expected.to_string(),
                }
            }
            (Self::LongName { .. }, Some(_)) => {
                "Remove the blanks and line breaks around the name: OniSplit keeps them.".into()
            }
            (Self::LongName { width, .. }, None) => format!(
                "Shorten the name, and that of its sound, to {} bytes or fewer.",
                width.saturating_sub(1)
            ),
        })
    }

    fn general_help(&self) -> Option<String> {
        let Self::Misspelt { expected, meant: Some(_), .. } = self else { return None };
        Some(match expected {
            Expected::DecimalPoint => "Write a decimal point, not a comma.".into(),
            _ => "The letter case differs.".into(),
        })
    }

    fn replacement(&self) -> Option<String> {
        match self {
            Self::Nested { .. } => None,
            Self::Misspelt { meant, .. } | Self::LongName { meant, .. } => meant.clone(),
        }
    }

    fn field(&self) -> Option<&str> {
        let (Self::Nested { element }
        | Self::Misspelt { element, .. }
        | Self::LongName { element, .. }) = self;
        Some(element)
    }
}
