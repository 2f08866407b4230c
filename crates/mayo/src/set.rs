//! Parameter sets as types.

use crate::{Parameters, Round};

/// A type that names a parameter set. Every [`Mayo`] implements it, and no other type can.
pub trait ParameterSet: Sealed {
    /// The same set as a value, which implements the traits of [`scheme`].
    const PARAMETERS: &'static Parameters;
}

pub trait Sealed {}

/// The parameter set with these numbers. If [`Parameters::new`] refuses them, code that uses the set does
/// not compile.
///
/// | Parameter | Meaning |
/// |---|---|
/// | `LEVEL` | 128, 192 or 256, which selects the lengths of the seed, the salt and the digest |
/// | `N` | The number of variables |
/// | `M` | The number of equations |
/// | `O` | The number of oil variables |
/// | `K` | The number of vectors in a signature |
/// | `ROUND` | 2 or 3: see [`Round`] |
///
/// ```
/// use mayo::{Mayo, ParameterSet};
///
/// // Small enough to attack.
/// type Toy = Mayo<128, 12, 8, 3, 3>;
/// assert_eq!(Toy::PARAMETERS.public_key_len(), 40);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mayo<
    const LEVEL: usize,
    const N: usize,
    const M: usize,
    const O: usize,
    const K: usize,
    const ROUND: usize = 3,
>;

impl<
    const LEVEL: usize,
    const N: usize,
    const M: usize,
    const O: usize,
    const K: usize,
    const ROUND: usize,
> Sealed for Mayo<LEVEL, N, M, O, K, ROUND>
{
}

impl<
    const LEVEL: usize,
    const N: usize,
    const M: usize,
    const O: usize,
    const K: usize,
    const ROUND: usize,
> ParameterSet for Mayo<LEVEL, N, M, O, K, ROUND>
{
    const PARAMETERS: &'static Parameters = &match (Parameters::new(LEVEL, N, M, O, K), ROUND) {
        (Ok(parameters), 2) => parameters.with_round(Round::Two),
        (Ok(parameters), 3) => parameters,
        (Ok(_), _) => panic!("the round must be 2 or 3"),
        (Err(error), _) => panic!("{}", error.message()),
    };
}
