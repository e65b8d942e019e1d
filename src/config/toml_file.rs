//! Reads typed values from a TOML file. Each failure names the file, the line and the key.

use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::failure::Failure;
use crate::game::nearest;

#[derive(Clone, Copy)]
pub struct TomlFile<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl<'a> TomlFile<'a> {
    /// Checks the syntax, and returns the top-level table.
    pub fn parse(self) -> Result<Spanned<DeValue<'a>>, Failure> {
        match DeTable::parse(self.text) {
            Ok(table) => Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner()))),
            Err(error) => {
                let offset = error.span().map_or(0, |span| span.start);
                let line = self.text.lines().nth(self.lines_before(offset));
                let message = format!("this is not valid TOML: {}", error.message());
                Err(self.at(offset, Failure { message, help: line.and_then(syntax_help) }))
            }
        }
    }

    /// Returns the top-level table, which [`Self::parse`] gave, as an entry.
    pub fn root(self, table: &'a Spanned<DeValue<'a>>) -> Entry<'a> {
        Entry { file: self, key: "", value: table.get_ref(), offset: 0 }
    }

    fn lines_before(self, offset: usize) -> usize {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn at(self, offset: usize, failure: Failure) -> Failure {
        let line = self.lines_before(offset) + 1;
        Failure {
            message: format!("{}:{line}: {}", self.path.display(), failure.message),
            ..failure
        }
    }
}

/// Returns the likely cause of a syntax error in `line`.
fn syntax_help(line: &str) -> Option<String> {
    // A line that was copied from a web page may hold these.
    let is_typeset = |character: &char| {
        !character.is_ascii() && (character.is_whitespace() || "‘’“”\u{200B}".contains(*character))
    };
    if let Some(code) = line.chars().find(is_typeset).map(u32::from) {
        Some(format!("The line holds U+{code:04X}. Use plain spaces and straight quotes."))
    } else if line.contains('"') && line.contains('\\') {
        let help =
            "In double quotes, `\\` starts an escape. Write paths with `/`, or in single quotes.";
        Some(help.into())
    } else {
        None
    }
}

/// Represents a value, with the key that it stands under. The items of a list share the list's key.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    file: TomlFile<'a>,
    pub key: &'a str,
    value: &'a DeValue<'a>,
    /// Says where the key starts, or the item of a list.
    offset: usize,
}

impl<'a> Entry<'a> {
    /// Puts this entry's file and line before the failure's message.
    pub fn blame(self, failure: Failure) -> Failure {
        self.file.at(self.offset, failure)
    }

    fn must_be(self, wanted: &str) -> Failure {
        let found = match self.value {
            DeValue::String(_) => "text",
            DeValue::Integer(_) | DeValue::Float(_) => "this number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        self.blame(Failure::new(format!("`{}` takes {wanted}, not {found}", self.key)))
    }

    pub fn text(self) -> Result<&'a str, Failure> {
        self.value.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn boolean(self) -> Result<bool, Failure> {
        self.value.as_bool().ok_or_else(|| self.must_be("`true` or `false` without quotes"))
    }

    pub fn whole_number(self) -> Result<u64, Failure> {
        let integer = self.value.as_integer();
        integer
            .and_then(|integer| u64::from_str_radix(integer.as_str(), integer.radix()).ok())
            .ok_or_else(|| self.must_be("a whole number without quotes"))
    }

    /// Returns the meaning of whichever of `words` the value is.
    pub fn one_of<T: Copy>(self, words: &[(&str, T)]) -> Result<T, Failure> {
        self.look_up("value", self.text()?, words)
    }

    /// Returns the meaning of whichever of `keys` the key is.
    pub fn key_among<T: Copy>(self, keys: &[(&str, T)]) -> Result<T, Failure> {
        self.look_up("key", self.key, keys)
    }

    fn look_up<T: Copy>(
        self,
        noun: &str,
        written: &str,
        known: &[(&str, T)],
    ) -> Result<T, Failure> {
        if let Some(&(_, meaning)) = known.iter().find(|&&(word, _)| word == written) {
            return Ok(meaning);
        }
        let words: Vec<&str> = known.iter().map(|&(word, _)| word).collect();
        let help = match nearest(written, words.iter().copied()) {
            Some(word) => format!("Did you mean `{word}`?"),
            None => format!("Use one of: `{}`.", words.join("`, `")),
        };
        Err(self.blame(Failure::new(format!("unknown {noun} `{written}`")).help(help)))
    }

    /// Returns the items of a list. `form` shows how to write one.
    pub fn list(self, form: &str) -> Result<Vec<Self>, Failure> {
        let Some(items) = self.value.as_array() else {
            return Err(self.must_be("a list").help(format!("Write it as `{form}`.")));
        };
        let entry = |item: &'a Spanned<_>| Self {
            value: item.get_ref(),
            offset: item.span().start,
            ..self
        };
        Ok(items.iter().map(entry).collect())
    }

    pub fn is_list(self) -> bool {
        self.value.is_array()
    }

    /// Returns the entries of a table, in the file's order.
    pub fn table(self) -> Result<Vec<Self>, Failure> {
        let table = self.value.as_table().ok_or_else(|| self.must_be("a table"))?;
        let mut entries = Vec::new();
        for (key, value) in table {
            let offset = key.span().start;
            entries.push(Self { key: key.get_ref(), value: value.get_ref(), offset, ..self });
        }
        entries.sort_by_key(|entry| entry.offset);
        Ok(entries)
    }
}
