//! Key generation and signing in the dual mode.

use mq::QuadraticMap;
use simd::{Backend, Buffer};
use zeroize::Zeroizing;

use super::{
    DualMode, LEAF_BYTES, PATH_LEN, PREIMAGES, combination_matrix, dot, leaves_to_open,
    mac::{BITS, Horner, PLANE},
    target,
    tree::leaf_bytes,
    whole_tree::Tree,
};
use crate::{Digest, Random, SignError, Trapdoor, release};

/// What a signer keeps beside the inner key: the inner map and its Merkle tree. They take 18 MB, and are
/// wiped on drop.
pub struct Commitment {
    mode: DualMode,
    /// The inner map, with one plane for each monomial: the constant, and then x₀x₀, x₀x₁, x₀x₂, …. Zero
    /// planes fill up the last coefficient of the MAC polynomials.
    planes: Buffer,
    tree: Tree,
    /// A second copy of the tree's top nodes. Signing hashes this copy, and the fault check uses the
    /// other, so damage to either is noticed.
    public_key: Zeroizing<[u8; DualMode::PUBLIC_KEY_LEN]>,
}

impl Commitment {
    /// Builds the tree of `map`. Along the way it calls `progress(done, total)`, which counts leaves.
    pub fn new(
        mode: DualMode,
        backend: Backend,
        map: &QuadraticMap,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Self {
        assert_eq!(map.shape(), mode.shape);
        let mut planes = Buffer::zeroed(mode.mac_len() * BITS * PLANE);
        let variables = mode.shape.variables();
        let rows = (0..variables).flat_map(|i| (i..variables).map(move |j| map.coefficient(i, j)));
        for (plane, coefficient) in
            planes.chunks_exact_mut(PLANE).zip([map.constant()].into_iter().chain(rows))
        {
            plane.copy_from_slice(&coefficient.0[..PLANE]);
        }
        let tree = Tree::new(backend, planes.as_chunks().0, progress);
        let public_key = Zeroizing::new(core::array::from_fn(|i| tree.tops().as_flattened()[i]));
        Self { mode, planes, tree, public_key }
    }

    /// The public key.
    pub fn public_key(&self) -> &[u8; DualMode::PUBLIC_KEY_LEN] {
        &self.public_key
    }

    /// Writes a signature of `digest`, which is checked first, or zeros if there is an error.
    pub fn sign(
        &self,
        backend: Backend,
        trapdoor: &mut dyn Trapdoor,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let mode = &self.mode;
        signature.fill(0);
        let preimages = &mut signature[..mode.part_lens()[0]];
        // The final check sees the preimages only through R, and would miss a faulty one with probability
        // 2^-α. So they get a check of their own.
        let wrong_bits = self.invert(trapdoor, digest, random, preimages);
        release(wrong_bits, preimages)?;
        self.combine(digest, signature);
        self.open(backend, digest, signature);
        let valid = mode.padding_is_zero(signature)
            && mode.verify(self.tree.tops().as_flattened(), digest, signature);
        release(Ok(u64::from(!valid)), signature)
    }

    /// Writes the preimages and reads them back. Returns zero if each maps to its target.
    fn invert(
        &self,
        trapdoor: &mut dyn Trapdoor,
        digest: &Digest,
        random: &mut dyn Random,
        preimages: &mut [u8],
    ) -> Result<u64, SignError> {
        for index in 0..PREIMAGES {
            let preimage = trapdoor.invert(&target(digest, index), random)?;
            preimage.add_to(preimages, index * self.mode.shape.variables());
        }
        let miss = |index: usize| {
            trapdoor.evaluate(&self.mode.preimage(preimages, index)) ^ target(digest, index)
        };
        Ok((0..PREIMAGES).map(miss).fold(0, |any, miss| any | miss.any()))
    }

    /// Writes the equations R that go with the preimages in `signature`.
    fn combine(&self, digest: &Digest, signature: &mut [u8]) {
        let [preimages, equations, ..] = self.mode.part_lens();
        let (preimages, rest) = signature.split_at_mut(preimages);
        let rows = combination_matrix(&*self.public_key, digest, preimages);
        for (equation, row) in rest[..equations].chunks_mut(self.mode.equation_len()).zip(&rows) {
            for (byte, planes) in equation.iter_mut().zip(self.planes.chunks(8 * PLANE)) {
                *byte = planes
                    .chunks(PLANE)
                    .rfold(0, |byte, plane| byte << 1 | dot(&row.0, plane) as u8);
            }
        }
    }

    /// Writes the leaves and paths that go with the preimages and equations in `signature`.
    fn open(&self, backend: Backend, digest: &Digest, signature: &mut [u8]) {
        let [preimages, equations, leaves, _] = self.mode.parts(signature);
        let points = leaves_to_open(&*self.public_key, digest, preimages, equations);
        let (start, len) = (preimages.len() + equations.len(), leaves.len());
        let (leaves, paths) = signature[start..].split_at_mut(len);
        for ((point, leaf), path) in points
            .into_iter()
            .zip(leaves.chunks_mut(LEAF_BYTES))
            .zip(paths.chunks_mut(32 * PATH_LEN))
        {
            let values = backend.run(Horner(self.planes.as_chunks().0, point as u32));
            leaf.copy_from_slice(leaf_bytes(&values).as_flattened());
            path.copy_from_slice(self.tree.path(point).as_flattened());
        }
    }
}

#[cfg(test)]
mod tests;
