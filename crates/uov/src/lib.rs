//! UOV, the *unbalanced oil and vinegar* signature, byte-compatible with its authors' code.
//!
//! The round-3 sets are **candidates**: they are in NIST's third round as of December 2026, they are
//! not a standard, and this code has had no audit. The round-2 sets are **attacked**.
//!
//! ```
//! use uov::{SigningKey, UovIp}; // an alias of Uov<256, 119, 45>
//! # let mut rng = <rand::rngs::StdRng as rand::SeedableRng>::seed_from_u64(1);
//!
//! let key = SigningKey::<UovIp>::from_seed(&[7; 32])?;
//! let signature = key.sign(b"message", &mut rng)?;
//! let public = key.verifying_key();
//! assert!(public.verify(b"message", &signature));
//! assert_eq!((public.to_vec().len(), signature.as_ref().len()), (321_300, 135));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! **A seed must serve one set only.** The set does not enter the expansion of a seed, so two sets'
//! keys from one seed share most of their secret. Breaking the weaker key would expose the other.
//!
//! | To | Use |
//! |---|---|
//! | Sign and verify | [`SigningKey`], [`VerifyingKey`] and [`Signature`] |
//! | Pick a parameter set | One of the published [`sets`], or [`Uov`] with your own numbers |
//! | Read a key's trapdoor | [`hazmat`] |
//! | Choose the numbers at run time, or stream a message | [`scheme`] |
//!
//! # The scheme
//!
//! The public key is m quadratic forms P in n variables. The secret key is a space of dimension m on
//! which P is zero. [`oil`] explains both, and names the matrices.
//!
//! A signature is a *salt* of 16 bytes and an input w. It is valid if P(w) equals the *target*, which
//! is a hash of the message and the salt. The signer finds w in three steps:
//!
//! 1. Hash the message, the salt, the seed and a counter into a vinegar vector u.
//! 2. Solve the m linear equations uᵀ·S·y = target + uᵀ·P1·u for the m elements of y. If their matrix
//!    is singular, count up and start again.
//! 3. Output w = (u + O·y, y).

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod error;
pub mod hazmat;
mod keys;
mod parameters;
pub mod scheme;
mod set;
pub mod sets;

pub use error::DecodeError;
pub use keys::{Signature, SigningKey, VerifyingKey};
pub use parameters::{ParameterError, Parameters};
pub use rand_core;
pub use set::{ParameterSet, Uov};
#[doc(no_inline)]
pub use sets::*;
pub use simd::Backend;
pub use trapdoor::SignError;
// Their types appear in this crate's signatures.
pub use {oil, trapdoor};

/// The bytes of a secret key, which is a seed.
pub const SEED_LEN: usize = 32;

/// The bytes of the salt, which ends a signature.
pub const SALT_LEN: usize = 16;
