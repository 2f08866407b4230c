//! Renames that destroy nothing.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use super::is_unsupported;

/// Fails with `AlreadyExists` if anything has the name `to`, even a dangling link.
pub fn without_replacing(from: &Path, to: &Path) -> io::Result<()> {
    match system::without_replacing(from, to) {
        Err(error) if is_unsupported(&error) => by_claiming(from, to),
        result => result,
    }
}

/// Swaps two names in one step. Returns `false`, with nothing done, if the file system cannot.
pub fn exchange(one: &Path, other: &Path) -> io::Result<bool> {
    match system::exchange(one, other) {
        Err(error) if is_unsupported(&error) => Ok(false),
        result => result.map(|()| true),
    }
}

/// The fallback for [`without_replacing`]: claims `to` by creating an empty file, and renames over that.
/// Every file system can create a file exclusively, whereas some have no hard links.
fn by_claiming(from: &Path, to: &Path) -> io::Result<()> {
    File::create_new(to)?;
    fs::rename(from, to).inspect_err(|_| _ = fs::remove_file(to))
}

#[cfg(any(target_os = "linux", target_vendor = "apple"))]
mod system {
    use std::{io, path::Path};

    use rustix::fs::{CWD, RenameFlags, renameat_with};

    pub fn without_replacing(from: &Path, to: &Path) -> io::Result<()> {
        Ok(renameat_with(CWD, from, CWD, to, RenameFlags::NOREPLACE)?)
    }

    pub fn exchange(one: &Path, other: &Path) -> io::Result<()> {
        Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
    }
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
mod system {
    use std::{io, path::Path};

    pub fn without_replacing(_: &Path, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn exchange(_: &Path, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_take_only_a_free_name() {
        for rename in [without_replacing, by_claiming] {
            let folder = tempfile::tempdir().unwrap();
            let [new, taken, free] = ["new", "taken", "free"].map(|name| folder.path().join(name));
            fs::write(&new, "new").unwrap();
            fs::write(&taken, "old").unwrap();
            assert_eq!(rename(&new, &taken).unwrap_err().kind(), io::ErrorKind::AlreadyExists);
            rename(&new, &free).unwrap();
            assert_eq!([taken, free].map(|path| fs::read(path).unwrap()), [b"old", b"new"]);
            assert!(!new.exists());
        }
    }
}
