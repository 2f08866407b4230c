//! The kernels, which the crate's front page derives. They join mqsig's own crates, and are not part
//! of the API.
//!
//! No branch and no address in them depends on an element.

mod band;
mod entries;
mod product;
mod scalars;
mod shifts;
mod solve;
mod source;
mod subfield;
mod tables;

pub use band::{Band, Layout};
pub use entries::{Entries, add_entries, copy_entries};
pub use product::{Factors, Rows};
pub use scalars::Scalars;
pub use shifts::Polynomials;
use simd::Buffer;
pub use solve::solve;
pub use source::{Source, Stream};

/// Kernels write whole vectors, so each output needs this many bytes beyond its end.
pub const SLACK: usize = 8 * simd::MAX_LANES;

/// Room for a kernel's output of `len` bytes, all zero.
#[inline]
pub fn output(len: usize) -> Buffer<u8> {
    Buffer::zeroed(len + SLACK)
}

/// Adds `terms` to the start of `sums`.
#[inline]
pub fn add_to(sums: &mut [u8], terms: &[u8]) {
    sums[..terms.len()].iter_mut().zip(terms).for_each(|(sum, term)| *sum ^= term);
}
