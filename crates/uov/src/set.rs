//! Parameter sets as types.

use crate::Parameters;

/// A type that names a parameter set. Every [`Uov`] implements it, and no other type can.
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
/// | `Q` | The number of elements in the field: 16 or 256 |
/// | `N` | The number of variables |
/// | `M` | The number of equations, and of oil variables |
/// | `COMPACT` | Whether a public key holds a seed in place of P1 and P2 |
///
/// ```
/// use uov::{ParameterSet, Uov};
///
/// // Small enough to attack.
/// type Toy = Uov<16, 10, 4>;
/// assert_eq!(Toy::PARAMETERS.public_key_len(), 110);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Uov<const Q: usize, const N: usize, const M: usize, const COMPACT: bool = false>;

impl<const Q: usize, const N: usize, const M: usize, const COMPACT: bool> Sealed
    for Uov<Q, N, M, COMPACT>
{
}

impl<const Q: usize, const N: usize, const M: usize, const COMPACT: bool> ParameterSet
    for Uov<Q, N, M, COMPACT>
{
    const PARAMETERS: &'static Parameters = &match Parameters::new(Q, N, M) {
        Ok(parameters) => parameters.with_compact_key(COMPACT),
        Err(error) => panic!("{}", error.message()),
    };
}
