//! `password`.

use anyhow::{Context, Result, ensure};
use mqsig::{AnySigningKey, kem::AnyDecapsulationKey, pem::from_utf_16};
use zeroize::Zeroizing;

use super::{Unlocked, new_lock};
use crate::{
    arguments::{Format, Password},
    input::{check_one_standard_input, is_standard, name},
    output::{self, Access, Destination},
    overwrite::{Replace, Rules},
    pem_file::is_pem,
};

pub fn change(arguments: &Password) -> Result<()> {
    let Password { key, unlock, new_password_file, format, remove } = arguments;
    ensure!(
        !is_standard(key) && (key.is_file() || !key.exists()),
        "{}: is not a regular file",
        name(key)
    );
    check_one_standard_input(unlock.password_file.iter().chain(new_password_file))?;
    let Unlocked { contents, text_around, source } = unlock.read(key)?;
    check_is_a_key(format, &contents).with_context(|| name(key))?;

    let had_password = text_around.is_some();
    let [before, after] = text_around.unwrap_or_default();
    let rules = Rules::new(false, Replace::Unchanged(source.hash));
    let destination = Destination::resolve(key, &rules)?;
    let new = if *remove {
        ensure!(had_password, "{}: has no password", name(key));
        with_text_around(format, contents, [&before, &after]).with_context(|| name(key))?
    } else {
        // A key that has no password yet needs only one.
        let only_file = unlock.password_file.as_ref().filter(|_| !had_password);
        let lock = new_lock(
            new_password_file.as_ref().or(only_file).map(AsRef::as_ref),
            "--new-password-file",
        )?;
        Zeroizing::new([&before, lock(&contents)?.as_bytes(), &after].concat())
    };

    #[cfg(unix)]
    let has_other_names =
        key.metadata().is_ok_and(|old| std::os::unix::fs::MetadataExt::nlink(&old) > 1);
    let mut file = destination.stage(Access::SameOwner)?;
    file.put(&new)?;
    output::commit(vec![file])?;
    #[cfg(unix)]
    if has_other_names {
        crate::note(&format!(
            "warning: {}: its other hard links still hold the old file",
            name(key)
        ));
    }
    Ok(())
}

fn check_is_a_key(format: &Format, contents: &[u8]) -> Result<()> {
    match format.set(contents)?.is_for_signatures() {
        false => format.decode::<AnyDecapsulationKey>(contents).map(drop),
        true => format.decode::<AnySigningKey>(contents).map(drop),
    }
}

/// A decrypted key, with the text that stood around its encrypted block. The result is still a key.
fn with_text_around(
    format: &Format,
    key: Zeroizing<Vec<u8>>,
    [before, after]: [&[u8]; 2],
) -> Result<Zeroizing<Vec<u8>>> {
    if before.is_empty() && after.is_empty() {
        return Ok(key);
    }
    let cannot_keep = "cannot keep the text around this block; move that text first";
    ensure!(is_pem(&key), "a raw key {cannot_keep}");
    // The text is UTF-8, and must start on a line of its own.
    let key = from_utf_16(&key).unwrap_or(key);
    let line_break: &[u8] = if key.ends_with(b"\n") { b"" } else { b"\n" };
    let whole = Zeroizing::new([before, &key, line_break, after].concat());
    check_is_a_key(format, &whole).with_context(|| format!("the key {cannot_keep}"))?;
    Ok(whole)
}
