//! The named parameter sets. The program, tests, benchmarks and fuzzers find them through this list.

use hfev::{Hfev, ParameterSet as _};

use crate::{ParameterSet, Set};

macro_rules! sets {
    ($($marker:ident $name:literal: $level:literal, $($number:literal),+;)+) => {
        $(crate::__marker!(
            #[doc = concat!("The set `", $name, "`. **Broken**: see [`Set::attack`].")]
            pub $marker,
            $level,
            Set::hfev($name, Hfev::<$level, $($number),+>::PARAMETERS)
        );)+

        pub(crate) static ALL: &[&Set] = &[$($marker::SET),+];
    };
}

// Level, degree D, n, Δ, v, iterations.
sets! {
    Gemss128 "gemss128": 128, 513, 174, 12, 12, 4;
    Gemss192 "gemss192": 192, 513, 265, 22, 20, 4;
    Gemss256 "gemss256": 256, 513, 354, 30, 33, 4;
    BlueGemss128 "bluegemss128": 128, 129, 175, 13, 14, 4;
    BlueGemss192 "bluegemss192": 192, 129, 265, 22, 23, 4;
    BlueGemss256 "bluegemss256": 256, 129, 358, 34, 32, 4;
    RedGemss128 "redgemss128": 128, 17, 177, 15, 15, 4;
    RedGemss192 "redgemss192": 192, 17, 266, 23, 25, 4;
    RedGemss256 "redgemss256": 256, 17, 358, 34, 35, 4;
}
