//! Chooses the audio that a page may hold. A page may be passed on, and the game's audio may not.

use foldhash::{HashMap, HashSet};

use crate::input::{FileFaultKind, FileId, Inventory, Layer, LayerKind, ResourceId, Sound};

pub type OwnAudio<'a> = HashMap<ResourceId, &'a Sound>;

/// The SNDDs of the mod's sources, `.oni` files and plugins.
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
    own
}

/// Every level file but a plugin under the name that it was packed with. A package may hold a
/// stock level, and a backup such as `level1_Final - Copy.dat` is named like a plugin.
fn possible_stock_levels(layer: &Layer) -> HashSet<FileId> {
    let not_plugins =
        layer.level_files.iter().filter(|level| !level.origin.is_plugin || level.suffix.is_none());
    let renamed =
        layer.faults.iter().filter(|fault| matches!(fault.kind, FileFaultKind::WrongLevId(_)));
    not_plugins.map(|level| level.file).chain(renamed.map(|fault| fault.place.file)).collect()
}
