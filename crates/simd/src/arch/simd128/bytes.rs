//! Products of bytes, by table look-ups and by 16-bit multiplications.

use core::arch::wasm32::*;

use super::{Double, Simd128};
use crate::{ByteArithmetic, Simd, bytes::nibble_tables};

/// Widens each byte to 16 bits: the even bytes in one vector, and the odd bytes in another.
#[inline(always)]
fn widen(bytes: Double) -> [Double; 2] {
    [bytes & Double::repeat(u16x8_splat(0xff)), bytes.map(|pairs| u16x8_shr(pairs, 8))]
}

/// Adds the products of a row's bytes with factors that are already widened.
#[inline(always)]
fn add_row(mut sums: [Double; 2], row: Double, factors: [Double; 2]) -> [Double; 2] {
    let row = widen(row);
    for parity in 0..2 {
        let products = row[parity].map_with(factors[parity], u16x8_mul);
        sums[parity] = sums[parity].map_with(products, u16x8_add);
    }
    sums
}

/// Reduces each 16-bit sum to a number below 62 that is congruent to it modulo 31.
///
/// 1024 and 32 are both 1 modulo 31, so adding up a number's digits in either base keeps its remainder.
/// After the three steps, a sum is at most 1086, 64 and 32.
#[inline(always)]
fn nearly_reduce(mut sums: v128) -> v128 {
    for digit in [10, 5, 5] {
        sums = u16x8_add(v128_and(sums, u16x8_splat((1 << digit) - 1)), u16x8_shr(sums, digit));
    }
    sums
}

/// Reduces bytes below 62 modulo 31. Subtracting 31 from a smaller byte wraps around to a large one, so
/// the minimum is always the remainder.
#[inline(always)]
fn reduce_below_62(near: v128) -> v128 {
    u8x16_min(near, u8x16_sub(near, u8x16_splat(31)))
}

/// Horner's rule on the bits of `b`, from the top. A doubled byte that overflows has a term t⁸, which is
/// 0x1b in the field.
#[inline(always)]
fn multiply_in_gf256(a: v128, mut b: v128) -> v128 {
    let zero = u8x16_splat(0);
    let where_top_bit_set = |bytes, value| v128_and(i8x16_lt(bytes, zero), value);
    let mut product = zero;
    for _ in 0..8 {
        let overflow = where_top_bit_set(product, u8x16_splat(0x1b));
        let doubled = v128_xor(u8x16_add(product, product), overflow);
        product = v128_xor(doubled, where_top_bit_set(b, a));
        b = u8x16_add(b, b);
    }
    product
}

impl ByteArithmetic<Double> for Simd128 {
    /// The factor's products with each low nibble, and with each high nibble.
    type Multiplier = [u64; 4];

    #[inline(always)]
    fn multiplier(self, factor: u8) -> [u64; 4] {
        nibble_tables(self, factor)
    }

    #[inline(always)]
    fn scale_bytes(self, bytes: Double, factor: &[u64; 4]) -> Double {
        self.map_bytes_once(factor, bytes)
    }

    #[inline(always)]
    fn multiply_bytes(self, a: Double, b: Double) -> Double {
        a.map_with(b, multiply_in_gf256)
    }

    #[inline(always)]
    fn add_residues(self, a: Double, b: Double) -> Double {
        self.add_bytes(a, b).map(reduce_below_62)
    }

    #[inline(always)]
    fn add_scaled(self, sums: [Double; 2], rows: [Double; 2], factors: [u8; 2]) -> [Double; 2] {
        let widened = |factor: u8| [Double::repeat(u16x8_splat(factor.into())); 2];
        add_row(add_row(sums, rows[0], widened(factors[0])), rows[1], widened(factors[1]))
    }

    #[inline(always)]
    fn add_multiplied(
        self,
        sums: [Double; 2],
        rows: [Double; 2],
        factors: [Double; 2],
    ) -> [Double; 2] {
        add_row(add_row(sums, rows[0], widen(factors[0])), rows[1], widen(factors[1]))
    }

    #[inline(always)]
    fn remainders(self, [even, odd]: [Double; 2]) -> Double {
        (even.map(nearly_reduce) ^ (odd.map(nearly_reduce) << 8)).map(reduce_below_62)
    }
}
