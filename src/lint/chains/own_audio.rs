//! Chooses the audio that a page may hold. A page may be passed on, and the game's audio may not.

use foldhash::{HashMap, HashSet};

use crate::input::{
    FileFaultKind, FileId, Inventory, Layer, LayerKind, ResourceId, Sound, digest_of,
};

pub type OwnAudio<'a> = HashMap<ResourceId, &'a Sound>;

/// Returns the SNDDs of the mod's sources, `.oni` files and plugins, less its copies of the game's.
pub fn of(inventory: &Inventory) -> OwnAudio<'_> {
    let mut own = OwnAudio::default();
    for layer in inventory.own_layers() {
        let levels = possible_stock_levels(layer);
        let sounds = layer.sounds.iter().filter(|sound| {
            (layer.kind != LayerKind::Game || sound.origin.is_plugin)
                && !levels.contains(&sound.id.file)
        });
        own.extend(sounds.map(|sound| (sound.id, sound)));
    }
    let size = |sound: &Sound| sound.audio.map(|audio| audio.size);
    let content = |sound: &Sound| Some((size(sound)?, digest_of(sound, &inventory.files)?));
    // A copy may have any name. Only a sound of the same size is read for its digest.
    let own_sizes: HashSet<u32> = own.values().filter_map(|sound| size(sound)).collect();
    let others = inventory.layers.iter().flat_map(|layer| &layer.sounds).filter(|sound| {
        !own.contains_key(&sound.id) && size(sound).is_some_and(|size| own_sizes.contains(&size))
    });
    let stock: HashSet<_> = others.filter_map(content).collect();
    if !stock.is_empty() {
        own.retain(|_, sound| content(sound).is_none_or(|content| !stock.contains(&content)));
    }
    own
}

/// Returns every level file but a plugin under the name that it was packed with. A package may hold
/// a stock level, and a backup such as `level1_Final - Copy.dat` is named like a plugin.
fn possible_stock_levels(layer: &Layer) -> HashSet<FileId> {
    let not_plugins =
        layer.level_files.iter().filter(|level| !level.origin.is_plugin || level.suffix.is_none());
    let renamed =
        layer.faults.iter().filter(|fault| matches!(fault.kind, FileFaultKind::WrongLevId(_)));
    not_plugins.map(|level| level.file).chain(renamed.map(|fault| fault.place.file)).collect()
}
