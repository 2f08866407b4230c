//! A secret key, and when it expands.

use alloc::vec::Vec;
use core::fmt;

use ctutils::CtEq;
use oil::{
    OilSpace, PublicKey,
    expansion::{Deferred, Matrices},
};
use simd::{Backend, secret};
use trapdoor::wipe::{Depth, wiping_stack};
use zeroize::Zeroizing;

use super::expansion;
use crate::{DecodeError, Parameters, SEED_LEN};

/// The signature at which a key expands. By then, streaming has cost about what expanding does.
const EXPANDS_AT: usize = 16;

/// A seed and its oil space, on the heap and wiped on drop.
///
/// Its first 15 signatures stream P1 and P2 from the public seed, in under 128 KiB. The 16th expands the
/// key to about twice the size of a full public key, which makes later signatures several times faster.
/// The signatures are the same either way.
pub struct SecretKey {
    parameters: Parameters,
    seed: Zeroizing<Vec<u8>>,
    space: OilSpace,
    matrices: Deferred,
}

impl SecretKey {
    /// The key with this seed.
    pub fn new(parameters: Parameters, seed: &[u8; SEED_LEN]) -> Self {
        let (space, seed) = (expansion::oil_space(parameters.shape(), seed), seed.to_vec().into());
        Self { parameters, seed, space, matrices: Deferred::default() }
    }

    /// Reads the authors' expanded secret key, and checks all of it against its seed.
    pub fn from_expanded(
        parameters: Parameters,
        backend: Backend,
        bytes: &[u8],
    ) -> Result<Self, DecodeError> {
        DecodeError::check_len(parameters.expanded_key_len(), bytes)?;
        let key = Self::new(parameters, bytes.first_chunk().expect("it starts with the seed"));
        let agrees = key.to_expanded(backend).ct_eq(bytes).to_u8();
        // Public: the caller learns the verdict anyway.
        secret::reveal(agrees.into()).then_some(key).ok_or(DecodeError::Inconsistent)
    }

    /// The authors' expanded secret key: the seed, O, P1 and S. This expands the key.
    pub fn to_expanded(&self, backend: Backend) -> Zeroizing<Vec<u8>> {
        let (shape, matrices) = (self.parameters.shape(), self.expanded(backend));
        let mut bytes = Zeroizing::new(Vec::with_capacity(self.parameters.expanded_key_len()));
        bytes.extend_from_slice(&self.seed);
        for column in self.space.columns() {
            let start = bytes.len();
            bytes.resize(start + shape.field().packed_len(column.len()), 0);
            shape.field().pack(column, &mut bytes[start..]);
        }
        bytes.extend_from_slice(matrices.p1());
        bytes.extend_from_slice(matrices.polar());
        bytes
    }

    /// The set.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// The trapdoor. **Whoever reads it can sign.**
    pub fn oil_space(&self) -> &OilSpace {
        &self.space
    }

    /// Computes the public key, in the set's form.
    pub fn public_key(&self, backend: Backend) -> PublicKey {
        self.space.public_key(backend, self.parameters.has_compact_key())
    }

    /// Computes its encoding straight into `out`. Panics unless that has its length.
    pub fn write_public_key(&self, backend: Backend, out: &mut [u8]) {
        self.space.write_public_key(backend, self.parameters.has_compact_key(), out);
    }

    /// Expands the key now, and not at its 16th signature.
    pub fn expand(&self, backend: Backend) {
        self.expanded(backend);
    }

    pub(crate) fn seed(&self) -> &[u8] {
        &self.seed
    }

    /// Counts a signature, and returns the matrices to make it with, if any.
    pub(super) fn matrices_for_signature(&self, backend: Backend) -> Option<&Matrices> {
        // Expanding goes deeper into the stack than the signature that it is part of.
        self.matrices.count(EXPANDS_AT, || wiping_stack(Depth::Any, || self.new_matrices(backend)))
    }

    fn expanded(&self, backend: Backend) -> &Matrices {
        self.matrices.force(|| self.new_matrices(backend))
    }

    fn new_matrices(&self, backend: Backend) -> Matrices {
        Matrices::new(
            backend,
            &self.space,
            expansion::oil_space(self.parameters.shape(), &self.seed),
        )
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").field("parameters", &self.parameters).finish_non_exhaustive()
    }
}
