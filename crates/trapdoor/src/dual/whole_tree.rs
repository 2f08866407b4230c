//! The whole Merkle tree, which only a signer has.

use alloc::{vec, vec::Vec};

use simd::{Backend, Buffer};
use zeroize::Zeroizing;

use super::{
    fft::AdditiveFft,
    mac::{BITS, PLANE, Sliced},
    tree::{LEAVES, Node, PATH_LEN, TOPS, hash_children, hash_leaf, leaf_bytes},
};

pub struct Tree(Zeroizing<Vec<Node>>);

impl Tree {
    /// Hashes one coset of leaves at a time, so that they are never in memory together.
    pub fn new(
        backend: Backend,
        polynomials: &[Sliced],
        progress: &mut dyn FnMut(usize, usize),
    ) -> Self {
        let mut nodes = Zeroizing::new(vec![[0; 32]; 2 * LEAVES]);
        let fft = AdditiveFft::new(polynomials);
        let mut buffer = Buffer::zeroed(fft.len() * BITS * PLANE);
        let values = buffer.as_chunks_mut().0;
        for first in (0..LEAVES).step_by(fft.len()) {
            fft.evaluate(backend, first, values);
            for (leaf, values) in (first..).zip(&*values) {
                nodes[LEAVES + leaf] = hash_leaf(leaf, leaf_bytes(values).as_flattened());
            }
            progress(first + fft.len(), LEAVES);
        }
        for position in (TOPS..LEAVES).rev() {
            nodes[position] = hash_children(position, &nodes[2 * position..][..2]);
        }
        Self(nodes)
    }

    pub fn tops(&self) -> &[Node] {
        &self.0[TOPS..2 * TOPS]
    }

    /// The siblings on the way from a leaf to its top, lowest first.
    pub fn path(&self, leaf: usize) -> [Node; PATH_LEN] {
        core::array::from_fn(|height| self.0[((LEAVES + leaf) >> height) ^ 1])
    }
}
