//! The Merkle tree. Node i has the children 2i and 2i + 1, and the root would be node 1.

use super::mac::{BITS, PLANE, Sliced};
use crate::Level;

pub const LEAVES: usize = 1 << 18;

/// The number of *top* nodes, which make up the public key. They are the nodes 16 to 31.
pub const TOPS: usize = 16;

pub const PATH_LEN: usize = (LEAVES / TOPS).ilog2() as usize;

pub const LEAF_BYTES: usize = 8 * BITS * PLANE;

pub type Node = [u8; 32];

/// Hashes a node with its position. The label tells leaves from inner nodes. It is only one byte, so that
/// a leaf still fits five blocks of SHA-3.
fn hash(label: u8, position: usize, contents: &[u8]) -> Node {
    let digest = Level::L128.hash(&[&[label], &(position as u32).to_le_bytes(), contents]);
    core::array::from_fn(|i| digest[i])
}

pub fn hash_leaf(leaf: usize, bytes: &[u8]) -> Node {
    hash(0, LEAVES + leaf, bytes)
}

pub fn hash_children(position: usize, children: &[Node]) -> Node {
    hash(1, position, children.as_flattened())
}

pub fn leaf_bytes(values: &Sliced) -> [[u8; 8]; BITS * PLANE] {
    values.map(u64::to_le_bytes)
}

/// Whether `path` leads from a leaf with these bytes to its node among `tops`.
pub fn path_is_valid(tops: &[Node], leaf: usize, bytes: &[u8], path: &[Node]) -> bool {
    let (mut position, mut node) = (LEAVES + leaf, hash_leaf(leaf, bytes));
    for &sibling in path {
        let children = if position % 2 == 0 { [node, sibling] } else { [sibling, node] };
        position /= 2;
        node = hash_children(position, &children);
    }
    node == tops[position - TOPS]
}
