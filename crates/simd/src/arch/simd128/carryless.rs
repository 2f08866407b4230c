//! Carry-less products from integer products, because WebAssembly has no carry-less multiplier.
//!
//! The method is that of `portable/carryless.rs`, but with smaller pieces. The widest integer product that
//! engines make in one instruction has 32 bits. So Karatsuba's method cuts each word twice, which gives nine
//! products of 16-bit *pieces*. A register holds the same piece of all four words.
//!
//! A piece has three classes, each of which keeps every third bit. At most six ones add up at a position,
//! so the two empty bits above it take its carries.

use core::arch::wasm32::*;

use super::{Double, Simd128};
use crate::Simd;

/// Running sums of the products of pieces, by the half, the piece within it, and the class of the result.
///
/// Dropping the carries and joining the pieces are both linear. So they wait until the sums are complete.
#[derive(Clone, Copy)]
pub struct PieceSums([[[v128; 3]; 3]; 3]);

impl PieceSums {
    pub(super) const ZERO: Self = Self([[[u64x2(0, 0); 3]; 3]; 3]);

    /// Adds the carry-less product of each lane to that lane's sum.
    #[inline(always)]
    pub(super) fn add(self, a: Double, b: Double) -> Self {
        let (Self([low, high, both]), a, b) = (self, halves(a), halves(b));
        Self([
            add_halves(low, a[0], b[0]),
            add_halves(high, a[1], b[1]),
            add_halves(both, a[2], b[2]),
        ])
    }

    /// The low and the high words of the sums.
    #[inline(always)]
    pub(super) fn join(self) -> [Double; 2] {
        let Self([low, high, both]) = self;
        let (low, high) = (join_pieces(low), join_pieces(high));
        let middle = join_pieces(both) ^ low ^ high;
        [low ^ (middle << 32), high ^ (middle >> 32)]
    }
}

/// The low halves of the four words, their high halves, and the sums of both.
#[inline(always)]
fn halves(Double([a, b]): Double) -> [v128; 3] {
    let (low, high) = (u32x4_shuffle::<0, 2, 4, 6>(a, b), u32x4_shuffle::<1, 3, 5, 7>(a, b));
    [low, high, v128_xor(low, high)]
}

/// The low pieces of four halves, their high pieces, and the sums of both.
#[inline(always)]
fn pieces(halves: v128) -> [v128; 3] {
    let (low, high) = (v128_and(halves, u32x4_splat(0xffff)), u32x4_shr(halves, 16));
    [low, high, v128_xor(low, high)]
}

/// The bits of each 32-bit number whose position is `index` modulo 3.
#[inline(always)]
fn class(numbers: v128, index: usize) -> v128 {
    const EVERY_THIRD_BIT: u32 = 0o11_111_111_111;
    v128_and(numbers, u32x4_splat(EVERY_THIRD_BIT << (index % 3)))
}

#[inline(always)]
fn add_halves([low, high, both]: [[v128; 3]; 3], a: v128, b: v128) -> [[v128; 3]; 3] {
    let (a, b) = (pieces(a), pieces(b));
    [add_pieces(low, a[0], b[0]), add_pieces(high, a[1], b[1]), add_pieces(both, a[2], b[2])]
}

#[inline(always)]
fn add_pieces(mut sums: [v128; 3], a: v128, b: v128) -> [v128; 3] {
    for (column, sum) in sums.iter_mut().enumerate() {
        for index in 0..3 {
            *sum = v128_xor(*sum, u32x4_mul(class(a, index), class(b, 3 + column - index)));
        }
    }
    sums
}

#[inline(always)]
fn drop_carries(sums: [v128; 3]) -> v128 {
    v128_xor(v128_xor(class(sums[0], 0), class(sums[1], 1)), class(sums[2], 2))
}

/// The four products of halves, each in its own lane.
#[inline(always)]
fn join_pieces([low, high, both]: [[v128; 3]; 3]) -> Double {
    let (low, high) = (drop_carries(low), drop_carries(high));
    let middle = v128_xor(drop_carries(both), v128_xor(low, high));
    let (low, high) = (v128_xor(low, u32x4_shl(middle, 16)), v128_xor(high, u32x4_shr(middle, 16)));
    Double([u32x4_shuffle::<0, 4, 1, 5>(low, high), u32x4_shuffle::<2, 6, 3, 7>(low, high)])
}

/// The low and the high words of each lane's square.
///
/// Squaring a polynomial over GF(2) moves bit `i` to bit `2i`. So each nibble becomes a byte, which a
/// byte shuffle looks up.
#[inline(always)]
pub(super) fn square(words: Double) -> [Double; 2] {
    let squares = Double::repeat(u8x16(0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85));
    let [low, high] = Simd128.prepare_bytes(words);
    let bytes = [Simd128.look_up(squares, low), Simd128.look_up(squares, high)];
    // Each block now holds the square of one word.
    let [Double([a, b]), Double([c, d])] = Simd128.zip_bytes(bytes);
    [
        Double([u64x2_shuffle::<0, 2>(a, b), u64x2_shuffle::<0, 2>(c, d)]),
        Double([u64x2_shuffle::<1, 3>(a, b), u64x2_shuffle::<1, 3>(c, d)]),
    ]
}
