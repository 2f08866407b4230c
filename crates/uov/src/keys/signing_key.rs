//! Secret keys.

use alloc::{vec, vec::Vec};

use rand_core::TryRng;
use simd::Backend;
use trapdoor::{
    Generator, Random, SignError,
    randomness::Randomness,
    wipe::{Depth, wiping_stack},
};
use zeroize::Zeroizing;

use super::{Signature, VerifyingKey};
use crate::{
    DecodeError, ParameterSet, SALT_LEN, SEED_LEN,
    scheme::{SecretKey, absorb},
};

oil::tagged_signing_key! {
    /// A secret key of the set `P`. Clones share its memory, which is wiped when the last is dropped.
    ///
    /// ```
    /// use uov::{SigningKey, UovIs};
    ///
    /// let key = SigningKey::<UovIs>::from_seed(&[7; 32])?;
    ///
    /// // The authors' code can also store a key together with its matrices.
    /// let mut expanded = key.to_expanded();
    /// assert_eq!(SigningKey::<UovIs>::from_expanded(&expanded)?.to_seed(), key.to_seed());
    /// expanded[1000] ^= 1;
    /// assert!(SigningKey::<UovIs>::from_expanded(&expanded).is_err());
    /// # Ok::<(), uov::DecodeError>(())
    /// ```
    SigningKey<P: ParameterSet>, SecretKey, VerifyingKey, DecodeError,
    expands_at: "16th"
}

impl<P: ParameterSet> SigningKey<P> {
    /// The length of a seed in bytes.
    pub const SEED_LEN: usize = SEED_LEN;

    /// The key with this seed. Every seed of 32 bytes is valid, but must serve one set only.
    pub fn from_seed(seed: &[u8]) -> Result<Self, DecodeError> {
        let error = DecodeError::Length { expected: SEED_LEN, found: seed.len() };
        let seed = seed.try_into().or(Err(error))?;
        Self::new(|| Ok(SecretKey::new(*P::PARAMETERS, seed)))
    }

    /// Reads a key in the format of [`Self::to_expanded`]. Refuses it if its matrices are not the ones that
    /// its seed gives.
    pub fn from_expanded(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::new(|| SecretKey::from_expanded(*P::PARAMETERS, Backend::detect(), bytes))
    }

    /// The key in the longer format of UOV's authors: the seed, and then the matrices O, P1 and S.
    pub fn to_expanded(&self) -> Zeroizing<Vec<u8>> {
        wiping_stack(Depth::Any, || self.secret.to_expanded(self.backend))
    }

    /// Signs `message`, and then checks that no hardware fault has spoilt the signature.
    ///
    /// The salt comes from one request to `rng`, as in the authors' code. The secret vinegar is a hash that
    /// includes the seed, so a poor generator exposes no secret while the seed serves one set.
    pub fn sign<R: TryRng + ?Sized>(
        &self,
        message: &[u8],
        rng: &mut R,
    ) -> Result<Signature<P>, SignError> {
        let (mut salt, mut bytes) = ([0; SALT_LEN], vec![0; Signature::<P>::LEN]);
        Generator(rng).fill(&mut salt)?;
        let sign = || {
            self.secret.sign(self.backend, &absorb(message), Randomness::Given(&salt), &mut bytes)
        };
        self.fuse.guard(|| wiping_stack(Depth::Shallow, sign))?;
        Ok(Signature::from_checked(bytes))
    }
}
