//! `verify`.

mod batch;
mod claim;
mod report;

use std::path::Path;

use anyhow::{Result, ensure};
use claim::Claim;
pub use claim::check_same_set;
use mqsig::Backend;
use report::{Outcome, Report};

use crate::{
    arguments::Verify,
    input::check_one_standard_input,
    signature_files::{default_output, set_aside, signature_path},
    trust::{Key, KeyFiles},
};

/// How many inputs are held at a time.
const SHARE: usize = 1024;

pub fn verify(arguments: &Verify, backend: Backend) -> Result<()> {
    let Verify { trust, sig, format, .. } = arguments;
    let inputs = arguments.files();
    ensure!(
        sig.is_none() || inputs.len() == 1,
        "--sig needs a single input; several each use INPUT.sig"
    );
    check_one_standard_input(trust.public.iter().chain(sig).chain(inputs))?;

    let mut files = KeyFiles::read(trust, format)?;
    let (has_one_key, keys) = (files.count == 1, files.keys(backend)?);
    let sets = Vec::from_iter(keys.iter().map(Key::set));
    let is_attached = !arguments.attached.is_empty();
    ensure!(
        !is_attached || has_one_key || sets.iter().all(|&set| set == sets[0]),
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
    let mut report = Report::new(arguments, has_one_key);
    for inputs in inputs.chunks(SHARE) {
        let outcomes = judge(&keys, inputs.iter().map(|input| read(input)).collect());
        inputs.iter().zip(outcomes).try_for_each(|(input, outcome)| report.add(input, outcome))?;
    }
    drop(keys);
    files.discard();
    report.finish()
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
