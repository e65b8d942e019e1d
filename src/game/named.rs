//! Matches the names that users type, for `show`, `render` and `list`.
//!
//! Letter case does not matter, and a tag, a suffix and a script's folder may be left off.

use std::borrow::Cow;

use super::causes::{AUDIO_EXTENSIONS, FILE_EXTENSIONS, has_tag};
use super::{Game, Node};
use crate::formats::osbd::{self, Kind};
use crate::formats::{Name, referrers};

/// Holds the forms in which people write the name of a resource or script.
pub struct Forms<'n> {
    /// Holds the instance name with its tag, or a script's name with its folder.
    pub whole: &'n [u8],
    /// Holds the name without that tag or folder.
    pub bare: &'n [u8],
    /// Says what links call an OSBD.
    pub key: Option<Cow<'n, [u8]>>,
}

impl<'n> Forms<'n> {
    pub fn of(name: &'n Name) -> Self {
        let bare = if has_tag(name) {
            name.untagged()
        } else if name.ends_with(b".bsl") {
            name.rsplit(|&byte| byte == b'/').next().unwrap_or(name)
        } else {
            referrers::untagged(name)
        };
        Self { whole: name, bare, key: name.starts_with(b"OSBD").then(|| osbd::key_of(name)) }
    }

    /// Tells whether some form, with or without its suffix, is what was typed.
    pub fn fit(&self, typed: &str) -> bool {
        let forms = [self.whole, self.bare].into_iter().chain(self.key.as_deref());
        let mut forms = forms.flat_map(|form| [form, without_suffix(form)]);
        forms.any(|form| form.eq_ignore_ascii_case(typed.as_bytes()))
    }
}

impl<'a> Game<'a> {
    /// Returns the OSBDs, and then the SNDD, that a typed name may mean. A tag or a suffix narrows
    /// the search. If nothing has this very name, any of its [`Forms`] will do, or its file's name.
    pub fn named(&self, typed: &str) -> Vec<Node<'a>> {
        let exact = self.named_exactly(typed);
        if !exact.is_empty() {
            return exact;
        }
        let typed = resource_of_file(typed).unwrap_or(typed);
        let mut osbds: Vec<_> =
            self.osbds().filter(|osbd| Forms::of(&osbd.name).fit(typed)).collect();
        osbds.sort_by_key(|&osbd| (osbd.kind(), &osbd.name));
        osbds.dedup_by_key(|osbd| &osbd.name);
        let sounds = self.build.sounds.iter().map(|copies| copies.first());
        let sounds = sounds.filter(|sound| osbds.is_empty() && Forms::of(&sound.name).fit(typed));
        let sound = sounds.min_by_key(|sound| &sound.name).map(Node::Sound);
        osbds.into_iter().map(Node::Osbd).chain(sound).collect()
    }

    fn named_exactly(&self, typed: &str) -> Vec<Node<'a>> {
        let name =
            Name::from(format!("OSBD{}", typed.strip_prefix("OSBD").unwrap_or(typed)).as_str());
        let by_key = Kind::ALL.into_iter().filter_map(|kind| self.osbd(kind, &osbd::key_of(&name)));
        let fitting = by_key.filter(|osbd| {
            !typed.contains('.') || osbd.name == name || osbd.kind() == Kind::of_suffix(&name)
        });
        let mut nodes: Vec<_> = fitting.map(Node::Osbd).collect();
        nodes.dedup_by_key(|node| node.name());

        let sound = |name: &str| Some(Node::Sound(self.build.sounds.get(name.as_bytes())?.first()));
        let bare = typed.strip_prefix("SNDD").unwrap_or(typed);
        let with_extension = || sound(&format!("{bare}.aif")).filter(|_| nodes.is_empty());
        nodes.extend(sound(bare).or_else(with_extension));
        nodes
    }
}

fn without_suffix(name: &[u8]) -> &[u8] {
    &name[..name.iter().rposition(|&byte| byte == b'.').unwrap_or(name.len())]
}

/// Returns the resource that a path such as `mod/OSBDdoor.grp.xml` is the file of.
fn resource_of_file(path: &str) -> Option<&str> {
    let file_name = path.rsplit(['/', '\\']).next()?;
    let (resource, extension) = file_name.split_at(file_name.rfind('.')?);
    let mut known = AUDIO_EXTENSIONS.iter().chain(&FILE_EXTENSIONS);
    let is_known = known.any(|known| known.eq_ignore_ascii_case(extension.as_bytes()));
    (is_known && has_tag(resource.as_bytes())).then_some(resource)
}
