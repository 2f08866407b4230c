//! What stands in for `locks` in a build without the feature `password`. Whatever needs one is refused.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::Unlocked;
use crate::{arguments::Password, input::name, pem_file::has_label};

const ABSENT: &str = "this mqsig was built without the feature `password`";

type Lock = fn(&[u8]) -> Result<String>;

pub fn new_lock(_: Option<&Path>, _: &str) -> Result<Lock> {
    bail!(ABSENT)
}

pub fn change(_: &Password) -> Result<()> {
    bail!(ABSENT)
}

pub fn open(stored: Unlocked, _: bool) -> Result<Unlocked> {
    let is_sealed =
        stored.contents.starts_with(b"age-encryption.org/") || has_label(&stored.contents, "AGE ");
    ensure!(!is_sealed, "{}: is under a password, and {ABSENT}", name(&stored.source.path));
    Ok(stored)
}
