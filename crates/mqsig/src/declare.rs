//! Turning a list of numbers into a parameter set.

use crypto_common::{
    array::ArraySize,
    typenum::{U16, U24, U32},
};
use sha3::{Digest, Sha3_256, Sha3_384, Sha3_512, digest::Update};

/// A level as a type.
#[derive(Debug)]
pub struct Level<const BITS: usize>;

/// The types that a level selects.
#[diagnostic::on_unimplemented(message = "the level must be 128, 192 or 256")]
pub trait LevelTypes {
    /// See [`crate::ParameterSet::Hash`].
    type Hash: Digest + Update;
    /// See [`crate::ParameterSet::SeedSize`].
    type SeedSize: ArraySize;
}

impl LevelTypes for Level<128> {
    type Hash = Sha3_256;
    type SeedSize = U16;
}

impl LevelTypes for Level<192> {
    type Hash = Sha3_384;
    type SeedSize = U24;
}

impl LevelTypes for Level<256> {
    type Hash = Sha3_512;
    type SeedSize = U32;
}

/// Declares the marker type of a [`crate::Set`].
#[doc(hidden)]
#[macro_export]
macro_rules! __marker {
    ($(#[$attribute:meta])* $visibility:vis $marker:ident, $level:expr, $set:expr) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $visibility struct $marker;

        const _: () = {
            use $crate::__private::{Level, LevelTypes};

            // A static, because sets are compared by address.
            static SET: $crate::Set = $set;

            impl $crate::ParameterSet for $marker {
                const SET: &'static $crate::Set = &SET;
                type Hash = <Level<{ $level }> as LevelTypes>::Hash;
                type SeedSize = <Level<{ $level }> as LevelTypes>::SeedSize;
            }
        };
    };
}
