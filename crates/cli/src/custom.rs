//! The set that the parameter flags of `keygen` and `speed` stand for.

use anyhow::{Result, anyhow};
use mqsig::{DefinitionError, DynamicSet};

use crate::{
    arguments::{Numbers, Options},
    attacks,
};

/// The custom set that these flags define, or `None` if none of them was given.
pub fn set(numbers: &Numbers, options: &Options) -> Result<Option<DynamicSet>> {
    let more = [
        ("level", options.level.as_slice()),
        ("sparse", options.sparse.as_slice()),
        ("modulus", options.modulus.as_deref().unwrap_or_default()),
        ("round", options.round.as_slice()),
    ];
    let mut words = String::new();
    for (flag, values) in numbers.given().into_iter().chain(more) {
        let values = Vec::from_iter(values.iter().map(usize::to_string)).join(",");
        words.extend((!values.is_empty()).then(|| format!(" {flag}={values}")));
    }
    words.extend(options.salted.then_some(" salted=true"));
    words.extend(options.compact.then_some(" compact=true"));
    if words.is_empty() && numbers.family.is_none() && options.name.is_none() {
        return Ok(None);
    }
    let (family, name) = (numbers.family()?.name(), options.name.as_deref().unwrap_or("custom"));
    let set =
        DynamicSet::define(name, &format!("{family}{words}")).map_err(|error| match error {
            DefinitionError::Missing(flag) => anyhow!("the family {family} needs --{flag}"),
            DefinitionError::Unexpected(flag) => anyhow!("the family {family} has no --{flag}"),
            DefinitionError::Value { name, expected } => anyhow!("--{name} must be {expected}"),
            error => error.into(),
        })?;
    set.check_may_have_new_keys()?;
    attacks::as_designed(set).iter().for_each(attacks::warn_of_unsignable);
    Ok(Some(set))
}
