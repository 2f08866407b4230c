//! The named parameter sets. The program, tests, benchmarks and fuzzers find them through this list.

mod gemss;
#[cfg(feature = "layered")]
mod layered;
#[cfg(feature = "multihfe")]
mod multihfe;

pub use gemss::*;
#[cfg(feature = "layered")]
pub use layered::*;
#[cfg(feature = "multihfe")]
pub use multihfe::*;

use crate::{ParameterSet, Set};

const FAMILIES: &[&[&Set]] = &[
    gemss::SETS,
    #[cfg(feature = "layered")]
    layered::SETS,
    #[cfg(feature = "multihfe")]
    multihfe::SETS,
];

const COUNT: usize = {
    let (mut count, mut rest) = (0, FAMILIES);
    while let [family, later @ ..] = rest {
        (count, rest) = (count + family.len(), later);
    }
    count
};

pub(crate) static ALL: [&Set; COUNT] = {
    let (mut all, mut free, mut rest) = ([Gemss128::SET; _], 0, FAMILIES);
    while let [family, later @ ..] = rest {
        all.split_at_mut(free).1.split_at_mut(family.len()).0.copy_from_slice(family);
        (free, rest) = (free + family.len(), later);
    }
    all
};

/// The sets of *Using GeMSS128 in a ring signature scheme*, and the members that each is made for.
pub(crate) static RING_SIZES: &[(&Set, usize)] = &[
    (RingGemss5::SET, 5),
    (RingGemss10::SET, 10),
    (RingGemss20::SET, 20),
    (RingGemss50::SET, 50),
    (ProjectedRingGemss5::SET, 5),
    (ProjectedRingGemss10::SET, 10),
    (ProjectedRingGemss20::SET, 20),
    (ProjectedRingGemss50::SET, 50),
    #[cfg(feature = "layered")]
    (RingRainbow5::SET, 5),
    #[cfg(feature = "layered")]
    (RingRainbow10::SET, 10),
    #[cfg(feature = "layered")]
    (RingRainbow20::SET, 20),
    #[cfg(feature = "layered")]
    (RingRainbow50::SET, 50),
];
