//! Software stand-ins for VPCLMULQDQ and GFNI, under `--cfg mqsig_model_avx512`.
//!
//! The first AVX-512 CPUs lack these instructions, and neither QEMU nor Valgrind has them.
//! With the stand-ins, such a CPU can test all the rest of the `avx512` back end. For tests only.

use core::{arch::x86_64::*, mem::transmute};

#[inline]
#[target_feature(enable = "avx512f,pclmulqdq")]
pub fn _mm512_clmulepi64_epi128<const HALVES: i32>(a: __m512i, b: __m512i) -> __m512i {
    // SAFETY: both types are 64 plain bytes.
    let [mut a, b] = unsafe { transmute::<[__m512i; 2], [[__m128i; 4]; 2]>([a, b]) };
    for (a, b) in a.iter_mut().zip(b) {
        *a = _mm_clmulepi64_si128::<HALVES>(*a, b);
    }
    // SAFETY: as above.
    unsafe { transmute::<[__m128i; 4], __m512i>(a) }
}

#[inline]
#[target_feature(enable = "avx512f,popcnt")]
pub fn _mm512_gf2p8affine_epi64_epi8<const ADDEND: i32>(x: __m512i, matrix: __m512i) -> __m512i {
    // SAFETY: both types are 64 plain bytes.
    let [mut x, matrix] = unsafe { transmute::<[__m512i; 2], [[[u8; 8]; 8]; 2]>([x, matrix]) };
    for (bytes, matrix) in x.iter_mut().zip(matrix) {
        for byte in bytes {
            let bit = |i: usize| ((matrix[7 - i] & *byte).count_ones() as u8 & 1) << i;
            *byte = (0..8).map(bit).sum::<u8>() ^ ADDEND as u8;
        }
    }
    // SAFETY: as above.
    unsafe { transmute::<[[u8; 8]; 8], __m512i>(x) }
}

#[inline]
#[target_feature(enable = "avx512f")]
pub fn _mm512_gf2p8mul_epi8(a: __m512i, b: __m512i) -> __m512i {
    // SAFETY: both types are 64 plain bytes.
    let [mut a, b] = unsafe { transmute::<[__m512i; 2], [[u8; 64]; 2]>([a, b]) };
    for (a, b) in a.iter_mut().zip(b) {
        let multiples = crate::bytes::multiples(*a).to_le_bytes();
        *a = (0..8).fold(0, |product, bit| product ^ ((b >> bit & 1) * multiples[bit]));
    }
    // SAFETY: as above.
    unsafe { transmute::<[u8; 64], __m512i>(a) }
}
