//! Describes the mistakes that XmlTools does not report.

use crate::formats::fault::FaultKind;

/// Represents a directive, or a part of one, that does not do what it seems to.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SilentMistake {
    #[error("it holds no directive")]
    NoDirective,
    #[error("this directive is skipped, since it does not start its line")]
    Indented,
    #[error("this line is skipped, since `{found}` is not a directive")]
    Misspelt { found: String, nearest: &'static str },
    #[error("this directive is skipped, since it is above `@XML_TOOLS`")]
    AboveVersion,
    #[error("this directive is skipped, since the block above it has not ended")]
    InBlock,
    #[error("this directive is skipped, since a lone carriage return does not end a line")]
    AfterCarriageReturn,
    #[error("this directive changes nothing, since {filter} matches nothing")]
    NoMatch { filter: String, similar: Option<String> },
    #[error("this directive changes nothing, since it meets {met} and not the word `{word}`")]
    NoSuchWord { word: String, met: String },
    #[error("this directive changes nothing, since it meets {met} already")]
    Unchanged { met: String },
    #[error("`{name}` also matches an element that holds others, and that one gets the text too")]
    HitsSections { name: String, parent: String },
    #[error("`{name}` holds other elements, and no value of its own")]
    IsSection { name: String, inner: String },
    #[error("`{0}` is ignored, so the directive may hit more elements than was meant")]
    UnknownParameter(String),
    #[error("the parent and attribute filters are ignored beside an XPath")]
    FilterBesideXPath,
    #[error("`{0}` is ignored, since it is neither an option nor a value")]
    StrayWord(String),
    #[error("only `--{0}` is carried out: a command has one operation")]
    SecondOperation(&'static str),
    #[error("`''` stands for an apostrophe, not for an empty value")]
    Apostrophe,
    #[error("a `\"` ends `Options`, so the rest of the line is ignored")]
    QuoteInOptions,
    #[error("`--add-values` keeps the old value, and puts the new one after it")]
    Appended,
    #[error("`--update-elements` subtracts the difference, even one with a `+`")]
    Subtracts,
}

impl FaultKind for SilentMistake {
    fn label(&self) -> String {
        match self {
            Self::NoDirective => "",
            Self::Indented
            | Self::Misspelt { .. }
            | Self::AboveVersion
            | Self::InBlock
            | Self::AfterCarriageReturn => "skipped",
            Self::NoMatch { .. } | Self::NoSuchWord { .. } | Self::Unchanged { .. } => {
                "changes nothing"
            }
            _ => "here",
        }
        .into()
    }

    fn help(&self) -> Option<String> {
        let help = match self {
            Self::NoDirective => "Add a directive, or remove the file.",
            Self::Indented => "Remove what stands before the `@`.",
            Self::Misspelt { nearest: name, .. } => return Some(format!("Did you mean `{name}`?")),
            Self::NoMatch { similar: Some(name), .. } => {
                return Some(format!("Did you mean `{name}`?"));
            }
            Self::HitsSections { parent, .. } => {
                return Some(format!("Add `--parent-element-name {parent}`."));
            }
            Self::IsSection { inner, .. } => {
                return Some(format!("Name the element with the value, such as `{inner}`."));
            }
            Self::AboveVersion => "Make `@XML_TOOLS Version \"2.0\"` the first line.",
            Self::InBlock => {
                "End the block with `</xml>` or `</code>` at the start of a line of its own."
            }
            Self::AfterCarriageReturn => "Save the file with Windows or Unix line ends.",
            Self::NoMatch { .. } => "Compare it with the XML that OniSplit exports.",
            Self::NoSuchWord { .. } => {
                "Words are compared whole and exactly: `step1` is not `step1.aif`, nor `0.90` \
                 `0.9`."
            }
            Self::Unchanged { .. } => "Check the value, or remove the directive.",
            Self::UnknownParameter(_) => {
                "The filters are `ElementName`, `ParentElementName`, `AttributeName`, \
                 `AttributeValue` and `XPathExpression`, each with a space on both sides."
            }
            Self::FilterBesideXPath => "Put the condition into the XPath.",
            Self::StrayWord(_) => "Put a value with spaces between two `'`.",
            Self::SecondOperation(_) => "Give each operation a `@COMMAND` of its own.",
            Self::Apostrophe => "To empty a field, use `--replace-all-values --positions 0`.",
            Self::QuoteInOptions => "Quote a value with `'`.",
            Self::Appended => "To replace the value, use `--replace-all-values`.",
            Self::Subtracts => "To raise a value, give a negative difference.",
        };
        Some(help.into())
    }
}
