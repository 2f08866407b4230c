//! Hashing a message whose set is chosen at run time.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use sha3::{Sha3_256, Sha3_384, Sha3_512, digest::DynDigest};
use trapdoor::Level;

/// A set's message hash, from [`crate::Set::hasher`]. Signing its result as a prehash gives the
/// same signature as signing the message.
pub struct MessageHasher(Box<dyn DynDigest + Send + Sync>);

impl MessageHasher {
    pub(crate) fn new(level: Level) -> Self {
        Self(match level {
            Level::L128 => Box::new(Sha3_256::default()),
            Level::L192 => Box::new(Sha3_384::default()),
            Level::L256 => Box::new(Sha3_512::default()),
        })
    }

    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    /// The digest.
    pub fn finalize(self) -> Vec<u8> {
        self.0.finalize().into()
    }
}

impl fmt::Debug for MessageHasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MessageHasher").finish_non_exhaustive()
    }
}
