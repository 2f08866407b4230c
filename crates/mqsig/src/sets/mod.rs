//! The named parameter sets as types, by family. Each is also at the crate's root.
//!
//! [`Set::all`] lists the same sets as data. The program, tests, benchmarks and fuzzers find them there.

#![allow(
    irrefutable_let_patterns,
    unreachable_patterns,
    reason = "a build may have only one family"
)]

#[doc(hidden)]
pub mod declare;
#[cfg(feature = "alloc")]
mod find;
#[cfg(feature = "gemss")]
pub mod gemss;
#[cfg(feature = "layered")]
pub mod layered;
#[cfg(feature = "mayo")]
pub mod mayo;
#[cfg(feature = "multihfe")]
pub mod multihfe;
#[allow(unused, reason = "each family uses a part of it")]
mod named;
#[cfg(feature = "snova")]
pub mod snova;
#[cfg(feature = "uov")]
pub mod uov;

use crate::set::Set;

const FAMILIES: &[&[&Set]] = &[
    #[cfg(feature = "gemss")]
    gemss::SETS,
    #[cfg(feature = "layered")]
    layered::SETS,
    #[cfg(feature = "multihfe")]
    multihfe::SETS,
    #[cfg(feature = "uov")]
    uov::SETS,
    #[cfg(feature = "mayo")]
    mayo::SETS,
    #[cfg(feature = "snova")]
    snova::SETS,
    #[cfg(feature = "multihfe")]
    multihfe::KEM_SETS,
];

impl Set {
    /// All named sets for signatures, of the enabled families.
    pub fn all() -> &'static [&'static Self] {
        &ALL[..ALL.partition_point(|set| set.is_for_signatures())]
    }

    /// The same, followed by the sets for key encapsulation.
    pub fn all_with_kem() -> &'static [&'static Self] {
        &ALL
    }
}

const COUNT: usize = {
    let (mut count, mut rest) = (0, FAMILIES);
    while let [family, later @ ..] = rest {
        (count, rest) = (count + family.len(), later);
    }
    count
};

static ALL: [&Set; COUNT] = {
    let (mut all, mut free, mut rest) = ([const { FAMILIES[0][0] }; COUNT], 0, FAMILIES);
    while let [family, later @ ..] = rest {
        all.split_at_mut(free).1.split_at_mut(family.len()).0.copy_from_slice(family);
        (free, rest) = (free + family.len(), later);
    }
    all
};
