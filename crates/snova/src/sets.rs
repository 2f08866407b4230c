//! Parameter sets as types, and the nine that SNOVA's authors recommend, in their form with SHAKE.
//!
//! A name has NIST's category as a Roman numeral. The letter after it favours a short key (K), a short signature (S), or
//! a balance (B). A name keeps its numbers for ever.

use crate::Parameters;

/// A type that names a parameter set. Every [`Snova`] implements it, and no other type can.
pub trait ParameterSet: sealed::Sealed {
    /// The same set as a value, which implements the traits of [`scheme`].
    const PARAMETERS: &'static Parameters;
}

mod sealed {
    pub trait Sealed {}
}

/// The set with the numbers n, m, o, l and r of [`Parameters::new`]. If that refuses them, code that uses the set does
/// not compile.
///
/// ```
/// use snova::{ParameterSet, Snova};
///
/// // Small enough to attack.
/// type Toy = Snova<6, 2, 2, 2, 2>;
/// assert_eq!(Toy::PARAMETERS.equations(), 8);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Snova<const N: usize, const M: usize, const O: usize, const L: usize, const R: usize>;

impl<const N: usize, const M: usize, const O: usize, const L: usize, const R: usize> sealed::Sealed
    for Snova<N, M, O, L, R>
{
}

impl<const N: usize, const M: usize, const O: usize, const L: usize, const R: usize> ParameterSet
    for Snova<N, M, O, L, R>
{
    const PARAMETERS: &'static Parameters = &match Parameters::new(N, M, O, L, R) {
        Ok(parameters) => parameters,
        Err(error) => panic!("{}", error.message()),
    };
}

macro_rules! sets {
    ($($name:ident = $($number:literal),+;)+) => {
        $(
            /// A **candidate** of NIST's third round, and not a standard.
            pub type $name = Snova<$($number),+>;
        )+

        pub(crate) const PUBLISHED: [&Parameters; 9] = [$($name::PARAMETERS),+];
    };
}

sets! {
    SnovaIK = 32, 5, 3, 4, 8;
    SnovaIB = 31, 5, 4, 4, 6;
    SnovaIS = 32, 5, 5, 4, 4;
    SnovaIiiK = 42, 7, 4, 4, 8;
    SnovaIiiB = 43, 7, 5, 4, 6;
    SnovaIiiS = 44, 7, 6, 4, 5;
    SnovaVK = 44, 6, 4, 5, 8;
    SnovaVB = 45, 6, 5, 5, 6;
    SnovaVS = 46, 6, 6, 5, 5;
}
