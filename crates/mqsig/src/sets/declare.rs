//! Turning a set into a type. This is what the macros expand to, and is not part of the API.

use crypto_common::typenum::{U32, U48, U64};
use sha3::{Sha3_256, Sha3_384, Sha3_512, digest::XofFixedWrapper};
use shake::Shake256;

use crate::{
    name::Name,
    set::{Family, Set},
};

/// Declares the type `$marker` for the constant `$set`, whose scheme is in `Family::$variant`. `$hash` is an
/// item of [`Hashes`].
#[doc(hidden)]
#[macro_export]
macro_rules! __set {
    ($(#[$attribute:meta])* $visibility:vis $marker:ident: $variant:ident($scheme:ty) $(, $hash:ident)? = $set:expr) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $visibility struct $marker;

        const _: () = {
            // The long name keeps clear of constants that the caller's numbers mention.
            #[allow(long_running_const_eval)]
            static __MQSIG_SET: $crate::Set = $set;

            impl $crate::ParameterSet for $marker {
                const SET: &'static $crate::Set = &__MQSIG_SET;
                type SeedSize = <[u8; __MQSIG_SET.seed_len()] as $crate::common::array::AssocArraySize>::Size;
                type SignatureArray = [u8; __MQSIG_SET.signature_len()];
                type SignatureBytes = <Self::SignatureArray as $crate::sets::declare::Stored<
                    { $crate::sets::declare::is_long(&__MQSIG_SET) },
                >>::Bytes;
                type Scheme = $scheme;
                #[allow(unreachable_patterns)]
                const SCHEME: &'static $scheme = match __MQSIG_SET.family() {
                    $crate::Family::$variant(scheme) => scheme,
                    _ => unreachable!(),
                };
            }

            $(impl $crate::DigestSet for $marker {
                type Hash = <[u8; $crate::sets::declare::digest_len(&__MQSIG_SET)]
                    as $crate::sets::declare::Hashes>::$hash;
            })?
        };
    };
}

/// A custom set whose name is checked at compile time.
pub const fn custom(name: &str, family: Family, claimed_level: usize) -> Set {
    Set::new(Name::new(name, false).expect(Name::RULE), family, claimed_level)
}

/// The hashes whose digest is this array.
pub trait Hashes {
    type Sha3;
    type Shake;
}

impl Hashes for [u8; 32] {
    type Sha3 = Sha3_256;
    type Shake = XofFixedWrapper<Shake256, U32>;
}

impl Hashes for [u8; 48] {
    type Sha3 = Sha3_384;
    type Shake = XofFixedWrapper<Shake256, U48>;
}

impl Hashes for [u8; 64] {
    type Sha3 = Sha3_512;
    type Shake = XofFixedWrapper<Shake256, U64>;
}

pub const fn digest_len(set: &Set) -> usize {
    set.profile.hash.digest_len().expect("this scheme has a digest")
}

/// Whether its signatures go on the heap, as the dual mode's 32 kB do.
pub const fn is_long(set: &Set) -> bool {
    cfg!(feature = "alloc") && set.signature_len() > 4096
}

/// Where a signature keeps the bytes of this array.
pub trait Stored<const IS_LONG: bool> {
    type Bytes;
}

impl<Array> Stored<false> for Array {
    type Bytes = Array;
}

#[cfg(feature = "alloc")]
impl<Array> Stored<true> for Array {
    type Bytes = alloc::boxed::Box<[u8]>;
}
