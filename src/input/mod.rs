//! Finds and reads the files of games, mods, packages, zips and indexes. Knows nothing of rules,
//! nor of which resource wins.

mod batches;
mod catwalk;
mod decode;
mod digest;
mod faults;
mod files;
mod given_paths;
pub mod index;
mod installation;
mod inventory;
mod kinds;
mod load;
pub mod mark;
mod origin;
mod plan;
mod read;
mod resources;
pub mod storage;
mod strays;
mod surroundings;
mod unchecked;

pub use batches::Batches;
pub use decode::Decoding;
pub use digest::{Digest, digest_of};
pub use faults::*;
pub use files::{FileId, Files, Place, Role, SourceFile, with_slashes};
pub use installation::Installation;
pub use inventory::{Additions, Inventory, Layer, PackageInfo, Stranded, Stranding};
pub use kinds::FileKind;
pub use load::{Progress, load};
pub use origin::{LayerId, LayerKind, Origin, Platform, Reach};
pub use plan::names::package_number;
pub use plan::{Packing, Root, Source, survey};
pub use resources::*;
pub use storage::{ReadError, Reader};
pub use surroundings::{Surroundings, location_of};
pub use unchecked::{Hides, Ignored, Noted, Reason, Unchecked};
