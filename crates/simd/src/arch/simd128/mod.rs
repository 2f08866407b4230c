//! The back end for WebAssembly's vector instructions.
//!
//! A module cannot ask its engine for them: an engine that lacks them refuses the whole module. So this back
//! end is chosen at compile time, and its instructions are safe to use anywhere.
//!
//! There is no carry-less multiplier, but there is a byte shuffle. So GeMSS is fastest on byte residues.
//! Those need vectors of 32 bytes, which is why a vector here is two registers.

mod bytes;
mod carryless;
mod vector;

use core::arch::wasm32::*;

use self::{carryless::PieceSums, vector::Double};
use super::{NIBBLE_PICKS, Portable};
use crate::{Kernel, Simd, Vector};

/// The token of the `simd128` back end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Simd128;

impl Simd128 {
    /// The engine has the instructions, or it would not be running this.
    #[inline]
    pub fn detect() -> Option<Self> {
        Some(Self)
    }

    // As on `portable`, this keeps the kernels' stack frames from adding up in their caller.
    #[inline(never)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

/// Takes bytes from two blocks in turn.
#[inline(always)]
fn zip_blocks(a: v128, b: v128) -> Double {
    Double([
        u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
        u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
    ])
}

/// The bytes of a vector at even places, and those at odd ones.
#[inline(always)]
fn unzip_blocks(Double([a, b]): Double) -> [v128; 2] {
    [
        u8x16_shuffle::<0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30>(a, b),
        u8x16_shuffle::<1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31>(a, b),
    ]
}

impl Simd for Simd128 {
    const LANES: usize = 4;
    const REGISTERS: usize = 8;
    const PRODUCTS_IN_REGISTERS: usize = 1;
    const BYTE_MAP_WORDS: usize = 4;

    type Vector = Double;
    type Products = PieceSums;
    /// The low and the high nibbles.
    type Bytes = [Double; 2];
    type Narrow = Self;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Double {
        Double::repeat(u64x2_splat(word))
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Double {
        let blocks = words[..4].as_ptr().cast::<v128>();
        // SAFETY: the slice has two blocks, and these loads need no alignment.
        Double(unsafe { [v128_load(blocks), v128_load(blocks.add(1))] })
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Double {
        let blocks = bytes[..32].as_ptr().cast::<v128>();
        // SAFETY: the slice has two blocks, and these loads need no alignment.
        Double(unsafe { [v128_load(blocks), v128_load(blocks.add(1))] })
    }

    #[inline(always)]
    fn no_products(self) -> PieceSums {
        PieceSums::ZERO
    }

    #[inline(always)]
    fn add_products(self, sums: PieceSums, words: &[u64], factor: u64) -> PieceSums {
        sums.add(self.load(words), self.splat(factor))
    }

    #[inline(always)]
    fn add_offset_products(
        self,
        sums: PieceSums,
        [x, y]: [&[u64]; 2],
        [a, b]: [u64; 2],
    ) -> PieceSums {
        sums.add(self.load(x) ^ self.splat(a), self.load(y) ^ self.splat(b))
    }

    /// Each multiplication serves all four lanes, so none can be dropped.
    #[inline(always)]
    fn first_product(self, sums: PieceSums) -> PieceSums {
        sums
    }

    #[inline(always)]
    fn split_products(self, sums: PieceSums) -> [Double; 2] {
        sums.join()
    }

    #[inline(always)]
    fn multiply(self, a: Double, b: Double) -> [Double; 2] {
        self.no_products().add(a, b).join()
    }

    #[inline(always)]
    fn square(self, a: Double) -> [Double; 2] {
        carryless::square(a)
    }

    /// One product would leave most of a vector idle.
    #[inline(always)]
    fn multiply_words(self, a: u64, b: u64) -> u128 {
        Portable.multiply_words(a, b)
    }

    #[inline(always)]
    fn byte_maps(self, images: Double, tables: &mut [u64]) {
        let mut lanes = [0; 4];
        images.store(&mut lanes);
        for (lane, table) in lanes.into_iter().zip(tables[..16].chunks_exact_mut(4)) {
            let mut sum = self.splat(0);
            for picks in &NIBBLE_PICKS {
                sum ^= self.look_up(self.splat(lane), self.load_bytes(picks));
            }
            sum.store(table);
        }
    }

    #[inline(always)]
    fn prepare_bytes(self, vector: Double) -> [Double; 2] {
        let nibbles = Double::repeat(u8x16_splat(0x0f));
        [vector & nibbles, (vector >> 4) & nibbles]
    }

    #[inline(always)]
    fn map_bytes(self, table: &[u64], &[low, high]: &[Double; 2]) -> Double {
        let Double([for_low, for_high]) = self.load(table);
        self.look_up(Double::repeat(for_low), low) ^ self.look_up(Double::repeat(for_high), high)
    }

    #[inline(always)]
    fn repeat_block(self, bytes: &[u8]) -> Double {
        // SAFETY: the slice has one block, and this load needs no alignment.
        Double::repeat(unsafe { v128_load(bytes[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn add_bytes(self, a: Double, b: Double) -> Double {
        a.map_with(b, u8x16_add)
    }

    #[inline(always)]
    fn min_bytes(self, a: Double, b: Double) -> Double {
        a.map_with(b, u8x16_min)
    }

    #[inline(always)]
    fn look_up(self, table: Double, indices: Double) -> Double {
        table.map_with(indices, u8x16_swizzle)
    }

    #[inline(always)]
    fn unzip_bytes(self, [low, high]: [Double; 2]) -> [Double; 2] {
        let (low, high) = (unzip_blocks(low), unzip_blocks(high));
        [Double([low[0], high[0]]), Double([low[1], high[1]])]
    }

    #[inline(always)]
    fn zip_bytes(self, [Double(even), Double(odd)]: [Double; 2]) -> [Double; 2] {
        [zip_blocks(even[0], odd[0]), zip_blocks(even[1], odd[1])]
    }
}
