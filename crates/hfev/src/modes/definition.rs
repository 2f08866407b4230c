//! Reading the definition of an HFEv- set, such as `hfev degree=17 n=23 delta=3 vinegar=4`.

use core::str::FromStr;

use scheme::{Define, DefinitionError, Words};

use super::Scheme;
use crate::{Design, ParameterError};

fn read_design(words: &mut Words<'_>) -> Result<Option<Design>, DefinitionError> {
    let "hfev" = words.family else { return Ok(None) };
    let (degree, n) = (words.number("degree")?, words.number("n")?);
    let (delta, vinegar) = (words.number("delta")?, words.number("vinegar")?);
    let iterations = words.optional("iterations")?.unwrap_or(4);
    let mut design = Design::new(words.level, degree, n, delta, vinegar, iterations)
        .sparse(words.optional("sparse")?.unwrap_or(0))
        .projection(words.optional("projection")?.unwrap_or(0))
        .salted(words.switch("salted")?)
        .separated(words.switch("separated")?)
        .round2(words.switch("round2")?);
    design.dual_mode = words.optional("dual-mode")?;
    match words.list("modulus")?.as_deref() {
        None => Ok(Some(design)),
        Some(&[k]) => Ok(Some(design.modulus([k]))),
        Some(&[c, b, a]) => Ok(Some(design.modulus([c, b, a]))),
        Some(_) => {
            Err(DefinitionError::Value { name: "modulus", expected: "one exponent or three" })
        }
    }
}

impl FromStr for Design {
    type Err = DefinitionError;

    fn from_str(text: &str) -> Result<Self, DefinitionError> {
        Words::parse(text, read_design).map(|(design, _)| design)
    }
}

impl From<ParameterError> for DefinitionError {
    fn from(error: ParameterError) -> Self {
        Self::Invalid(error.message())
    }
}

impl Define for Scheme {
    fn read(words: &mut Words<'_>) -> Result<Option<Self>, DefinitionError> {
        Ok(read_design(words)?.map(|design| design.check()).transpose()?)
    }
}
