//! AVX2, with the 128-bit carry-less multiplier.

mod bytes;

use core::arch::x86_64::*;

use crate::{Simd, Vector};

token!(Avx2: "avx2", "bmi1", "bmi2", "popcnt", "pclmulqdq");

impl Avx2 {
    /// The list of features of the wider token includes this one's.
    #[inline(always)]
    pub(super) fn implied_by(_: super::Avx512) -> Self {
        Self(())
    }
}

#[derive(Clone, Copy)]
pub struct Ymm(__m256i);

operators!(Ymm, |a, b|
    xor: _mm256_xor_si256(a, b),
    and: _mm256_and_si256(a, b),
    shl: _mm256_sll_epi64(a, _mm_cvtsi32_si128(b as i32)),
    shr: _mm256_srl_epi64(a, _mm_cvtsi32_si128(b as i32))
);

impl Vector for Ymm {
    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        // SAFETY: a `Ymm` exists only where AVX2 does.
        Self(unsafe { _mm256_sllv_epi64(self.0, counts.0) })
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        // SAFETY: a `Ymm` exists only where AVX2 does.
        Self(unsafe { _mm256_srlv_epi64(self.0, counts.0) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: a `Ymm` exists only where AVX2 does, and the slice has 32 bytes.
        unsafe { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        // SAFETY: a `Ymm` exists only where AVX2 does, and the slice has 32 bytes.
        unsafe { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0) }
    }
}

impl Simd for Avx2 {
    const LANES: usize = 4;
    const PRODUCTS_IN_REGISTERS: usize = 3;
    const BYTE_MAP_WORDS: usize = 4;

    type Vector = Ymm;
    /// One register per lane.
    type Products = [__m128i; 4];
    /// The low and the high nibbles.
    type Bytes = [Ymm; 2];
    type Narrow = Self;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_set1_epi64x(word as i64) })
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Ymm {
        // SAFETY: `self` proves AVX2, and the slice has 32 bytes.
        Ymm(unsafe { _mm256_loadu_si256(words[..4].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Ymm {
        // SAFETY: `self` proves AVX2, and the slice has 32 bytes.
        Ymm(unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) })
    }

    #[inline(always)]
    fn prefetch(self, byte: &u8) {
        // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(core::ptr::from_ref(byte).cast()) }
    }

    #[inline(always)]
    fn no_products(self) -> [__m128i; 4] {
        // SAFETY: every x86-64 CPU has SSE2.
        [unsafe { _mm_setzero_si128() }; 4]
    }

    #[inline(always)]
    fn add_products(self, sums: [__m128i; 4], words: &[u64], factor: u64) -> [__m128i; 4] {
        let words = words[..4].as_ptr().cast::<__m128i>();
        // SAFETY: `self` proves PCLMULQDQ, and `words` points to 32 bytes.
        unsafe {
            let factor = _mm_cvtsi64_si128(factor as i64);
            let (low, high) = (_mm_loadu_si128(words), _mm_loadu_si128(words.add(1)));
            [
                _mm_xor_si128(sums[0], _mm_clmulepi64_si128::<0>(low, factor)),
                _mm_xor_si128(sums[1], _mm_clmulepi64_si128::<1>(low, factor)),
                _mm_xor_si128(sums[2], _mm_clmulepi64_si128::<0>(high, factor)),
                _mm_xor_si128(sums[3], _mm_clmulepi64_si128::<1>(high, factor)),
            ]
        }
    }

    #[inline(always)]
    fn add_offset_products(
        self,
        mut sums: [__m128i; 4],
        [x, y]: [&[u64]; 2],
        [a, b]: [u64; 2],
    ) -> [__m128i; 4] {
        let (x, y) = (x[..4].as_ptr().cast::<__m128i>(), y[..4].as_ptr().cast::<__m128i>());
        for half in 0..2 {
            // SAFETY: `self` proves PCLMULQDQ, and `x` and `y` point to 32 bytes each.
            unsafe {
                let x = _mm_xor_si128(_mm_loadu_si128(x.add(half)), _mm_set1_epi64x(a as i64));
                let y = _mm_xor_si128(_mm_loadu_si128(y.add(half)), _mm_set1_epi64x(b as i64));
                sums[2 * half] = _mm_xor_si128(sums[2 * half], _mm_clmulepi64_si128::<0x00>(x, y));
                sums[2 * half + 1] =
                    _mm_xor_si128(sums[2 * half + 1], _mm_clmulepi64_si128::<0x11>(x, y));
            }
        }
        sums
    }

    #[inline(always)]
    fn first_product(self, sums: [__m128i; 4]) -> [__m128i; 4] {
        [sums[0]; 4]
    }

    #[inline(always)]
    fn split_products(self, sums: [__m128i; 4]) -> [Ymm; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let even = _mm256_set_m128i(sums[2], sums[0]);
            let odd = _mm256_set_m128i(sums[3], sums[1]);
            [Ymm(_mm256_unpacklo_epi64(even, odd)), Ymm(_mm256_unpackhi_epi64(even, odd))]
        }
    }

    #[inline(always)]
    fn multiply(self, Ymm(a): Ymm, Ymm(b): Ymm) -> [Ymm; 2] {
        // SAFETY: `self` proves AVX2 and PCLMULQDQ.
        self.split_products(unsafe {
            let (a_low, a_high) = (_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            let (b_low, b_high) = (_mm256_castsi256_si128(b), _mm256_extracti128_si256::<1>(b));
            [
                _mm_clmulepi64_si128::<0x00>(a_low, b_low),
                _mm_clmulepi64_si128::<0x11>(a_low, b_low),
                _mm_clmulepi64_si128::<0x00>(a_high, b_high),
                _mm_clmulepi64_si128::<0x11>(a_high, b_high),
            ]
        })
    }

    /// Spreads nibbles by a byte shuffle, which has a third of the multiplier's latency.
    #[inline(always)]
    fn square(self, a: Ymm) -> [Ymm; 2] {
        const SPREAD: [u64; 2] = [0x1514_1110_0504_0100, 0x5554_5150_4544_4140];
        let spread = self.load(&[SPREAD[0], SPREAD[1], SPREAD[0], SPREAD[1]]).0;
        let [Ymm(low), Ymm(high)] = self.prepare_bytes(a);
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (low, high) = (_mm256_shuffle_epi8(spread, low), _mm256_shuffle_epi8(spread, high));
            let (even, odd) = (_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high));
            [Ymm(_mm256_unpacklo_epi64(even, odd)), Ymm(_mm256_unpackhi_epi64(even, odd))]
        }
    }

    #[inline(always)]
    fn multiply_words(self, a: u64, b: u64) -> u128 {
        // SAFETY: `self` proves PCLMULQDQ, and any 16 bytes are a `u128`.
        unsafe {
            let (a, b) = (_mm_cvtsi64_si128(a as i64), _mm_cvtsi64_si128(b as i64));
            core::mem::transmute::<__m128i, u128>(_mm_clmulepi64_si128::<0>(a, b))
        }
    }

    #[inline(always)]
    fn byte_maps(self, images: Ymm, tables: &mut [u64]) {
        let mut lanes = [0; 4];
        images.store(&mut lanes);
        for (lane, table) in lanes.into_iter().zip(tables[..16].chunks_exact_mut(4)) {
            let mut sum = self.splat(0);
            for picks in &super::NIBBLE_PICKS {
                // SAFETY: `self` proves AVX2.
                sum ^= Ymm(unsafe {
                    _mm256_shuffle_epi8(self.splat(lane).0, self.load_bytes(picks).0)
                });
            }
            sum.store(table);
        }
    }

    #[inline(always)]
    fn prepare_bytes(self, vector: Ymm) -> [Ymm; 2] {
        let nibbles = self.splat(0x0f0f_0f0f_0f0f_0f0f);
        [vector & nibbles, (vector >> 4) & nibbles]
    }

    #[inline(always)]
    fn map_bytes(self, table: &[u64], [low, high]: &[Ymm; 2]) -> Ymm {
        let table = table[..4].as_ptr().cast::<__m128i>();
        // SAFETY: `self` proves AVX2, and `table` points to 32 bytes.
        unsafe {
            let low_table = _mm256_broadcastsi128_si256(_mm_loadu_si128(table));
            let high_table = _mm256_broadcastsi128_si256(_mm_loadu_si128(table.add(1)));
            Ymm(_mm256_shuffle_epi8(low_table, low.0))
                ^ Ymm(_mm256_shuffle_epi8(high_table, high.0))
        }
    }
}
