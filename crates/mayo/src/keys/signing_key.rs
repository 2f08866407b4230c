//! Secret keys.

use alloc::vec;

use rand_core::TryRng;
use trapdoor::{
    Generator, Random, SignError,
    randomness::Randomness,
    wipe::{Depth, wiping_stack},
};
use zeroize::Zeroizing;

use super::{Signature, VerifyingKey};
use crate::{
    DecodeError, ParameterSet,
    scheme::{SecretKey, digest},
};

oil::tagged_signing_key! {
    /// A secret key of the set `P`. Clones share its memory, which is wiped when the last is dropped.
    SigningKey<P: ParameterSet>, SecretKey, VerifyingKey, DecodeError,
    expands_at: "fourth"
}

impl<P: ParameterSet> SigningKey<P> {
    /// The length of a seed in bytes.
    pub const SEED_LEN: usize = P::PARAMETERS.seed_len();

    /// The key with this seed. Every seed of the right length is valid, but must serve one set only.
    pub fn from_seed(seed: &[u8]) -> Result<Self, DecodeError> {
        DecodeError::check_len(Self::SEED_LEN, seed)?;
        Self::new(|| Ok(SecretKey::new(*P::PARAMETERS, seed)))
    }

    /// Signs `message`, and then checks that no hardware fault has spoilt the signature.
    ///
    /// The signer's only random input, the *randomizer*, comes from one request to `rng`, as in the authors'
    /// code. It is hashed with the seed, so a poor generator exposes no secret while the seed serves one set.
    pub fn sign<R: TryRng + ?Sized>(
        &self,
        message: &[u8],
        rng: &mut R,
    ) -> Result<Signature<P>, SignError> {
        let (mut randomizer, mut bytes) =
            (Zeroizing::new(vec![0; Self::SEED_LEN]), vec![0; Signature::<P>::LEN]);
        Generator(rng).fill(&mut randomizer)?;
        let digest = digest(P::PARAMETERS, message);
        let sign =
            || self.secret.sign(self.backend, &digest, Randomness::Given(&randomizer), &mut bytes);
        self.fuse.guard(|| wiping_stack(Depth::Any, sign))?;
        Ok(Signature::from_checked(bytes))
    }
}
