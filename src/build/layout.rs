//! Says where in the package each source goes.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::targets::Uses;
use super::{Conversion, Package};
use crate::formats::write::oni;
use crate::formats::{Name, audio, xml};
use crate::input::mark;
use crate::input::{
    FileFault, FileFaultKind, FileId, FileKind, Hides, Inventory, LayerId, Origin, Platform, Reach,
    Source, SourceFile, Unbuildable, storage,
};

/// This is enough of an XML file to find its root element.
const XML_HEAD_BYTES: u32 = 4096;

pub struct Layout {
    pub layer: LayerId,
    /// Holds the only platform that the package is for.
    platform: Option<Platform>,
    sources: Vec<Source>,
    /// Holds the source that has each path, which is in lower case: Windows takes no two such
    /// files.
    taken: HashMap<String, FileId>,
    entries: BTreeMap<String, FileId>,
    /// Holds the sources that give the package nothing, and whose resources are to be forgotten.
    left_out: HashSet<FileId>,
    superseded: Vec<FileId>,
    renderings: Vec<FileId>,
    faults: Vec<FileFault>,
    lacks_a_record: bool,
}

fn platform_folder(only_on: Option<Platform>) -> &'static str {
    only_on.map_or("common", Platform::folder)
}

fn level_folder(section: &str, origin: Origin) -> String {
    format!("{section}/{}/level{}_Final", platform_folder(origin.only_on), origin.level)
}

pub fn resource_path(name: &Name, origin: Origin) -> String {
    format!("{}/{}", level_folder("oni", origin), oni::file_name(name))
}

impl Layout {
    pub fn of(inventory: &mut Inventory, platform: Option<Platform>) -> Self {
        let mut sources = std::mem::take(&mut inventory.sources);
        sources.sort_by(|one, other| {
            inventory.files[one.file].path.cmp(&inventory.files[other.file].path)
        });
        let layer = sources[0].origin.layer;
        let renderings = sources.extract_if(.., |source| {
            source.kind == FileKind::Audio(audio::Format::Wav)
                && is_rendering(&inventory.files[source.file])
        });
        Self {
            layer,
            renderings: renderings.map(|source| source.file).collect(),
            platform,
            sources,
            taken: HashMap::default(),
            entries: BTreeMap::new(),
            left_out: HashSet::default(),
            superseded: Vec::new(),
            faults: Vec::new(),
            lacks_a_record: false,
        }
    }

    pub fn sources_of_kind(&self, kind: FileKind) -> impl Iterator<Item = Source> {
        self.sources.iter().copied().filter(move |source| source.kind == kind)
    }

    pub fn recordings(&self) -> impl Iterator<Item = Source> {
        self.sources.iter().copied().filter(|source| source.kind.is_recording())
    }

    /// Tells whether the package holds what has this origin.
    pub fn is_for(&self, origin: Origin) -> bool {
        self.platform.is_none() || origin.is_for(self.platform)
    }

    /// Gives a source the path, unless another has it. The second is then at fault.
    pub fn reserve(&mut self, path: &str, source: Source, name: Option<&Name>) -> bool {
        let first = match self.taken.entry(path.to_lowercase()) {
            Entry::Vacant(free) => return *free.insert(source.file) == source.file,
            Entry::Occupied(taken) => *taken.get(),
        };
        if self.left_out.insert(source.file) {
            self.refuse(source, name, Unbuildable::Twin { first });
        }
        false
    }

    /// Says which file holds the bytes of a path that was reserved.
    pub fn fill(&mut self, path: String, file: FileId) {
        self.entries.insert(path, file);
    }

    pub fn refuse(&mut self, source: Source, name: Option<&Name>, why: Unbuildable) {
        self.faults.push(FileFault {
            resource: name.cloned(),
            place: source.file.whole(),
            origin: source.origin,
            kind: FileFaultKind::Unbuildable(why),
            hides: Hides::Nothing,
        });
    }

    fn copy(&mut self, path: String, source: Source, name: Option<&Name>) {
        if self.is_for(source.origin) && self.reserve(&path, source, name) {
            self.fill(path, source.file);
        }
    }

    /// Copies a `.oni`, unless the package has its resource from a source that people edit.
    fn copy_packed(&mut self, source: Source, name: &Name, made: &HashSet<String>) {
        let path = resource_path(name, source.origin);
        if made.contains(&path.to_lowercase()) {
            self.left_out.insert(source.file);
            self.superseded.push(source.file);
        } else {
            self.copy(path, source, Some(name));
        }
    }

    fn made_so_far(&self) -> HashSet<String> {
        self.taken.keys().cloned().collect()
    }

    /// Places the OSBDs and their patches, which work only in level 0.
    pub fn place_records(&mut self, inventory: &mut Inventory) {
        let layer = &mut inventory[self.layer];
        layer.osbds.iter_mut().for_each(|osbd| osbd.origin.level = 0);
        for patch in layer.patches.iter_mut().filter(|patch| patch.target.starts_with(b"OSBD")) {
            patch.origin.level = 0;
        }
        let osbds: HashMap<_, _> =
            layer.osbds.iter().map(|osbd| (osbd.id.file, osbd.clone())).collect();
        let with_osbd = |source: Source| {
            let osbd = osbds.get(&source.file)?;
            Some((Source { origin: osbd.origin, ..source }, osbd))
        };
        for (source, osbd) in
            Vec::from_iter(self.sources_of_kind(FileKind::Xml).filter_map(with_osbd))
        {
            let path = resource_path(&osbd.name, osbd.origin);
            if !self.is_for(osbd.origin) || !self.reserve(&path, source, Some(&osbd.name)) {
                continue;
            }
            let Some(record) = &osbd.record else {
                self.lacks_a_record = true;
                continue;
            };
            let (name, record) = (osbd.name.clone(), Arc::clone(record));
            let file = inventory
                .files
                .add_generated(path.clone().into(), move || Ok(oni::osbd(&name, &record)));
            self.fill(path, file);
        }
        let made = self.made_so_far();
        for (source, osbd) in
            Vec::from_iter(self.sources_of_kind(FileKind::Single).filter_map(with_osbd))
        {
            self.copy_packed(source, &osbd.name, &made);
        }
        self.sources.retain(|source| !osbds.contains_key(&source.file));
        inventory.forget(self.layer, &self.left_out);
    }

    /// Places the SNDDs that are packed already. The recordings have their paths by now.
    pub fn place_packed_sounds(&mut self, inventory: &mut Inventory, uses: &Uses) {
        let made = self.made_so_far();
        let mut sounds: HashMap<FileId, _> =
            inventory[self.layer].sounds.iter_mut().map(|sound| (sound.id.file, sound)).collect();
        for source in std::mem::take(&mut self.sources) {
            match sounds.get_mut(&source.file).filter(|_| source.kind == FileKind::Single) {
                Some(sound) => {
                    sound.origin.level = uses.level_of(&sound.name, sound.origin);
                    sound.origin.only_on = sound.platform.or(sound.origin.only_on);
                    self.copy_packed(Source { origin: sound.origin, ..source }, &sound.name, &made);
                }
                None => self.sources.push(source),
            }
        }
    }

    /// Places the patches, the scripts, and the `.oni` files that are no sounds.
    pub fn place_copies(&mut self, inventory: &mut Inventory) {
        let patches = inventory[self.layer].patches.iter();
        let patch_origins: HashMap<_, _> =
            patches.map(|patch| (patch.file, patch.origin)).collect();
        for source in self.sources.clone() {
            let file = &inventory.files[source.file];
            let origin = patch_origins.get(&source.file).copied().unwrap_or(source.origin);
            let (folder, extension) = match source.kind {
                FileKind::Single => (level_folder("oni", origin), "oni"),
                FileKind::Patch => (level_folder("patches", origin), "oni-patch"),
                FileKind::Script => (
                    format!("bsl/{}/{}", platform_folder(origin.only_on), folder_name(file)),
                    "bsl",
                ),
                _ => continue,
            };
            self.copy(format!("{folder}/{}.{extension}", file.stem()), source, None);
        }
        inventory.forget(self.layer, &self.left_out);
    }

    /// Refuses the XML that is no OSBD's, unless its `.oni` is among the sources. It then stays
    /// out of the package, and is only compared with that.
    pub fn check_other_xml(&mut self, inventory: &mut Inventory) {
        let (files, layer) = inventory.files_and_layer(self.layer);
        let singles = self.sources_of_kind(FileKind::Single);
        let packed: HashSet<String> =
            singles.map(|source| files[source.file].stem().to_lowercase()).collect();
        let mut referrers: HashMap<FileId, _> =
            layer.referrers.iter_mut().map(|referrer| (referrer.id.file, referrer)).collect();
        for source in Vec::from_iter(self.sources_of_kind(FileKind::Xml)) {
            let file = &files[source.file];
            let referrer = referrers.remove(&source.file);
            let name = referrer.as_ref().map(|referrer| referrer.name.clone());
            let mut names = name.iter().map(Name::to_string).chain([file.stem()]);
            let has_oni = names.any(|name| packed.contains(&name.to_lowercase()));
            match referrer {
                Some(referrer) if has_oni => referrer.origin.reach = Reach::Stranded,
                None if has_oni || !is_oni_document(file) => {}
                _ => self.refuse(source, name.as_ref(), Unbuildable::NeedsOniSplit),
            }
        }
    }

    pub fn into_package(
        self,
        inventory: &mut Inventory,
        name: String,
        info: String,
        conversions: Vec<Conversion>,
    ) -> Package {
        let is_whole =
            !self.lacks_a_record && !self.faults.iter().any(|fault| self.is_for(fault.origin));
        let layer = &mut inventory[self.layer];
        layer.faults.extend(self.faults);
        let osbds = layer.osbds.iter().map(|osbd| (osbd.id.file, osbd.origin.level));
        let sounds = layer.sounds.iter().map(|sound| (sound.id.file, sound.origin.level));
        let patches = layer.patches.iter().map(|patch| (patch.file, patch.origin.level));
        let levels: HashMap<FileId, u8> = osbds.chain(sounds).chain(patches).collect();
        for (file, origin) in &mut layer.files {
            origin.level = levels.get(file).copied().unwrap_or(origin.level);
        }
        Package {
            name,
            entries: self.entries,
            info,
            conversions,
            superseded: self.superseded,
            renderings: self.renderings,
            is_whole,
        }
    }
}

/// Returns the name of the folder that holds a file, also where its path names none.
fn folder_name(file: &SourceFile) -> String {
    let name_in = |path: &Path| Some(path.parent()?.file_name()?.to_string_lossy().into());
    name_in(&file.path).or_else(|| name_in(&file.real_path().ok()?)).unwrap_or_default()
}

/// A file that cannot be read gets its finding as a recording.
fn is_rendering(file: &SourceFile) -> bool {
    matches!(storage::catch_panic(|| mark::is_intact_wav(&file.open()?)), Ok(Ok(true)))
}

fn is_oni_document(file: &SourceFile) -> bool {
    let head = file.open().and_then(|reader| reader.read_head(XML_HEAD_BYTES));
    head.is_ok_and(|head| xml::is_oni_document(&encoding_rs::UTF_8.decode(&head).0))
}
