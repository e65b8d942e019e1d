//! Spoils a clean mod's sources in the ways that `--fix` mends, and saves them as people do.

use std::collections::BTreeSet;

use super::dice::Dice;
use crate::harness::fixture::Tree;

/// A name of this length still fits its field with a suffix left on.
const LONGEST_SUFFIXED: usize = 27;

/// Spoils `clean`, which has XML, WAV files and scripts, as the generator writes them.
pub fn spoil(clean: &Tree, dice: &mut Dice<'_>) -> Tree {
    let sounds: BTreeSet<&str> = clean.files.keys().filter_map(|path| sound_of(path)).collect();
    let misnamed = sounds.into_iter().filter(|_| dice.one_in(4)).collect();
    let mut spoiler = Spoiler { clean, misnamed, dice };
    let mut spoilt = Tree::default();
    for (path, bytes) in &clean.files {
        let text = String::from_utf8_lossy(bytes);
        match sound_of(path) {
            Some(name) if spoiler.misnamed.contains(name) => {
                spoilt.add(&path.replace(".aif.wav", ".wav"), bytes.as_slice())
            }
            Some(_) => spoilt.add(path, bytes.as_slice()),
            None if path.ends_with(".bsl") => spoilt.add(path, spoiler.script(&text)),
            None => spoilt.add(path, spoiler.xml(path, &text)),
        };
    }
    spoilt
}

fn sound_of(path: &str) -> Option<&str> {
    let (_, name) = path.strip_suffix(".wav")?.split_once("SNDD")?;
    Some(name)
}

struct Spoiler<'a, 'd> {
    clean: &'a Tree,
    /// Holds the SNDDs whose files lose their `.aif`.
    misnamed: BTreeSet<&'a str>,
    dice: &'a mut Dice<'d>,
}

impl Spoiler<'_, '_> {
    fn xml(&mut self, path: &str, text: &str) -> String {
        // One bad value hides all else in its file, so most files get none.
        let has_bad_values = self.dice.one_in(4);
        let spoil_line = |line: &str| {
            // A line may hold several elements. Its last is spoilt.
            let Some((before, closed)) = line.rsplit_once("</") else { return line.into() };
            let (opening, value) = before.rsplit_once('>').unwrap_or(("", ""));
            if value.is_empty() || !self.dice.one_in(2) {
                return line.into();
            }
            let element = closed.trim_end_matches(['>', '\n']);
            format!("{opening}>{}</{closed}", self.value(path, element, value, has_bad_values))
        };
        text.split_inclusive('\n').map(spoil_line).collect()
    }

    fn value(&mut self, path: &str, element: &str, value: &str, may_be_bad: bool) -> String {
        let may_group_thousands =
            value.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3);
        match (element, value.as_bytes()) {
            ("NumberOfChannels", _) if self.dice.one_in(3) || self.is_played_freely(path) => {
                "0".into()
            }
            ("NumberOfChannels", _) => if value == "1" { "2" } else { "1" }.into(),
            (_, [b'n' | b's', b'0'..=b'9', ..]) => self.name(value),
            _ if !may_be_bad => value.into(),
            ("Priority" | "Flags", _) => value.to_ascii_lowercase(),
            _ if may_group_thousands || value.parse::<f32>().is_err() => value.into(),
            _ => value.replace('.', ","),
        }
    }

    /// Returns whether an impulse or a detail track plays a group: there the other count is no
    /// fault.
    fn is_played_freely(&self, path: &str) -> bool {
        let (_, name) = path.split_once("OSBD").expect("a group is an OSBD");
        // Each key starts with a number of its own.
        let start = &name[.."n000".len()];
        let mut texts = self.clean.files.values().map(|bytes| String::from_utf8_lossy(bytes));
        texts.any(|text| {
            text.contains(&format!("<Group>{start}"))
                || text.contains(&format!("<DetailTrack>{start}"))
        })
    }

    fn name(&mut self, name: &str) -> String {
        let capitalised = name[..1].to_ascii_uppercase() + &name[1..];
        match (self.dice.roll(0..=3), name.strip_suffix(".aif")) {
            (0, _) => capitalised,
            _ if name.len() > LONGEST_SUFFIXED => capitalised,
            (1, _) => format!("{}{name} ", self.dice.pick(&["", " ", "\n\t"])),
            // Without its `.aif`, the link would find the misnamed file.
            (_, Some(_)) if self.misnamed.contains(name) => capitalised,
            (_, Some(stem)) => stem.into(),
            (2, None) => format!("{name}.grp"),
            (_, None) => format!("{capitalised}.amb"),
        }
    }

    fn script(&mut self, text: &str) -> String {
        let mut spoilt = String::from(if self.dice.one_in(3) { "\u{FEFF}" } else { "" });
        for (position, piece) in text.split('"').enumerate() {
            if position % 2 == 0 {
                spoilt += piece;
            } else {
                let name = self.name(piece).replace('\n', "");
                spoilt += &format!("\"{name}\"");
            }
        }
        spoilt
    }
}

/// Represents a way in which an editor saves text.
#[derive(Clone, Copy, Debug)]
pub struct Saving {
    line_end: &'static str,
    has_last_line_end: bool,
    encoding: XmlEncoding,
}

#[derive(Clone, Copy, Debug)]
enum XmlEncoding {
    Utf8,
    Utf8WithMark,
    Utf16(fn(u16) -> [u8; 2]),
    /// The file has a comment whose bytes are not UTF-8.
    Latin1,
}

impl Saving {
    pub fn pick(dice: &mut Dice<'_>) -> Self {
        let encodings = [
            XmlEncoding::Utf8,
            XmlEncoding::Utf8WithMark,
            XmlEncoding::Utf16(u16::to_le_bytes),
            XmlEncoding::Utf16(u16::to_be_bytes),
            XmlEncoding::Latin1,
        ];
        Self {
            line_end: dice.pick(&["\n", "\r\n", "\r"]),
            has_last_line_end: !dice.one_in(2),
            encoding: dice.pick(&encodings),
        }
    }

    pub fn save(self, mut tree: Tree) -> Tree {
        for (path, bytes) in tree.files.iter_mut().filter(|(path, _)| !path.ends_with(".wav")) {
            let text = String::from_utf8_lossy(bytes);
            let text = if self.has_last_line_end { &text } else { text.trim_end() };
            let text = text.replace('\n', self.line_end);
            *bytes = if path.ends_with(".xml") { self.encoding.encode(text) } else { text.into() };
        }
        tree
    }
}

impl XmlEncoding {
    fn encode(self, text: String) -> Vec<u8> {
        match self {
            Self::Latin1 if text.is_ascii() => {
                let text =
                    text.replace("utf-8", "iso-8859-1").replace("<Oni>", "<Oni><!-- ðé© -->");
                text.chars().map(|character| character as u8).collect()
            }
            Self::Utf8 | Self::Latin1 => text.into(),
            Self::Utf8WithMark => format!("\u{FEFF}{text}").into(),
            Self::Utf16(to_bytes) => {
                let text = text.replace("utf-8", "utf-16").replace("<Oni>", "<Oni><!-- é🔔 -->");
                format!("\u{FEFF}{text}").encode_utf16().flat_map(to_bytes).collect()
            }
        }
    }
}
