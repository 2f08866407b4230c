//! Public keys.

use alloc::vec::Vec;
use core::{borrow::Borrow, fmt};

use mq::QuadraticMap;
use simd::Backend;

use super::Signature;
use crate::{DecodeError, ParameterSet, PublicMap, modes::feistel};

/// A public key of the set `P`: a system of quadratic equations over GF(2).
///
/// ```
/// use hfev::{Input, RedGemss128, SigningKey, VerifyingKey};
///
/// let bytes = SigningKey::<RedGemss128>::from_seed(&[7; 16])?.verifying_key().to_vec();
/// let public = VerifyingKey::<RedGemss128>::from_bytes(&bytes)?;
/// assert_eq!(public.map().evaluate(&Input::ZERO), public.map().constant());
/// # Ok::<(), hfev::DecodeError>(())
/// ```
pub struct VerifyingKey<P: ParameterSet> {
    map: PublicMap<P>,
    backend: Backend,
}

impl<P: ParameterSet> VerifyingKey<P> {
    /// The bytes of the encoding.
    pub const LEN: usize = PublicMap::<P>::ENCODED_LEN;

    /// Reads the encoding.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        DecodeError::check_len(Self::LEN, bytes)?;
        PublicMap::from_bytes(bytes).map(Self::from).or(Err(DecodeError::Padding))
    }

    /// The encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.map.to_vec()
    }

    /// The public polynomials.
    pub fn map(&self) -> &PublicMap<P> {
        &self.map
    }

    /// Forces a back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The same key in a form that verifies faster, and takes up to three times the memory.
    #[must_use]
    pub fn prepare(&self) -> Self {
        Self { map: self.map.prepare_for(self.backend), backend: self.backend }
    }

    /// Whether `signature` signs `message` (Algorithm 5 of the paper). This allocates nothing.
    #[must_use]
    pub fn verify(&self, message: &[u8], signature: &Signature<P>) -> bool {
        let (mode, digest) = (P::PARAMETERS.mode(), P::PARAMETERS.level().hash(&[message]));
        feistel::verify(mode, self.map.untyped(), self.backend, &digest, signature.as_ref())
    }

    /// [`Self::verify`] for each pair of a message and a signature. With a few dozen pairs or more, this
    /// is faster than verifying each alone.
    #[must_use]
    pub fn verify_batch<M: AsRef<[u8]>, S: Borrow<Signature<P>>>(
        &self,
        items: &[(M, S)],
    ) -> Vec<bool> {
        let verify = |items: &[(M, S)]| {
            let (messages, signatures): (Vec<&[u8]>, Vec<&[u8]>) =
                items.iter().map(|item| (item.0.as_ref(), item.1.borrow().as_ref())).unzip();
            let (mode, digests) =
                (P::PARAMETERS.mode(), P::PARAMETERS.level().hash_batch(&messages));
            feistel::verify_batch(mode, self.map.untyped(), self.backend, &digests, &signatures)
        };
        items.chunks(QuadraticMap::BATCH).flat_map(verify).collect()
    }
}

impl<P: ParameterSet> From<PublicMap<P>> for VerifyingKey<P> {
    fn from(map: PublicMap<P>) -> Self {
        Self { map, backend: Backend::detect() }
    }
}

impl<P: ParameterSet> TryFrom<&[u8]> for VerifyingKey<P> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::from_bytes(bytes)
    }
}

impl<P: ParameterSet> Clone for VerifyingKey<P> {
    /// The copy is not prepared.
    fn clone(&self) -> Self {
        Self::from_bytes(&self.to_vec()).expect("it is an encoding").with_backend(self.backend)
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
        f.debug_struct("VerifyingKey").field("map", &self.map).finish_non_exhaustive()
    }
}
