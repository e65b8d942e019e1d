//! Makes the package's `Mod_Info.cfg`.

use std::path::Path;

use foldhash::HashSet;

use super::Settings;
use super::layout::Layout;
use crate::failure::Failure;
use crate::formats::mod_info::{self, MARK_KEY};
use crate::input::{FileKind, Inventory, PackageInfo};
use crate::limits;

pub const FILE_NAME: &str = "Mod_Info.cfg";

/// Holds the keys and values that the config sets.
pub type Details = Vec<(&'static str, String)>;
/// Holds a key and its value.
type Line<'a> = (&'a str, &'a str);

/// Gives the package's layer its details, and returns their text.
///
/// Each key comes from the config, or else from a `Mod_Info.cfg` among the sources, or else has a
/// default.
pub fn add(
    inventory: &mut Inventory,
    layout: &Layout,
    settings: &Settings,
) -> Result<String, Failure> {
    let own_file = layout
        .sources_of_kind(FileKind::ModInfo)
        .next()
        .map(|source| &inventory.files[source.file]);
    let own_bytes = own_file.map(|file| {
        file.read_whole(limits::MOD_INFO_BYTES)
            .map_err(|error| Failure::cannot("read", &file.path, error))
    });
    let own_bytes = own_bytes.transpose()?.unwrap_or_default();
    let own_text = match encoding_rs::UTF_8.decode(&own_bytes) {
        (text, _, false) => text,
        // Notepad's "ANSI" is this in most of the world.
        _ => encoding_rs::WINDOWS_1252.decode(&own_bytes).0,
    };
    let own_lines = own_text.split(['\r', '\n']).filter_map(|line| line.split_once("->"));

    let name = settings.name();
    let title =
        name.trim_start_matches(|letter: char| letter.is_ascii_digit() || " _-".contains(letter));
    let mut lines = vec![("AEInstallVersion", "2.0"), ("NameOfMod", title), ("ModVersion", "1.0")];
    let has_scripts = layout.sources_of_kind(FileKind::Script).next().is_some();
    // A file without the key stands for a scenario, and must keep that meaning.
    lines.extend((has_scripts && own_file.is_none()).then_some(("HasBSL", "Addon")));
    let kept = own_lines.map(|(key, value)| (key.trim(), value.trim())).filter(|(key, _)| {
        !key.eq_ignore_ascii_case(MARK_KEY) && !key.eq_ignore_ascii_case("AEInstallVersion")
    });
    lay_over(&mut lines, kept);
    lay_over(&mut lines, settings.details.iter().map(|(key, value)| (*key, value.as_str())));
    let line = |(key, value): &(&str, &str)| {
        format!("{key} -> {}\n", value.trim().replace("\r\n", "\n").replace(['\n', '\r'], "\\n"))
    };
    let text: String = lines.iter().map(line).collect();

    let bytes = text.clone().into_bytes();
    let content = mod_info::parse(&bytes).info;
    let file =
        inventory.files.add_generated(Path::new(&name).join(FILE_NAME), move || Ok(bytes.clone()));
    inventory[layout.layer].info = Some(PackageInfo { file, content });
    Ok(text)
}

/// Puts the `newer` lines in the place of all those with the same keys, and adds the others. A key
/// that comes twice among them keeps both lines, as each `DependsOn` may count.
fn lay_over<'a>(lines: &mut Vec<Line<'a>>, newer: impl Iterator<Item = Line<'a>>) {
    let mut newer: Vec<Line<'a>> = newer.collect();
    let keys: HashSet<String> = newer.iter().map(|(key, _)| key.to_ascii_lowercase()).collect();
    for (key, value) in std::mem::take(lines) {
        if keys.contains(&key.to_ascii_lowercase()) {
            let namesakes = newer.extract_if(.., |(other, _)| other.eq_ignore_ascii_case(key));
            lines.extend(namesakes.map(|(_, value)| (key, value)));
        } else {
            lines.push((key, value));
        }
    }
    lines.extend(newer);
}
