//! Makes an Anniversary Edition package of a mod's sources. It writes nothing.
//!
//! The inventory is changed to hold what the package would hold, with each resource still placed
//! on its source. The rules then judge it as they judge any package.

mod layout;
mod mod_info;
mod names;
mod package;
mod recordings;
mod spool;
mod starter;
mod targets;

use std::path::PathBuf;
use std::sync::Arc;

use crate::failure::Failure;
use crate::input::{self, Decoding, Inventory, Packing, Platform, Progress};
use crate::install::Scope;
use layout::Layout;
pub use mod_info::Details;
pub use package::{Package, is_unchanged_folder, is_unchanged_zip};
pub use recordings::Conversion;
pub use spool::Spool;
pub use starter::{Purpose, Starter, Take};

/// Says what is to be built, and how.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The sources are these files, and those in these folders.
    pub sources: Vec<PathBuf>,
    /// Holds the package's folder or zip. It is never taken for a source.
    pub output: PathBuf,
    pub matches_loudness: bool,
    pub mends_loops: bool,
    /// Windows gets 16-bit PCM in place of MS ADPCM.
    pub is_pcm: bool,
    pub details: Details,
    /// The converted audio waits here. Without it, audio is converted again when it is needed.
    pub spool: Option<Arc<Spool>>,
}

impl Settings {
    pub fn is_zip(&self) -> bool {
        input::FileKind::of(&self.output) == Some(input::FileKind::Zip)
    }

    /// Returns the name of the package's folder.
    pub fn name(&self) -> String {
        let name = if self.is_zip() { self.output.file_stem() } else { self.output.file_name() };
        name.unwrap_or_default().to_string_lossy().into()
    }

    /// Fails on an output that the installer would not take for a package.
    pub fn check_name(&self) -> Result<(), Failure> {
        let name = self.name();
        if input::package_number(&name).is_none() {
            let message =
                format!("`{name}` is no name for a package: it must be five digits and a word");
            return Err(Failure::new(message).help(
                "Call it `80100MyMod` or `80100MyMod.zip`. Of two packages that change one sound, \
                 that with the higher number wins.",
            ));
        }
        Ok(())
    }

    /// Says how the sources are to be read.
    pub(crate) fn packing(&self, platform: Option<Platform>) -> Packing {
        let output_folder = self.output.parent().unwrap_or(&self.output).into();
        Packing { name: self.name(), sources: self.sources.clone(), output_folder, platform }
    }
}

/// Turns the sources that `inventory` holds into a package, and decodes the audio that matters.
/// There is at least one source.
pub fn assemble(
    inventory: &mut Inventory,
    settings: &Settings,
    scope: Scope,
    decoding: Decoding,
    progress: &Progress,
) -> Result<Package, Failure> {
    let mut layout = Layout::of(inventory, scope.platform);
    let info = mod_info::add(inventory, &layout, settings)?;
    layout.place_records(inventory);
    let uses = targets::Uses::of(inventory, layout.layer, scope);
    let jobs = recordings::place(inventory, &mut layout, &uses);
    layout.place_packed_sounds(inventory, &uses);
    layout.place_copies(inventory);
    layout.check_other_xml(inventory);
    // This gives the stock sounds that the recordings replace their loudness.
    inventory.decode_audio(decoding, progress);
    let conversions = recordings::convert(jobs, inventory, &mut layout, settings, progress)?;
    Ok(layout.into_package(inventory, settings.name(), info, conversions))
}
