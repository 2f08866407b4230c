//! Waiting until a file is on the disk.

use std::{fs::File, io};

use super::is_unsupported;

/// Some file systems cannot sync. That is no reason to write nothing to them.
pub fn sync(file: &File) -> io::Result<()> {
    let result = file.sync_all();
    // There, `sync_all` also flushes the drive's own cache. A network share refuses that, but can do less.
    #[cfg(target_vendor = "apple")]
    let result = result.or_else(|_| Ok::<_, io::Error>(rustix::fs::fsync(file)?));
    result.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}
