//! Faults in the files of one encoding.

use arbitrary::{Result, Unstructured};

use super::faults::is_osbd;
use super::world::World;
use super::{Encoding, Located};
use crate::harness::fixture::{
    Body, Edition, Level, Mark, Record, Referrer, Resource, Sound, Tree,
};

pub fn inflict(
    tree: &mut Tree,
    expected: &mut Vec<Located>,
    world: &mut World,
    encoding: Encoding,
    u: &mut Unstructured<'_>,
) -> Result<()> {
    for round in 0..u.int_in_range(0..=2)? {
        let spare_level = 100 + round;
        let fault = match (encoding, u.arbitrary::<bool>()?) {
            (Encoding::Packed(edition), true) => {
                level_file(tree, expected, Level::new(spare_level, []).on(edition), u)?
            }
            (Encoding::Sources, true) => audio_source(tree, spare_level, u)?,
            (Encoding::Sources, false) => xml(tree, world, u)?,
            (Encoding::Package, true) => package(tree, expected, spare_level, u)?,
            _ => record(tree, world, encoding, u)?,
        };
        expected.extend(fault);
    }
    Ok(())
}

/// Makes one of the game's own OSBDs undecodable. The links to it must stay quiet.
fn record(
    tree: &mut Tree,
    world: &mut World,
    encoding: Encoding,
    u: &mut Unstructured<'_>,
) -> Result<Option<Located>> {
    let Some((_, Resource { name, body: Body::Osbd(record, version) })) = world.take(u, is_osbd)?
    else {
        return Ok(None);
    };
    let old = |field: &str| tree.get_number(&format!("{name} {field}"));
    let (rule, field, value) = match u.int_in_range(0..=5)? {
        0 => ("invalid-tag", "tag", old("tag").swap_bytes()),
        1 => ("size-mismatch", "chunk_size", old("chunk_size") ^ 1 << u.int_in_range(0..=31)?),
        2 if matches!(record, Record::Group(_)) => {
            ("truncated-data", "count", old("count") + (1 << u.int_in_range(0..=31)?))
        }
        2 if *version < 6 && !matches!(record, Record::Group(_)) => {
            ("truncated-data", "version", 6)
        }
        3 => ("bad-container", "data_offset", 1 << 30),
        4 if matches!(encoding, Encoding::Packed(_)) => {
            ("bad-instance-id", "res_id", old("res_id") + 256)
        }
        _ => {
            ("out-of-bounds", *u.choose(&["offset", "size"])?, u32::MAX - u.int_in_range(0..=255)?)
        }
    };
    let field = format!("{name} {field}");
    Ok(Some((rule, tree.patch_number(&field, value).mark(&field))))
}

/// Adds a level of its own, and damages that.
fn level_file(
    tree: &mut Tree,
    expected: &mut Vec<Located>,
    mut level: Level,
    u: &mut Unstructured<'_>,
) -> Result<Option<Located>> {
    let (stem, sound) = (format!("level{}_Final", level.number), format!("spare{}", level.number));
    level.resources = vec![
        Resource::sound(&sound, Sound::MONO),
        Resource::referrer("Neutral", Referrer::Placed(vec![String::new()])),
    ];
    let choice = u.int_in_range(0..=6)?;
    if choice == 0 {
        level.edition = if level.edition == Edition::Mac { Edition::Windows } else { Edition::Mac };
    }
    level.pack(tree);
    let (rule, field, value) = match choice {
        0 => ("mixed-platforms", format!("{stem} checksum"), None),
        1 => {
            tree.files.remove(&format!("{stem}.raw"));
            // On Windows the collection needs the file too, but sounds are read first.
            ("missing-companion", format!("SNDD{sound} offset"), None)
        }
        2 => {
            let (first, second) = (format!("{stem} entry0"), format!("{stem} entry1"));
            let (was_first, was_second) = (tree.get_number(&first), tree.get_number(&second));
            tree.patch_number(&first, was_second);
            ("unsorted-names", second, Some(was_first))
        }
        3 => ("bad-audio-format", format!("SNDD{sound} size"), Some(0)),
        4 => ("bad-referrer", "BINACJBONeutral length1".into(), Some(1 << 20)),
        5 => ("bad-instance-id", format!("SNDD{sound} lev_id"), Some(1)),
        _ => {
            // The unreadable level might hold any SNDD.
            expected.retain(|it| it.0 != "missing-sound");
            (
                "bad-container",
                format!("{stem} {}", u.choose(&["file_version", "instance_count", "names_size"])?),
                Some(1 << 24),
            )
        }
    };
    value.inspect(|&value| _ = tree.patch_number(&field, value));
    Ok(Some((rule, tree.mark(&field))))
}

fn audio_source(tree: &mut Tree, number: u8, u: &mut Unstructured<'_>) -> Result<Option<Located>> {
    let sound = Resource::sound(&format!("spare{number}"), Sound::MONO);
    let field = format!("{} {}", sound.name, u.choose(&["format", "channels", "rate"])?);
    tree.add_source("", &sound, Edition::Windows).patch_number(&field, u.int_in_range(3..=255)?);
    Ok(Some(("bad-audio-file", tree.mark(&field))))
}

fn xml(tree: &mut Tree, world: &mut World, u: &mut Unstructured<'_>) -> Result<Option<Located>> {
    let Some((_, Resource { name, body: Body::Osbd(record, _) })) = world.take(u, is_osbd)? else {
        return Ok(None);
    };
    let range = if matches!(record, Record::Group(_)) { "1.pitch" } else { "distance" };
    let [min, max] = ["min", "max"].map(|end| tree.mark(&format!("{name} {range}.{end}")));
    let text = tree.file(&min.file);
    if u.arbitrary()? {
        text[min.offset] = b',';
        text[min.offset + min.length - 1] = b',';
        return Ok(Some(("bad-xml", min)));
    }
    for (end, element) in [(&min, b"Max"), (&max, b"Min")] {
        text[end.offset - "Min>".len()..][..3].copy_from_slice(element);
        text[end.offset + end.length + "</".len()..][..3].copy_from_slice(element);
    }
    Ok(Some((
        "misplaced-element",
        Mark { offset: min.offset - "<Min>".len(), length: "<Min".len(), ..min },
    )))
}

fn package(
    tree: &mut Tree,
    expected: &mut Vec<Located>,
    number: u8,
    u: &mut Unstructured<'_>,
) -> Result<Option<Located>> {
    if u.ratio(1, 4)? {
        // The unreadable zip might hold anything. A name with a dot or a blank, no key can have.
        let is_impossible = |it: &Mark| {
            tree.files[&it.file][it.offset..][..it.length]
                .iter()
                .take_while(|&&it| it != 0)
                .any(|it| b". ".contains(it))
        };
        expected.retain(|(rule, mark)| match *rule {
            "missing-group" => is_impossible(mark),
            rule => !["missing-sound", "missing-alternate", "unknown-sound", "sound-not-in-level"]
                .contains(&rule),
        });
        let file = format!("{number}00Other.zip");
        tree.add(&file, "PK");
        return Ok(Some(("unreadable-input", Mark { file, offset: 0, length: 0 })));
    }
    let sound = Resource::sound(&format!("spare{number}"), Sound::MONO);
    tree.add_oni(
        "80100Mod/oni/common/level0_Final/",
        &sound,
        *u.choose(&[Edition::Windows, Edition::Mac])?,
    );
    Ok(Some((
        "wrong-platform",
        Mark { length: 24, ..tree.mark(&format!("{} res_id", sound.name)) },
    )))
}
