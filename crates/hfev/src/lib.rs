//! The signature scheme GeMSS, and the HFEv- trapdoor beneath it. **The scheme is broken**: published
//! attacks recover keys at far below the claimed cost. Use this to study it, or to read existing keys and
//! signatures.
//!
//! HFEv- stands for *Hidden Field Equations* with two modifiers, *vinegar* (v) and *minus* (-).
//! Throughout this crate, "the paper" is *GeMSS: A Great Multivariate Short Signature*.
//!
//! ```
//! use hfev::{RedGemss128, SigningKey}; // an alias of Hfev<128, 17, 177, …>
//! # let mut rng = <rand::rngs::StdRng as rand::SeedableRng>::seed_from_u64(1);
//!
//! let key = SigningKey::<RedGemss128>::from_seed(&[7; 16])?;
//! let signature = key.sign(b"message", &mut rng)?; // any rand_core generator
//! let public = key.verifying_key();
//! assert!(public.verify(b"message", &signature));
//! let (key_bytes, signature_bytes) = (public.to_vec(), signature.as_ref());
//! assert_eq!((key_bytes.len(), signature_bytes.len()), (375_213, 36));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Sign and verify | [`SigningKey`], [`VerifyingKey`] and [`Signature`] |
//! | Pick a parameter set | One of the published [`sets`], or [`Hfev`] with your own numbers |
//! | Compute in a set's field, or with its public map | [`Element`], [`PublicMap`], [`Input`] and [`Output`] |
//! | Read a key's trapdoor | [`hazmat`] |
//! | Choose the numbers at run time, or another mode | [`Design`] and [`Scheme`] |
//!
//! The set is part of each type, so using a key, a vector or an element of another set does not compile.
//!
//! # The trapdoor
//!
//! The public key is a *public map* P: quadratic polynomials in bits. To sign is to find an input that P
//! sends to a given *target*. That is hard for random polynomials, so P has a hidden structure (section
//! 2.2 of the paper).
//!
//! Read n bits as one element X of the field K = GF(2ⁿ). Squaring is linear in K, so X^(2^i + 2^j) is a
//! quadratic function of the bits of X. The secret *central map* F is a polynomial in X whose exponents
//! all have at most two bits set. It is monic, and its degree D is low enough to find its roots. That is
//! HFE.
//!
//! The vinegar modifier makes the coefficients of F depend on v more bits w, the *vinegar*. Two secret
//! invertible matrices then hide F: S mixes the variables, and T mixes the equations. The minus modifier
//! drops the last Δ equations:
//!
//! ```text
//! P(s) = the first n − Δ bits of F(s·S)·T
//! ```
//!
//! To invert P, guess the dropped bits and the vinegar, undo T, find a root of a polynomial of degree D,
//! and undo S (Algorithm 3 of the paper). A guess has a root about 63% of the time. A signature chains
//! several inversions, its *iterations*, as [`trapdoor::FeistelPatarin`] explains.
//!
//! ```
//! use hfev::{Backend, Hfev, ParameterSet, SecretKey};
//! use trapdoor::Trapdoor;
//!
//! // Level 128, D = 17, GF(2^31) modulo t^31 + t^3 + 1, Δ = 4, v = 4, two iterations.
//! type Toy = Hfev<128, 17, 31, 4, 4, 2, 3>;
//!
//! let backend = Backend::detect();
//! let key = SecretKey::expand(Toy::PARAMETERS, &[7; 16], backend);
//! let target = mq::Bits::from_words(&[12345]);
//! let mut random = Toy::PARAMETERS.level().xof(&[b"any stream"]);
//! let preimage = key.inverter(backend).invert(&target, &mut random)?;
//! assert_eq!(key.public_map(backend).evaluate(backend, &preimage), target);
//! # Ok::<(), trapdoor::SignError>(())
//! ```

#![no_std]
#![cfg_attr(
    not(feature = "alloc"),
    allow(unused, reason = "without a heap, only a verifier is left")
)]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod central;
mod design;
#[cfg(feature = "alloc")]
mod error;
#[cfg(feature = "alloc")]
pub mod hazmat;
#[cfg(feature = "alloc")]
mod inverter;
#[cfg(feature = "alloc")]
mod keys;
mod modes;
mod parameters;
#[cfg(feature = "alloc")]
mod public_map;
#[cfg(feature = "alloc")]
mod ring;
#[cfg(feature = "alloc")]
pub mod roots;
#[cfg(feature = "alloc")]
mod secret_key;
mod set;
pub mod sets;
#[cfg(feature = "alloc")]
mod stream;
#[cfg(feature = "alloc")]
mod typed;

pub use design::Design;
#[cfg(feature = "alloc")]
pub use error::DecodeError;
#[cfg(feature = "alloc")]
pub use inverter::Inverter;
#[cfg(feature = "alloc")]
pub use keys::{Signature, SigningKey, VerifyingKey};
pub use modes::Scheme;
#[cfg(feature = "alloc")]
pub use modes::{ExpandedKey, PublicKey};
pub use parameters::{ParameterError, Parameters, Rule};
pub use rand_core;
#[cfg(feature = "alloc")]
pub use secret_key::SecretKey;
pub use set::{Hfev, ParameterSet, ROUND_2, ROUND_3};
#[doc(no_inline)]
pub use sets::*;
pub use simd::Backend;
#[cfg(feature = "alloc")]
pub use trapdoor::SignError;
#[cfg(feature = "alloc")]
pub use typed::{Element, Input, Output, PublicMap, Tag};

/// How often a random step is tried before signing gives up.
///
/// A step fails at most half of the time. In a set with a [projection](Design::projection()), each
/// fixed variable halves the chance of an inversion's success, and doubles its limit.
pub const MAX_ATTEMPTS: usize = 128;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
