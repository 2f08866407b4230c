//! A member that signs for its ring.

use alloc::vec;
use core::fmt;

use scheme::{Generator, wipe::Depth};
use signature::{
    Keypair, RandomizedSigner, Result, hazmat::RandomizedPrehashSigner, rand_core::TryCryptoRng,
};
use trapdoor::ring::Position;

use super::{members::Ring, signature::RingSignature, support::sampler};
use crate::{
    error::{Error, RingError},
    keys::SigningKey,
    set::marker::SetChoice,
};

/// A secret key and its place in a ring, from [`Ring::signer`].
///
/// Signing takes 32 random bytes: from your generator with `RandomizedSigner`, or from the operating system's
/// with `Signer`. Without them, whoever has a member's secret key could sign the message again, and so tell
/// whether that member was the signer.
#[derive(Clone)]
pub struct RingSigner<S: SetChoice> {
    ring: Ring<S>,
    key: SigningKey<S>,
    position: Position,
}

impl<S: SetChoice> Ring<S> {
    /// The signer with this key, which must be a member's. This computes its public key.
    pub fn signer(&self, key: &SigningKey<S>) -> core::result::Result<RingSigner<S>, Error> {
        self.set().check_is(key.set())?;
        let position = self.shared.roster.position(&key.verifying_key().to_vec());
        let position = position.ok_or(RingError::NotAMember)?;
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
            (ring.set().prehash(prehash)?.sha3(ring.level), vec![0; ring.signature_len()]);
        key.guarded(Depth::Any, None, |request, secret| {
            let (sampler, seed) = (sampler(secret), request.seed.bytes);
            ring.with_statement(&digest, |statement| {
                statement.sign_hedged(sampler, seed, position, &mut Generator(rng), &mut bytes)
            })
        })?;
        Ok(RingSignature { set: key.set.clone(), layout: ring.layout, bytes })
    }
}

impl<S: SetChoice> RandomizedSigner<RingSignature<S>> for RingSigner<S> {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<RingSignature<S>> {
        self.sign_prehash_with_rng(rng, &self.ring.level.hash(&[message]))
    }
}

#[cfg(feature = "getrandom")]
impl<S: SetChoice> signature::Signer<RingSignature<S>> for RingSigner<S> {
    fn try_sign(&self, message: &[u8]) -> Result<RingSignature<S>> {
        self.try_sign_with_rng(&mut crypto_common::getrandom::SysRng, message)
    }
}

impl<S: SetChoice> fmt::Debug for RingSigner<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RingSigner").field("ring", &self.ring).finish_non_exhaustive()
    }
}
