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
#![forbid(unsafe_code)]

extern crate alloc;

pub mod dual;
mod feistel;
pub mod ring;
mod salted;
#[cfg(feature = "small")]
pub mod small;

pub use feistel::FeistelPatarin;
use mq::Bits;
pub use salted::Salted;
use scheme::release;
pub use scheme::{Digest, Level, NamedSeed, Random, SignError, Xof};

/// The secret side of a quadratic map on vectors `V`. Both methods are constant-time, apart from
/// retries.
pub trait Trapdoor<V = Bits> {
    /// Finds an input that the public map sends to `target`.
    fn invert(&mut self, target: &V, random: &mut dyn Random) -> Result<V, SignError>;

    /// The public map's value at `input`, computed from the secret key.
    fn evaluate(&mut self, input: &V) -> V;
}

/// A trapdoor that can find a uniformly random preimage, as the salted mode and rings need.
pub trait UniformTrapdoor: Trapdoor {
    /// Draws the part of a preimage that the signer picks at random before it solves for the rest. In
    /// HFEv- that part is the vinegar.
    fn guess(&mut self, random: &mut dyn Random) -> Result<Bits, SignError>;

    /// Makes one attempt to find a preimage of `target` that agrees with `guess`.
    ///
    /// It sorts the solutions, draws a number u below `bound`, and returns solution number u if there is
    /// one. So each solution has the same chance, however many others there are. The only bias is that
    /// solutions after the first `bound` are never returned.
    fn sample(
        &mut self,
        target: &Bits,
        guess: &Bits,
        bound: usize,
        random: &mut dyn Random,
    ) -> Result<Option<Bits>, SignError>;

    /// After `bound` times this many failed attempts, a caller should assume that its generator is stuck.
    fn attempt_limit(&self) -> usize;
}

/// The secret side of a quadratic map, where it is quicker to work on many vectors at once.
///
/// This joins mqsig's own crates, and is not part of the API.
#[doc(hidden)]
pub trait BatchTrapdoor {
    /// Replaces each target by the input that [`Trapdoor::invert`] finds with the matching stream.
    fn invert_batch(&mut self, values: &mut [Bits], streams: &mut [Xof]) -> Result<(), SignError>;

    /// Replaces each input by the public map's value, computed from the secret key.
    fn evaluate_batch(&mut self, values: &mut [Bits]);
}

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
