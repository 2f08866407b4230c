//! Putting a file under a password, and opening it again.

mod ask;
mod change;
mod sealed;
mod terminal;

use std::path::Path;

use anyhow::{Context, Result, ensure};
pub use change::change;
use mqsig::pem::from_utf_16;
use sealed::{MAX_WORK, Sealed, seal};

use super::Unlocked;
use crate::input::name;

/// Gets a new password, and returns what seals a file under it. `flag` is the one that gives `file`.
pub fn new_lock(
    file: Option<&Path>,
    flag: &str,
) -> Result<impl Fn(&[u8]) -> Result<String> + use<>> {
    let password = ask::new(file, flag)?;
    Ok(move |contents: &[u8]| seal(contents, &password))
}

/// Decrypts a file as it was `stored`, if it has a password.
pub fn open(stored: Unlocked, may_decrypt: bool) -> Result<Unlocked> {
    let (converted, path) = (from_utf_16(&stored.contents), &stored.source.path);
    let found =
        Sealed::find(converted.as_ref().unwrap_or(&stored.contents)).with_context(|| name(path))?;
    let Some(sealed) = found else { return Ok(stored) };

    ensure!(
        may_decrypt,
        "{}: is under a password, and the output would have none; use --no-password to write it anyway",
        name(path)
    );
    let forms = ask::existing(stored.source.password_file.as_deref(), path);
    let contents =
        forms.and_then(|forms| sealed.open(&forms, MAX_WORK)).with_context(|| name(path))?;
    let text_around = [sealed.before, sealed.after].map(|text| {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        if text.trim_ascii().is_empty() { Vec::new() } else { [text.trim_ascii(), b"\n"].concat() }
    });
    Ok(Unlocked { contents, text_around: Some(text_around), source: stored.source })
}
