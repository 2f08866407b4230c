//! The back end for AArch64: NEON vectors, and the carry-less multiplier PMULL.

mod bytes;
mod detection;

use core::arch::aarch64::*;

use crate::{Simd, Vector};

/// The token of the `neon` back end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Neon(());

// Rust's "aes" feature is AES and PMULL together.
token!(impl Neon in entry = Self(()); "aes"; or detection::system_reports_pmull);

/// A 128-bit register, which ARM calls a quadword.
#[derive(Clone, Copy)]
pub struct Quad(uint64x2_t);

operators!(Quad, |a, b|
    xor: veorq_u64(a, b),
    and: vandq_u64(a, b),
    shl: vshlq_u64(a, vdupq_n_s64(b.into())),
    shr: vshlq_u64(a, vdupq_n_s64(-i64::from(b)))
);

impl Vector for Quad {
    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self(unsafe { vshlq_u64(self.0, vreinterpretq_s64_u64(counts.0)) })
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self(unsafe { vshlq_u64(self.0, vnegq_s64(vreinterpretq_s64_u64(counts.0))) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the target has NEON, and the slice has two words.
        unsafe { vst1q_u64(words[..2].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        // SAFETY: the target has NEON and is little-endian, and the slice has 16 bytes.
        unsafe { vst1q_u8(bytes[..16].as_mut_ptr(), vreinterpretq_u8_u64(self.0)) }
    }
}

impl Quad {
    /// The bytes of `self` that `indices` name, or zero for an index of 16 or more.
    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self(unsafe {
            vreinterpretq_u64_u8(vqtbl1q_u8(
                vreinterpretq_u8_u64(self.0),
                vreinterpretq_u8_u64(indices.0),
            ))
        })
    }
}

impl Neon {
    /// Adds the carry-less product of each lane to that lane's sum.
    #[inline(always)]
    fn accumulate(self, sums: [Quad; 2], Quad(a): Quad, Quad(b): Quad) -> [Quad; 2] {
        // SAFETY: `self` proves PMULL.
        let [low, high] = unsafe {
            [
                vreinterpretq_u64_p128(vmull_p64(vgetq_lane_u64::<0>(a), vgetq_lane_u64::<0>(b))),
                vreinterpretq_u64_p128(vmull_high_p64(
                    vreinterpretq_p64_u64(a),
                    vreinterpretq_p64_u64(b),
                )),
            ]
        };
        [sums[0] ^ Quad(low), sums[1] ^ Quad(high)]
    }
}

impl Simd for Neon {
    const LANES: usize = 2;
    const PRODUCTS_IN_REGISTERS: usize = 9;
    const BYTE_MAP_WORDS: usize = 4;

    type Vector = Quad;
    /// One register per lane.
    type Products = [Quad; 2];
    /// The low and the high nibbles.
    type Bytes = [Quad; 2];
    type Narrow = Self;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Quad {
        // SAFETY: this module is compiled only for targets with NEON.
        Quad(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Quad {
        // SAFETY: the target has NEON, and the slice has two words.
        Quad(unsafe { vld1q_u64(words[..2].as_ptr()) })
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Quad {
        // SAFETY: the target has NEON and is little-endian, and the slice has 16 bytes.
        Quad(unsafe { vreinterpretq_u64_u8(vld1q_u8(bytes[..16].as_ptr())) })
    }

    #[inline(always)]
    fn no_products(self) -> [Quad; 2] {
        [self.splat(0); 2]
    }

    #[inline(always)]
    fn add_products(self, sums: [Quad; 2], words: &[u64], factor: u64) -> [Quad; 2] {
        self.accumulate(sums, self.load(words), self.splat(factor))
    }

    #[inline(always)]
    fn add_offset_products(
        self,
        sums: [Quad; 2],
        [x, y]: [&[u64]; 2],
        [a, b]: [u64; 2],
    ) -> [Quad; 2] {
        self.accumulate(sums, self.load(x) ^ self.splat(a), self.load(y) ^ self.splat(b))
    }

    #[inline(always)]
    fn first_product(self, sums: [Quad; 2]) -> [Quad; 2] {
        [sums[0]; 2]
    }

    #[inline(always)]
    fn split_products(self, [Quad(a), Quad(b)]: [Quad; 2]) -> [Quad; 2] {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe { [Quad(vzip1q_u64(a, b)), Quad(vzip2q_u64(a, b))] }
    }

    #[inline(always)]
    fn multiply(self, a: Quad, b: Quad) -> [Quad; 2] {
        self.split_products(self.accumulate(self.no_products(), a, b))
    }

    #[inline(always)]
    fn multiply_words(self, a: u64, b: u64) -> u128 {
        // SAFETY: `self` proves PMULL.
        unsafe { vmull_p64(a, b) }
    }

    #[inline(always)]
    fn byte_maps(self, images: Quad, tables: &mut [u64]) {
        let mut lanes = [0; 2];
        images.store(&mut lanes);
        for (index, table) in tables[..8].chunks_exact_mut(2).enumerate() {
            let mut sum = self.splat(0);
            for picks in &super::NIBBLE_PICKS {
                sum ^=
                    self.splat(lanes[index / 2]).look_up(self.load_bytes(&picks[index % 2 * 16..]));
            }
            sum.store(table);
        }
    }

    #[inline(always)]
    fn prepare_bytes(self, vector: Quad) -> [Quad; 2] {
        let nibbles = self.splat(0x0f0f_0f0f_0f0f_0f0f);
        [vector & nibbles, (vector >> 4) & nibbles]
    }

    #[inline(always)]
    fn map_bytes(self, table: &[u64], &[low, high]: &[Quad; 2]) -> Quad {
        self.load(table).look_up(low) ^ self.load(&table[2..]).look_up(high)
    }

    #[inline(always)]
    fn repeat_block(self, bytes: &[u8]) -> Quad {
        self.load_bytes(bytes)
    }

    #[inline(always)]
    fn add_bytes(self, a: Quad, b: Quad) -> Quad {
        // SAFETY: this module is compiled only for targets with NEON.
        Quad(unsafe { vreinterpretq_u64_u8(vaddq_u8(a.bytes(), b.bytes())) })
    }

    #[inline(always)]
    fn min_bytes(self, a: Quad, b: Quad) -> Quad {
        // SAFETY: this module is compiled only for targets with NEON.
        Quad(unsafe { vreinterpretq_u64_u8(vminq_u8(a.bytes(), b.bytes())) })
    }

    #[inline(always)]
    fn look_up(self, table: Quad, indices: Quad) -> Quad {
        table.look_up(indices)
    }
}
