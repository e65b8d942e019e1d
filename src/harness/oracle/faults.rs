//! Faults in a game's content, which every encoding of it has.

use arbitrary::{Result, Unstructured};

use super::Planted;
use super::world::{LEVELS, World};
use crate::harness::fixture::{
    Ambient, Blob, Body, Group, Impulse, Record, Referrer, Resource, Sound,
};

type Planter = fn(&mut World, &mut Unstructured<'_>) -> Result<Option<Planted>>;

pub fn plant(world: &mut World, u: &mut Unstructured<'_>) -> Result<Vec<Planted>> {
    let planters: [Planter; 8] = [
        change_record,
        change_record,
        outside_level0,
        alternate_cycle,
        channel_mismatch,
        unknown_sound,
        sound_not_in_level,
        bad_script,
    ];
    let mut planted = Vec::new();
    for _ in 0..u.int_in_range(0..=6)? {
        planted.extend(u.choose(&planters)?(world, u)?);
    }
    Ok(planted)
}

pub fn is_osbd(body: &Body) -> bool {
    matches!(body, Body::Osbd(..))
}

/// A name like `valid` that the exact match does not find.
fn broken(valid: &[u8], u: &mut Unstructured<'_>) -> Result<Vec<u8>> {
    let short = &valid[..valid.len().min(4)];
    Ok(match u.int_in_range(0..=3)? {
        0 if !valid.is_empty() => valid.to_ascii_uppercase(),
        1 => [short, b".grp"].concat(),
        2 if !valid.is_empty() => [short, b" "].concat(),
        _ => b"absent".into(),
    })
}

/// Breaks a link or a value in one of the OSBDs that the game already has.
fn change_record(world: &mut World, u: &mut Unstructured<'_>) -> Result<Option<Planted>> {
    let Some((_, Resource { name, body: Body::Osbd(record, version) })) = world.take(u, is_osbd)?
    else {
        return Ok(None);
    };
    *version = 6;
    let not_finite = *u.choose(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY])?;
    let (rule, field): (_, String) = match (record, u.int_in_range(0..=3)?) {
        (Record::Ambient(it), 0) => {
            it.tracks = Default::default();
            ("no-group", "base_track1".into())
        }
        (Record::Ambient(it), 1 | 2) => {
            let track = u.choose_index(5)?;
            it.tracks[track] = broken(&it.tracks[track], u)?;
            ("missing-group", Ambient::TRACKS[track].0.into())
        }
        (Record::Ambient(it), _) => {
            it.detail_time[1] = *u.choose(&[-1.0, not_finite])?;
            ("invalid-value", "detail_time.max".into())
        }
        (Record::Impulse(it), 0) => {
            it.group.clear();
            ("no-group", "group".into())
        }
        (Record::Impulse(it), 1) => {
            it.group = broken(&it.group, u)?;
            ("missing-group", "group".into())
        }
        (Record::Impulse(it), 2) => {
            (it.alternate_threshold, it.alternate) = (1, "absent".into());
            ("missing-alternate", "alternate".into())
        }
        (Record::Impulse(it), _) => {
            it.priority = u.int_in_range(4..=255)?;
            ("invalid-value", "priority".into())
        }
        (Record::Group(it), 0 | 1) => {
            let index = u.choose_index(it.permutations.len())?;
            it.permutations[index].sound = broken(&it.permutations[index].sound, u)?;
            ("missing-sound", format!("{}.sound", index + 1))
        }
        (Record::Group(it), 2) => {
            it.channels = *u.choose(&[0, 3])?;
            ("invalid-value", "channels".into())
        }
        (Record::Group(it), _) => {
            it.permutations[0].pitch[0] = *u.choose(&[0.0, -1.0, not_finite])?;
            ("invalid-value", "1.pitch.min".into())
        }
    };
    Ok(Some((rule, format!("{name} {field}"))))
}

fn outside_level0(world: &mut World, u: &mut Unstructured<'_>) -> Result<Option<Planted>> {
    let Some((level, resource)) = world.take(u, is_osbd)? else { return Ok(None) };
    *level = *u.choose(&LEVELS)?;
    Ok(Some(("outside-level0", format!("{} name", resource.name))))
}

/// A new ambient, group and SNDD. Returns the key that the first two share, and the group's name.
fn add_chain(
    world: &mut World,
    sound: Sound,
    level: u8,
    u: &mut Unstructured<'_>,
) -> Result<(String, String)> {
    let key = world.new_key(u)?;
    let sound = Resource::sound(&key, sound);
    world.taken.insert(sound.name.clone());
    world.resources.push((level, sound));
    let group = world.add_osbd(&key, Resource::osbd("", Group::of([&key])), ".grp", u)?;
    let ambient = Resource::osbd(&format!("{key}.amb"), Ambient::of(&key));
    world.taken.extend([group.clone(), ambient.name.clone()]);
    world.resources.push((0, ambient));
    Ok((key, group))
}

fn alternate_cycle(world: &mut World, u: &mut Unstructured<'_>) -> Result<Option<Planted>> {
    let (group, _) = add_chain(world, Sound::MONO, 0, u)?;
    let keys = (0..u.int_in_range(1..=8)?).map(|_| world.new_key(u)).collect::<Result<Vec<_>>>()?;
    let mut names = Vec::new();
    for (key, next) in keys.iter().zip(keys.iter().cycle().skip(1)) {
        names.push(world.add_osbd(
            key,
            Resource::osbd("", Impulse::of(&group).with_alternate(2, next)),
            ".imp",
            u,
        )?);
    }
    world.taken.extend(names.iter().cloned());
    // The member that comes first by name is blamed.
    Ok(names.first().map(|name| ("alternate-cycle", format!("{name} alternate"))))
}

fn channel_mismatch(world: &mut World, u: &mut Unstructured<'_>) -> Result<Option<Planted>> {
    let (_, group) = add_chain(world, Sound::STEREO, *u.choose(&[0, LEVELS[0]])?, u)?;
    Ok(Some(("channel-mismatch", format!("{group} channels"))))
}

/// A script of the first level. Returns the mark of `marked`.
fn add_script(world: &mut World, before: &str, marked: &str, after: &str) -> String {
    let stem = format!("more{}", world.scripts.len());
    let mut script = Blob::default();
    script.put("", before.as_bytes()).put("fault", marked.as_bytes()).line(after);
    world.scripts.push((LEVELS[0], stem.clone(), script));
    format!("{stem} fault")
}

fn unknown_sound(world: &mut World, u: &mut Unstructured<'_>) -> Result<Option<Planted>> {
    let name = world.new_key(u)?;
    let absent = || String::from("absent");
    let referrer = match u.int_in_range(0..=3)? {
        0 => Referrer::Door([absent(), String::new()]),
        1 => Referrer::Animation(vec![(absent(), 9)]),
        2 => Referrer::Particle(String::new(), vec![absent()]),
        _ => {
            return Ok(Some(("unknown-sound", add_script(world, "chr_talk 0 ", "absent", " 0 0"))));
        }
    };
    let (_, resource) = world
        .resources
        .push_mut((*u.choose(&[0, LEVELS[1]])?, Resource::referrer(&name, referrer)));
    Ok(Some(("unknown-sound", format!("{} sound1", resource.name))))
}

fn sound_not_in_level(world: &mut World, u: &mut Unstructured<'_>) -> Result<Option<Planted>> {
    let (key, _) = add_chain(world, Sound::MONO, LEVELS[1], u)?;
    Ok(Some((
        "sound-not-in-level",
        add_script(world, "sound_ambient_start(", &format!("\"{key}\""), ");"),
    )))
}

fn bad_script(world: &mut World, u: &mut Unstructured<'_>) -> Result<Option<Planted>> {
    let stray = u.choose(&["/", "*", "'", "é", "\\"])?;
    Ok(Some(("bad-script", add_script(world, "func void broken(void)\r\n{ ", stray, " }"))))
}
