//! What a multivariate trapdoor is, and how to sign with one. **The schemes that are built on these modes
//! are broken or attacked**, and should not protect real data.
//!
//! A *public map* P is a list of quadratic polynomials over a finite field. Anyone can evaluate it. Going
//! back is hard: given a value, the *target*, find an input that P sends to it, a *preimage*. A
//! *trapdoor* is a secret that makes this easy.
//!
//! A *mode* turns a trapdoor into a signature scheme. It says how a message becomes targets, and how
//! their preimages become a signature. This crate has the modes, and other crates have the trapdoors.
//!
//! | Mode | A signature is | Its purpose |
//! |---|---|---|
//! | `small::HashAndInvert` (feature `small`) | One preimage of the message's hash | The simplest mode |
//! | [`FeistelPatarin`] | Several preimages in a chain | Very short signatures |
//! | [`Salted`] | A random salt and one preimage | A proof that forging is as hard as inverting P |
//! | [`dual`] | Many preimages, and evidence about P | A small public key |
//! | [`ring`] | One input for each member of a group | Hiding which member signed |
//!
//! For example, GeMSS (*A Great Multivariate Short Signature*) is the Feistel-Patarin mode over the
//! trapdoor HFEv-: Hidden Field Equations with the vinegar and minus modifiers. The crate `hfev` explains
//! that trapdoor.
//!
//! To use a mode, implement [`Trapdoor`]:
//!
//! ```
//! use mq::{Bits, Shape};
//! use trapdoor::{FeistelPatarin, Level, Random, SignError, Trapdoor};
//!
//! /// A stand-in for a real trapdoor: P(x) = x, which anyone can invert.
//! struct Identity;
//!
//! impl Trapdoor for Identity {
//!     fn invert(&mut self, target: &Bits, _: &mut dyn Random) -> Result<Bits, SignError> {
//!         Ok(*target)
//!     }
//!
//!     fn evaluate(&mut self, input: &Bits) -> Bits {
//!         *input
//!     }
//! }
//!
//! // 64 variables, 64 equations and 3 iterations.
//! let mode = FeistelPatarin::new(Shape::new(64, 64).unwrap(), 3).unwrap();
//! let (digest, mut random) = (Level::L128.hash(&[b"message"]), Level::L128.xof(&[b"any seed"]));
//! let mut signature = vec![0; mode.signature_len()];
//! mode.sign(&mut Identity, &digest, &mut random, &mut signature).unwrap();
//! assert!(mode.verify(|input| *input, &digest, &signature));
//! ```
//!
//! A signature that a hardware fault has damaged can give the key away. So a signer verifies its own
//! signature before it returns it. That is the *fault check*.

#![no_std]
#![cfg_attr(
    not(feature = "alloc"),
    allow(unused, reason = "without a heap, only a verifier is left")
)]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod dual;
mod feistel;
#[cfg(feature = "alloc")]
pub mod ring;
mod salted;
#[cfg(feature = "small")]
pub mod small;
#[cfg(feature = "alloc")]
mod traits;

pub use feistel::FeistelPatarin;
pub use salted::Salted;
#[cfg(feature = "alloc")]
use scheme::release;
pub use scheme::{Digest, Level, Xof};
#[cfg(feature = "alloc")]
pub use scheme::{NamedSeed, Random, SignError};
#[cfg(feature = "alloc")]
pub use traits::{BatchTrapdoor, Trapdoor, UniformTrapdoor};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
