//! `verify`.

mod claim;
mod key;
mod report;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use claim::Claim;
pub use claim::check_same_set;
use key::Key;
use mqsig::{Backend, Error, Set, pem};
use report::{Outcome, Report};
use zeroize::Zeroizing;

use crate::{
    arguments::{Format, Verify},
    input::{check_one_standard_input, name, read_limited},
    signature_files::{default_output, set_aside, signature_path},
};

/// How many inputs are held at a time.
const SHARE: usize = 1024;

pub fn verify(arguments: &Verify, backend: Backend) -> Result<()> {
    let Verify { public, sig, format, .. } = arguments;
    let inputs = arguments.files();
    ensure!(
        sig.is_none() || inputs.len() == 1,
        "--sig needs a single input; several each use INPUT.sig"
    );
    check_one_standard_input(public.iter().chain(sig).chain(inputs))?;

    // Each key stays in the memory that its file was read into.
    let mut files = read_keys(public, format)?;
    let mut keys = Vec::new();
    for (path, format, bytes) in &mut files {
        let key = format.borrow_public_key(bytes).with_context(|| name(path))?;
        keys.push(Key::new(path, key.with_backend(backend)));
    }
    let sets = Vec::from_iter(keys.iter().map(Key::set));
    let is_attached = !arguments.attached.is_empty();
    ensure!(
        !is_attached || public.len() == 1 || sets.iter().all(|&set| set == sets[0]),
        "--attached needs keys of one set, which --scheme can name"
    );

    // A link named `a.sig` must not excuse the file that it leads to. And a signature that has a signature of
    // its own is checked like any message.
    let (inputs, skipped) = set_aside(inputs, |file, signed| {
        !is_attached
            && file.file_name() == default_output(signed).file_name()
            && !default_output(file).exists()
    });
    skipped.iter().filter(|_| !arguments.quiet).for_each(|line| crate::note(line));

    let read = |input: &Path| match is_attached {
        true => Claim::attached(&sets, input),
        false => Ok(vec![Claim::detached(
            format,
            &sets,
            input,
            &signature_path(sig.as_deref(), input)?,
        )?]),
    };
    let mut report = Report::new(arguments);
    for inputs in inputs.chunks(SHARE) {
        let outcomes = judge(&keys, inputs.iter().map(|input| read(input)).collect());
        inputs.iter().zip(outcomes).try_for_each(|(input, outcome)| report.add(input, outcome))?;
    }
    // Free the files without wiping them. They are public, and wiping would take as long as verifying.
    drop(keys);
    files.iter_mut().for_each(|(.., bytes)| drop(std::mem::take(&mut **bytes)));
    report.finish()
}

/// A key's path, the format to read it in, and its bytes.
type KeyFile<'a> = (&'a Path, Format, Zeroizing<Vec<u8>>);

/// A standard file that could be of either round counts once for each, and then the signature decides.
fn read_keys<'a>(paths: &'a [PathBuf], format: &Format) -> Result<Vec<KeyFile<'a>>> {
    let mut files = Vec::new();
    for path in paths {
        let bytes = read_limited(path)?;
        match format.scheme.is_none().then(|| pem::identify(&bytes)) {
            Some(Err(Error::UnknownRound { sets, .. })) => {
                for set in sets {
                    let scheme = Some(*Set::find(&set)?);
                    files.push((path.as_path(), Format { scheme, ..*format }, bytes.clone()));
                }
            }
            _ => files.push((path, *format, bytes)),
        }
    }
    Ok(files)
}

/// Tries each input against the keys, in order, until one accepts it. An input has at most one claim for a set.
fn judge<'a>(keys: &'a [Key<'a>], inputs: Vec<Result<Vec<Claim>>>) -> Vec<Outcome<'a>> {
    let is_for = |claim: &Claim, key: &Key<'_>| claim.signature.set() == key.set();
    let mut accepted_by: Vec<Option<&Key<'_>>> = vec![None; inputs.len()];
    for key in keys {
        let open = inputs.iter().zip(&mut accepted_by).filter_map(|(claims, slot)| {
            let claim = claims.as_ref().ok()?.iter().find(|claim| is_for(claim, key))?;
            slot.is_none().then_some((claim, slot))
        });
        let (claims, slots): (Vec<&Claim>, Vec<_>) = open.unzip();
        for (slot, holds) in slots.into_iter().zip(key.verify(&claims)) {
            *slot = holds.then_some(key);
        }
    }
    let outcome = |(claims, key): (Result<Vec<Claim>>, _)| match (claims, key) {
        (Err(error), _) => Outcome::Unchecked(error),
        (Ok(_), Some(key)) => Outcome::Valid(key),
        (Ok(claims), None) => Outcome::NotValid(
            keys.iter().filter(|key| claims.iter().any(|claim| is_for(claim, key))).collect(),
        ),
    };
    inputs.into_iter().zip(accepted_by).map(outcome).collect()
}
