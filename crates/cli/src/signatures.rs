//! `sign` and `verify`.

use std::{
    collections::HashSet,
    fmt, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Backend, Error,
    signature::hazmat::{PrehashSigner, PrehashVerifier},
};

use crate::{
    arguments::{Format, Sign, Verify},
    encoding::Stored,
    input::{hash_message, is_standard, name, with_suffix},
    output, progress,
};

/// A well-formed signature that does not sign the message: the one error with exit status 1.
#[derive(Debug)]
pub struct Invalid;

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the signature is not valid")
    }
}

impl std::error::Error for Invalid {}

pub fn sign(arguments: &Sign, backend: Backend) -> Result<()> {
    let Sign { inputs, format, .. } = arguments;
    ensure!(
        arguments.out.is_none() || inputs.len() == 1,
        "--out needs a single input; several each get INPUT.sig"
    );
    check_one_standard_input(&Vec::from_iter(
        inputs.iter().chain([&arguments.key]).map(PathBuf::as_path),
    ))?;
    let key = format.read::<AnySigningKey>(&arguments.key)?;

    // Whatever can be refused is refused before the first signature is written.
    let messages: HashSet<PathBuf> = inputs
        .iter()
        .filter(|input| !output::is_stream(input))
        .flat_map(fs::canonicalize)
        .collect();
    let mut jobs = Vec::new();
    for input in inputs {
        let out = match &arguments.out {
            Some(out) => out.clone(),
            None if is_standard(input) => input.clone(),
            None => with_suffix(input, ".sig"),
        };
        output::check_distinct(&out, &arguments.key, "secret key")?;
        let is_message =
            !is_standard(&out) && fs::canonicalize(&out).is_ok_and(|out| messages.contains(&out));
        ensure!(!is_message, "{}: the output would overwrite the message", name(&out));
        output::check_free(&out, arguments.force || is_replaceable(&out, format))?;
        jobs.push((out, hash_message(input, key.set())?));
    }
    let key = progress::expand(key, backend)?;
    jobs.iter().try_for_each(|(out, digest)| {
        output::write(out, &key.sign_prehash(digest)?.encode(format.raw))
    })
}

/// Whether nothing but an earlier signature would be lost. It may be of any set, in either format.
fn is_replaceable(path: &Path, format: &Format) -> bool {
    let Some(len) = path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len())
    else {
        return false;
    };
    let is_signature = |format: &Format| format.read::<AnySignature>(path).is_ok();
    // Some raw signatures are as long as another set's seed.
    let could_be_seed = mqsig::Set::all().iter().any(|set| set.seed_len() as u64 == len);
    let named_signature = path.extension().is_some_and(|extension| extension == "sig");
    !is_standard(path)
        && (len == 0
            || is_signature(&Format { raw: false, scheme: None })
            || (is_signature(format) && (named_signature || !could_be_seed)))
}

pub fn verify(arguments: &Verify, backend: Backend) -> Result<()> {
    let Verify { input, format, .. } = arguments;
    ensure!(arguments.sig.is_some() || !is_standard(input), "standard input needs --sig FILE");
    let path = arguments.sig.clone().unwrap_or_else(|| with_suffix(input, ".sig"));
    check_one_standard_input(&[&arguments.public, &path, input])?;
    let key = format.read::<AnyVerifyingKey>(&arguments.public)?.with_backend(backend);
    let signature: AnySignature = format.read(&path)?;
    if signature.set() != key.set() {
        let error = Error::WrongSet { expected: key.set(), found: signature.set() };
        return Err(error).with_context(|| name(&path));
    }
    let verdict = key.verify_prehash(&hash_message(input, key.set())?, &signature);
    verdict.map_err(|_| Invalid).with_context(|| name(input))?;
    output::print(&format!("{}: the signature is valid", name(input)))
}

fn check_one_standard_input(paths: &[&Path]) -> Result<()> {
    let count = paths.iter().filter(|path| is_standard(path)).count();
    ensure!(count <= 1, "standard input can serve as only one of the files");
    Ok(())
}
