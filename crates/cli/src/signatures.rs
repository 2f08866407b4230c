//! `sign` and `verify`.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Backend, Error, Set,
    signature::hazmat::{PrehashSigner, PrehashVerifier},
};

use crate::{
    Invalid,
    arguments::{Sign, Verify},
    encoding::Stored,
    input::{check_one_standard_input, hash_message, is_standard, name, with_suffix},
    output, overwrite, print, progress,
};

pub fn sign(arguments: &Sign, backend: Backend) -> Result<()> {
    let Sign { inputs, format, .. } = arguments;
    ensure!(
        arguments.out.is_none() || inputs.len() == 1,
        "--out needs a single input; several each get INPUT.sig"
    );
    check_one_standard_input(inputs.iter().chain([&arguments.key]))?;
    let key = format.read::<AnySigningKey>(&arguments.key)?;

    // Whatever can be refused is refused before the first signature is written.
    let messages: HashSet<PathBuf> = inputs
        .iter()
        .filter(|input| !output::is_stream(input))
        .flat_map(fs::canonicalize)
        .collect();
    let redirected = inputs.iter().find(|input| is_standard(input));
    let mut jobs = Vec::new();
    for input in inputs {
        let out = arguments.out.clone().unwrap_or_else(|| default_output(input));
        overwrite::check_distinct(&out, &arguments.key, "secret key")?;
        redirected.map_or(Ok(()), |input| overwrite::check_distinct(&out, input, "message"))?;
        let is_message =
            !is_standard(&out) && fs::canonicalize(&out).is_ok_and(|out| messages.contains(&out));
        ensure!(!is_message, "{}: the output would overwrite the message", name(&out));
        overwrite::check_free(&out, arguments.force || overwrite::is_replaceable(&out, format))?;
        jobs.push((out, hash_message(input, key.set())?));
    }
    let key = progress::expand(key, backend)?;
    jobs.iter().try_for_each(|(out, digest)| {
        output::write(out, &key.sign_prehash(digest)?.encode(format.raw))
    })
}

pub fn default_output(input: &Path) -> PathBuf {
    if is_standard(input) { input.into() } else { with_suffix(input, ".sig") }
}

pub fn verify(arguments: &Verify, backend: Backend) -> Result<()> {
    let Verify { input, format, .. } = arguments;
    let path = signature_path(arguments.sig.as_deref(), input)?;
    check_one_standard_input([&arguments.public, &path, input])?;
    let key = format.read::<AnyVerifyingKey>(&arguments.public)?.with_backend(backend);
    let signature: AnySignature = format.read(&path)?;
    check_same_set(key.set(), signature.set(), &path)?;
    let verdict = key.verify_prehash(&hash_message(input, key.set())?, &signature);
    verdict.map_err(|_| Invalid("signature")).with_context(|| name(input))?;
    print::line(&format!("{}: the signature is valid", name(input)))
}

pub fn signature_path(given: Option<&Path>, input: &Path) -> Result<PathBuf> {
    ensure!(given.is_some() || !is_standard(input), "standard input needs --sig FILE");
    Ok(given.map_or_else(|| with_suffix(input, ".sig"), Path::to_path_buf))
}

/// Refuses the signature at `path` before any message is read.
pub fn check_same_set(expected: &Set, found: &Set, path: &Path) -> Result<()> {
    let error = Error::WrongSet { expected: expected.name(), found: found.name() };
    (expected == found).then_some(()).ok_or(error).with_context(|| name(path))
}
