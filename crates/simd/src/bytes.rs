//! Multiplying bytes: as polynomials over GF(2), and as integers modulo 31.

use crate::{Simd, secret};

/// The operations of a back end on lanes of one byte. Their time does not depend on any value.
///
/// Products of polynomials are taken modulo t⁸ + t⁴ + t³ + t + 1, as GFNI does. Integers must be at
/// most 31. Their sums must stay below 2¹⁶, and lie in two vectors in the back end's own order.
pub trait ByteArithmetic<V>: Copy {
    /// A byte made ready for [`Self::scale_bytes`].
    type Multiplier: Copy;

    /// Does the part of [`Self::scale_bytes`] that is the same for every vector.
    fn multiplier(self, factor: u8) -> Self::Multiplier;

    /// The product of each byte with one factor, as polynomials.
    fn scale_bytes(self, bytes: V, factor: &Self::Multiplier) -> V;

    /// The product of matching bytes, as polynomials.
    fn multiply_bytes(self, a: V, b: V) -> V;

    /// The sums of matching bytes below 31, modulo 31.
    fn add_residues(self, a: V, b: V) -> V;

    /// Adds `rows[0]`·`factors[0]` + `rows[1]`·`factors[1]` to `sums`, as integers.
    fn add_scaled(self, sums: [V; 2], rows: [V; 2], factors: [u8; 2]) -> [V; 2];

    /// The same with a factor for each byte.
    fn add_multiplied(self, sums: [V; 2], rows: [V; 2], factors: [V; 2]) -> [V; 2];

    /// Each sum modulo 31, back in its byte.
    fn remainders(self, sums: [V; 2]) -> V;

    /// The same for sums up to 2,259, such as one pair of products.
    #[inline(always)]
    fn small_remainders(self, sums: [V; 2]) -> V {
        self.remainders(sums)
    }
}

/// tᵏ for k from 0 to 14.
const POWERS: [u8; 15] =
    [1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36, 0x6c, 0xd8, 0xab, 0x4d, 0x9a];

/// Byte i is `factor`·tⁱ, which makes this the `images` of [`Simd::byte_maps`].
#[inline(always)]
pub(crate) fn multiples(factor: u8) -> u64 {
    let mut images = 0;
    for bit in 0..8 {
        let window = POWERS[bit..].first_chunk().expect("there are 15 powers");
        images ^= u64::from_le_bytes(*window) & secret::mask(u64::from(factor) >> bit);
    }
    images
}

/// The table of [`Simd::map_bytes`] for a product with `factor`, on a back end with byte shuffles.
#[allow(dead_code, reason = "some targets have no back end with byte shuffles")]
#[inline(always)]
pub(crate) fn nibble_tables<S: Simd>(simd: S, factor: u8) -> [u64; 4] {
    // The compiler drops the tables of the other lanes.
    let mut tables = [0; 4 * crate::MAX_LANES];
    simd.byte_maps(simd.splat(multiples(factor)), &mut tables);
    [tables[0], tables[1], tables[2], tables[3]]
}
