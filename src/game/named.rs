//! From a name that the user typed to the sounds that it may mean.

use super::Game;
use crate::formats::Name;
use crate::formats::osbd::{self, Kind};
use crate::input::Osbd;
use crate::install::Copies;

pub struct Named<'g, 'a> {
    /// At most one of each kind.
    pub osbds: Vec<&'a Osbd>,
    pub sound: Option<&'g Copies<'a>>,
}

impl Named<'_, '_> {
    pub fn is_empty(&self) -> bool {
        self.osbds.is_empty() && self.sound.is_none()
    }
}

impl<'a> Game<'a> {
    /// The tag and the suffix may be left off. Where they are given, they narrow the search.
    pub fn named<'g>(&'g self, typed: &str) -> Named<'g, 'a> {
        let tagged = |tag: &str| {
            Name::from(format!("{tag}{}", typed.strip_prefix(tag).unwrap_or(typed)).as_str())
        };
        let name = tagged("OSBD");
        let fits = |osbd: &&Osbd| {
            !typed.contains('.') || osbd.name == name || osbd.kind() == Kind::of_suffix(&name)
        };
        let by_key = Kind::ALL.into_iter().filter_map(|kind| self.osbd(kind, &osbd::key_of(&name)));
        let mut osbds: Vec<_> = by_key.filter(fits).collect();
        osbds.dedup_by_key(|osbd| &osbd.name);
        let by_name = |name: &[u8]| self.build.sounds.get(name);
        let sound = tagged("SNDD");
        let with_extension =
            || by_name(&[sound.untagged(), b".aif"].concat()).filter(|_| osbds.is_empty());
        Named { sound: by_name(sound.untagged()).or_else(with_extension), osbds }
    }
}
