//! Reads a package's `Mod_Info.cfg`: one `Key -> value` to a line.

use super::{Fault, FaultKind, Field};
use crate::limits;

/// Lists the keys that bear on what is installed, or that the installer reads as numbers.
const KEYS: [&str; 4] = ["DependsOn", "IncompatibleWith", "HasBSL", "UnlockLevel"];
/// The key of the line that `build` ends the file with, which holds the checksum of the package.
pub const MARK_KEY: &str = "BuiltBy";

#[derive(Debug, Default)]
pub struct ModInfo {
    pub depends_on: Vec<Field<u32>>,
    pub incompatible_with: Vec<Field<u32>>,
    /// This is `None` if `HasBSL` is absent or bad, which the installer takes for a scenario.
    pub scripts: Option<Scripts>,
    /// Tells whether `build` wrote the package.
    pub is_from_build: bool,
}

/// Says what `HasBSL` makes of the package's scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scripts {
    /// They take the place of a level's scripts.
    Scenario,
    /// They go on top of a level's scripts.
    Addon,
}

#[derive(Debug, thiserror::Error)]
pub enum InfoFault {
    #[error("`{key}` holds something other than numbers between commas")]
    NotNumbers { key: &'static str },
    #[error("`HasBSL` is neither `Yes` nor `Addon`")]
    UnknownHasBsl,
    #[error("`{key}` has no `->`, so the installer skips its line")]
    NoArrow { key: &'static str },
    #[error("it is UTF-16 without a byte order mark, or not text at all")]
    NotText,
}

impl FaultKind for InfoFault {
    fn label(&self) -> String {
        match self {
            Self::NoArrow { .. } => "this line",
            _ => "this value",
        }
        .into()
    }

    fn help(&self) -> Option<String> {
        Some(match self {
            Self::NotNumbers { key: "UnlockLevel" } => {
                "Give levels by their numbers, such as `UnlockLevel -> 5, 7`.".into()
            }
            Self::NotNumbers { key } => {
                format!("Give packages by their numbers, such as `{key} -> 70000, 80100`.")
            }
            Self::UnknownHasBsl => {
                "Write `Addon` for scripts that go on top of a level's, and `Yes` for scripts \
                 that replace them."
                    .into()
            }
            Self::NoArrow { key } => format!("Write `{key} -> value`."),
            Self::NotText => "Save the file as UTF-8.".into(),
        })
    }

    fn field(&self) -> Option<&str> {
        match self {
            Self::NotNumbers { key } | Self::NoArrow { key } => Some(key),
            Self::UnknownHasBsl => Some("HasBSL"),
            Self::NotText => None,
        }
    }
}

#[derive(Debug, Default)]
pub struct Parsed {
    pub info: ModInfo,
    pub faults: Vec<Fault>,
}

/// Returns the trimmed pieces between `separators`, without the empty ones.
fn split<'a>(text: Field<&'a str>, separators: &[char]) -> impl Iterator<Item = Field<&'a str>> {
    let pieces = text.value.split(separators).map(str::trim).filter(|piece| !piece.is_empty());
    pieces.map(move |piece| text.locate(piece))
}

pub fn parse(bytes: &[u8]) -> Parsed {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut parsed = Parsed::default();
    if text.contains('\0') {
        parsed.faults.push(Fault::of_whole_file(InfoFault::NotText));
        return parsed;
    }
    for line in split(Field::whole(&text), &['\r', '\n']) {
        parsed.info.is_from_build |=
            line.value.strip_prefix(MARK_KEY).is_some_and(|rest| rest.contains("osbd-lint"));
        if let Err(fault) = read_line(line, &mut parsed.info)
            && parsed.faults.len() < limits::MOD_INFO_FAULTS
        {
            parsed.faults.push(fault);
        }
    }
    parsed
}

fn read_line(line: Field<&str>, info: &mut ModInfo) -> Result<(), Fault> {
    let word = line.value.split(|character: char| !character.is_alphanumeric()).next();
    let is_word = |key: &&str| word.is_some_and(|word| word.eq_ignore_ascii_case(key));
    let Some(key) = KEYS.into_iter().find(is_word) else { return Ok(()) };
    let after_key = line.value.get(key.len()..).and_then(|rest| rest.trim().strip_prefix("->"));
    let value = after_key.ok_or_else(|| Fault::at(line.span, InfoFault::NoArrow { key }))?;
    let value = line.locate(value.trim());
    match key {
        "HasBSL" => return scripts(value).map(|scripts| info.scripts = scripts),
        "DependsOn" => info.depends_on.extend(meant_numbers(value)),
        "IncompatibleWith" => info.incompatible_with.extend(meant_numbers(value)),
        _ => {}
    }
    match split(value, &[',']).find(|piece| piece.value.parse::<u32>().is_err()) {
        Some(piece) => Err(Fault::at(piece.span, InfoFault::NotNumbers { key })),
        None => Ok(()),
    }
}

fn scripts(value: Field<&str>) -> Result<Option<Scripts>, Fault> {
    match value.value.to_ascii_lowercase().as_str() {
        "yes" => Ok(Some(Scripts::Scenario)),
        "addon" => Ok(Some(Scripts::Addon)),
        "" | "no" => Ok(None),
        _ => Err(Fault::at(value.span, InfoFault::UnknownHasBsl)),
    }
}

/// Returns the number that each word starts with. A slip such as `70000Brass` has its own fault,
/// and must not also break every link to that package.
fn meant_numbers(value: Field<&str>) -> impl Iterator<Item = Field<u32>> {
    split(value, &[',', ';', ' ', '\t']).filter_map(|word| {
        let digits = word.value.split(|character: char| !character.is_ascii_digit()).next()?;
        Some(Field { value: digits.parse().ok()?, span: word.span })
    })
}

#[cfg(test)]
#[expect(clippy::indexing_slicing, reason = "a panic fails the test")]
mod tests {
    use super::*;

    fn faults_in(text: &str) -> Vec<(&str, String)> {
        let faults = parse(text.as_bytes()).faults.into_iter();
        faults.map(|fault| (&text[fault.span.range()], fault.to_string())).collect()
    }

    #[test]
    fn keys_count_in_any_case_and_with_any_line_end() {
        let text =
            "\u{FEFF}NameOfMod -> DependsOn 1\r\n dependson->70000 , 80100,\rHASBSL -> addon ";
        let Parsed { info, faults } = parse(text.as_bytes());
        let numbers: Vec<u32> = info.depends_on.iter().map(|number| number.value).collect();
        assert_eq!((numbers, info.scripts), (vec![70_000, 80_100], Some(Scripts::Addon)));
        assert!(faults.is_empty());
    }

    #[test]
    fn a_bad_value_is_pointed_at() {
        let not_numbers = "`IncompatibleWith` holds something other than numbers between commas";
        assert_eq!(
            faults_in("IncompatibleWith -> 1, 70000Brass"),
            [("70000Brass", not_numbers.into())]
        );
        assert_eq!(
            faults_in("x\nHasBSL -> Add-on\n"),
            [("Add-on", "`HasBSL` is neither `Yes` nor `Addon`".into())]
        );
    }

    #[test]
    fn a_known_key_needs_its_arrow() {
        let no_arrow = "`HasBSL` has no `->`, so the installer skips its line";
        assert_eq!(faults_in("HasBSL = Addon"), [("HasBSL = Addon", no_arrow.into())]);
        assert_eq!(faults_in("Creator = me\nHasBSL -> No\nDependsOn ->"), []);
    }

    #[test]
    fn utf_16_is_read_only_with_its_byte_order_mark() {
        let utf16: Vec<u8> =
            "\u{FEFF}HasBSL -> Yes".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(parse(&utf16).info.scripts, Some(Scripts::Scenario));
        assert_eq!(parse(&utf16[2..]).faults.len(), 1);
    }
}
