//! Messages that arrive in pieces.

use alloc::{vec, vec::Vec};
use core::fmt;

use trapdoor::Absorber;

use crate::{Error, Set, scheme::Message};

/// Hashes a message that arrives in pieces, for signing or verifying. [`Set::hasher`](crate::Set::hasher)
/// makes one.
///
/// It has a fixed size, however long the message is. Signing it is the same as signing the message.
/// With the feature `std` it is an `io::Write`.
///
/// ```
/// use mqsig::signature::{Keypair, Signer};
/// use mqsig::{RedGemss128, SigningKey};
///
/// let key = SigningKey::<RedGemss128>::from_seed(&[7; 16])?;
/// let mut message = key.set().hasher();
/// message.update(b"mes");
/// message.update(b"sage");
/// let signature = key.sign_stream(&message)?;
/// assert_eq!(signature, key.sign(b"message"));
/// key.verifying_key().verify_stream(&message, &signature)?;
/// # Ok::<(), mqsig::signature::Error>(())
/// ```
#[derive(Clone)]
pub struct MessageHasher {
    set: &'static str,
    /// Custom sets of different families can share a name, and they hash differently.
    family: &'static str,
    state: Absorber,
}

impl MessageHasher {
    pub(crate) fn new(set: &Set, state: Absorber) -> Self {
        Self { set: set.name(), family: set.family(), state }
    }

    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.state.update(piece);
    }

    /// The message's digest, for `PrehashSigner` and `PrehashVerifier`.
    ///
    /// UOV cannot sign a digest. For a UOV set, this is 64 bytes of SHAKE256 of the message.
    pub fn finalize(self) -> Vec<u8> {
        let mut digest = vec![0; self.state.digest_len()];
        self.state.finalize_into(&mut digest);
        digest
    }

    /// The message, if it was absorbed for this set.
    pub(crate) fn message_for(&self, set: &Set) -> Result<Message<'_>, Error> {
        let error = Error::WrongSet { expected: set.name(), found: self.set };
        let fits = self.set == set.name() && self.family == set.family();
        fits.then_some(Message::Absorbed(&self.state)).ok_or(error)
    }
}

#[cfg(feature = "std")]
impl std::io::Write for MessageHasher {
    fn write(&mut self, piece: &[u8]) -> std::io::Result<usize> {
        self.update(piece);
        Ok(piece.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl fmt::Debug for MessageHasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MessageHasher").finish_non_exhaustive()
    }
}
