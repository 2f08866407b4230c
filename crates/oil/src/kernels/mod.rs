//! The *kernels*: the inner loops, which are written once and compiled for each back end. The crate's front
//! page explains their methods. They join mqsig's own crates, and are not part of the API.
//!
//! They run in constant time: no branch and no address depends on a field element.
//!
//! | Word | Meaning in these modules |
//! |---|---|
//! | Vector | A list of field elements |
//! | Register | The bytes that the back end handles at once, which `simd` calls a `Vector` |
//! | Entry | The m coefficients of one product of two variables, packed |
//! | Band | Some consecutive rows of a matrix of entries |
//! | Strip | A narrow vertical slice of such a matrix |
//! | Place | An offset in bytes within a row |
//! | Panel | A few strips of a few rows, which fit the first-level cache |
//! | Tile | The sums that a product keeps in registers |
//! | Group | The vectors that share a tile |
//! | Unit | Two rows or two vectors over GF(16), and one over GF(256) |
//! | Table | A map that is linear in the bits of a byte, in the form in which the back end applies it. Without byte shuffles, that is masks |
//! | Slack | Spare bytes after the end of a buffer: see [`SLACK`] |

mod band;
mod dots;
mod entries;
mod factors;
mod masks;
mod panel;
mod product;
mod projection;
mod rows;
mod scalars;
mod solve;
mod source;
mod strips;
mod sum;
mod tables;
mod tile;
mod transpose;
mod whip;

pub use band::Band;
pub use entries::{Entries, add_entries};
pub use factors::Factors;
pub use panel::{Matrix, Panel};
pub use projection::{PROJECTED_LEN, Projection};
pub use rows::{Rows, Sums};
pub use scalars::Scalars;
use simd::Buffer;
pub use solve::solve;
pub use source::Source;
pub use strips::{Corner, Strips};
pub use transpose::transpose;
pub use whip::{Terms, Whip};

pub use crate::layout::{Head, Layout};
use crate::{MAX_VECTORS, Stream};

/// The bytes of the widest register, which are also those of a cache line.
const MAX_REGISTER: usize = 8 * simd::MAX_LANES;

/// Kernels read and write whole registers, so each output needs at least this many spare bytes after its end. A
/// kernel that needs more, or needs them after an input, says so.
pub const SLACK: usize = 2 * MAX_REGISTER;

/// A zeroed buffer for a kernel's output: `len` bytes, and then [`SLACK`] more.
#[inline]
pub fn output(len: usize) -> Buffer<u8> {
    Buffer::zeroed(len + SLACK)
}

/// Adds `terms` to the start of `sums`. In both fields, addition is XOR.
#[inline]
pub fn add_to(sums: &mut [u8], terms: &[u8]) {
    sums[..terms.len()].iter_mut().zip(terms).for_each(|(sum, term)| *sum ^= term);
}

/// The OR of all `bytes`, which is zero only if each of them is.
#[inline]
pub fn any_bits(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |any, byte| any | byte)
}

/// Zero only if `a` and `b` are equal.
#[inline]
pub fn differing_bits(a: &[u8], b: &[u8]) -> u8 {
    a.iter().zip(b).fold(u8::from(a.len() != b.len()), |any, (a, b)| any | a ^ b)
}
