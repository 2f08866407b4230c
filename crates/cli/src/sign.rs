//! `sign`.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use mqsig::{AnySigningKey, Backend};

use crate::{
    arguments::{Format, Sign},
    encoding::Stored,
    identity::Identity,
    input::{check_exists, check_one_standard_input, hash_message, is_standard, name, with_suffix},
    output::Output,
    overwrite::{MESSAGE, Replace, Rules, holds_only_a_signature},
    progress,
};

pub fn sign(arguments: &Sign, backend: Backend) -> Result<()> {
    let Sign { inputs, format, .. } = arguments;
    ensure!(
        arguments.out.is_none() || inputs.len() == 1,
        "--out needs a single input; several each get INPUT.sig"
    );
    check_one_standard_input(
        inputs.iter().chain([&arguments.key]).chain(&arguments.unlock.password_file),
    )?;
    let (key, source) = arguments.unlock.read_key::<AnySigningKey>(format, &arguments.key)?;

    let (messages, skipped) = set_signatures_aside(inputs, format);
    let rules = Rules::new(arguments.force, Replace::Signature(*format))
        .sparing_secret_key(&source)
        .sparing(MESSAGE, &messages);

    // Whatever can be refused is refused before the first signature is written.
    let (mut jobs, mut places) = (Vec::new(), HashMap::new());
    for input in messages {
        let out = arguments.out.clone().unwrap_or_else(|| default_output(input));
        check_exists(input)?;
        let out = Output::resolve(&out, &rules)?;
        let message = hash_message(input, key.set())?;
        let digest = message.clone().finalize();
        if let Output::File(file) = &out
            && let Some((other, other_digest)) =
                places.insert(file.place().clone(), (input, digest.clone()))
        {
            ensure!(
                other_digest == digest,
                "{}: is also the signature file of {}",
                file.name(),
                name(other)
            );
        }
        jobs.push((out, message));
    }
    for (input, signed) in skipped {
        crate::note(&format!(
            "{}: skipped: it is the signature file of {}",
            name(input),
            name(signed)
        ));
    }
    let key =
        progress::expand(if arguments.deterministic { key.deterministic() } else { key }, backend)?;
    jobs.iter()
        .try_for_each(|(out, message)| out.write(&key.sign_stream(message)?.encode(format.raw)))?;
    format.warn_unless_chosen(key.set());
    Ok(())
}

/// Splits the inputs into messages to sign, and signature files of other inputs, which are skipped. Each
/// skipped file is paired with the input that it belongs to.
///
/// An input that is named like a signature file but holds something else counts as a message. So it is never
/// overwritten.
fn set_signatures_aside<'a>(
    inputs: &'a [PathBuf],
    format: &Format,
) -> (Vec<&'a Path>, Vec<(&'a Path, &'a Path)>) {
    let files = || inputs.iter().filter(|input| !is_standard(input));
    let signed_in: HashMap<Identity, &PathBuf> = files()
        .filter_map(|input| Some((Identity::of_file(&default_output(input))?, input)))
        .collect();
    let (mut messages, mut skipped) = (Vec::new(), Vec::new());
    for input in inputs {
        let file = Identity::of_file(input).filter(|_| !is_standard(input));
        match file.and_then(|file| signed_in.get(&file)) {
            Some(signed)
                if Identity::of_file(signed) != file
                    && holds_only_a_signature(input, input, format) =>
            {
                skipped.push((input.as_path(), signed.as_path()));
            }
            _ => messages.push(input.as_path()),
        }
    }
    (messages, skipped)
}

pub fn default_output(input: &Path) -> PathBuf {
    if is_standard(input) { input.into() } else { with_suffix(input, ".sig") }
}
