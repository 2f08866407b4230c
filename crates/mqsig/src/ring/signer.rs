//! A member that signs for its ring.

use alloc::vec;
use core::fmt;

use signature::{
    Keypair, RandomizedSigner, Result, hazmat::RandomizedPrehashSigner, rand_core::TryCryptoRng,
};
use simd::{Buffer, secret};

use super::{Ring, RingError, RingSignature, members::fingerprint};
use crate::{Error, SetChoice, SigningKey, signing_key::Generator, traits::check_prehash};

/// A secret key and its place in a ring, from [`Ring::signer`].
///
/// Signing takes 32 fresh bytes: from your generator with `RandomizedSigner`, or from the operating
/// system's with `Signer`. Without them, whoever has the key could recompute its signatures.
pub struct RingSigner<S: SetChoice> {
    ring: Ring<S>,
    key: SigningKey<S>,
    /// One word, which is as secret as the key.
    position: Buffer,
}

impl<S: SetChoice> Ring<S> {
    /// The signer with this key, which must be a member's. This computes its public key.
    pub fn signer(&self, key: &SigningKey<S>) -> core::result::Result<RingSigner<S>, Error> {
        key.set().check_is(Some(self.set()))?;
        let own = fingerprint(&key.verifying_key());
        let (mut position, mut found) = (Buffer::zeroed(1), 0);
        for (index, other) in self.shared.fingerprints.iter().enumerate() {
            let difference = own.iter().zip(other.iter()).fold(0, |any, (a, b)| any | a ^ b);
            let same = !secret::nonzero_mask(difference);
            position[0] |= index as u64 & same;
            found |= same;
        }
        if found == 0 {
            return Err(RingError::NotAMember.into());
        }
        secret::classify(&mut position);
        Ok(RingSigner { ring: self.clone(), key: key.clone(), position })
    }
}

impl<S: SetChoice> RandomizedPrehashSigner<RingSignature<S>> for RingSigner<S> {
    fn sign_prehash_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        prehash: &[u8],
    ) -> Result<RingSignature<S>> {
        let Self { ring, key, position } = self;
        let (digest, mut bytes) =
            (check_prehash(ring.set(), prehash)?, vec![0; ring.signature_len()]);
        let context = [ring.construction().name().as_bytes(), &ring.shared.hash, &digest];
        key.with_ring_stream(context, &mut Generator(rng), |secret, stream| {
            let sampler = secret.sampler().ok_or(RingError::Unsupported(ring.set().name))?;
            Ok(ring
                .with_statement(&digest, |it| it.sign(sampler, position[0], stream, &mut bytes))?)
        })?;
        Ok(RingSignature::from_checked(ring.set(), ring.layout, bytes))
    }
}

impl<S: SetChoice> RandomizedSigner<RingSignature<S>> for RingSigner<S> {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<RingSignature<S>> {
        self.sign_prehash_with_rng(rng, &self.ring.set().level().hash(&[message]))
    }
}

#[cfg(feature = "getrandom")]
impl<S: SetChoice> signature::Signer<RingSignature<S>> for RingSigner<S> {
    fn try_sign(&self, message: &[u8]) -> Result<RingSignature<S>> {
        self.try_sign_with_rng(&mut crypto_common::getrandom::SysRng, message)
    }
}

impl<S: SetChoice> Clone for RingSigner<S> {
    fn clone(&self) -> Self {
        Self { ring: self.ring.clone(), key: self.key.clone(), position: self.position.clone() }
    }
}

impl<S: SetChoice> fmt::Debug for RingSigner<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RingSigner").field("ring", &self.ring).finish_non_exhaustive()
    }
}
