//! Whether two paths, or a path and a standard stream, lead to one file.

use std::{io, path::Path};

use same_file::Handle;
use sha2::{Digest, Sha256};

/// Recognises a file by its contents, also after a shell has added or dropped a final line break.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ContentHash([u8; 32]);

impl ContentHash {
    pub fn of(contents: &[u8]) -> Self {
        Self(Sha256::digest(contents.trim_ascii()).into())
    }
}

/// Identifies a file or folder, so that all its names give equal values.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Identity(
    /// The device and the inode. This keeps nothing open, so there can be many.
    #[cfg(unix)]
    (u64, u64),
    /// Windows promises a file's number only while the file is open.
    #[cfg(not(unix))]
    std::rc::Rc<Handle>,
);

impl Identity {
    /// The identity of whatever `path` leads to. This needs no permission to read it.
    #[cfg(unix)]
    pub fn of(path: &Path) -> io::Result<Self> {
        use std::os::unix::fs::MetadataExt;
        path.metadata().map(|found| Self((found.dev(), found.ino())))
    }

    #[cfg(not(unix))]
    pub fn of(path: &Path) -> io::Result<Self> {
        Handle::from_path(path).map(Self::of_handle)
    }

    /// `None` unless `path` leads to a regular file.
    pub fn of_file(path: &Path) -> Option<Self> {
        path.is_file().then(|| Self::of(path).ok())?
    }

    /// Like [`Self::of_file`], for a path that is read, where `-` is standard input.
    pub fn of_input(path: &Path) -> Option<Self> {
        match crate::input::is_standard(path) {
            true => {
                let is_file =
                    |input: &Handle| input.as_file().metadata().is_ok_and(|it| it.is_file());
                Handle::stdin().ok().filter(is_file).map(Self::of_handle)
            }
            false => Self::of_file(path),
        }
    }

    pub fn of_standard_input() -> Option<Self> {
        Handle::stdin().ok().map(Self::of_handle)
    }

    pub fn of_standard_output() -> Option<Self> {
        Handle::stdout().ok().map(Self::of_handle)
    }

    pub fn of_standard_error() -> Option<Self> {
        Handle::stderr().ok().map(Self::of_handle)
    }

    fn of_handle(handle: Handle) -> Self {
        #[cfg(unix)]
        return Self((handle.dev(), handle.ino()));
        #[cfg(not(unix))]
        Self(handle.into())
    }
}
