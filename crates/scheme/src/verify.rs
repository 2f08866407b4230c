//! The public side of a scheme, where there is a heap.

use alloc::{vec, vec::Vec};

use simd::{Backend, secret::Public};

use crate::{Malformed, Message, VerifyInPlace};

/// A scheme's decoded public keys. The caller makes the same checks as for [`VerifyInPlace`].
pub trait Verify: VerifyInPlace {
    /// A decoded public key.
    type PublicKey: Send + Sync + 'static;

    /// [`VerifyInPlace::check_public_key`]. A scheme that has to decode a key for that returns the result.
    fn borrow_public_key(&self, key: &[u8]) -> Result<Option<Self::PublicKey>, Malformed> {
        self.check_public_key(key).map(|()| None)
    }

    /// Reads a public key.
    fn decode_public_key(&self, bytes: &[u8]) -> Result<Self::PublicKey, Malformed>;

    /// Reads a public key whose `len` bytes `write` supplies. A scheme with large keys lets it write straight
    /// into the key's own memory.
    fn public_key_from_writer(
        &self,
        len: usize,
        write: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Self::PublicKey, Malformed> {
        let mut bytes = vec![0; len];
        write(&mut bytes);
        self.decode_public_key(&bytes)
    }

    /// The encoding of a public key.
    fn encode_public_key(&self, key: &Self::PublicKey) -> Vec<u8>;

    /// The same key in a form that verifies faster, if there is one.
    fn prepare(&self, _backend: Backend, _key: &Self::PublicKey) -> Option<Self::PublicKey> {
        None
    }

    /// Whether `signature` signs `message`.
    fn verify(
        &self,
        backend: Backend,
        key: &Self::PublicKey,
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool;

    /// [`Self::verify`] for each message and the signature with the same index. Unless a scheme has a better way,
    /// this prepares the key once.
    fn verify_batch(
        &self,
        backend: Backend,
        key: &Self::PublicKey,
        messages: &[&[u8]],
        signatures: &[Public<'_>],
    ) -> Vec<bool> {
        let prepared = if messages.len() > 1 { self.prepare(backend, key) } else { None };
        let (key, each) = (prepared.as_ref().unwrap_or(key), messages.chunks(1).zip(signatures));
        each.map(|(parts, &bytes)| self.verify(backend, key, Message::Parts(parts), bytes))
            .collect()
    }

    /// What a signature of `message` must solve. A scheme with a salt reads that from `signature`.
    fn challenge(
        &self,
        key: &Self::PublicKey,
        message: Message<'_>,
        signature: Option<&[u8]>,
    ) -> Result<Challenge, NoChallenge>;
}

/// The value that a signature of one message must give when the public map is applied to it.
///
/// Each byte holds one field element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    /// The value that the public map must have, with one element for each equation.
    pub target: Vec<u8>,
    /// The linear term Λ that MAYO's round 3 adds to its equations. For each variable in turn, it has one
    /// coefficient for each equation. It is empty for all other sets.
    pub linear: Vec<u8>,
}

impl FromIterator<u8> for Challenge {
    /// The challenge with this target, and no linear term.
    fn from_iter<I: IntoIterator<Item = u8>>(target: I) -> Self {
        Self { target: target.into_iter().collect(), linear: Vec::new() }
    }
}

/// Why a message has no [`Challenge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoChallenge {
    /// A signature is not the solution of one system of equations.
    NoSingleSystem,
    /// The equations depend on a salt, and no signature was given.
    NoSalt,
}
