//! Resolving an output path, through any links, to the place that will be written.

use std::{
    ffi::OsString,
    fs,
    io::ErrorKind,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use super::Output;
use crate::{
    identity::Identity,
    input::{is_standard, name},
    overwrite::Rules,
};

/// The most links that Linux follows.
const LINK_LIMIT: usize = 40;

/// Where a regular file is to be written: a name in a folder. A file may have that name already.
pub struct Destination<'a> {
    /// As the user spelled it, for messages only.
    given: PathBuf,
    /// Its last part is a file's name, and was not a link when it was resolved.
    pub(super) path: PathBuf,
    place: Place,
    pub(super) rules: &'a Rules,
}

/// Identifies a destination, so that all paths to it give equal values, whether or not a file is there.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place {
    folder: Identity,
    name: OsString,
}

impl<'a> Destination<'a> {
    /// Resolves the path of an output that must be a regular file.
    pub fn resolve(path: &Path, rules: &'a Rules) -> Result<Self> {
        match Output::resolve(path, rules)? {
            Output::File(destination) => Ok(destination),
            _ => bail!("{}: is not a regular file", name(path)),
        }
    }

    pub fn name(&self) -> String {
        name(&self.given)
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    pub(super) fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    /// Refuses unless the rules allow replacing the file at `occupant`. That file has this destination's
    /// name, or was just moved away from it.
    pub(super) fn check(&self, occupant: &Path) -> Result<()> {
        let found = occupant.symlink_metadata()?;
        ensure!(!found.is_dir(), "is a folder");
        ensure!(found.is_file(), "is not a regular file");
        self.rules.check_is_no_input(occupant)?;
        self.rules.check_may_replace(occupant, &self.path)
    }
}

pub(super) fn resolve<'a>(given: &Path, rules: &'a Rules) -> Result<Output<'a>> {
    if is_standard(given) {
        return Ok(Output::Stdout);
    }
    // Let the operating system follow the path first. If it refuses a link, the loop below must not follow
    // that link either.
    let exists = match fs::metadata(given) {
        Ok(found) if found.is_dir() => bail!("is a folder"),
        Ok(found) if found.is_file() => true,
        Ok(_found) => {
            // Unlike other devices, a disk holds something to lose.
            #[cfg(unix)]
            if std::os::unix::fs::FileTypeExt::is_block_device(&_found.file_type()) {
                rules.check_is_forced()?;
            }
            return Ok(Output::Stream(given.into()));
        }
        Err(error) if error.kind() == ErrorKind::NotFound => false,
        Err(error) => return Err(error.into()),
    };
    rules.check_is_no_input(given)?;
    if given.is_symlink() {
        match Identity::of_file(given) {
            None => rules.check_is_forced()?,
            file if file == Identity::of_standard_output() => return Ok(Output::Stdout),
            file if file == Identity::of_standard_error() => return Ok(Output::Stderr),
            Some(_) => {}
        }
    }
    let mut path = given.to_path_buf();
    for _ in 0..=LINK_LIMIT {
        ensure!(ends_in_a_name(&path), "names a folder, not a file");
        if exists && lists_descriptors(folder_of(&path)) {
            if fs::metadata(&path)?.len() > 0 {
                rules.check_is_forced()?;
            }
            return Ok(Output::Descriptor(given.into()));
        }
        if path.is_symlink() {
            path = folder_of(&path).join(fs::read_link(&path)?);
            continue;
        }
        let name = path.file_name().context("names a folder, not a file")?.into();
        let place = Place { folder: Identity::of(folder_of(&path))?, name };
        let destination = Destination { given: given.into(), path, place, rules };
        if exists {
            destination.check(&destination.path)?;
        }
        return Ok(Output::File(destination));
    }
    bail!("leads through too many links")
}

/// Whether `path` ends in a file's name. This looks at the text, because `Path`'s own methods drop a final
/// `/` or `/.`.
pub fn ends_in_a_name(path: &Path) -> bool {
    let spelling = path.to_string_lossy();
    !matches!(spelling.rsplit(path::is_separator).next(), Some("" | "." | ".."))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether `folder` lists file descriptors, as `/dev/fd` does. An entry there stands for an open file, and
/// not for that file's name.
fn lists_descriptors(folder: &Path) -> bool {
    fs::canonicalize(folder).is_ok_and(|folder| {
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
    })
}
