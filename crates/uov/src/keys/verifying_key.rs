//! Public keys.

use alloc::vec::Vec;

use oil::PublicMap;
use simd::Backend;

use super::Signature;
use crate::{DecodeError, ParameterSet, Parameters, scheme};

oil::tagged_verifying_key! {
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
    VerifyingKey<P: ParameterSet>, Signature, DecodeError,
    compact: P::PARAMETERS.has_compact_key(),
    verify: verify,
    verify_batch: verify_batch
}

fn verify(
    _: &Parameters,
    backend: Backend,
    map: PublicMap<'_>,
    message: &[u8],
    signature: &[u8],
) -> bool {
    scheme::verify(backend, map, &scheme::absorb(message), signature)
}

fn verify_batch(
    _: &Parameters,
    backend: Backend,
    map: PublicMap<'_>,
    messages: &[&[u8]],
    signatures: &[&[u8]],
) -> Vec<bool> {
    scheme::verify_batch(backend, map, messages, signatures)
}
