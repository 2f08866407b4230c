//! What stands in for `locks` in a build without the feature `password`. Whatever needs one is refused.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::Unlocked;
use crate::{arguments::Password, input::name};

const ABSENT: &str = "this mqsig was built without the feature `password`";

type Lock = fn(&[u8]) -> Result<String>;

pub fn new_lock(_: Option<&Path>, _: &str) -> Result<Lock> {
    bail!(ABSENT)
}

pub fn change(_: &Password) -> Result<()> {
    bail!(ABSENT)
}

pub fn open(stored: Unlocked, _: bool) -> Result<Unlocked> {
    let has = |mark: &str| memchr::memmem::find(&stored.contents, mark.as_bytes()).is_some();
    let is_sealed = has("age-encryption.org/v1\n") || has("BEGIN AGE ENCRYPTED FILE");
    ensure!(!is_sealed, "{}: is under a password, and {ABSENT}", name(&stored.source.path));
    Ok(stored)
}
