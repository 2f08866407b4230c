//! A secret key, and the point at which it starts to keep its matrices.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use oil::{
    OilSpace, PublicKey,
    expansion::{Deferred, Matrices},
};
use once_cell::race::OnceBox;
use scheme::{
    Absorber, SignError,
    randomness::Randomness,
    wipe::{Depth, wiping_stack},
};
use simd::Backend;
use zeroize::Zeroizing;

use crate::{Parameters, SEED_LEN};
use crate::{
    expansion::{oil_space, once_expanded},
    fault_check::FaultCheck,
    signing::Signer,
};

/// A secret key: a seed and its oil space, with a second copy of both for the fault check. All are on the
/// heap, and are wiped on drop.
///
/// A key starts small. For each of its first 15 signatures, it generates P1 and P2 from the public seed as
/// it reads them, in under 128 KiB of memory.
///
/// At the 16th signature it *expands*: the signer computes and keeps P1 and the matrix S, and the check keeps
/// a small image of the public map. Together they are about the size of a full public key, and they make signing
/// several times faster. The signatures are the same either way.
pub struct SecretKey {
    parameters: Parameters,
    seed: Zeroizing<Vec<u8>>,
    /// It is computed on first use, because a public key is made from a fresh copy.
    space: OnceBox<OilSpace>,
    matrices: Deferred<Matrices>,
    check: FaultCheck,
}

impl SecretKey {
    /// The key with this seed.
    pub fn new(parameters: Parameters, seed: &[u8; SEED_LEN]) -> Self {
        Self {
            parameters,
            seed: seed.to_vec().into(),
            space: OnceBox::new(),
            matrices: Deferred::default(),
            check: FaultCheck::new(parameters, seed),
        }
    }

    /// The key in the longer format of UOV's authors: the seed, and then O, P1 and S. Panics if a hardware
    /// fault has damaged the key.
    pub fn to_expanded(&self, backend: Backend) -> Zeroizing<Vec<u8>> {
        let (shape, space) = (self.parameters.shape(), self.fresh_space());
        let mut bytes = Zeroizing::new(Vec::with_capacity(self.parameters.expanded_key_len()));
        bytes.extend_from_slice(&self.seed);
        for column in space.columns() {
            let start = bytes.len();
            bytes.resize(start + shape.field().packed_len(column.len()), 0);
            shape.field().pack(column, &mut bytes[start..]);
        }
        let start = bytes.len();
        bytes.resize(self.parameters.expanded_key_len(), 0);
        space.write_matrices(backend, &mut bytes[start..]);
        bytes
    }

    /// The trapdoor. **Whoever reads it can sign.**
    pub fn oil_space(&self) -> &OilSpace {
        wiping_stack(Depth::Any, || self.space())
    }

    /// Computes the public key, which is full or compact as the set says. Panics if a hardware fault has
    /// damaged the key.
    pub fn public_key(&self, backend: Backend) -> PublicKey {
        self.fresh_space().public_key(backend, self.parameters.has_compact_key())
    }

    /// Writes the public key's encoding straight into `out`. Panics unless `out` has that length.
    pub fn write_public_key(&self, backend: Backend, out: &mut [u8]) {
        self.fresh_space().write_public_key(backend, self.parameters.has_compact_key(), out);
    }

    /// Expands the key now, and not at its 16th signature.
    pub fn expand(&self, backend: Backend) {
        self.matrices.force(|| Matrices::new(backend, self.space()));
        self.check.expand(backend);
    }

    /// Signs `message`, and checks the result for hardware faults. On an error, `signature` is wiped.
    ///
    /// Panics unless `signature` and a given salt have the set's lengths, and `message` is a SHAKE256 state.
    pub fn sign(
        &self,
        backend: Backend,
        message: &Absorber,
        randomness: Randomness<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let mismatch = self
            .signer(backend)
            .sign(message, randomness, signature)
            .map(|counter| self.check.mismatch(backend, message, randomness, signature, counter));
        scheme::release(mismatch, signature)
    }

    /// Like [`Self::sign`], but without the fault check, as in the authors' code. **A fault can then give
    /// the key away.**
    pub fn sign_without_fault_check(
        &self,
        backend: Backend,
        message: &Absorber,
        randomness: Randomness<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let counter = self.signer(backend).sign(message, randomness, signature);
        scheme::release(counter.and(Ok(0)), signature)
    }

    fn space(&self) -> &OilSpace {
        self.space.get_or_init(|| Box::new(oil_space(self.parameters.shape(), &self.seed)))
    }

    /// The oil space for a key that is written out. One from a damaged space or shape would give the true space away, and
    /// anyone could sign for one from a zeroed seed.
    fn fresh_space(&self) -> OilSpace {
        assert!(
            self.check.agrees_with(&self.parameters, &self.seed),
            "a hardware fault has damaged this key"
        );
        oil_space(self.parameters.shape(), &self.seed)
    }

    fn signer(&self, backend: Backend) -> Signer<'_> {
        let (Self { parameters, seed, .. }, space) = (self, self.space());
        let matrices = once_expanded(&self.matrices, || Matrices::new(backend, space));
        Signer { parameters, backend, seed, space, matrices }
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
        SecretKey::new(Parameters::new(16, 12, 2).unwrap(), &[7; 32])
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
    fn a_zeroed_seed_gives_no_expanded_key() {
        let mut key = key();
        key.seed.fill(0);
        key.to_expanded(Backend::detect());
    }

    #[test]
    #[should_panic(expected = "hardware fault")]
    fn damaged_numbers_give_no_public_key() {
        SecretKey { parameters: Parameters::new(16, 14, 4).unwrap(), ..key() }
            .public_key(Backend::detect());
    }
}
