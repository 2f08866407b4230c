//! `sign`.

use std::{collections::HashMap, path::Path};

use anyhow::{Result, ensure};
use mqsig::{AnySigningKey, Backend, MessageHasher, Set};

use crate::{
    arguments::Sign,
    encoding::Stored,
    input::{check_exists, check_one_standard_input, name, stream},
    output::Output,
    overwrite::{MESSAGE, Replace, Rules, holds_only_a_signature},
    progress,
    release::PREFIX,
    signature_files::{default_output, set_aside},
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

    // An input that is named like a signature file but holds something else is a message, and so is never
    // overwritten.
    let (messages, skipped) =
        set_aside(inputs, |input, _| holds_only_a_signature(input, input, format));
    let rules = Rules::new(arguments.force, Replace::Signature(*format))
        .sparing_secret_key(&source)
        .sparing(MESSAGE, &messages);

    // Whatever can be refused is refused before the first signature is written.
    let (mut jobs, mut places) = (Vec::new(), HashMap::new());
    for input in messages {
        let out = arguments.out.clone().unwrap_or_else(|| default_output(input));
        check_exists(input)?;
        let out = Output::resolve(&out, &rules)?;
        let message = read_message(input, key.set(), arguments.force)?;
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
    skipped.iter().for_each(|line| crate::note(line));
    let key =
        progress::expand(if arguments.deterministic { key.deterministic() } else { key }, backend)?;
    jobs.iter()
        .try_for_each(|(out, message)| out.write(&key.sign_stream(message)?.encode(format.raw)))?;
    format.warn_unless_chosen(key.set());
    Ok(())
}

/// Whoever can get a file signed must not get a release signed that way.
fn read_message(path: &Path, set: &Set, force: bool) -> Result<MessageHasher> {
    let (mut hasher, mut start) = (set.hasher(), Vec::<u8>::new());
    stream(path, |piece| {
        start.extend(piece.iter().take(PREFIX.len() - start.len()));
        hasher.update(piece);
    })?;
    ensure!(
        force || start != PREFIX.as_bytes(),
        "{}: starts with {PREFIX:?}, so its signature would pass for that of a release; use --force to sign it",
        name(path)
    );
    Ok(hasher)
}
