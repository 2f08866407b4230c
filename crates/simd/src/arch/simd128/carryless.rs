//! Carry-less products from integer products, because WebAssembly has no carry-less multiplier.
//!
//! The method is that of `portable` on 32-bit targets, which `portable/carryless.rs` explains. Here it
//! runs on four words at once.

use core::arch::wasm32::*;

use super::{Double, Simd128};
use crate::Simd;

/// Running sums of Karatsuba's three products: of the words' low halves, of their high halves, and of
/// the sums of both. Joining the three is linear, so it can wait until the sums are complete.
#[derive(Clone, Copy)]
pub struct Karatsuba(pub(super) [Double; 3]);

impl Karatsuba {
    /// Adds the carry-less product of each lane to that lane's sum.
    #[inline(always)]
    pub(super) fn add(self, a: Double, b: Double) -> Self {
        let (Self([low, high, both]), a, b) = (self, halves(a), halves(b));
        Self([
            low ^ multiply_halves(a[0], b[0]),
            high ^ multiply_halves(a[1], b[1]),
            both ^ multiply_halves(a[2], b[2]),
        ])
    }

    /// The low and the high words of the sums.
    #[inline(always)]
    pub(super) fn join(self) -> [Double; 2] {
        let Self([low, high, both]) = self;
        let middle = low ^ high ^ both;
        [low ^ (middle << 32), high ^ (middle >> 32)]
    }
}

/// The low halves of the four words, their high halves, and the sums of both.
#[inline(always)]
fn halves(Double([a, b]): Double) -> [v128; 3] {
    let (low, high) = (u32x4_shuffle::<0, 2, 4, 6>(a, b), u32x4_shuffle::<1, 3, 5, 7>(a, b));
    [low, high, v128_xor(low, high)]
}

/// Four carry-less products of 32 by 32 bits.
#[inline(always)]
fn multiply_halves(a: v128, b: v128) -> Double {
    let class = |halves, index: usize| v128_and(halves, u8x16_splat(0x11 << (index % 4)));
    let mut product = Simd128.splat(0);
    for column in 0..4 {
        let mut sum = Simd128.splat(0);
        for index in 0..4 {
            let (x, y) = (class(a, index), class(b, 4 + column - index));
            sum ^= Double([u64x2_extmul_low_u32x4(x, y), u64x2_extmul_high_u32x4(x, y)]);
        }
        product ^= sum.map(|words| class(words, column));
    }
    product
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
