//! Messages that arrive in pieces.

use core::fmt;

use scheme::{Absorber, Message, MessageHash};

use crate::{error::Error, name::Name, set::Set};

/// Hashes a message that arrives in pieces, for signing or verifying. [`Set::hasher`] makes one.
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
    set: Name,
    /// Custom sets can share a name, and still hash differently.
    hash: MessageHash,
    state: Absorber,
}

impl Set {
    /// A hasher for a message that arrives in pieces.
    pub fn hasher(&self) -> MessageHasher {
        let hash = self.profile.hash;
        MessageHasher { set: self.name, hash, state: hash.absorber() }
    }

    /// A digest from the caller as a message, if this set has digests of that length.
    pub(crate) fn prehash<'a>(&self, digest: &'a [u8]) -> Result<Message<'a>, Error> {
        match self.profile.hash.digest_len().ok_or(Error::NoPrehash)? {
            expected if expected == digest.len() => Ok(Message::Prehash(digest)),
            expected => Err(Error::DigestLength { expected, found: digest.len() }),
        }
    }
}

impl MessageHasher {
    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.state.update(piece);
    }

    /// The message's digest, for `PrehashSigner` and `PrehashVerifier`.
    ///
    /// UOV cannot sign a digest. For a UOV set, this is 64 bytes of SHAKE256 of the message.
    #[cfg(feature = "alloc")]
    pub fn finalize(self) -> alloc::vec::Vec<u8> {
        let mut digest = alloc::vec![0; self.state.digest_len()];
        self.state.finalize_into(&mut digest);
        digest
    }

    /// The message, if it was absorbed for this set.
    pub(crate) fn message_for(&self, set: &Set) -> Result<Message<'_>, Error> {
        let fits = self.set == set.name && self.hash == set.profile.hash;
        if fits { Ok(Message::Absorbed(&self.state)) } else { Err(set.wrong_set(self.set)) }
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
