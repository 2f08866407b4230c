//! AVX-512, with the 512-bit carry-less multiplier and GFNI.

mod bytes;
#[cfg(mqsig_model_avx512)]
mod model;

#[cfg(not(mqsig_model_avx512))]
use core::arch::x86_64 as intrinsics;

use intrinsics::*;
#[cfg(mqsig_model_avx512)]
use model as intrinsics;

use super::Avx2;
use crate::{Simd, Vector};

#[cfg(not(mqsig_model_avx512))]
token!(Avx512: "avx2", "bmi1", "bmi2", "popcnt", "pclmulqdq",
    "avx512f", "avx512bw", "avx512vl", "avx512vbmi2", "vpclmulqdq", "gfni");
#[cfg(mqsig_model_avx512)]
token!(Avx512: "avx2", "bmi1", "bmi2", "popcnt", "pclmulqdq");

#[derive(Clone, Copy)]
pub struct Zmm(__m512i);

operators!(Zmm, |a, b|
    xor: _mm512_xor_si512(a, b),
    and: _mm512_and_si512(a, b),
    shl: _mm512_sll_epi64(a, _mm_cvtsi32_si128(b as i32)),
    shr: _mm512_srl_epi64(a, _mm_cvtsi32_si128(b as i32))
);

impl Vector for Zmm {
    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        // SAFETY: a `Zmm` exists only where AVX-512 does.
        Self(unsafe { _mm512_sllv_epi64(self.0, counts.0) })
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        // SAFETY: a `Zmm` exists only where AVX-512 does.
        Self(unsafe { _mm512_srlv_epi64(self.0, counts.0) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: a `Zmm` exists only where AVX-512 does, and the slice has 64 bytes.
        unsafe { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        // SAFETY: a `Zmm` exists only where AVX-512 does, and the slice has 64 bytes.
        unsafe { _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), self.0) }
    }
}

impl Avx512 {
    /// The products of the even lanes, and those of the odd lanes.
    #[inline(always)]
    fn products(self, Zmm(a): Zmm, Zmm(b): Zmm) -> [Zmm; 2] {
        // SAFETY: `self` proves VPCLMULQDQ.
        unsafe {
            [
                Zmm(_mm512_clmulepi64_epi128::<0x00>(a, b)),
                Zmm(_mm512_clmulepi64_epi128::<0x11>(a, b)),
            ]
        }
    }
}

impl Simd for Avx512 {
    const LANES: usize = 8;
    const PRODUCTS_IN_REGISTERS: usize = 9;
    const BYTE_MAP_WORDS: usize = 1;

    type Vector = Zmm;
    /// The sums of the even lanes, and those of the odd lanes.
    type Products = [Zmm; 2];
    type Bytes = Zmm;
    type Narrow = Avx2;

    #[inline(always)]
    fn narrow(self) -> Avx2 {
        Avx2::implied_by(self)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Zmm {
        // SAFETY: `self` proves AVX-512.
        Zmm(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Zmm {
        // SAFETY: `self` proves AVX-512, and the slice has 64 bytes.
        Zmm(unsafe { _mm512_loadu_si512(words[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Zmm {
        // SAFETY: `self` proves AVX-512, and the slice has 64 bytes.
        Zmm(unsafe { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) })
    }

    #[inline(always)]
    fn prefetch(self, byte: &u8) {
        // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(core::ptr::from_ref(byte).cast()) }
    }

    #[inline(always)]
    fn no_products(self) -> [Zmm; 2] {
        [self.splat(0); 2]
    }

    #[inline(always)]
    fn add_products(self, sums: [Zmm; 2], words: &[u64], factor: u64) -> [Zmm; 2] {
        let [even, odd] = self.products(self.load(words), self.splat(factor));
        [sums[0] ^ even, sums[1] ^ odd]
    }

    #[inline(always)]
    fn add_offset_products(
        self,
        sums: [Zmm; 2],
        [x, y]: [&[u64]; 2],
        [a, b]: [u64; 2],
    ) -> [Zmm; 2] {
        let [even, odd] = self.products(self.load(x) ^ self.splat(a), self.load(y) ^ self.splat(b));
        [sums[0] ^ even, sums[1] ^ odd]
    }

    #[inline(always)]
    fn first_product(self, sums: [Zmm; 2]) -> [Zmm; 2] {
        [sums[0]; 2]
    }

    #[inline(always)]
    fn split_products(self, [Zmm(even), Zmm(odd)]: [Zmm; 2]) -> [Zmm; 2] {
        // SAFETY: `self` proves AVX-512.
        unsafe { [Zmm(_mm512_unpacklo_epi64(even, odd)), Zmm(_mm512_unpackhi_epi64(even, odd))] }
    }

    #[inline(always)]
    fn multiply(self, a: Zmm, b: Zmm) -> [Zmm; 2] {
        self.split_products(self.products(a, b))
    }

    #[inline(always)]
    fn multiply_words(self, a: u64, b: u64) -> u128 {
        self.narrow().multiply_words(a, b)
    }

    /// GFNI takes output bit `i` from the parity of the input under byte `7 - i` of the matrix.
    /// That is a transposition, which the same instruction does when it is applied to unit vectors.
    #[inline(always)]
    fn byte_maps(self, Zmm(images): Zmm, tables: &mut [u64]) {
        let Zmm(units) = self.splat(0x0102_0408_1020_4080);
        // SAFETY: `self` proves GFNI and AVX-512 BW.
        Zmm(unsafe {
            let backwards = _mm_set_epi64x(0x0809_0a0b_0c0d_0e0f, 0x0001_0203_0405_0607);
            let reversed = _mm512_shuffle_epi8(images, _mm512_broadcast_i32x4(backwards));
            _mm512_gf2p8affine_epi64_epi8::<0>(units, reversed)
        })
        .store(tables);
    }

    #[inline(always)]
    fn prepare_bytes(self, vector: Zmm) -> Zmm {
        vector
    }

    #[inline(always)]
    fn map_bytes(self, table: &[u64], bytes: &Zmm) -> Zmm {
        // SAFETY: `self` proves GFNI and AVX-512.
        Zmm(unsafe { _mm512_gf2p8affine_epi64_epi8::<0>(bytes.0, self.splat(table[0]).0) })
    }
}
