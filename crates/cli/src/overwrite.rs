//! Which files a command may replace.

use std::path::Path;

use anyhow::{Result, ensure};
use mqsig::{AnySignature, ring::AnyRingSignature};
use same_file::Handle;

use crate::{
    arguments::Format,
    input::{is_standard, name},
    output::is_stream,
    sets::Named,
};

/// Refuses to replace a folder, or a file unless that is `allowed`.
pub fn check_free(path: &Path, allowed: bool) -> Result<()> {
    if !is_stream(path) && path.symlink_metadata().is_ok() {
        ensure!(!path.is_dir(), "{}: is a folder", name(path));
        ensure!(allowed, "{}: already exists; use --force to overwrite it", name(path));
    }
    Ok(())
}

/// Refuses to replace a file that the command reads, even as standard input, whatever the flags.
pub fn check_distinct(output: &Path, input: &Path, role: &str) -> Result<()> {
    let input = if is_standard(input) { Handle::stdin().ok() } else { file(input) };
    let same = input.is_some() && input == file(output);
    ensure!(!same, "{}: the output would overwrite the {role}", name(output));
    Ok(())
}

/// Whether `path` is standard output, or the file that it goes to.
pub fn is_standard_output(path: &Path) -> bool {
    is_standard(path) || Handle::stdout().is_ok_and(|stdout| Some(stdout) == file(path))
}

/// Opening a pipe could wait for ever.
fn file(path: &Path) -> Option<Handle> {
    if is_stream(path) { None } else { Handle::from_path(path).ok() }
}

/// Whether nothing but an earlier signature would be lost. It may be of any set, in either format.
pub fn is_replaceable(path: &Path, format: &Format) -> bool {
    let Some(len) = path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len())
    else {
        return false;
    };
    let pem = Format { raw: false, scheme: None };
    let is_plain = |format: &Format| format.read::<AnySignature>(path).is_ok();
    let is_ring = |format: &Format| format.read::<AnyRingSignature>(path).is_ok();
    // A raw signature can be as long as another set's seed, and a raw ring has many lengths.
    let could_be_seed = Named::all().any(|set| set.seed_len() as u64 == len);
    let named_signature = path.extension().is_some_and(|extension| extension == "sig");
    !is_standard(path)
        && (len == 0
            || is_plain(&pem)
            || is_ring(&pem)
            || (is_plain(format) && (named_signature || !could_be_seed))
            || (is_ring(format) && named_signature))
}
