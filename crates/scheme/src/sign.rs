//! The secret side of a scheme.

use alloc::vec::Vec;

use simd::Backend;
use zeroize::Zeroizing;

use crate::{Entropy, Message, NamedSeed, SignError, Verify};

/// A callback for a long computation. It gets the number of steps done, and the total.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// All that signing takes besides the key and the message.
pub struct Request<'a> {
    /// The seed that the key was expanded from.
    pub seed: NamedSeed<'a>,
    /// The back end.
    pub backend: Backend,
    /// If this is off, a scheme whose fault check takes a real share of the time leaves it out.
    pub checks_faults: bool,
    /// The source of random bytes.
    pub entropy: Entropy<'a>,
}

/// A scheme's secret keys and its signer. The caller has checked every length against the
/// [`Profile`](crate::Profile). These methods leave secrets on the stack, which the caller must
/// [wipe](crate::wipe).
pub trait Sign: Verify {
    /// What a seed expands to. Its secrets are on the heap, and are wiped on drop.
    type SecretKey: Send + Sync + 'static;

    /// Expands a seed.
    fn secret_key(
        &self,
        backend: Backend,
        seed: NamedSeed<'_>,
        progress: Progress<'_>,
    ) -> Self::SecretKey;

    /// Does the work that the key would otherwise put off until it has made several signatures.
    fn precompute(&self, _backend: Backend, _key: &Self::SecretKey) {}

    /// The key's [second encoding](crate::Profile::expanded_key_len), if the scheme has one.
    fn encode_expanded(
        &self,
        _backend: Backend,
        _key: &Self::SecretKey,
    ) -> Option<Zeroizing<Vec<u8>>> {
        None
    }

    /// Computes the public key.
    fn public_key(&self, backend: Backend, key: &Self::SecretKey) -> Self::PublicKey;

    /// Computes the public key's encoding. A scheme with large keys needs no other buffer for that.
    fn write_public_key(&self, backend: Backend, key: &Self::SecretKey, out: &mut [u8]) {
        out.copy_from_slice(&self.encode_public_key(&self.public_key(backend, key)));
    }

    /// Writes a signature, which it lets out by [`release`](crate::release).
    fn sign(
        &self,
        request: &mut Request<'_>,
        key: &Self::SecretKey,
        message: Message<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError>;

    /// Signs one or more messages, and writes the signatures end to end. The request's generator is not the
    /// caller's.
    fn sign_batch(
        &self,
        request: &mut Request<'_>,
        key: &Self::SecretKey,
        messages: &[&[u8]],
        signatures: &mut [u8],
    ) -> Result<(), SignError> {
        let each = signatures.chunks_exact_mut(signatures.len() / messages.len());
        let mut items = messages.chunks(1).zip(each);
        items.try_for_each(|(parts, out)| self.sign(request, key, Message::Parts(parts), out))
    }
}
