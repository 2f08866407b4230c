//! Public keys.

use alloc::vec::Vec;
use core::{borrow::Borrow, fmt, marker::PhantomData};

use oil::{PublicKey, PublicMap};
use simd::Backend;

use super::Signature;
use crate::{DecodeError, ParameterSet, scheme};

/// A public key of the set `P`, in that set's form: full or compact.
///
/// ```
/// use uov::{SigningKey, UovIpPkc, VerifyingKey};
///
/// let bytes = SigningKey::<UovIpPkc>::from_seed(&[7; 32])?.verifying_key().to_vec();
/// assert_eq!(bytes.len(), 46_591);
/// let public = VerifyingKey::<UovIpPkc>::from_bytes(&bytes)?;
/// assert_eq!(public.prepare(), public);
/// # Ok::<(), uov::DecodeError>(())
/// ```
pub struct VerifyingKey<P: ParameterSet> {
    key: PublicKey,
    backend: Backend,
    set: PhantomData<fn() -> P>,
}

impl<P: ParameterSet> VerifyingKey<P> {
    /// The bytes of the encoding.
    pub const LEN: usize = P::PARAMETERS.public_key_len();

    /// Reads the encoding. Every string of the right length is one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let key =
            PublicKey::from_bytes(P::PARAMETERS.shape(), P::PARAMETERS.has_compact_key(), bytes);
        let error = DecodeError::Length { expected: Self::LEN, found: bytes.len() };
        Ok(Self::new(key.ok_or(error)?, Backend::detect()))
    }

    /// The encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.key.to_vec()
    }

    /// The public polynomials.
    pub fn map(&self) -> PublicMap<'_> {
        self.key.map()
    }

    /// Forces a back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// An equal key that holds P1 and P2, so that it verifies as fast as a full key.
    #[must_use]
    pub fn prepare(&self) -> Self {
        self.key
            .prepare(self.backend)
            .map_or_else(|| self.clone(), |key| Self::new(key, self.backend))
    }

    /// Whether `signature` signs `message`.
    #[must_use]
    pub fn verify(&self, message: &[u8], signature: &Signature<P>) -> bool {
        scheme::verify(self.backend, self.map(), &scheme::absorb(message), signature.as_ref())
    }

    /// [`Self::verify`] for each pair of a message and a signature, which is faster from four pairs on.
    #[must_use]
    pub fn verify_batch<M: AsRef<[u8]>, S: Borrow<Signature<P>>>(
        &self,
        items: &[(M, S)],
    ) -> Vec<bool> {
        let messages = Vec::from_iter(items.iter().map(|item| item.0.as_ref()));
        let signatures = Vec::from_iter(items.iter().map(|item| item.1.borrow().as_ref()));
        scheme::verify_batch(self.backend, self.map(), &messages, &signatures)
    }

    pub(super) fn new(key: PublicKey, backend: Backend) -> Self {
        Self { key, backend, set: PhantomData }
    }
}

impl<P: ParameterSet> TryFrom<&[u8]> for VerifyingKey<P> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::from_bytes(bytes)
    }
}

impl<P: ParameterSet> Clone for VerifyingKey<P> {
    fn clone(&self) -> Self {
        Self::new(self.key.clone(), self.backend)
    }
}

impl<P: ParameterSet> PartialEq for VerifyingKey<P> {
    fn eq(&self, other: &Self) -> bool {
        self.to_vec() == other.to_vec()
    }
}

impl<P: ParameterSet> Eq for VerifyingKey<P> {}

impl<P: ParameterSet> fmt::Debug for VerifyingKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key.fmt(f)
    }
}
