//! Key encapsulation with multivariate HFE. **It is broken**: a published attack recovers such keys in
//! polynomial time. There is no claim of security against chosen ciphertexts either.
//!
//! To *encapsulate* is to make a new shared key and a ciphertext from someone's public key. The owner of the
//! secret key *decapsulates* the ciphertext to get the same shared key.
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
//! The methods are named as in the `kem` crate. Its traits are not implemented, because they cannot hold keys
//! of this size.
//!
//! [`multihfe::kem`] explains the scheme. Decapsulation fails only if the system over the extension
//! field is degenerate, which is rarer than once in 2^40 ciphertexts.

mod ciphertext;
mod decapsulation;
mod encapsulation;
mod set;
mod shared_key;

pub use ciphertext::Ciphertext;
pub use decapsulation::DecapsulationKey;
pub use encapsulation::EncapsulationKey;
pub use set::{Kem, KemChoice, MultiHfe3, MultiHfe4};
pub use shared_key::SharedKey;

/// A [`DecapsulationKey`] whose set is chosen at run time.
pub type AnyDecapsulationKey = DecapsulationKey<crate::AnySet>;

/// An [`EncapsulationKey`] whose set is chosen at run time.
pub type AnyEncapsulationKey = EncapsulationKey<crate::AnySet>;

/// A [`Ciphertext`] whose set is chosen at run time.
pub type AnyCiphertext = Ciphertext<crate::AnySet>;

/// The named sets for key encapsulation.
pub const SETS: &[&crate::Set] = crate::sets::multihfe::KEM_SETS;
