//! UOV, the *unbalanced oil and vinegar* signature, byte-compatible with its authors' code.
//!
//! The parameter sets of round 3 are **candidates** in NIST's selection of additional signatures, as of
//! December 2026. They are not a standard, and this code has had no audit. The older sets of round 2, whose
//! names end in `R2`, are **attacked**.
//!
//! This crate has the algorithm. Its keys, with the traits of the `signature` crate, are in `mqsig`, whose
//! feature `uov` compiles no other scheme.
//!
//! ```
//! use uov::{ParameterSet, UovIp}; // an alias of Uov<256, 119, 45>
//!
//! assert_eq!((UovIp::PARAMETERS.public_key_len(), UovIp::PARAMETERS.signature_len()), (321_300, 135));
//! ```
//!
//! A set is one of the published [`sets`], or a [`Uov`] with your own numbers. Its [`Parameters`] implement the
//! traits of [`scheme`].
//!
//! A secret key is a *seed*: 32 random bytes from which everything else is computed. **A seed must serve one set
//! only.** That computation does not depend on the set's name, so two sets' keys from one seed share most of their
//! secret. Breaking the weaker key would expose the other.
//!
//! # The scheme
//!
//! The public key is the *public map* P: m quadratic forms in n variables. Finding an input with a given
//! value is believed to be hard. The secret key is the *oil space*, a subspace of dimension m on which P is
//! zero. It consists of the vectors (O·y, y), for a secret matrix O.
//!
//! The oil space makes the equations easy. Fix any *vinegar* vector u of n − m elements, and move from (u,
//! 0) along the oil space. The terms of degree two in y cancel, which leaves
//!
//! ```text
//! P(u + O·y, y) = uᵀ·P1·u + uᵀ·S·y
//! ```
//!
//! Here P1 is a block of the public key, and S is a matrix that the signer computes from O. [`oil`] derives
//! this. The scheme is called *unbalanced* because its sets have more vinegar variables than oil variables.
//!
//! A signature is an input w and a *salt*, which is 16 random bytes. It is valid if P(w) equals the
//! *target*, which is a hash of the message and the salt. The signer finds w in three steps:
//!
//! 1. Hash the message, the salt, the seed and a counter into a vinegar vector u.
//! 2. Solve the m linear equations uᵀ·S·y = target + uᵀ·P1·u for the m elements of y. In these fields,
//!    adding is the same as subtracting. If the system is singular, add one to the counter and start again.
//! 3. Output w = (u + O·y, y).

#![no_std]
#![cfg_attr(
    not(feature = "alloc"),
    allow(unused, reason = "without a heap, only a verifier is left")
)]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

/// Makes the README's example a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod description;
#[cfg(feature = "alloc")]
mod expansion;
#[cfg(feature = "alloc")]
mod fault_check;
mod in_place;
#[cfg(feature = "alloc")]
mod linear_system;
mod parameters;
#[cfg(feature = "alloc")]
mod secret_key;
mod set;
pub mod sets;
#[cfg(feature = "alloc")]
mod signing;
#[cfg(feature = "alloc")]
mod traits;
#[cfg(feature = "alloc")]
mod verifying;

pub use parameters::{ParameterError, Parameters};
use scheme::{Absorber, Message};
#[cfg(feature = "alloc")]
pub use secret_key::SecretKey;
pub use set::{ParameterSet, Uov};
#[doc(no_inline)]
pub use sets::*;

/// The length in bytes of a secret key, which is a seed.
pub const SEED_LEN: usize = 32;

/// The length in bytes of the salt, which is the last part of a signature.
pub const SALT_LEN: usize = 16;

/// The SHAKE256 state after the whole of `message`.
fn absorb(message: &[u8]) -> Absorber {
    Message::Parts(&[message]).before_salt()
}

/// Fills `out` with SHAKE256 of the message and then `suffix`.
fn hash_with(message: &Absorber, suffix: &[&[u8]], out: &mut [u8]) {
    let mut state = message.clone();
    suffix.iter().for_each(|part| state.update(part));
    state.finalize_into(out);
}
