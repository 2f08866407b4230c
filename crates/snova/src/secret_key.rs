//! A secret key.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use once_cell::race::OnceBox;
use scheme::{
    SignError,
    randomness::Randomness,
    wipe::{Depth, wiping_stack},
};
use simd::Backend;
use zeroize::Zeroizing;

use crate::{
    Parameters, PublicKey, SEED_LEN,
    fault_check::FaultCheck,
    public_key::own_terms,
    signer::{Role, Signer},
    trapdoor::Trapdoor,
};

/// A secret key: a seed, with a second copy for the fault check. At its first signature, each copy *expands* into its
/// matrices. All are on the heap, and are wiped on drop.
pub struct SecretKey {
    parameters: Parameters,
    seed: Zeroizing<Vec<u8>>,
    signer: OnceBox<Signer>,
    check: FaultCheck,
}

impl SecretKey {
    /// The key with this seed. Panics unless that has 48 bytes.
    pub fn new(parameters: Parameters, seed: &[u8]) -> Self {
        assert_eq!(seed.len(), SEED_LEN, "wrong seed length");
        let check = FaultCheck::new(parameters, seed);
        Self { parameters, seed: seed.to_vec().into(), signer: OnceBox::new(), check }
    }

    /// The rows of the secret matrix T, with one element in each byte. **Whoever reads them can sign.**
    pub fn oil_matrix(&self) -> Vec<Vec<u8>> {
        wiping_stack(Depth::Any, || self.fresh_trapdoor(Backend::detect()).to_rows())
    }

    /// Computes the public key. Panics if a hardware fault has damaged the key.
    pub fn public_key(&self, backend: Backend) -> PublicKey {
        let trapdoor = self.fresh_trapdoor(backend);
        trapdoor.public_key(backend, &trapdoor.matrices(backend))
    }

    /// The 96 bytes that SNOVA's authors store: the seed, and then the digest of the public key.
    pub fn to_expanded(&self, backend: Backend) -> Zeroizing<Vec<u8>> {
        [&self.seed[..], self.public_key(backend).digest()].concat().into()
    }

    /// Expands the key now, and not at its first signature.
    pub fn expand(&self, backend: Backend) {
        self.signer(backend);
        self.check.signer(backend);
    }

    /// Signs the message with this digest, and checks the result for hardware faults. On an error, `signature` is
    /// wiped.
    ///
    /// Panics unless `signature` and a given salt have the set's lengths.
    pub fn sign(
        &self,
        backend: Backend,
        digest: &[u8],
        randomness: Randomness<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let counter = self.signer(backend).sign(backend, digest, randomness, signature);
        let mismatch = counter
            .map(|counter| self.check.mismatch(backend, digest, randomness, signature, counter));
        scheme::release(mismatch, signature)
    }

    /// Like [`Self::sign`], but without the fault check, as in the authors' code. **A fault can then give the key
    /// away.**
    pub fn sign_without_fault_check(
        &self,
        backend: Backend,
        digest: &[u8],
        randomness: Randomness<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let counter = self.signer(backend).sign(backend, digest, randomness, signature);
        scheme::release(counter.and(Ok(0)), signature)
    }

    fn signer(&self, backend: Backend) -> &Signer {
        self.signer.get_or_init(|| {
            let trapdoor = Trapdoor::new(self.parameters, backend, &self.seed);
            // Damage to terms that keys share would outlast this key. An attacker could then load it again and again,
            // and learn T from the few signatures that pass the check.
            Box::new(Signer::new(backend, trapdoor, own_terms(&self.parameters), Role::Signs))
        })
    }

    /// The trapdoor for a public key. One from a damaged matrix T would give the true one away, and anyone could sign
    /// for one from a zeroed seed.
    fn fresh_trapdoor(&self, backend: Backend) -> Trapdoor {
        assert!(
            self.check.agrees_with(&self.parameters, &self.seed),
            "a hardware fault has damaged this key"
        );
        Trapdoor::new(self.parameters, backend, &self.seed)
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").field("parameters", &self.parameters).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use alloc::sync::Arc;

    use super::*;
    use crate::{ParameterSet, SnovaIS};

    #[test]
    fn a_key_that_is_loaded_again_has_new_terms() {
        let keys = [(); 2].map(|()| SecretKey::new(*SnovaIS::PARAMETERS, &[7; 48]));
        let [first, second] = keys.each_ref().map(|key| &key.signer(Backend::detect()).terms);
        assert!(!Arc::ptr_eq(first, second));
    }
}
