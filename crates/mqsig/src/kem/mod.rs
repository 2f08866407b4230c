//! Key encapsulation with multivariate HFE. **It is broken**: a published attack recovers such keys
//! in polynomial time. There is no claim of security against chosen ciphertexts either.
//!
//! ```
//! use mqsig::Generate;
//! use mqsig::kem::{DecapsulationKey, MultiHfe3};
//!
//! let key = DecapsulationKey::<MultiHfe3>::generate();
//! let (ciphertext, sent) = key.encapsulation_key().encapsulate();
//! assert_eq!(key.decapsulate(&ciphertext), sent);
//! ```
//!
//! The methods have the names of the `kem` crate, whose traits cannot hold keys of this size.
//!
//! A ciphertext is P(s) for a random s, and then a hash of s. About 3% of the values of P have
//! several preimages, and the hash picks the right one. Decapsulation fails only if the system over
//! the extension field is degenerate, which is rarer than once in 2^40 ciphertexts.

mod ciphertext;
mod decapsulation;
mod encapsulation;
mod set;

pub use ciphertext::{Ciphertext, SharedKey};
pub use decapsulation::DecapsulationKey;
pub use encapsulation::EncapsulationKey;
pub use set::{Kem, KemChoice, KemSet, MultiHfe3, MultiHfe4};

/// A [`DecapsulationKey`] whose set is chosen at run time.
pub type AnyDecapsulationKey = DecapsulationKey<crate::AnySet>;

/// An [`EncapsulationKey`] whose set is chosen at run time.
pub type AnyEncapsulationKey = EncapsulationKey<crate::AnySet>;

/// A [`Ciphertext`] whose set is chosen at run time.
pub type AnyCiphertext = Ciphertext<crate::AnySet>;

/// The encodings of a type that has `decode`, the field `set` and a way to its raw bytes.
macro_rules! encodings {
    ($type:ident, $kind:ident, $to_raw:expr, $text:ty) => {
        impl $type<crate::AnySet> {
            /// Reads the raw encoding.
            pub fn from_bytes(set: &'static KemSet, bytes: &[u8]) -> Result<Self, Error> {
                Self::decode(set, bytes)
            }
        }

        impl<K: super::Kem> TryFrom<&[u8]> for $type<K> {
            type Error = Error;

            fn try_from(bytes: &[u8]) -> Result<Self, Error> {
                Self::decode(K::SET, bytes)
            }
        }

        impl<K: KemChoice> $type<K> {
            /// The parameter set.
            pub fn set(&self) -> &'static KemSet {
                self.set
            }

            /// The value as PEM. It is not encrypted.
            #[cfg(feature = "pem")]
            pub fn to_pem(&self) -> $text {
                crate::pem::encode(self.set.name(), Kind::$kind, &$to_raw(self)).into()
            }

            /// Reads [`Self::to_pem`]'s text.
            #[cfg(feature = "pem")]
            pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
                let (name, bytes) = crate::pem::open(text.as_ref(), Kind::$kind)?;
                let set = KemSet::find(&name)?;
                set.check_is(K::FIXED.unwrap_or(set))?;
                Self::decode(set, &bytes)
            }
        }

        impl<K: KemChoice> core::fmt::Debug for $type<K> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($type)).field("set", self.set).finish_non_exhaustive()
            }
        }
    };
}
use encodings;
