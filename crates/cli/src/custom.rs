//! The set that the parameter flags of `keygen` and `speed` stand for.

use anyhow::{Result, anyhow};
use mqsig::{DefinitionError, Set};

use crate::{
    arguments::{Numbers, Options},
    attacks,
};

/// The custom set that these flags define, or `None` if none of them was given.
pub fn set(numbers: &Numbers, options: &Options) -> Result<Option<Set>> {
    let (family, definition) = (numbers.family()?.name(), numbers.definition()? + &options.words());
    if definition == family && numbers.family.is_none() && options.name.is_none() {
        return Ok(None);
    }
    let name = options.name.as_deref().unwrap_or("custom");
    let set = Set::define(name, &definition).map_err(|error| match error {
        DefinitionError::Missing(flag) => anyhow!("the family {family} needs --{flag}"),
        DefinitionError::Unexpected(flag) => anyhow!("the family {family} has no --{flag}"),
        DefinitionError::Value { name, expected } => anyhow!("--{name} must be {expected}"),
        error => error.into(),
    })?;
    set.check_may_sign()?;
    estimate::Estimate::of_set(&set).iter().for_each(attacks::warn_of_unsignable);
    Ok(Some(set))
}
