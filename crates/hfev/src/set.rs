//! Parameter sets as types.

use crate::{Design, Parameters};

/// A type that names a parameter set, such as [`RedGemss128`](crate::RedGemss128) or any [`Hfev`].
///
/// For a set with sparsity or a projection, implement it yourself from a [`Design`].
pub trait ParameterSet {
    /// The set as data, which is what the kernels take.
    const PARAMETERS: &'static Parameters;
}

/// [`Hfev`]'s name for [`Rule::Round2`](crate::roots::Rule): random bytes are requested as PQClean does.
pub const ROUND_2: u8 = 2;

/// [`Hfev`]'s name for [`Rule::Round3`](crate::roots::Rule): random bytes are requested as BouncyCastle does.
pub const ROUND_3: u8 = 3;

/// The set with these numbers. Using one that makes no sense does not compile.
///
/// | Parameter | Meaning |
/// |---|---|
/// | `LEVEL` | 128, 192 or 256. It selects the hashes and the seed's length |
/// | `DEGREE` | The degree D of the central map |
/// | `N` | The degree n of the field |
/// | `DELTA` | The number Δ of dropped equations |
/// | `VINEGAR` | The number v of vinegar variables |
/// | `ITERATIONS` | The number of inversions in a signature |
/// | `A`, `B`, `C` | The field's [`Modulus`](gf2n::Modulus). All zero picks the standard one |
/// | `RULE` | [`ROUND_3`], which is the default, or [`ROUND_2`] |
///
/// The rule says in what amounts a signer asks for random bytes. It changes neither keys nor
/// verification. But for odd n, the same random bytes can give different signatures under the two rules.
#[derive(Clone, Copy, Debug)]
pub struct Hfev<
    const LEVEL: usize,
    const DEGREE: usize,
    const N: usize,
    const DELTA: usize,
    const VINEGAR: usize,
    const ITERATIONS: usize,
    const A: usize = 0,
    const B: usize = 0,
    const C: usize = 0,
    const RULE: u8 = ROUND_3,
>;

impl<
    const LEVEL: usize,
    const DEGREE: usize,
    const N: usize,
    const DELTA: usize,
    const VINEGAR: usize,
    const ITERATIONS: usize,
    const A: usize,
    const B: usize,
    const C: usize,
    const RULE: u8,
> ParameterSet for Hfev<LEVEL, DEGREE, N, DELTA, VINEGAR, ITERATIONS, A, B, C, RULE>
{
    const PARAMETERS: &'static Parameters = &{
        assert!(matches!(RULE, ROUND_2 | ROUND_3), "the rule must be ROUND_2 or ROUND_3");
        let design = Design::new(LEVEL, DEGREE, N, DELTA, VINEGAR, ITERATIONS);
        let design = match (A, B, C) {
            (0, 0, 0) => design,
            (_, 0, 0) => design.modulus([A]),
            _ => design.modulus([A, B, C]),
        };
        match design.round2(RULE == ROUND_2).parameters() {
            Ok(parameters) => parameters,
            Err(error) => panic!("{}", error.message()),
        }
    };
}
