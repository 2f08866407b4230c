//! MAYO, an oil-and-vinegar signature with short public keys, byte-compatible with its authors' code.
//!
//! The round-3 sets are **candidates**: they are in NIST's third round as of December 2026, they are
//! not a standard, and this code has had no audit. The round-2 sets are **attacked**.
//!
//! ```
//! use mayo::{Mayo1, SigningKey}; // an alias of Mayo<128, 88, 80, 8, 10>
//! # let mut rng = <rand::rngs::StdRng as rand::SeedableRng>::seed_from_u64(1);
//!
//! let key = SigningKey::<Mayo1>::from_seed(&[7; 24])?;
//! let signature = key.sign(b"message", &mut rng)?;
//! let public = key.verifying_key();
//! assert!(public.verify(b"message", &signature));
//! assert_eq!((public.to_vec().len(), signature.as_ref().len()), (1456, 464));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! **A seed must serve one set only.** The set does not enter the expansion of a seed, so two sets'
//! keys from one seed share their secret. Deterministic signatures of one message under both rounds give it away.
//!
//! | To | Use |
//! |---|---|
//! | Sign and verify | [`SigningKey`], [`VerifyingKey`] and [`Signature`] |
//! | Pick a parameter set | One of the published [`sets`], or [`Mayo`] with your own numbers |
//! | Read a key's trapdoor | [`hazmat`] |
//! | Choose the numbers at run time, or sign a digest | [`scheme`] |
//!
//! # The scheme
//!
//! The public key is m quadratic forms P in n variables. The secret key is a space of dimension o on
//! which P is zero. [`oil`] explains both, and names the matrices. A compact key grows with o², and
//! MAYO makes o much smaller than m. A signer then has only o unknowns for m equations, which is too few.
//!
//! So a signature has k vectors s₀, s₁, …, which together bring k·o unknowns. Combining them into one
//! map is called *whipping*. Read the m values of P as the coefficients of a polynomial in z, modulo a
//! fixed irreducible f of degree m. A signature is valid if
//!
//! ```text
//! Σ z^e(i,j) · sᵢᵀ·P·sⱼ  +  Σ z^e(i,0) · Λ(sᵢ)  =  target
//! ```
//!
//! where i and j run from 0 to k − 1. Each unordered pair {i, j} has its own exponent e(i,j). The target
//! and the linear map Λ are hashed from the message and a salt. Round 2 has no Λ.
//!
//! The signer hashes a vinegar vector wᵢ for each i, and puts sᵢ = (wᵢ + O·xᵢ, xᵢ). Terms of degree two
//! in the xᵢ cancel, as in UOV. What is left is m linear equations in k·o unknowns.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod hazmat;
mod keys;
mod parameters;
pub mod scheme;
mod set;
pub mod sets;
mod tables;

pub use keys::{DecodeError, Signature, SigningKey, VerifyingKey};
pub use parameters::{ParameterError, Parameters, Round};
pub use rand_core;
pub use set::{Mayo, ParameterSet};
#[doc(no_inline)]
pub use sets::*;
pub use simd::Backend;
pub use trapdoor::SignError;
// Their types appear in this crate's signatures.
pub use {oil, trapdoor};
