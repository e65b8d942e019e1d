//! Writes a value or a name in XML, in a script or in a patch.
//!
//! Text is replaced only where it is just what the finding says that it is. So a comment inside a
//! name is never lost, and neither is a part of a patch that only leads to the name.

use std::fmt;
use std::path::Path;

use foldhash::HashSet;
use quick_xml::escape::{partial_escape, unescape};

use super::channels::Correction;
use super::patch::PatchText;
use super::text::{Source, Splice};
use crate::formats::{Name, script};
use crate::input::{FileKind, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Xml,
    Script,
    Patch,
}

/// Says what a place is to hold. Its `Display` is the title of the fix.
#[derive(Debug)]
pub enum Wanted {
    Value(String),
    Name { wrong: Name, right: Name },
    ChannelCount(Correction),
    NoByteOrderMark,
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => write!(f, "Write `{value}`."),
            Self::Name { right, .. } => write!(f, "Write `{right}`."),
            Self::ChannelCount(count) => write!(f, "Set `NumberOfChannels` to {}.", count.right),
            Self::NoByteOrderMark => f.write_str("Remove the byte order mark."),
        }
    }
}

/// Makes the splices of one file.
pub struct Writer<'a> {
    syntax: Syntax,
    source: &'a Source,
    /// Holds the global variables and the functions of all scripts.
    declared: &'a HashSet<&'a Name>,
    /// Holds the names that this script declares, in any of its functions.
    locals: HashSet<&'a str>,
    patch: Option<PatchText<'a>>,
    /// Says whether XML declares an encoding in which UTF-8 would be read as other characters.
    is_8_bit: bool,
}

impl Syntax {
    /// Returns `None` for a file whose content is never changed.
    pub fn of(path: &Path) -> Option<Self> {
        match FileKind::of(path)? {
            FileKind::Xml => Some(Self::Xml),
            FileKind::Script => Some(Self::Script),
            FileKind::Patch => Some(Self::Patch),
            _ => None,
        }
    }

    pub fn writer<'a>(self, source: &'a Source, declared: &'a HashSet<&'a Name>) -> Writer<'a> {
        let text = source.text.as_str();
        let locals = match self {
            Self::Script => script::typed_names(text).into_iter().collect(),
            _ => HashSet::default(),
        };
        let patch = (self == Self::Patch).then(|| PatchText::new(text));
        let declaration = text.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"));
        let is_8_bit = declaration.is_some_and(|(attributes, _)| {
            attributes.contains("encoding") && !attributes.to_ascii_lowercase().contains("utf")
        });
        Writer { syntax: self, source, declared, locals, patch, is_8_bit }
    }
}

impl Writer<'_> {
    /// Returns `None` if the place does not hold what it should, or the format cannot hold the new
    /// text.
    pub fn splice(&self, place: Place, wanted: &Wanted) -> Option<Splice> {
        let written = self.source.text.get(place.span.range())?;
        let text = match wanted {
            Wanted::NoByteOrderMark => return self.source.without_mark(place.file),
            Wanted::Value(value) => (plain(written) == plain(value)).then(|| value.clone())?,
            Wanted::ChannelCount(Correction { wrong, right }) => {
                let number = written.trim_ascii();
                (number.parse().map(i32::cast_unsigned) == Ok(*wrong))
                    .then(|| written.replacen(number, &right.to_string(), 1))?
            }
            Wanted::Name { wrong, right } => {
                self.name(written, str::from_utf8(wrong).ok()?, str::from_utf8(right).ok()?)?
            }
        };
        // A U+FFFD stands for bytes that we do not know.
        let is_sure = text != written && !text.contains(char::REPLACEMENT_CHARACTER);
        let fits = self.patch.as_ref().is_none_or(|patch| patch.can_hold(place.span, &text));
        (is_sure && fits).then(|| self.source.splice(place, text))
    }

    fn name(&self, written: &str, wrong: &str, right: &str) -> Option<String> {
        if right.contains(char::is_control) {
            return None;
        }
        match self.syntax {
            Syntax::Xml => (!written.contains('<') && unescaped(written)? == wrong)
                .then(|| self.escaped(right)),
            Syntax::Script => self.in_script(written, wrong, right),
            // Its text may be XML or a directive's argument, which are escaped in different ways.
            Syntax::Patch => (written == wrong
                && !right.contains(['&', '<', '>', '"', '\'', '\\']))
            .then(|| right.into()),
        }
    }

    /// Returns the name as a script must spell it. A bare word stays bare, unless the game would
    /// then take it for something else.
    fn in_script(&self, written: &str, wrong: &str, right: &str) -> Option<String> {
        let is_quoted = written == format!("\"{wrong}\"");
        if right.contains('"') || !is_quoted && written != wrong {
            return None;
        }
        let is_declared = self.locals.contains(right) || self.declared.contains(&Name::from(right));
        let stays_bare = !is_quoted && script::is_plain_word(right) && !is_declared;
        Some(if stays_bare { right.into() } else { format!("\"{right}\"") })
    }

    fn escaped(&self, name: &str) -> String {
        let encode = |character: char| match u32::from(character) {
            code @ 0x80.. if self.is_8_bit => format!("&#{code};"),
            _ => character.into(),
        };
        partial_escape(name).chars().map(encode).collect()
    }
}

fn unescaped(written: &str) -> Option<String> {
    Some(unescape(&written.replace("\r\n", "\n").replace('\r', "\n")).ok()?.into())
}

/// Returns a value without what a reader corrects in one: blanks around it, letter case, a decimal
/// comma.
fn plain(value: &str) -> String {
    value.trim().to_ascii_lowercase().replace(',', ".")
}
