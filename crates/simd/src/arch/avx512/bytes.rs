//! Products of bytes, by GFNI and by PMADDUBSW.

use super::{Avx512, Zmm, intrinsics::*};
use crate::ByteArithmetic;

impl Avx512 {
    /// The bytes of the two vectors in turns, which is how PMADDUBSW pairs them.
    #[inline(always)]
    fn interleave(self, [Zmm(a), Zmm(b)]: [Zmm; 2]) -> [__m512i; 2] {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn add_pairs(self, sums: [Zmm; 2], rows: [Zmm; 2], factors: [__m512i; 2]) -> [Zmm; 2] {
        let rows = self.interleave(rows);
        // SAFETY: `self` proves AVX-512 BW.
        unsafe {
            [
                Zmm(_mm512_add_epi16(sums[0].0, _mm512_maddubs_epi16(rows[0], factors[0]))),
                Zmm(_mm512_add_epi16(sums[1].0, _mm512_maddubs_epi16(rows[1], factors[1]))),
            ]
        }
    }

    /// Reduces bytes below 62.
    #[inline(always)]
    fn finish(self, near: __m512i) -> Zmm {
        // SAFETY: `self` proves AVX-512 BW.
        Zmm(unsafe { _mm512_min_epu8(near, _mm512_sub_epi8(near, _mm512_set1_epi8(31))) })
    }

    /// Below 62: 2114/2¹⁶ is so near to 1/31 that the quotient is short by at most one.
    #[inline(always)]
    fn nearly_reduce(self, Zmm(sums): Zmm) -> __m512i {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe {
            let quotients = _mm512_mulhi_epu16(sums, _mm512_set1_epi16(2114));
            _mm512_sub_epi16(sums, _mm512_mullo_epi16(quotients, _mm512_set1_epi16(31)))
        }
    }
}

impl ByteArithmetic<Zmm> for Avx512 {
    /// The factor four times, which a load can broadcast without a shuffle.
    type Multiplier = u32;

    #[inline(always)]
    fn multiplier(self, factor: u8) -> u32 {
        u32::from_ne_bytes([factor; 4])
    }

    #[inline(always)]
    fn scale_bytes(self, bytes: Zmm, &factor: &u32) -> Zmm {
        // SAFETY: `self` proves AVX-512.
        self.multiply_bytes(bytes, Zmm(unsafe { _mm512_set1_epi32(factor as i32) }))
    }

    #[inline(always)]
    fn multiply_bytes(self, Zmm(a): Zmm, Zmm(b): Zmm) -> Zmm {
        // SAFETY: `self` proves GFNI and AVX-512.
        Zmm(unsafe { _mm512_gf2p8mul_epi8(a, b) })
    }

    #[inline(always)]
    fn add_residues(self, Zmm(a): Zmm, Zmm(b): Zmm) -> Zmm {
        // SAFETY: `self` proves AVX-512 BW.
        self.finish(unsafe { _mm512_add_epi8(a, b) })
    }

    #[inline(always)]
    fn add_scaled(self, sums: [Zmm; 2], rows: [Zmm; 2], factors: [u8; 2]) -> [Zmm; 2] {
        // SAFETY: `self` proves AVX-512 BW.
        self.add_pairs(sums, rows, [unsafe { _mm512_set1_epi16(i16::from_le_bytes(factors)) }; 2])
    }

    #[inline(always)]
    fn add_multiplied(self, sums: [Zmm; 2], rows: [Zmm; 2], factors: [Zmm; 2]) -> [Zmm; 2] {
        self.add_pairs(sums, rows, self.interleave(factors))
    }

    #[inline(always)]
    fn remainders(self, [low, high]: [Zmm; 2]) -> Zmm {
        // SAFETY: `self` proves AVX-512 BW.
        self.finish(unsafe {
            _mm512_packus_epi16(self.nearly_reduce(low), self.nearly_reduce(high))
        })
    }

    /// The low half of 2115·x is the fraction of x/31, too large by less than 1/31 while 29·x < 2¹⁶.
    #[inline(always)]
    fn small_remainders(self, [Zmm(low), Zmm(high)]: [Zmm; 2]) -> Zmm {
        // SAFETY: `self` proves AVX-512 BW.
        Zmm(unsafe {
            let (reciprocal, modulus) = (_mm512_set1_epi16(2115), _mm512_set1_epi16(31));
            _mm512_packus_epi16(
                _mm512_mulhi_epu16(_mm512_mullo_epi16(low, reciprocal), modulus),
                _mm512_mulhi_epu16(_mm512_mullo_epi16(high, reciprocal), modulus),
            )
        })
    }
}
