//! Products of bytes, by shuffles and by PMADDUBSW.

use core::arch::x86_64::*;

use super::{Avx2, Ymm};
use crate::{ByteArithmetic, Simd, bytes::nibble_tables};

impl Avx2 {
    /// The bytes of the two vectors in turns, which is how PMADDUBSW pairs them.
    #[inline(always)]
    fn interleave(self, [Ymm(a), Ymm(b)]: [Ymm; 2]) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn add_pairs(self, sums: [Ymm; 2], rows: [Ymm; 2], factors: [__m256i; 2]) -> [Ymm; 2] {
        let rows = self.interleave(rows);
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                Ymm(_mm256_add_epi16(sums[0].0, _mm256_maddubs_epi16(rows[0], factors[0]))),
                Ymm(_mm256_add_epi16(sums[1].0, _mm256_maddubs_epi16(rows[1], factors[1]))),
            ]
        }
    }

    /// Reduces bytes below 62.
    #[inline(always)]
    fn finish(self, near: __m256i) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_min_epu8(near, _mm256_sub_epi8(near, _mm256_set1_epi8(31))) })
    }

    /// Below 62: 2114/2¹⁶ is so near to 1/31 that the quotient is short by at most one.
    #[inline(always)]
    fn nearly_reduce(self, Ymm(sums): Ymm) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let quotients = _mm256_mulhi_epu16(sums, _mm256_set1_epi16(2114));
            _mm256_sub_epi16(sums, _mm256_mullo_epi16(quotients, _mm256_set1_epi16(31)))
        }
    }
}

impl ByteArithmetic<Ymm> for Avx2 {
    /// The products with each low nibble, and with each high one.
    type Multiplier = [u64; 4];

    #[inline(always)]
    fn multiplier(self, factor: u8) -> [u64; 4] {
        nibble_tables(self, factor)
    }

    #[inline(always)]
    fn scale_bytes(self, bytes: Ymm, factor: &[u64; 4]) -> Ymm {
        self.map_bytes(factor, &self.prepare_bytes(bytes))
    }

    /// Horner's rule on the bits of `b`.
    #[inline(always)]
    fn multiply_bytes(self, Ymm(a): Ymm, Ymm(mut b): Ymm) -> Ymm {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (zero, modulus) = (_mm256_setzero_si256(), _mm256_set1_epi8(0x1b));
            let mut product = zero;
            for _ in 0..8 {
                let carry = _mm256_and_si256(_mm256_cmpgt_epi8(zero, product), modulus);
                let term = _mm256_and_si256(_mm256_cmpgt_epi8(zero, b), a);
                let doubled = _mm256_add_epi8(product, product);
                product = _mm256_xor_si256(_mm256_xor_si256(doubled, term), carry);
                b = _mm256_add_epi8(b, b);
            }
            Ymm(product)
        }
    }

    #[inline(always)]
    fn add_residues(self, Ymm(a): Ymm, Ymm(b): Ymm) -> Ymm {
        // SAFETY: `self` proves AVX2.
        self.finish(unsafe { _mm256_add_epi8(a, b) })
    }

    #[inline(always)]
    fn add_scaled(self, sums: [Ymm; 2], rows: [Ymm; 2], factors: [u8; 2]) -> [Ymm; 2] {
        // SAFETY: `self` proves AVX2.
        self.add_pairs(sums, rows, [unsafe { _mm256_set1_epi16(i16::from_le_bytes(factors)) }; 2])
    }

    #[inline(always)]
    fn add_multiplied(self, sums: [Ymm; 2], rows: [Ymm; 2], factors: [Ymm; 2]) -> [Ymm; 2] {
        self.add_pairs(sums, rows, self.interleave(factors))
    }

    #[inline(always)]
    fn remainders(self, [low, high]: [Ymm; 2]) -> Ymm {
        // SAFETY: `self` proves AVX2.
        self.finish(unsafe {
            _mm256_packus_epi16(self.nearly_reduce(low), self.nearly_reduce(high))
        })
    }

    /// The low half of 2115·x is the fraction of x/31, too large by less than 1/31 while 29·x < 2¹⁶.
    #[inline(always)]
    fn small_remainders(self, [Ymm(low), Ymm(high)]: [Ymm; 2]) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe {
            let (reciprocal, modulus) = (_mm256_set1_epi16(2115), _mm256_set1_epi16(31));
            _mm256_packus_epi16(
                _mm256_mulhi_epu16(_mm256_mullo_epi16(low, reciprocal), modulus),
                _mm256_mulhi_epu16(_mm256_mullo_epi16(high, reciprocal), modulus),
            )
        })
    }
}
