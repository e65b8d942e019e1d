//! Finds the files of a package that its installer does not take, and which of them matter.

use foldhash::{HashMap, HashSet};

use crate::formats::Name;
use crate::input::{FileId, Layer, Named, Origin, Platform, Reach, Script, Stranded, Stranding};

#[derive(Debug, Default)]
pub struct Leftovers {
    /// Holds the files whose content never reaches the game, though it bears on sound.
    missed: HashSet<FileId>,
    /// Holds the files beside the installer's folders from which the package is made.
    working_copies: HashSet<FileId>,
}

/// Tells whether a file is XML or audio, which must be converted before it is installed.
fn is_source(stranded: &Stranded) -> bool {
    stranded.why == Stranding::Source
}

/// Says what one file would install under one name.
struct Content<'a> {
    file: FileId,
    name: &'a [u8],
    origin: Origin,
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

/// Holds the platforms for which some of a package's files hold each name.
struct PlatformsByName<'a>(HashMap<&'a [u8], Vec<Option<Platform>>>);

impl<'a> PlatformsByName<'a> {
    fn of(contents: impl Iterator<Item = Content<'a>>) -> Self {
        let mut platforms: HashMap<_, Vec<_>> = HashMap::default();
        for content in contents {
            platforms.entry(content.name).or_default().push(content.platform);
        }
        Self(platforms)
    }

    fn has(&self, content: &Content<'_>) -> bool {
        let Self(platforms) = self;
        let overlaps = |other: &Option<Platform>| {
            other.zip(content.platform).is_none_or(|(other, own)| other == own)
        };
        platforms.get(content.name).is_some_and(|copies| copies.iter().any(overlaps))
    }
}

/// Returns the patches that the installer does not take, but for working copies of those that it
/// does.
fn missed_patches(package: &Layer) -> impl Iterator<Item = FileId> {
    let installed = package.patches.iter().filter(|patch| patch.origin.reach == Reach::Installed);
    let targets: HashSet<&Name> = installed.map(|patch| &patch.target).collect();
    let missed = package.patches.iter().filter(move |patch| match patch.origin.reach {
        Reach::Installed => false,
        Reach::Stranded => true,
        Reach::Beside => !targets.contains(&patch.target),
    });
    missed.map(|patch| patch.file)
}

impl Leftovers {
    pub(super) fn of(package: &Layer) -> Self {
        let mut leftovers = Self::default();
        if package.stranded.is_empty() {
            return leftovers;
        }
        let stranded: HashMap<FileId, &Stranded> =
            package.stranded.iter().map(|stranded| (stranded.file, stranded)).collect();
        let installed = PlatformsByName::of(
            contents(package).filter(|content| content.origin.reach == Reach::Installed),
        );
        let is_converted = |content: &Content<'_>| {
            stranded.get(&content.file).is_some_and(|file| !is_source(file))
        };
        let misplaced = PlatformsByName::of(contents(package).filter(is_converted));
        for content in contents(package) {
            let Some(&stranded) = stranded.get(&content.file) else { continue };
            let has_twin = installed.has(&content);
            let is_beside = content.origin.reach == Reach::Beside;
            let is_excused = if is_source(stranded) {
                // A level's sources are packed under other names than their own.
                let may_be_packed = content.is_referrer && is_beside;
                // A misplaced `.oni` that was made of it gets the finding.
                has_twin || may_be_packed || misplaced.has(&content)
            } else {
                has_twin && is_beside
            };
            if content.bears_on_sound && !is_excused {
                leftovers.missed.insert(content.file);
            }
            if is_beside && (is_source(stranded) || has_twin) {
                leftovers.working_copies.insert(content.file);
            }
        }
        leftovers.missed.extend(missed_patches(package));
        leftovers
    }

    /// Tells whether a file's content never reaches the game. It then stands in for what was meant.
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
