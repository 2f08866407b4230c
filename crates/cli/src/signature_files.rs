//! Where the signature of an input is, and which inputs are themselves such signatures.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};

use crate::{
    identity::Identity,
    input::{is_standard, name, with_suffix},
};

/// Where `sign` writes unless it is told otherwise.
pub fn default_output(input: &Path) -> PathBuf {
    if is_standard(input) { input.into() } else { with_suffix(input, ".sig") }
}

/// Where `verify` reads.
pub fn signature_path(given: Option<&Path>, input: &Path) -> Result<PathBuf> {
    ensure!(given.is_some() || !is_standard(input), "standard input needs --sig FILE");
    Ok(given.map_or_else(|| default_output(input), Path::to_path_buf))
}

/// Splits the inputs into messages, and signature files of other inputs, which a wildcard also matches. Each of
/// those gets a note in place of its turn, if `may_skip` agrees. That is given the file and the other input.
pub fn set_aside(
    inputs: &[PathBuf],
    may_skip: impl Fn(&Path, &Path) -> bool,
) -> (Vec<&Path>, Vec<String>) {
    let files = inputs.iter().filter(|input| !is_standard(input));
    let signed_in: HashMap<Identity, &PathBuf> = files
        .filter_map(|input| Some((Identity::of_file(&default_output(input))?, input)))
        .collect();
    let (mut messages, mut notes) = (Vec::new(), Vec::new());
    for input in inputs {
        let file = Identity::of_file(input).filter(|_| !is_standard(input));
        match file.as_ref().and_then(|file| signed_in.get(file)) {
            Some(signed) if Identity::of_file(signed) != file && may_skip(input, signed) => notes
                .push(format!(
                    "{}: skipped: it is the signature file of {}",
                    name(input),
                    name(signed)
                )),
            _ => messages.push(input.as_path()),
        }
    }
    (messages, notes)
}
