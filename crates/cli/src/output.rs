//! Writing files whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

use crate::input::{is_standard, name};

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Owner,
    Anyone,
}

/// Contents that are on the disk, but do not have their name yet.
pub struct Staged {
    path: PathBuf,
    file: AtomicWriteFile,
}

impl Staged {
    pub fn new(path: &Path, contents: &[u8], access: Access) -> Result<Self> {
        let stage = || -> io::Result<AtomicWriteFile> {
            let mut options = AtomicWriteFile::options();
            #[cfg(unix)]
            if access == Access::Owner {
                use {
                    atomic_write_file::unix::OpenOptionsExt as _, std::os::unix::fs::OpenOptionsExt,
                };
                options.preserve_mode(false).mode(0o600);
            }
            // Replace the file that a link points to, not the link.
            let mut file = options.open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
            file.write_all(contents)?;
            file.sync_all()?;
            Ok(file)
        };
        Ok(Self { path: path.into(), file: stage().with_context(|| name(path))? })
    }

    pub fn commit(self) -> Result<()> {
        self.file.commit().with_context(|| name(&self.path))
    }
}

/// Whether `path` is standard output, a pipe or a device, which are written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    is_standard(path) || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Writes public contents to a file or a stream.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    if is_standard(path) {
        let mut stdout = io::stdout().lock();
        stdout.write_all(contents).and_then(|()| stdout.flush()).context("standard output")
    } else if is_stream(path) {
        fs::write(path, contents).with_context(|| name(path))
    } else {
        Staged::new(path, contents, Access::Anyone)?.commit()
    }
}
