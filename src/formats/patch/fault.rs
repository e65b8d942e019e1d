//! Describes why XmlTools stops at a patch, and why we may decline to apply one.

use crate::formats::fault::FaultKind;
use crate::limits;

/// Represents an error of XmlTools. It ends the run: what came before stays applied, and the rest
/// is lost.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatchFault {
    #[error("no line starts with `@XML_TOOLS`")]
    NoVersion,
    #[error("it is saved as UTF-16 with no byte order mark, or is not text")]
    NotText,
    #[error("the version is not `\"2.0\"`")]
    WrongVersion,
    #[error("`@COMMAND` has no `Options`")]
    NoOptions,
    #[error("the directive names neither an element nor an XPath")]
    NoFilter,
    #[error("the directive names both an element and an XPath")]
    TwoFilters,
    #[error("the directive gives an attribute's name or its value without the other")]
    HalfAttribute,
    #[error("the XPath is not valid: {0}")]
    BadXPath(String),
    #[error("the XPath gives a value, not elements")]
    NotNodes,
    #[error("{filter} matches nothing")]
    NoMatch { filter: String, similar: Option<String> },
    #[error("the XPath matches an attribute or the whole document, which cannot be edited so")]
    NotEditable,
    #[error("the XPath matches a node inside another match, and XmlTools crashes on removing it")]
    NestedRemoval,
    #[error("the XML to add is not well-formed: {0}")]
    BadBlock(String),
    #[error("there is no element to add")]
    EmptyBlock,
    #[error("`{0}` is not an option of XmlTools")]
    UnknownOption(String),
    #[error("`{0}` takes no value")]
    UnwantedValue(String),
    #[error("`{0}` is not allowed in a patch")]
    Forbidden(String),
    #[error("a quote is never closed")]
    UnclosedQuote,
    #[error("a `\"` ends `Options` before the command is whole")]
    QuoteInOptions,
    #[error("the command has no operation")]
    NoOperation,
    #[error("`--{operation}` needs a value for `--{option}`")]
    MissingValue { operation: &'static str, option: &'static str },
    #[error("the positions do not fit the text `{0}`")]
    BadPositions(String),
    #[error("`{0}` is not a number")]
    NotNumber(String),
    #[error("the text `{0}` and the difference hold unequal counts of numbers")]
    CountsDiffer(String),
    #[error("an earlier directive left XML that cannot be read: {0}")]
    Unreadable(String),
}

impl FaultKind for PatchFault {
    fn label(&self) -> String {
        "XmlTools stops here".into()
    }

    fn help(&self) -> Option<String> {
        let help = match self {
            Self::NoVersion | Self::WrongVersion => {
                "Make `@XML_TOOLS Version \"2.0\"` the first line, with no blank before it."
            }
            Self::NotText => "Save the file as UTF-8.",
            Self::NoOptions => {
                "Write `@COMMAND Options \"...\"`, with a space on each side of `Options`."
            }
            Self::NoFilter | Self::TwoFilters => {
                "Give one of `ElementName` and `XPathExpression`; in a command, one of \
                 `--element-name` and `--xpath-expression`. Letter case counts."
            }
            Self::NestedRemoval => "Narrow the XPath to the outer elements, or to the inner ones.",
            Self::HalfAttribute => "Give both, or neither.",
            Self::BadXPath(_) | Self::NotNodes | Self::NotEditable => {
                "Write an XPath 1.0 path to elements, such as `//Permutation[1]/Sound`."
            }
            Self::NoMatch { similar: Some(name), .. } => {
                return Some(format!("Did you mean `{name}`?"));
            }
            Self::NoMatch { .. } => {
                "Compare it with the XML that OniSplit exports. An earlier patch may have changed \
                 that."
            }
            Self::BadBlock(_) | Self::EmptyBlock => {
                "Close every element, and put `<xml>` and `</xml>` each at the start of a line of \
                 its own: XmlTools drops those two lines whole."
            }
            Self::UnknownOption(_) | Self::UnwantedValue(_) => {
                "Check its spelling. A long option starts with two hyphens."
            }
            Self::Forbidden(_) => "Remove it. XmlTools refuses `-p ` even inside a value.",
            Self::UnclosedQuote | Self::QuoteInOptions => {
                "Put a value with spaces between two `'`, and use no `\"` in `Options`."
            }
            Self::NoOperation => {
                "Add one of `--replace-all-values`, `--replace-value`, `--add-values`, \
                 `--remove-values`, `--update-elements` and `--invert-elements`."
            }
            Self::MissingValue { .. } => {
                "Give the value. To empty a field, use `--replace-all-values --positions 0`."
            }
            Self::BadPositions(_) => "Positions are whole numbers that count the words from 0.",
            Self::NotNumber(_) | Self::CountsDiffer(_) => {
                "`--update-elements` needs matches that hold numbers, and one difference for each \
                 number. `--parent-element-name` narrows the matches."
            }
            Self::Unreadable(_) => "XmlTools escapes nothing, so a value may hold no `<`.",
        };
        Some(help.into())
    }
}

/// Says which of our limits a patch is over. XmlTools may well apply it, but we do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OverLimit {
    #[error(
        "it makes XML that is over osbd-lint's limit of {}",
        limits::mib(limits::PATCHED_XML_BYTES)
    )]
    Result,
    #[error("its XML is over osbd-lint's limit of {} levels of nesting", limits::XML_DEPTH)]
    Depth,
    #[error(
        "its XPath is over osbd-lint's limit of {} bytes or {} levels of brackets and operators",
        limits::XPATH_BYTES,
        limits::XPATH_DEPTH
    )]
    XPath,
    #[error("it takes more than osbd-lint's limit of {} steps to apply", limits::PATCH_STEPS)]
    Steps,
}

impl FaultKind for OverLimit {
    fn label(&self) -> String {
        "not applied from here".into()
    }

    fn help(&self) -> Option<String> {
        Some("Simplify the patch, or ship the whole resource in its place.".into())
    }
}

/// Says why a directive was not carried out.
#[derive(Debug)]
pub enum Interruption {
    Fault(PatchFault),
    OverLimit(OverLimit),
}

impl From<PatchFault> for Interruption {
    fn from(fault: PatchFault) -> Self {
        Self::Fault(fault)
    }
}

impl From<OverLimit> for Interruption {
    fn from(limit: OverLimit) -> Self {
        Self::OverLimit(limit)
    }
}

/// Returns the start of a piece of input, short enough for a message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(80).collect();
    if start.len() < text.len() { format!("{start}...") } else { start }
}
