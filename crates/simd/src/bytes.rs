//! Multiplying bytes: as polynomials over GF(2), and as integers modulo 31.

use crate::{Simd, secret};

/// The operations of a back end that treat each byte of a vector as a number of its own.
///
/// Their time does not depend on any value. There are two kinds:
///
/// - For GF(256), a byte is a polynomial in t over GF(2). Products are taken modulo
///   t⁸ + t⁴ + t³ + t + 1, as GFNI does.
/// - For GF(31), a byte is an integer, which must be at most 31. Products are added up in 16-bit
///   *sums*, which must not overflow. The sums for one vector of bytes take two vectors, in an order
///   that the back end chooses.
pub trait ByteArithmetic<V>: Copy {
    /// A byte made ready for [`Self::scale_bytes`].
    type Multiplier: Copy;

    /// Does the part of [`Self::scale_bytes`] that is the same for every vector.
    fn multiplier(self, factor: u8) -> Self::Multiplier;

    /// The product of each byte with one factor, as polynomials.
    fn scale_bytes(self, bytes: V, factor: &Self::Multiplier) -> V;

    /// The product of matching bytes, as polynomials.
    fn multiply_bytes(self, a: V, b: V) -> V;

    /// The inverse of each byte in GF(256). Zero gives zero.
    #[inline(always)]
    fn invert_bytes(self, bytes: V) -> V
    where
        V: Copy,
    {
        invert_by_fermat(self, bytes)
    }

    /// The sums of matching bytes below 31, modulo 31.
    fn add_residues(self, a: V, b: V) -> V;

    /// Adds `rows[0]`·`factors[0]` + `rows[1]`·`factors[1]` to `sums`, as integers.
    fn add_scaled(self, sums: [V; 2], rows: [V; 2], factors: [u8; 2]) -> [V; 2];

    /// Like [`Self::add_scaled`], but with a separate factor for each byte.
    fn add_multiplied(self, sums: [V; 2], rows: [V; 2], factors: [V; 2]) -> [V; 2];

    /// Reduces each sum modulo 31, and puts the results back in the order of the bytes.
    fn remainders(self, sums: [V; 2]) -> V;

    /// Like [`Self::remainders`], but only for sums up to 2,259, such as one pair of products. Some
    /// back ends do that faster.
    #[inline(always)]
    fn small_remainders(self, sums: [V; 2]) -> V {
        self.remainders(sums)
    }
}

/// Computes x²⁵⁴, which is 1/x by Fermat's little theorem. The steps double the exponent and add one, in turn.
#[inline(always)]
pub(crate) fn invert_by_fermat<V: Copy>(simd: impl ByteArithmetic<V>, x: V) -> V {
    let mut power = x;
    for step in 0..13 {
        power = simd.multiply_bytes(power, if step % 2 == 0 { power } else { x });
    }
    power
}

/// tᵏ in GF(256), for k from 0 to 14.
const POWERS: [u8; 15] =
    [1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36, 0x6c, 0xd8, 0xab, 0x4d, 0x9a];

/// The byte map that multiplies by `factor`, as images for [`Simd::byte_maps`]: byte i is `factor`·tⁱ.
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
