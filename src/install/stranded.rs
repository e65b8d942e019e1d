//! The files of a package that its installer does not take, and which of them matter.

use foldhash::{HashMap, HashSet};

use crate::formats::Name;
use crate::input::{FileId, Layer, Named, Origin, Platform, Reach, Script, Stranded, Stranding};

#[derive(Debug, Default)]
pub struct Leftovers {
    /// The files whose content never reaches the game, though it bears on sound.
    missed: HashSet<FileId>,
    /// The files beside the installer's folders from which the package is made.
    working_copies: HashSet<FileId>,
}

/// Whether a file is XML or audio, which must be converted before it is installed.
fn is_source(stranded: &Stranded) -> bool {
    stranded.why == Stranding::Source
}

/// What one file would install under one name.
struct Content<'a> {
    file: FileId,
    name: &'a [u8],
    origin: Origin,
    /// The only platform that could use it.
    platform: Option<Platform>,
    bears_on_sound: bool,
    is_referrer: bool,
}

impl<'a> Content<'a> {
    fn of(resource: &'a impl Named) -> Self {
        let origin = resource.origin();
        Self {
            file: resource.id().file,
            name: resource.name(),
            origin,
            platform: origin.only_on,
            bears_on_sound: resource.bears_on_sound(),
            is_referrer: false,
        }
    }

    /// A working copy of a script need not lie in a folder of the right name.
    fn of_script(script: &'a Script) -> Self {
        Self { name: file_name(&script.name), ..Self::of(script) }
    }
}

fn file_name(script_name: &Name) -> &[u8] {
    script_name.rsplit(|&byte| byte == b'/').next().unwrap_or(script_name)
}

fn contents(package: &Layer) -> impl Iterator<Item = Content<'_>> {
    let osbds = package.osbds.iter().map(Content::of);
    let sounds = package.sounds.iter().map(|sound| Content {
        platform: sound.origin.only_on.or(sound.platform),
        ..Content::of(sound)
    });
    let referrers = package
        .referrers
        .iter()
        .map(|referrer| Content { is_referrer: true, ..Content::of(referrer) });
    osbds.chain(sounds).chain(referrers).chain(package.scripts.iter().map(Content::of_script))
}

impl Leftovers {
    pub(super) fn of(package: &Layer) -> Self {
        let mut leftovers = Self::default();
        if package.stranded.is_empty() {
            return leftovers;
        }
        let stranded: HashMap<FileId, &Stranded> =
            package.stranded.iter().map(|stranded| (stranded.file, stranded)).collect();
        let mut installed: HashMap<&[u8], Vec<Option<Platform>>> = HashMap::default();
        for content in contents(package).filter(|content| content.origin.reach == Reach::Installed)
        {
            installed.entry(content.name).or_default().push(content.platform);
        }
        for content in contents(package) {
            let Some(&stranded) = stranded.get(&content.file) else { continue };
            let overlaps = |packed: &Option<Platform>| {
                packed.zip(content.platform).is_none_or(|(packed, own)| packed == own)
            };
            let has_twin =
                installed.get(content.name).is_some_and(|twins| twins.iter().any(overlaps));
            let is_beside = content.origin.reach == Reach::Beside;
            // A level's sources are packed under other names than their own.
            let is_excused = has_twin && (is_source(stranded) || is_beside)
                || content.is_referrer && is_source(stranded) && is_beside;
            if content.bears_on_sound && !is_excused {
                leftovers.missed.insert(content.file);
            }
            if is_beside && (is_source(stranded) || has_twin) {
                leftovers.working_copies.insert(content.file);
            }
        }
        let patches = package.patches.iter().filter(|patch| patch.origin.reach != Reach::Installed);
        leftovers.missed.extend(patches.map(|patch| patch.file));
        leftovers
    }

    /// Whether a file's content never reaches the game. It then stands in for what was meant.
    pub fn stands_in(&self, file: FileId) -> bool {
        self.missed.contains(&file)
    }

    pub(super) fn without_stand_ins(&self) -> Self {
        Self { missed: HashSet::default(), working_copies: self.working_copies.clone() }
    }

    pub(super) fn is_working_copy(&self, file: FileId) -> bool {
        self.working_copies.contains(&file)
    }
}
