//! Carry-less multipliers, and how each keeps its sums of products.

use core::arch::x86_64::*;

use super::registers::{Bits128, Bits256, Register, Registers, Xmm, Ymm};

/// A token for a carry-less multiplier on the registers `R`. [`crate::Simd`] explains the operations.
pub trait Multiplier<R: Registers>: Copy {
    const PRODUCTS_IN_REGISTERS: usize;
    const PAIRS_TERMS: bool;
    type Products: Copy;

    fn none(self, registers: R) -> Self::Products;
    fn multiply(self, a: R::Vector, b: R::Vector) -> Self::Products;
    fn add(self, registers: R, sums: Self::Products, words: &[u64], factor: u64) -> Self::Products;
    fn add_offset(
        self,
        registers: R,
        sums: Self::Products,
        words: [&[u64]; 2],
        offsets: [u64; 2],
    ) -> Self::Products;
    fn first(self, sums: Self::Products) -> Self::Products;
    /// The sums of the even lanes, and those of the odd lanes.
    fn even_and_odd(self, sums: Self::Products) -> [R::Vector; 2];
}

/// A multiplier as wide as the registers: PCLMULQDQ for 128 bits, and VPCLMULQDQ for more.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FullWidth(pub(super) ());

impl<R: Registers> Multiplier<R> for FullWidth {
    /// A sum takes two registers. AVX-512 has 32 registers, and the others have 16.
    const PRODUCTS_IN_REGISTERS: usize = if R::LANES == 8 { 9 } else { 5 };
    /// On an AMD Zen 3, sharing costs up to 13% with 256 bits, and 5% to 18% with 128. But the CPUs that need 128 bits
    /// have much slower multipliers, so they share. We had none of those to measure.
    const PAIRS_TERMS: bool = R::LANES == 2;
    /// The sums of the even lanes, and those of the odd lanes.
    type Products = [R::Vector; 2];

    #[inline(always)]
    fn none(self, registers: R) -> Self::Products {
        [registers.splat(0); 2]
    }

    #[inline(always)]
    fn multiply(self, a: R::Vector, b: R::Vector) -> Self::Products {
        // SAFETY: `self` proves a multiplier of this width.
        unsafe { a.carryless(b) }
    }

    #[inline(always)]
    fn add(self, registers: R, sums: Self::Products, words: &[u64], factor: u64) -> Self::Products {
        let (x, y) = (registers.load(words), registers.splat(factor));
        let [even, odd] = Multiplier::<R>::multiply(self, x, y);
        [sums[0] ^ even, sums[1] ^ odd]
    }

    #[inline(always)]
    fn add_offset(
        self,
        registers: R,
        sums: Self::Products,
        [x, y]: [&[u64]; 2],
        [a, b]: [u64; 2],
    ) -> Self::Products {
        let (x, y) =
            (registers.load(x) ^ registers.splat(a), registers.load(y) ^ registers.splat(b));
        let [even, odd] = Multiplier::<R>::multiply(self, x, y);
        [sums[0] ^ even, sums[1] ^ odd]
    }

    #[inline(always)]
    fn first(self, sums: Self::Products) -> Self::Products {
        [sums[0]; 2]
    }

    #[inline(always)]
    fn even_and_odd(self, sums: Self::Products) -> [R::Vector; 2] {
        sums
    }
}

/// The 128-bit multiplier beside 256-bit registers. It works on each half in turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct HalfWidth(pub(super) ());

impl HalfWidth {
    /// The tokens for working on one half. `self` proves both.
    const HALF: Bits128 = Bits128(());
    const INNER: FullWidth = FullWidth(());
}

impl Multiplier<Bits256> for HalfWidth {
    const PRODUCTS_IN_REGISTERS: usize = 3;
    /// On an AMD Zen 3, sharing gains up to 10%.
    const PAIRS_TERMS: bool = true;
    /// The sums of the low half, and those of the high half.
    type Products = [[Xmm; 2]; 2];

    #[inline(always)]
    fn none(self, _: Bits256) -> Self::Products {
        [Self::INNER.none(Self::HALF); 2]
    }

    #[inline(always)]
    fn multiply(self, Ymm(a): Ymm, Ymm(b): Ymm) -> Self::Products {
        // SAFETY: a `Ymm` exists only where AVX2 does, and `self` proves PCLMULQDQ.
        unsafe {
            [
                Xmm(_mm256_castsi256_si128(a)).carryless(Xmm(_mm256_castsi256_si128(b))),
                Xmm(_mm256_extracti128_si256::<1>(a))
                    .carryless(Xmm(_mm256_extracti128_si256::<1>(b))),
            ]
        }
    }

    #[inline(always)]
    fn add(self, _: Bits256, sums: Self::Products, words: &[u64], factor: u64) -> Self::Products {
        let (low, high) = words[..4].split_at(2);
        [
            Self::INNER.add(Self::HALF, sums[0], low, factor),
            Self::INNER.add(Self::HALF, sums[1], high, factor),
        ]
    }

    #[inline(always)]
    fn add_offset(
        self,
        _: Bits256,
        sums: Self::Products,
        [x, y]: [&[u64]; 2],
        offsets: [u64; 2],
    ) -> Self::Products {
        let (x, y) = (x[..4].split_at(2), y[..4].split_at(2));
        [
            Self::INNER.add_offset(Self::HALF, sums[0], [x.0, y.0], offsets),
            Self::INNER.add_offset(Self::HALF, sums[1], [x.1, y.1], offsets),
        ]
    }

    #[inline(always)]
    fn first(self, sums: Self::Products) -> Self::Products {
        [[sums[0][0]; 2]; 2]
    }

    #[inline(always)]
    fn even_and_odd(self, [low, high]: Self::Products) -> [Ymm; 2] {
        // SAFETY: `self` exists only beside 256-bit registers.
        unsafe {
            [Ymm(_mm256_set_m128i(high[0].0, low[0].0)), Ymm(_mm256_set_m128i(high[1].0, low[1].0))]
        }
    }
}
