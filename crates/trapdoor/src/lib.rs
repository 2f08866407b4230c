//! What a multivariate trapdoor is, and how to sign with one.
//!
//! A trapdoor is a public quadratic map, and a secret way to find preimages under it. A mode such as
//! [`FeistelPatarin`] turns any [`Trapdoor`] into a signature scheme. GeMSS is that mode over HFEv-,
//! and it is broken: nothing here should protect real data.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod feistel;
mod hash;
mod hash_batch;

use alloc::string::String;

pub use feistel::FeistelPatarin;
pub use hash::{Digest, Level, Xof};
use mq::Bits;

/// The secret side of a quadratic map. Both methods are constant-time, apart from retries.
pub trait Trapdoor {
    /// Finds an input that the public map sends to `target`.
    fn invert(&mut self, target: &Bits, random: &mut dyn Random) -> Result<Bits, SignError>;

    /// The public map's value at `input`, computed from the secret key.
    fn evaluate(&mut self, input: &Bits) -> Bits;
}

/// A source of random bytes. Known answers depend on how the bytes are split into requests.
pub trait Random {
    /// Makes one request.
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), SignError>;
}

/// Why signing gave no signature.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SignError {
    /// The caller's generator returned an error, whose text this is.
    #[error("the random generator failed: {0}")]
    Random(String),
    /// This many random attempts in a row failed, which a working generator all but rules out.
    #[error("signing made no progress in {0} attempts; the random generator may be stuck")]
    Attempts(usize),
    /// The signature failed the signer's own check, so memory or the processor is faulty.
    #[error("a fault was detected while signing, so the signature was withheld")]
    Fault,
}
