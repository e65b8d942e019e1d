//! A whole game, valid by construction.

use std::collections::BTreeSet;

use arbitrary::{Result, Unstructured};

use super::Encoding;
use crate::harness::fixture::{
    Ambient, Blob, Body, Edition, Group, Impulse, Level, Referrer, Resource, Sound, Tree,
};

/// Levels 0 and these two are always there. Higher numbers are free for damage.
pub const LEVELS: [u8; 2] = [3, 19];

#[derive(Clone)]
pub struct World {
    /// Each with its level.
    pub resources: Vec<(u8, Resource)>,
    /// Each with its level and file stem.
    pub scripts: Vec<(u8, String, Blob)>,
    /// The resources that a fault lies in or relies on, and which no other may touch.
    pub taken: BTreeSet<String>,
    names_made: usize,
}

/// A group, with what its users must know of it.
struct Made {
    key: String,
    channels: u32,
    /// Whether its SNDDs are there in every level.
    is_global: bool,
}

fn number(u: &mut Unstructured<'_>, from: f32) -> Result<f32> {
    Ok(from + f32::from(u.arbitrary::<u8>()?) / 20.0)
}

fn range(u: &mut Unstructured<'_>, from: f32) -> Result<[f32; 2]> {
    let min = number(u, from)?;
    Ok([min, number(u, min)?])
}

impl World {
    /// A key that no other name equals, even loosely.
    pub fn new_key(&mut self, u: &mut Unstructured<'_>) -> Result<String> {
        self.names_made += 1;
        let tail =
            u.choose(&["", "_a", "_Loop", "-x", "_b_c", "&é", "_a_name_of_exactly_31_bytes"])?;
        Ok(format!("n{:03}{tail}", self.names_made))
    }

    /// An OSBD's name may have spaces for its key's `_`, and any suffix but a wrong one.
    pub fn add_osbd(
        &mut self,
        key: &str,
        mut osbd: Resource,
        suffix: &str,
        u: &mut Unstructured<'_>,
    ) -> Result<String> {
        let stem = if u.ratio(1, 4)? { key.replace('_', " ") } else { key.into() };
        osbd.name = format!("OSBD{stem}{}", u.choose(&[suffix, suffix, ".v2.x"])?);
        Ok(self.resources.push_mut((0, osbd)).1.name.clone())
    }

    pub fn generate(u: &mut Unstructured<'_>) -> Result<Self> {
        let mut world = Self {
            resources: Vec::new(),
            scripts: Vec::new(),
            taken: BTreeSet::new(),
            names_made: 0,
        };
        let mut groups = Vec::new();
        for _ in 0..u.int_in_range(2..=5)? {
            groups.push(world.add_group(u)?);
        }
        let (mut impulses, mut global_ambients) = (Vec::new(), Vec::new());
        for _ in 0..u.int_in_range(2..=4)? {
            let key = world.add_impulse(&groups, &impulses, u)?;
            impulses.push(key);
            global_ambients.extend(world.add_ambient(&groups, u)?);
        }

        let door = Referrer::Door([u.choose(&impulses)?.clone(), String::new()]);
        world.resources.push((0, Resource::referrer("gate", door)));
        world.resources.push((0, Resource { name: "TXMPwall".into(), body: Body::Filler(40) }));
        for level in LEVELS {
            let animation =
                Referrer::Animation(vec![(u.choose(&impulses)?.clone(), u.int_in_range(0..=9)?)]);
            world.resources.push((level, Resource::referrer("walk", animation)));
            world.resources.push((
                level,
                Resource::referrer(
                    &format!("world{level}"),
                    Referrer::Level(format!("Dir{level}")),
                ),
            ));
            let mut script = Blob::default();
            script.line("func void main(void)\n{\n\tsound_dialog_play_block pause");
            global_ambients
                .iter()
                .for_each(|key| _ = script.line(&format!("\tsound_music_start(\"{key}\", 0.5);")));
            world.scripts.push((level, "main".into(), script.line("}").clone()));
        }
        world
            .resources
            .push((LEVELS[0], Resource::referrer("Sound", Referrer::Placed(global_ambients))));
        Ok(world)
    }

    fn add_group(&mut self, u: &mut Unstructured<'_>) -> Result<Made> {
        let (channels, is_global, version) =
            (u.int_in_range(1..=2)?, u.ratio(2, 3)?, 6 - u.int_in_range(0..=5)?);
        let mut sounds = Vec::new();
        for _ in 0..u.int_in_range(1..=5)? {
            self.names_made += 1;
            let name = format!("s{}{}", self.names_made, u.choose(&[".aif", " b.aif", ".1.aif"])?);
            let sound = Sound { channels, size: u.int_in_range(1..=100)?, ..Sound::MONO };
            let levels: &[u8] =
                if is_global { u.choose(&[&[0][..], &LEVELS])? } else { &LEVELS[1..] };
            self.resources
                .extend(levels.iter().map(|&level| (level, Resource::sound(&name, sound))));
            sounds.push(name);
        }
        let mut group = Group { channels: channels.into(), ..Group::of(&sounds) };
        for permutation in &mut group.permutations {
            (permutation.weight, permutation.volume, permutation.pitch) =
                (u.int_in_range(1..=13_107)?, range(u, 0.25)?, range(u, 0.05)?);
        }
        // What an old version cannot hold has its default.
        group.volume = if version >= 2 { number(u, 0.25)? } else { 1.0 };
        group.pitch = if version >= 3 { number(u, 0.05)? } else { 1.0 };
        group.prevent_repeats = if version >= 6 { u.arbitrary()? } else { sounds.len() >= 4 };
        let key = self.new_key(u)?;
        self.add_osbd(&key, Resource::osbd("", group).at_version(version), ".grp", u)?;
        Ok(Made { key, channels: channels.into(), is_global })
    }

    fn add_impulse(
        &mut self,
        groups: &[Made],
        earlier: &[String],
        u: &mut Unstructured<'_>,
    ) -> Result<String> {
        let version = 6 - u.int_in_range(0..=5)?;
        let mut impulse = Impulse {
            priority: u.int_in_range(0..=3)?,
            distance: range(u, 0.0)?,
            angle: range(u, -5.0)?,
            ..Impulse::of(&u.choose(groups)?.key)
        };
        if version >= 4 {
            // With a threshold of 0 the alternate is never looked at.
            impulse = match earlier.last().filter(|_| impulse.priority > 0) {
                Some(alternate) => impulse.with_alternate(u.int_in_range(1..=9)?, alternate),
                None => impulse.with_alternate(0, "nowhere"),
            };
        }
        impulse.impact_velocity = if version >= 5 { number(u, -5.0)? } else { 0.0 };
        impulse.min_occlusion = if version >= 6 { number(u, 0.0)? } else { 0.0 };
        let key = self.new_key(u)?;
        self.add_osbd(&key, Resource::osbd("", impulse).at_version(version), ".imp", u)?;
        Ok(key)
    }

    /// Returns its key, if any level may play it.
    fn add_ambient(&mut self, groups: &[Made], u: &mut Unstructured<'_>) -> Result<Option<String>> {
        let (version, first) = (6 - u.int_in_range(0..=5)?, u.choose(groups)?);
        let alike: Vec<_> = groups.iter().filter(|it| it.channels == first.channels).collect();
        let mut tracks = [None; 5];
        for track in &mut tracks {
            *track = if u.ratio(1, 3)? { Some(*u.choose(&alike)?) } else { None };
        }
        tracks[u.choose_index(5)?] = Some(first);
        let ambient = Ambient {
            priority: u.int_in_range(0..=3)?,
            flags: u.int_in_range(0..=7)?,
            detail_radius: number(u, 0.0)?,
            detail_time: range(u, 0.0)?,
            distance: range(u, 0.0)?,
            threshold: if version >= 5 { u.int_in_range(1..=9)? } else { 3 },
            min_occlusion: if version >= 6 { number(u, 0.0)? } else { 0.0 },
            ..Ambient::of_tracks(tracks.map(|track| track.map_or("", |it| &it.key)))
        };
        let key = self.new_key(u)?;
        self.add_osbd(&key, Resource::osbd("", ambient).at_version(version), ".amb", u)?;
        Ok(tracks.iter().flatten().all(|it| it.is_global).then_some(key))
    }

    /// Takes a resource that no other fault touches, if there is one that `fits`.
    pub fn take(
        &mut self,
        u: &mut Unstructured<'_>,
        fits: impl Fn(&Body) -> bool,
    ) -> Result<Option<&mut (u8, Resource)>> {
        let mut free: Vec<_> = self
            .resources
            .iter_mut()
            .filter(|(_, it)| fits(&it.body) && !self.taken.contains(&it.name))
            .collect();
        if free.is_empty() {
            return Ok(None);
        }
        let chosen = free.swap_remove(u.choose_index(free.len())?);
        self.taken.insert(chosen.1.name.clone());
        Ok(Some(chosen))
    }

    /// What this world has that `other` has not.
    pub fn without(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest.resources.retain(|it| !other.resources.contains(it));
        rest.scripts.drain(..other.scripts.len());
        rest
    }

    pub fn encode(&self, encoding: Encoding) -> Tree {
        let mut tree = Tree::default();
        if let Encoding::Packed(edition) = encoding {
            let of_level = |level| {
                self.resources.iter().filter(move |it| it.0 == level).map(|it| it.1.clone())
            };
            tree = Tree::of_levels(
                [0, LEVELS[0], LEVELS[1]]
                    .map(|level| Level::new(level, of_level(level)).on(edition)),
            );
        }
        for (level, resource) in &self.resources {
            let package = |platform| format!("80100Mod/oni/{platform}/level{level}_Final/");
            match (encoding, &resource.body) {
                (Encoding::Packed(_), _) => &mut tree,
                (Encoding::Singles, _) => {
                    tree.add_oni(&format!("level{level}_Final/"), resource, Edition::Mac)
                }
                (Encoding::Sources, _) => {
                    tree.add_source(&format!("level{level}_src/"), resource, Edition::Windows)
                }
                (Encoding::Package, Body::Sound(_)) => tree
                    .add_oni(&package("win_only"), resource, Edition::Windows)
                    .add_source(&package("mac_only"), resource, Edition::Mac),
                (Encoding::Package, _) => {
                    tree.add_oni(&package("common"), resource, Edition::Windows)
                }
            };
        }
        let root = if encoding == Encoding::Package { "80100Mod/bsl/common" } else { "IGMD" };
        for (level, stem, script) in &self.scripts {
            tree.add_blob(
                &format!("{root}/dir{level}/{stem}.bsl"),
                &format!("{stem} "),
                script.clone(),
            );
        }
        tree
    }
}
