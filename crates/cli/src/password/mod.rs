//! Secret keys under a password. Every command reads a secret key through this module.

#[cfg_attr(not(feature = "password"), path = "no_locks.rs")]
mod locks;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use locks::{change, new_lock};
use zeroize::Zeroizing;

use crate::{
    arguments::{Format, Unlock},
    encoding::Stored,
    identity::ContentHash,
    input::{check_one_standard_input, name, read_limited},
};

/// A file that may hold a secret key, decrypted if it had a password.
pub struct Unlocked {
    pub contents: Zeroizing<Vec<u8>>,
    /// If it had a password: any text above and below the encrypted block.
    pub text_around: Option<[Vec<u8>; 2]>,
    pub source: Source,
}

/// Where a secret key came from, so that no output replaces it.
pub struct Source {
    pub path: PathBuf,
    pub password_file: Option<PathBuf>,
    pub hash: ContentHash,
}

impl Unlock {
    /// The file at `path`. A password is asked for only if the file has one.
    pub fn read(&self, path: &Path) -> Result<Unlocked> {
        self.read_if(true, path)
    }

    /// Like [`Self::read`], for a command that writes the secret out again. A file under a password is
    /// refused, unless the user has agreed to an output with `no_password`.
    pub fn read_to_write_out(&self, path: &Path, no_password: bool) -> Result<Unlocked> {
        self.read_if(no_password, path)
    }

    fn read_if(&self, may_decrypt: bool, path: &Path) -> Result<Unlocked> {
        let (path, password_file) = (path.to_path_buf(), self.password_file.clone());
        check_one_standard_input(password_file.iter().chain([&path]))?;
        let stored = read_limited(&path)?;
        let source = Source { path, password_file, hash: ContentHash::of(&stored) };
        locks::open(Unlocked { contents: stored, text_around: None, source }, may_decrypt)
    }

    pub fn read_key<T: Stored>(&self, format: &Format, path: &Path) -> Result<(T, Source)> {
        let Unlocked { contents, source, .. } = self.read(path)?;
        Ok((format.decode(&contents).with_context(|| name(path))?, source))
    }
}
