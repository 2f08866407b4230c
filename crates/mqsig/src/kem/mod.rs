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
//! [`multihfe::kem`] explains the scheme. Decapsulation fails only if the system over the extension
//! field is degenerate, which is rarer than once in 2^40 ciphertexts.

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
