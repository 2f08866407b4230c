//! MAYO, an oil-and-vinegar signature with short public keys, byte-compatible with its authors' code.
//!
//! The parameter sets of round 3 are **candidates** in NIST's selection of additional signatures, as of
//! December 2026. They are not a standard, and this code has had no audit. The older sets of round 2, whose
//! names end in `R2`, are **attacked**.
//!
//! This crate has the algorithm. Its keys, with the traits of the `signature` crate, are in `mqsig`, whose
//! feature `mayo` compiles no other scheme.
//!
//! ```
//! use mayo::{Mayo1, ParameterSet}; // an alias of Mayo<128, 88, 80, 8, 10>
//!
//! assert_eq!((Mayo1::PARAMETERS.public_key_len(), Mayo1::PARAMETERS.signature_len()), (1456, 464));
//! ```
//!
//! A set is one of the published [`sets`], or a [`Mayo`] with your own numbers. Its [`Parameters`] implement the
//! traits of [`scheme`].
//!
//! A secret key is a *seed*: a few random bytes from which everything else is computed. **A seed must serve one
//! set only.** That computation does not depend on the set, so two sets' keys from one seed share their secret.
//! Breaking the weaker key would expose the other.
//!
//! # The scheme
//!
//! The public key is the *public map* P: m quadratic forms in n variables over GF(16). The secret key is
//! the *oil space*, a subspace of dimension o on which P is zero. It consists of the vectors (O·x, x), for
//! a secret matrix O. From any starting point, P is affine along that space, so a signer can solve for x by
//! linear algebra. [`oil`] derives this, and names the matrices.
//!
//! UOV takes o = m, so that there are as many unknowns as equations. But the size of a public key grows
//! with o². MAYO makes o much smaller than m, which gives a short key and too few unknowns.
//!
//! To get enough unknowns, a signature has k vectors s₀, s₁, …, each of which brings o of them. *Whipping*
//! builds one larger map of all k vectors out of P:
//!
//! 1. For each pair of vectors, compute the m values sᵢᵀ·P·sⱼ.
//! 2. Read those values as the coefficients of a polynomial in z. Such polynomials are multiplied modulo a
//!    fixed irreducible polynomial f of degree m, the *modulus*.
//! 3. Multiply each by a power z^e(i,j), and add them all up. Each unordered pair {i, j} has its own
//!    exponent e(i,j).
//!
//! A signature also has a *salt*, a string that varies from one signature to the next. The message and the
//! salt are hashed into a *target* of m elements, and into a linear map Λ from n elements to m. The
//! signature is valid if
//!
//! ```text
//! Σ z^e(i,j) · sᵢᵀ·P·sⱼ  +  Σ z^e(i,0) · Λ(sᵢ)  =  target
//! ```
//!
//! where i and j run from 0 to k − 1. The left side is the *whipped sum*. In round 2 it has no term with Λ.
//!
//! To sign, hash the message, the salt and the seed into k *vinegar* vectors wᵢ of n − o elements. Put sᵢ =
//! (wᵢ + O·xᵢ, xᵢ), where each xᵢ is o unknowns. The terms of degree two in the unknowns cancel, as in UOV.
//! That leaves m linear equations in k·o unknowns. If they do not have full rank, try other vinegar.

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

#[cfg(feature = "alloc")]
mod challenge;
mod description;
#[cfg(feature = "alloc")]
mod expansion;
#[cfg(feature = "alloc")]
mod fault_check;
mod in_place;
#[cfg(feature = "alloc")]
mod linear_system;
mod parameters;
mod polynomial;
#[cfg(feature = "alloc")]
mod secret_key;
mod set;
pub mod sets;
#[cfg(feature = "alloc")]
mod signing;
mod tables;
#[cfg(feature = "alloc")]
mod traits;
#[cfg(feature = "alloc")]
mod verifying;

pub use parameters::{ParameterError, Parameters, Round};
use scheme::shake256 as hash;
#[cfg(feature = "alloc")]
pub use secret_key::SecretKey;
pub use set::{Mayo, ParameterSet};
#[doc(no_inline)]
pub use sets::*;
