//! Which SNDD the game finds under each name, in each level.

use foldhash::{HashMap, HashMapExt};

use super::Levels;
use crate::formats::Name;
use crate::input::{Platform, Sound, Unit};

/// The SNDDs of one name: for each level that has one, the one that wins there, by level.
#[derive(Default)]
pub struct Copies<'a>(Vec<&'a Sound>);

impl<'a> Copies<'a> {
    pub fn all(&self) -> &[&'a Sound] {
        &self.0
    }

    /// Those that can be heard: level 0's files are searched first.
    pub fn audible(&self) -> &[&'a Sound] {
        match self.0.first() {
            Some(first) if first.origin.level == 0 => &self.0[..1],
            _ => &self.0,
        }
    }

    pub fn levels(&self) -> Levels {
        self.0.iter().map(|sound| sound.origin.level).collect()
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().filter_map(|sound| sound.audio).map(|audio| u64::from(audio.size)).sum()
    }

    fn add(&mut self, sound: &'a Sound, platform: Option<Platform>) {
        match self.0.binary_search_by_key(&sound.origin.level, |it| it.origin.level) {
            Err(position) => self.0.insert(position, sound),
            // The first loaded wins, unless it is replaced, or is the other platform's twin.
            Ok(position) => {
                let held = &mut self.0[position];
                let is_twin = held.origin.layer.is_package()
                    && held.platform != platform
                    && sound.platform == platform;
                if sound.origin.layer > held.origin.layer || is_twin {
                    *held = sound;
                }
            }
        }
    }
}

pub struct Sounds<'a> {
    by_name: HashMap<&'a [u8], usize>,
    /// In load order.
    copies: Vec<Copies<'a>>,
}

impl<'a> Sounds<'a> {
    pub fn new(units: &[&'a Unit], platform: Option<Platform>) -> Self {
        let count: usize = units.iter().map(|unit| unit.sounds.len()).sum();
        let (mut by_name, mut copies) = (HashMap::with_capacity(count / 3), Vec::new());
        for sound in units.iter().flat_map(|unit| &unit.sounds) {
            let position = *by_name.entry(sound.name.untagged()).or_insert(copies.len());
            match copies.get_mut(position) {
                Some(copies) => Copies::add(copies, sound, platform),
                None => copies.push(Copies(vec![sound])),
            }
        }
        Self { by_name, copies }
    }

    /// What a permutation's field finds.
    pub fn get(&self, name: &Name) -> Option<&Copies<'a>> {
        self.by_exact_name(name.cut())
    }

    pub fn by_exact_name(&self, name: &[u8]) -> Option<&Copies<'a>> {
        self.by_name.get(name).map(|&position| &self.copies[position])
    }

    /// Each name's copies, with the first of them.
    pub fn iter(&self) -> impl Iterator<Item = (&'a Sound, &Copies<'a>)> {
        self.copies.iter().map(|copies| (copies.0[0], copies))
    }
}
