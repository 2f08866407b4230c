//! What a multivariate trapdoor is, and how to sign with one.
//!
//! A trapdoor is a public quadratic map, and a secret way to find preimages under it. A mode such as
//! [`FeistelPatarin`] turns any [`Trapdoor`] into a signature scheme. GeMSS is that mode over HFEv-,
//! and it is broken: no mode here should protect real data.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod absorber;
pub mod dual;
mod feistel;
mod hash;
mod hash_batch;
pub mod ring;
mod salted;
mod seed;
#[cfg(feature = "small")]
pub mod small;
mod tagged;
pub mod wipe;

use alloc::string::{String, ToString};

pub use absorber::Absorber;
pub use feistel::FeistelPatarin;
pub use hash::{Digest, Level, Xof};
use mq::Bits;
use rand_core::TryRng;
pub use salted::Salted;
pub use seed::NamedSeed;
use simd::secret;
use zeroize::Zeroize;

/// The secret side of a quadratic map on vectors `V`. Both methods are constant-time, apart from
/// retries.
pub trait Trapdoor<V = Bits> {
    /// Finds an input that the public map sends to `target`.
    fn invert(&mut self, target: &V, random: &mut dyn Random) -> Result<V, SignError>;

    /// The public map's value at `input`, computed from the secret key.
    fn evaluate(&mut self, input: &V) -> V;
}

/// A trapdoor that can choose among preimages without favouring any.
pub trait UniformTrapdoor: Trapdoor {
    /// Draws the part of a preimage that is guessed and not solved for, such as the vinegar.
    fn guess(&mut self, random: &mut dyn Random) -> Result<Bits, SignError>;

    /// One attempt, which returns each preimage that agrees with `guess` with the same probability.
    ///
    /// It draws a number below `bound`, and returns the solution of that rank if there is one.
    /// Solutions past `bound` are never returned, which is the only bias.
    fn sample(
        &mut self,
        target: &Bits,
        guess: &Bits,
        bound: usize,
        random: &mut dyn Random,
    ) -> Result<Option<Bits>, SignError>;

    /// The attempts, per unit of `bound`, after which failure means a stuck generator.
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

/// Makes `signature` public if its check left no residue, and wipes it otherwise.
///
/// This joins mqsig's own crates, and is not part of the API.
#[doc(hidden)]
pub fn release(residue: Result<u64, SignError>, signature: &mut [u8]) -> Result<(), SignError> {
    // Public: the residue is zero unless the machine is faulty, and the caller learns of that.
    let result = residue.and_then(|residue| {
        secret::reveal(secret::zero_mask(residue)).then_some(()).ok_or(SignError::Fault)
    });
    match result {
        // Public: it is the signature.
        Ok(()) => secret::declassify(signature),
        Err(_) => signature.zeroize(),
    }
    result
}

/// A source of random bytes. Known answers depend on how the bytes are split into requests.
pub trait Random {
    /// Makes one request.
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), SignError>;
}

/// A `rand_core` generator as a [`Random`]. Its errors become text, because they need not be `Send`.
#[derive(Debug)]
pub struct Generator<'a, R: ?Sized>(pub &'a mut R);

impl<R: TryRng + ?Sized> Random for Generator<'_, R> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        self.0.try_fill_bytes(bytes).map_err(|error| SignError::Random(error.to_string()))
    }
}

/// Why signing gave no signature.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SignError {
    /// The caller's generator returned an error, whose text this is.
    #[error("the random generator failed: {0}")]
    Random(String),
    /// This many random attempts in a row failed. In a custom set that leaves the signer only a
    /// few guesses, the message has no signature. In any other set the generator is stuck.
    #[error(
        "signing made no progress in {0} attempts; a set with too few vinegar variables and \
         dropped equations has no signature for some messages, and with any other set the random \
         generator may be stuck"
    )]
    Attempts(usize),
    /// The signature failed the signer's own check, so memory or the processor is faulty.
    #[error("a fault was detected while signing, so the signature was withheld")]
    Fault,
}
