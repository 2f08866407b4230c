//! SNOVA, an oil-and-vinegar signature with very short public keys.
//!
//! Its nine recommended sets are **candidates** in NIST's selection of additional signatures, as of December 2026.
//! They are not a standard, and this code has had no audit. It matches the authors' known answers, but we have not
//! read their specification.
//!
//! This crate has the algorithm. Its keys, with the traits of the `signature` crate, are in `mqsig`.
//!
//! ```
//! use snova::{ParameterSet, SnovaIK}; // an alias of Snova<32, 5, 3, 4, 8>
//!
//! assert_eq!(SnovaIK::PARAMETERS.public_key_len() + SnovaIK::PARAMETERS.signature_len(), 904);
//! ```
//!
//! A set is one of the published [`sets`], or a [`Snova`] with your own numbers. Its [`Parameters`] implement the
//! traits of [`scheme`]. **A seed must serve one set only**, because two sets' keys from one seed share their secret.
//!
//! # The scheme
//!
//! All arithmetic is in GF(16). Matrices are made of *blocks* of l × l elements. S is one fixed symmetric block. Beside
//! a taller matrix, it stands for S applied to every l rows.
//!
//! The public key is m square matrices Pⱼ of n × n blocks. The secret is a matrix T of (n − o) × o blocks, each of which
//! is a polynomial in S. Put T on top of an identity matrix, and call that O. Its columns span the *oil space*. A seed
//! gives all of each Pⱼ but its lower right corner, which is chosen so that Oᵀ·Pⱼ·O = 0.
//!
//! O commutes with S, so Oᵀ·Sᵃ·Pⱼ·Sᵇ·O is zero too. Each stored matrix thus stands for l² matrices that vanish on the
//! oil space. That is why keys are short.
//!
//! A signature is a matrix U, whose r columns are *vectors* of n·l elements. Its *pair values* are the r × r matrices
//! Uᵀ·Sᵃ·Pⱼ·Sᵇ·U. Fixed *terms* mix those into o matrices of r × l elements. A term has two small matrices A and B,
//! two polynomials q and q′ in S, and an index j:
//!
//! ```text
//! Σ A · Uᵀ·q(S)·Pⱼ·q′(S)·U · B  =  target
//! ```
//!
//! Each of the o sums has its own terms. The *target* is a hash of the public key, the message and a *salt*.
//!
//! To sign, hash the secret seed, the message and the salt into a matrix V, the *vinegar*. Put U = V + O·X, where X is
//! o·l·r unknowns. The terms of degree two in X vanish. That leaves a square linear system. If it is singular, try other
//! vinegar.
//!
//! # The source
//!
//! | Step | Files |
//! |---|---|
//! | From a seed to the matrices | `stream.rs`, `permutations.rs`, `public_matrices.rs`, `trapdoor.rs` |
//! | Pair values | `products.rs` on the kernels of `oil`, or `buckets.rs` without a heap |
//! | From those to the sums | `terms.rs`, on the small matrices of `small.rs` and `registers.rs` |
//! | Signing | `signer.rs`, `linear_system.rs`, `fault_check.rs` |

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

mod buckets;
mod description;
mod elements;
#[cfg(feature = "alloc")]
mod fault_check;
#[cfg(feature = "alloc")]
mod forms;
mod in_place;
#[cfg(feature = "alloc")]
mod linear_system;
mod parameters;
#[cfg(feature = "alloc")]
mod permutations;
#[cfg(feature = "alloc")]
mod products;
#[cfg(feature = "alloc")]
mod public_key;
#[cfg(feature = "alloc")]
mod public_matrices;
mod registers;
#[cfg(feature = "alloc")]
mod secret_key;
pub mod sets;
#[cfg(feature = "alloc")]
mod signer;
mod small;
mod stream;
mod terms;
#[cfg(feature = "alloc")]
mod traits;
#[cfg(feature = "alloc")]
mod trapdoor;

pub use parameters::{ParameterError, Parameters};
#[cfg(feature = "alloc")]
pub use public_key::PublicKey;
use scheme::shake256 as hash;
#[cfg(feature = "alloc")]
pub use secret_key::SecretKey;
#[doc(no_inline)]
pub use sets::*;

/// The bytes of a secret key: the public seed, and then the secret seed.
const SEED_LEN: usize = 48;
const PUBLIC_SEED_LEN: usize = 16;
const SALT_LEN: usize = 16;

/// The hash of a public key.
type KeyDigest = [u8; 48];

/// A message's digest has 64 bytes in every set, as at this level.
const DIGEST_LEVEL: scheme::Level = scheme::Level::L256;

fn key_digest(public_key: &[u8]) -> KeyDigest {
    let mut digest = [0; _];
    hash(&[public_key], &mut digest);
    digest
}
