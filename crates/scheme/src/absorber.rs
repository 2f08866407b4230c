//! Hashing a message that arrives in pieces.

use core::fmt;

use sha3::{Digest as _, Sha3_256, Sha3_384, Sha3_512};
use shake::{
    Shake256,
    digest::{ExtendableOutput, Update},
};

use crate::Level;

/// The state of a hash function that has absorbed the start of a message.
///
/// GeMSS finishes it into a digest. A scheme that hashes the message and then a salt has no digest:
/// it clones this state, and absorbs the salt into the clone.
#[derive(Clone)]
pub struct Absorber(State);

#[derive(Clone)]
enum State {
    Sha3_256(Sha3_256),
    Sha3_384(Sha3_384),
    Sha3_512(Sha3_512),
    /// With the length of its digest.
    Shake256(Shake256, usize),
}

impl Absorber {
    /// A level's SHA-3, which has absorbed nothing yet.
    pub fn sha3(level: Level) -> Self {
        Self(match level {
            Level::L128 => State::Sha3_256(Sha3_256::new()),
            Level::L192 => State::Sha3_384(Sha3_384::new()),
            Level::L256 => State::Sha3_512(Sha3_512::new()),
        })
    }

    /// SHAKE256, which has absorbed nothing yet.
    pub fn shake256() -> Self {
        Self(State::Shake256(Shake256::default(), 64))
    }

    /// SHAKE256, with a digest as long as that of a level's SHA-3.
    pub fn shake256_at(level: Level) -> Self {
        Self(State::Shake256(Shake256::default(), level.digest_len()))
    }

    /// Takes the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        match &mut self.0 {
            State::Sha3_256(state) => Update::update(state, piece),
            State::Sha3_384(state) => Update::update(state, piece),
            State::Sha3_512(state) => Update::update(state, piece),
            State::Shake256(state, _) => state.update(piece),
        }
    }

    /// The length of the digest. SHAKE256 has output of any length, so it is 64 unless a level was given.
    pub fn digest_len(&self) -> usize {
        match self.0 {
            State::Sha3_256(_) => 32,
            State::Sha3_384(_) => 48,
            State::Sha3_512(_) => 64,
            State::Shake256(_, len) => len,
        }
    }

    /// Fills `out` with the hash. For SHA-3 it panics unless `out` has [`Self::digest_len`] bytes.
    pub fn finalize_into(self, out: &mut [u8]) {
        match self.0 {
            State::Sha3_256(state) => out.copy_from_slice(&state.finalize()),
            State::Sha3_384(state) => out.copy_from_slice(&state.finalize()),
            State::Sha3_512(state) => out.copy_from_slice(&state.finalize()),
            State::Shake256(state, _) => state.finalize_xof_into(out),
        }
    }
}

impl fmt::Debug for Absorber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Absorber").finish_non_exhaustive()
    }
}
