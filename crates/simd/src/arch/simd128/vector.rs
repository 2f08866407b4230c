//! The vector of the `simd128` back end, which is two registers.

use core::arch::wasm32::*;

use crate::Vector;

/// Two 128-bit registers. Each is one block.
#[derive(Clone, Copy)]
pub struct Double(pub(super) [v128; 2]);

operators!(Double, |a, b|
    xor: [v128_xor(a[0], b[0]), v128_xor(a[1], b[1])],
    and: [v128_and(a[0], b[0]), v128_and(a[1], b[1])],
    shl: [u64x2_shl(a[0], b), u64x2_shl(a[1], b)],
    shr: [u64x2_shr(a[0], b), u64x2_shr(a[1], b)]
);

impl Double {
    /// `block` in both registers.
    #[inline(always)]
    pub(super) fn repeat(block: v128) -> Self {
        Self([block; 2])
    }

    /// Applies `operation` to each register.
    #[inline(always)]
    pub(super) fn map(self, operation: impl Fn(v128) -> v128) -> Self {
        Self([operation(self.0[0]), operation(self.0[1])])
    }

    /// Applies `operation` to each register and the matching one of `other`.
    #[inline(always)]
    pub(super) fn map_with(self, other: Self, operation: fn(v128, v128) -> v128) -> Self {
        Self([operation(self.0[0], other.0[0]), operation(self.0[1], other.0[1])])
    }

    /// WebAssembly shifts both lanes of a register by one count. So this shifts the register once for
    /// each lane, and keeps that lane of the result.
    #[inline(always)]
    fn shift_each(self, counts: Self, shift: fn(v128, u32) -> v128) -> Self {
        let shift_block = |words, counts| {
            let first = shift(words, u32x4_extract_lane::<0>(counts));
            u64x2_shuffle::<0, 3>(first, shift(words, u32x4_extract_lane::<2>(counts)))
        };
        Self([shift_block(self.0[0], counts.0[0]), shift_block(self.0[1], counts.0[1])])
    }
}

impl Vector for Double {
    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        self.shift_each(counts, u64x2_shl)
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        self.shift_each(counts, u64x2_shr)
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        let blocks = words[..4].as_mut_ptr().cast::<v128>();
        // SAFETY: the slice has room for two blocks, and these stores need no alignment.
        unsafe {
            v128_store(blocks, self.0[0]);
            v128_store(blocks.add(1), self.0[1]);
        }
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        let blocks = bytes[..32].as_mut_ptr().cast::<v128>();
        // SAFETY: the slice has room for two blocks, and these stores need no alignment.
        unsafe {
            v128_store(blocks, self.0[0]);
            v128_store(blocks.add(1), self.0[1]);
        }
    }
}
