//! A secret key, and the point at which it starts to keep its matrices.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use oil::{
    OilSpace, PublicKey,
    expansion::{Deferred, Matrices},
};
use once_cell::race::OnceBox;
use scheme::{
    SignError,
    randomness::Randomness,
    wipe::{Depth, wiping_stack},
};
use simd::Backend;
use zeroize::Zeroizing;

use crate::Parameters;
use crate::{
    expansion::{EXPANDS_AT, oil_space},
    fault_check::FaultCheck,
    signing::{Attempt, Signer},
};

/// A secret key: a seed and its oil space, with a second copy of both for the fault check. All are on the
/// heap, and are wiped on drop.
///
/// A key starts small. For each of its first three signatures, it generates P1 and P2 from the public seed
/// as it reads them.
///
/// At the fourth signature it *expands*: the signer computes and keeps P1 and the matrix S, and the check
/// keeps a small image of the public map. That makes signing faster, and takes about 0.2 MB for MAYO-1 and 1 MB
/// for MAYO-5.
/// The signatures are the same either way.
pub struct SecretKey {
    parameters: Parameters,
    seed: Zeroizing<Vec<u8>>,
    /// It is computed on first use, because a public key is made from a fresh copy.
    space: OnceBox<OilSpace>,
    matrices: Deferred<Matrices>,
    check: FaultCheck,
}

impl SecretKey {
    /// The key with this seed. Panics unless that has the set's length.
    pub fn new(parameters: Parameters, seed: &[u8]) -> Self {
        assert_eq!(seed.len(), parameters.seed_len(), "wrong seed length");
        Self {
            parameters,
            seed: seed.to_vec().into(),
            space: OnceBox::new(),
            matrices: Deferred::default(),
            check: FaultCheck::new(parameters, seed),
        }
    }

    /// The trapdoor. **Whoever reads it can sign.**
    pub fn oil_space(&self) -> &OilSpace {
        wiping_stack(Depth::Any, || self.space())
    }

    /// Computes the public key. Panics if a hardware fault has damaged the key.
    pub fn public_key(&self, backend: Backend) -> PublicKey {
        self.fresh_space().public_key(backend, true)
    }

    /// Expands the key now, and not at its fourth signature.
    pub fn expand(&self, backend: Backend) {
        self.matrices.force(|| Matrices::new(backend, self.space()));
        self.check.image(backend);
    }

    /// Signs the message with this digest, and checks the result for hardware faults. On an error,
    /// `signature` is wiped.
    ///
    /// Panics unless `digest`, `signature` and a given randomizer have the set's lengths.
    pub fn sign(
        &self,
        backend: Backend,
        digest: &[u8],
        randomness: Randomness<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let mismatch = self
            .write_signature(backend, digest, randomness, signature)
            .map(|attempt| self.check.mismatch(backend, digest, randomness, signature, &attempt));
        scheme::release(mismatch, signature)
    }

    /// Like [`Self::sign`], but without the fault check, as in the authors' code. **A fault can then give
    /// the key away.**
    pub fn sign_without_fault_check(
        &self,
        backend: Backend,
        digest: &[u8],
        randomness: Randomness<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let attempt = self.write_signature(backend, digest, randomness, signature);
        scheme::release(attempt.and(Ok(0)), signature)
    }

    fn space(&self) -> &OilSpace {
        self.space.get_or_init(|| Box::new(oil_space(self.parameters.shape(), &self.seed)))
    }

    /// The oil space for a public key. One from a damaged space or shape would give the true space away, and
    /// anyone could sign for one from a zeroed seed.
    fn fresh_space(&self) -> OilSpace {
        assert!(
            self.check.agrees_with(&self.parameters, &self.seed),
            "a hardware fault has damaged this key"
        );
        oil_space(self.parameters.shape(), &self.seed)
    }

    fn write_signature(
        &self,
        backend: Backend,
        digest: &[u8],
        randomness: Randomness<'_>,
        signature: &mut [u8],
    ) -> Result<Attempt, SignError> {
        let (Self { parameters, seed, .. }, space) = (self, self.space());
        let matrices = self.matrices.request(EXPANDS_AT, || Matrices::new(backend, space));
        Signer { parameters, backend, seed, space, matrices }.sign(digest, randomness, signature)
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").field("parameters", &self.parameters).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key() -> SecretKey {
        SecretKey::new(*<crate::Mayo1 as crate::ParameterSet>::PARAMETERS, &[7; 24])
    }

    #[test]
    #[should_panic(expected = "hardware fault")]
    fn a_zeroed_seed_gives_no_public_key() {
        let mut key = key();
        key.seed.fill(0);
        key.public_key(Backend::detect());
    }

    #[test]
    #[should_panic(expected = "hardware fault")]
    fn damaged_numbers_give_no_public_key() {
        SecretKey { parameters: Parameters::new(128, 88, 78, 8, 10).unwrap(), ..key() }
            .public_key(Backend::detect());
    }
}
