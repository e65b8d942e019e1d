//! Puts a package in its place, whole or not at all. It replaces only one that was built before.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

use super::Disk;
use super::replace::{DRAFT_PREFIX, Replaces, follow_links};
use crate::build::{self, Package, Settings, Spool};
use crate::failure::Failure;
use crate::input::{Files, with_slashes};

pub struct PackagePlace {
    path: PathBuf,
    is_zip: bool,
}

impl PackagePlace {
    /// Fails if the package may not be written there, before any long work starts.
    pub fn new(settings: &Settings, bases: &[PathBuf]) -> Result<Self, Failure> {
        let place =
            Self { path: settings.output.components().collect(), is_zip: settings.is_zip() };
        let real = place.path.canonicalize().ok();
        let lies_inside = |path: &&PathBuf| {
            real.as_ref()
                .is_some_and(|real| path.canonicalize().is_ok_and(|path| path.starts_with(real)))
        };
        if let Some(input) = settings.sources.iter().chain(bases).find(lies_inside) {
            let reason = format!("that would replace `{}`, which is read", with_slashes(input));
            return Err(place
                .cannot(reason)
                .help("Give the package another name, or another folder."));
        }
        place.check()?;
        Ok(place)
    }

    fn cannot(&self, reason: impl std::fmt::Display) -> Failure {
        Failure::cannot("write", &self.path, reason)
    }

    fn check(&self) -> Result<(), Failure> {
        if self.is_zip {
            return Replaces::Package.check(&self.path);
        }
        let reason = match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            Err(error) => error.to_string(),
            Ok(found) if !found.is_dir() => "it is a file".into(),
            Ok(_) => match build::is_unchanged_folder(&Disk, &self.path) {
                Ok(true) => return Ok(()),
                Ok(false) => Replaces::NOT_AS_BUILT.into(),
                Err(error) => error.to_string(),
            },
        };
        Err(self.cannot(reason).help("Give another name, or move what is there away first."))
    }

    /// Makes a file without a name, which the system deletes however the run ends. It lies on the
    /// package's own disk, since the folder for temporary files may be kept in memory.
    pub fn spool(&self) -> Result<Spool, Failure> {
        let path = Path::new(".").join(&self.path);
        let folder = path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(&path);
        tempfile::tempfile_in(folder).map(Spool::new).map_err(|error| self.cannot(error))
    }

    pub fn write(&self, package: &Package, files: &Files) -> Result<(), Failure> {
        if self.is_zip {
            let fill = |file: &mut File| package.write_zip(files, BufWriter::new(file));
            return Replaces::Package.write_with(&self.path, fill);
        }
        self.check()?;
        self.write_folder(package, files).map_err(|error| self.cannot(error))
    }

    fn write_folder(&self, package: &Package, files: &Files) -> io::Result<()> {
        let target = Path::new(".").join(follow_links(&self.path)?);
        let parent = target.parent().unwrap_or(&target);
        fs::create_dir_all(parent)?;
        let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(parent)?;
        let (new, old) = (draft.path().join("new"), draft.path().join("old"));
        package.write(files, |path, bytes| {
            let path = new.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&new))?;
            fs::write(path, bytes)
        })?;
        // Windows cannot swap two folders, so the old one steps aside, and comes back on a failure.
        let had_old = target.exists();
        if had_old {
            fs::rename(&target, &old)?;
        }
        fs::rename(&new, &target).or_else(|error| {
            if had_old {
                fs::rename(&old, &target)?;
            }
            Err(error)
        })
    }
}
