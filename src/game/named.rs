//! From a name that the user typed to the sounds that it may mean.

use super::Game;
use super::causes::{AUDIO_EXTENSIONS, FILE_EXTENSIONS, has_tag};
use crate::formats::Name;
use crate::formats::osbd::{self, Kind};
use crate::input::Osbd;
use crate::install::Copies;

pub struct Named<'g, 'a> {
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
    /// If nothing has this very name, it may be in another letter case, or be that of a file.
    pub fn named<'g>(&'g self, typed: &str) -> Named<'g, 'a> {
        let exact = self.named_exactly(typed);
        if exact.is_empty() {
            self.named_loosely(resource_of_file(typed).unwrap_or(typed))
        } else {
            exact
        }
    }

    fn named_loosely<'g>(&'g self, typed: &str) -> Named<'g, 'a> {
        let fits = |name: &Name| {
            let forms = [&**name, name.untagged()].into_iter();
            let mut forms = forms.flat_map(|form| [form, without_suffix(form)]);
            forms.any(|form| form.eq_ignore_ascii_case(typed.as_bytes()))
        };
        let mut osbds: Vec<_> = self.osbds().filter(|osbd| fits(&osbd.name)).collect();
        osbds.sort_by_key(|&osbd| (osbd.kind(), &osbd.name));
        osbds.dedup_by_key(|osbd| &osbd.name);
        let sounds = self.build.sounds.iter().filter(|copies| fits(&copies.first().name));
        let sound = sounds.min_by_key(|copies| &copies.first().name).filter(|_| osbds.is_empty());
        Named { osbds, sound }
    }

    fn named_exactly<'g>(&'g self, typed: &str) -> Named<'g, 'a> {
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

fn without_suffix(name: &[u8]) -> &[u8] {
    &name[..name.iter().rposition(|&byte| byte == b'.').unwrap_or(name.len())]
}

/// The resource that a path such as `mod/OSBDdoor.grp.xml` is the file of.
fn resource_of_file(path: &str) -> Option<&str> {
    let file_name = path.rsplit(['/', '\\']).next()?;
    let (resource, extension) = file_name.split_at(file_name.rfind('.')?);
    let mut known = AUDIO_EXTENSIONS.iter().chain(&FILE_EXTENSIONS);
    let is_known = known.any(|known| known.eq_ignore_ascii_case(extension.as_bytes()));
    (is_known && has_tag(resource.as_bytes())).then_some(resource)
}
