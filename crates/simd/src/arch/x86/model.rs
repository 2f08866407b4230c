//! A software model of AVX-512, VPCLMULQDQ, VAES and GFNI, under `--cfg mqsig_model_avx512`. For tests
//! only.
//!
//! Many CPUs lack these instructions, and so do QEMU and Valgrind. This module has a stand-in for each,
//! written with older instructions. Any CPU that has the `avx2` back end can then run the source of all
//! the other x86 back ends.
//!
//! The 512-bit type is replaced too, so an intrinsic without a stand-in does not compile. No stand-in
//! branches on its operands.

use core::arch::x86_64::*;

#[inline]
#[target_feature(enable = "avx2,pclmulqdq")]
pub fn _mm256_clmulepi64_epi128<const HALVES: i32>(a: __m256i, b: __m256i) -> __m256i {
    let (a_high, b_high) = (_mm256_extracti128_si256::<1>(a), _mm256_extracti128_si256::<1>(b));
    let low = _mm_clmulepi64_si128::<HALVES>(_mm256_castsi256_si128(a), _mm256_castsi256_si128(b));
    _mm256_set_m128i(_mm_clmulepi64_si128::<HALVES>(a_high, b_high), low)
}

/// Bit `i` of a result is the parity of its input byte ANDed with byte `7 - i` of the lane's matrix.
#[target_feature(enable = "avx2")]
pub fn _mm256_gf2p8affine_epi64_epi8<const ADDEND: i32>(x: __m256i, matrices: __m256i) -> __m256i {
    const EIGHTS: i64 = 0x0808_0808_0808_0808;
    let mut result = _mm256_setzero_si256();
    for row in 0..8 {
        let indices =
            _mm256_add_epi8(_mm256_set_epi64x(EIGHTS, 0, EIGHTS, 0), _mm256_set1_epi8(row));
        let mut parity = _mm256_and_si256(x, _mm256_shuffle_epi8(matrices, indices));
        parity = _mm256_xor_si256(parity, _mm256_srli_epi64::<4>(parity));
        parity = _mm256_xor_si256(parity, _mm256_srli_epi64::<2>(parity));
        parity = _mm256_xor_si256(parity, _mm256_srli_epi64::<1>(parity));
        let bit = _mm256_and_si256(parity, _mm256_set1_epi8(1));
        result = _mm256_xor_si256(_mm256_add_epi8(result, result), bit);
    }
    _mm256_xor_si256(result, _mm256_set1_epi8(ADDEND as i8))
}

/// Horner's rule on the bits of `b`, modulo t⁸ + t⁴ + t³ + t + 1.
#[target_feature(enable = "avx2")]
pub fn _mm256_gf2p8mul_epi8(a: __m256i, mut b: __m256i) -> __m256i {
    let (zero, modulus) = (_mm256_setzero_si256(), _mm256_set1_epi8(0x1b));
    let mut product = zero;
    for _ in 0..8 {
        let carry = _mm256_and_si256(_mm256_cmpgt_epi8(zero, product), modulus);
        let term = _mm256_and_si256(_mm256_cmpgt_epi8(zero, b), a);
        product =
            _mm256_xor_si256(_mm256_xor_si256(_mm256_add_epi8(product, product), term), carry);
        b = _mm256_add_epi8(b, b);
    }
    product
}

/// The inverse is the power 254.
#[target_feature(enable = "avx2")]
pub fn _mm256_gf2p8affineinv_epi64_epi8<const ADDEND: i32>(
    x: __m256i,
    matrices: __m256i,
) -> __m256i {
    let mut power = x;
    for _ in 0..6 {
        power = _mm256_gf2p8mul_epi8(_mm256_gf2p8mul_epi8(power, power), x);
    }
    _mm256_gf2p8affine_epi64_epi8::<ADDEND>(_mm256_gf2p8mul_epi8(power, power), matrices)
}

/// A 512-bit register, as its two halves.
#[allow(non_camel_case_types)]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct __m512i([__m256i; 2]);

/// Defines each intrinsic as its 256-bit form on both halves.
macro_rules! by_half {
    ($arguments:tt: $($wide:ident = $narrow:ident),+ $(,)?) => {
        $(by_half!(@one $arguments $wide $narrow);)+
    };
    (@one (vector, vector $(, $constant:ident)?) $wide:ident $narrow:ident) => {
        #[inline]
        #[target_feature(enable = "avx2,pclmulqdq")]
        pub fn $wide$(<const $constant: i32>)?(a: __m512i, b: __m512i) -> __m512i {
            __m512i([$narrow$(::<$constant>)?(a.0[0], b.0[0]), $narrow$(::<$constant>)?(a.0[1], b.0[1])])
        }
    };
    (@one (vector, count) $wide:ident $narrow:ident) => {
        #[inline]
        #[target_feature(enable = "avx2")]
        pub fn $wide(a: __m512i, count: __m128i) -> __m512i {
            __m512i([$narrow(a.0[0], count), $narrow(a.0[1], count)])
        }
    };
    (@one ($repeated:ty) $wide:ident $narrow:ident) => {
        #[inline]
        #[target_feature(enable = "avx2")]
        pub fn $wide(value: $repeated) -> __m512i {
            __m512i([$narrow(value); 2])
        }
    };
}

by_half!((vector, vector):
    _mm512_add_epi8 = _mm256_add_epi8,
    _mm512_add_epi16 = _mm256_add_epi16,
    _mm512_and_si512 = _mm256_and_si256,
    _mm512_gf2p8mul_epi8 = _mm256_gf2p8mul_epi8,
    _mm512_maddubs_epi16 = _mm256_maddubs_epi16,
    _mm512_min_epu8 = _mm256_min_epu8,
    _mm512_mulhi_epu16 = _mm256_mulhi_epu16,
    _mm512_mullo_epi16 = _mm256_mullo_epi16,
    _mm512_packus_epi16 = _mm256_packus_epi16,
    _mm512_shuffle_epi8 = _mm256_shuffle_epi8,
    _mm512_sllv_epi64 = _mm256_sllv_epi64,
    _mm512_srlv_epi64 = _mm256_srlv_epi64,
    _mm512_sub_epi8 = _mm256_sub_epi8,
    _mm512_sub_epi16 = _mm256_sub_epi16,
    _mm512_unpackhi_epi8 = _mm256_unpackhi_epi8,
    _mm512_unpackhi_epi64 = _mm256_unpackhi_epi64,
    _mm512_unpacklo_epi8 = _mm256_unpacklo_epi8,
    _mm512_unpacklo_epi64 = _mm256_unpacklo_epi64,
    _mm512_xor_si512 = _mm256_xor_si256,
);
by_half!((vector, vector, IMMEDIATE):
    _mm512_alignr_epi8 = _mm256_alignr_epi8,
    _mm512_clmulepi64_epi128 = _mm256_clmulepi64_epi128,
    _mm512_gf2p8affine_epi64_epi8 = _mm256_gf2p8affine_epi64_epi8,
    _mm512_gf2p8affineinv_epi64_epi8 = _mm256_gf2p8affineinv_epi64_epi8,
);
by_half!((vector, count): _mm512_sll_epi64 = _mm256_sll_epi64, _mm512_srl_epi64 = _mm256_srl_epi64);
by_half!((i16): _mm512_set1_epi16 = _mm256_set1_epi16);
by_half!((i32): _mm512_set1_epi32 = _mm256_set1_epi32);
by_half!((i64): _mm512_set1_epi64 = _mm256_set1_epi64x);
by_half!((__m128i): _mm512_broadcast_i32x4 = _mm256_broadcastsi128_si256);

/// Defines a round of VAES at both widths, as one of AES-NI on each block.
macro_rules! by_block {
    ($wide:ident = $narrow:ident = $single:ident) => {
        #[inline]
        #[target_feature(enable = "avx2,aes")]
        pub fn $narrow(a: __m256i, key: __m256i) -> __m256i {
            let high =
                $single(_mm256_extracti128_si256::<1>(a), _mm256_extracti128_si256::<1>(key));
            _mm256_set_m128i(high, $single(_mm256_castsi256_si128(a), _mm256_castsi256_si128(key)))
        }

        #[inline]
        #[target_feature(enable = "avx2,aes")]
        pub fn $wide(a: __m512i, key: __m512i) -> __m512i {
            __m512i([$narrow(a.0[0], key.0[0]), $narrow(a.0[1], key.0[1])])
        }
    };
}

by_block!(_mm512_aesenc_epi128 = _mm256_aesenc_epi128 = _mm_aesenc_si128);
by_block!(_mm512_aesenclast_epi128 = _mm256_aesenclast_epi128 = _mm_aesenclast_si128);

/// Each 32-bit element of `order` is the index of the element of `a` that goes to its place.
#[inline]
#[target_feature(enable = "avx2")]
pub fn _mm512_permutexvar_epi32(order: __m512i, a: __m512i) -> __m512i {
    let half = |order: __m256i| {
        let [low, high] = [0, 1].map(|half| _mm256_permutevar8x32_epi32(a.0[half], order));
        _mm256_blendv_epi8(low, high, _mm256_srai_epi32::<31>(_mm256_slli_epi32::<28>(order)))
    };
    __m512i([half(order.0[0]), half(order.0[1])])
}

/// Lane `i` of the result is the lane of `a` that lane `i` of `order` names.
#[inline]
pub fn _mm512_permutexvar_epi64(order: __m512i, a: __m512i) -> __m512i {
    // SAFETY: any 64 bytes are both a vector and eight words.
    let [order, a] = unsafe { core::mem::transmute::<[__m512i; 2], [[u64; 8]; 2]>([order, a]) };
    // SAFETY: the same.
    unsafe { core::mem::transmute::<[u64; 8], __m512i>(order.map(|lane| a[lane as usize % 8])) }
}

/// Each byte of `starts` names the bit of its lane of `a` at which the result's byte starts.
#[inline]
pub fn _mm512_multishift_epi64_epi8(starts: __m512i, a: __m512i) -> __m512i {
    // SAFETY: any 64 bytes are both a vector and eight words.
    let [starts, a] = unsafe { core::mem::transmute::<[__m512i; 2], [[u64; 8]; 2]>([starts, a]) };
    let lane =
        |lane: usize| starts[lane].to_le_bytes().map(|bit| a[lane].rotate_right(bit.into()) as u8);
    // SAFETY: any 64 bytes are a vector.
    unsafe { core::mem::transmute::<[[u8; 8]; 8], __m512i>(core::array::from_fn(lane)) }
}

/// # Safety
/// `source` must point to 64 readable bytes.
#[inline]
pub unsafe fn _mm512_loadu_si512(source: *const __m512i) -> __m512i {
    // SAFETY: the caller vouches for the bytes, and any 64 bytes are a vector.
    unsafe { source.read_unaligned() }
}

/// # Safety
/// `target` must point to 64 writable bytes.
#[inline]
pub unsafe fn _mm512_storeu_si512(target: *mut __m512i, vector: __m512i) {
    // SAFETY: the caller vouches for the bytes.
    unsafe { target.write_unaligned(vector) }
}
