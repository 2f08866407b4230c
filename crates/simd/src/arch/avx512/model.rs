//! Stand-ins for the 512-bit intrinsics, under `--cfg mqsig_model_avx512`. For tests only.
//!
//! Many CPUs lack these instructions, and so do QEMU and Valgrind. With the stand-ins, any CPU that
//! has the `avx2` back end runs the source of `avx512`. The vector type is replaced too, so an
//! intrinsic without a stand-in does not compile.

pub use core::arch::x86_64::{_MM_HINT_T1, _mm_cvtsi32_si128, _mm_prefetch, _mm_set_epi64x};
use core::{arch::x86_64::*, array, mem::transmute};

/// The four lanes of 128 bits. No instruction that the back end uses moves data between them.
#[allow(non_camel_case_types)]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct __m512i([__m128i; 4]);

impl __m512i {
    fn to_bytes(self) -> [u8; 64] {
        // SAFETY: both types are 64 plain bytes.
        unsafe { transmute(self) }
    }

    fn from_bytes(bytes: [u8; 64]) -> Self {
        // SAFETY: both types are 64 plain bytes.
        unsafe { transmute(bytes) }
    }
}

/// Defines each intrinsic as its 128-bit form on every lane.
macro_rules! by_lane {
    ($arguments:tt: $($wide:ident = $narrow:ident),+ $(,)?) => {
        $(by_lane!(@one $arguments $wide $narrow);)+
    };
    (@one (vector, vector) $wide:ident $narrow:ident) => {
        #[target_feature(enable = "avx2")]
        pub fn $wide(a: __m512i, b: __m512i) -> __m512i {
            __m512i(array::from_fn(|lane| $narrow(a.0[lane], b.0[lane])))
        }
    };
    (@one (vector, count) $wide:ident $narrow:ident) => {
        #[target_feature(enable = "avx2")]
        pub fn $wide(a: __m512i, count: __m128i) -> __m512i {
            __m512i(a.0.map(|lane| $narrow(lane, count)))
        }
    };
    (@one ($integer:ty) $wide:ident $narrow:ident) => {
        #[target_feature(enable = "avx2")]
        pub fn $wide(value: $integer) -> __m512i {
            __m512i([$narrow(value); 4])
        }
    };
}

by_lane!((vector, vector):
    _mm512_add_epi8 = _mm_add_epi8,
    _mm512_add_epi16 = _mm_add_epi16,
    _mm512_and_si512 = _mm_and_si128,
    _mm512_maddubs_epi16 = _mm_maddubs_epi16,
    _mm512_min_epu8 = _mm_min_epu8,
    _mm512_mulhi_epu16 = _mm_mulhi_epu16,
    _mm512_mullo_epi16 = _mm_mullo_epi16,
    _mm512_packus_epi16 = _mm_packus_epi16,
    _mm512_shuffle_epi8 = _mm_shuffle_epi8,
    _mm512_sllv_epi64 = _mm_sllv_epi64,
    _mm512_srlv_epi64 = _mm_srlv_epi64,
    _mm512_sub_epi8 = _mm_sub_epi8,
    _mm512_sub_epi16 = _mm_sub_epi16,
    _mm512_unpackhi_epi8 = _mm_unpackhi_epi8,
    _mm512_unpackhi_epi64 = _mm_unpackhi_epi64,
    _mm512_unpacklo_epi8 = _mm_unpacklo_epi8,
    _mm512_unpacklo_epi64 = _mm_unpacklo_epi64,
    _mm512_xor_si512 = _mm_xor_si128,
);
by_lane!((vector, count): _mm512_sll_epi64 = _mm_sll_epi64, _mm512_srl_epi64 = _mm_srl_epi64);
by_lane!((i8): _mm512_set1_epi8 = _mm_set1_epi8);
by_lane!((i16): _mm512_set1_epi16 = _mm_set1_epi16);
by_lane!((i32): _mm512_set1_epi32 = _mm_set1_epi32);
by_lane!((i64): _mm512_set1_epi64 = _mm_set1_epi64x);

pub fn _mm512_broadcast_i32x4(lane: __m128i) -> __m512i {
    __m512i([lane; 4])
}

/// # Safety
/// `source` must point to 64 readable bytes.
pub unsafe fn _mm512_loadu_si512(source: *const __m512i) -> __m512i {
    // SAFETY: the caller vouches for the bytes, and any 64 bytes are a vector.
    unsafe { source.read_unaligned() }
}

/// # Safety
/// `target` must point to 64 writable bytes.
pub unsafe fn _mm512_storeu_si512(target: *mut __m512i, vector: __m512i) {
    // SAFETY: the caller vouches for the bytes.
    unsafe { target.write_unaligned(vector) }
}

#[target_feature(enable = "pclmulqdq")]
pub fn _mm512_clmulepi64_epi128<const HALVES: i32>(a: __m512i, b: __m512i) -> __m512i {
    __m512i(array::from_fn(|lane| _mm_clmulepi64_si128::<HALVES>(a.0[lane], b.0[lane])))
}

#[target_feature(enable = "popcnt")]
pub fn _mm512_gf2p8affine_epi64_epi8<const ADDEND: i32>(x: __m512i, matrices: __m512i) -> __m512i {
    let (x, matrices) = (x.to_bytes(), matrices.to_bytes());
    __m512i::from_bytes(array::from_fn(|index| {
        let matrix = &matrices[index / 8 * 8..][..8];
        let bit = |i: usize| ((matrix[7 - i] & x[index]).count_ones() as u8 & 1) << i;
        (0..8).map(bit).sum::<u8>() ^ ADDEND as u8
    }))
}

#[target_feature(enable = "avx2")]
pub fn _mm512_gf2p8mul_epi8(a: __m512i, b: __m512i) -> __m512i {
    let (a, b) = (a.to_bytes(), b.to_bytes());
    __m512i::from_bytes(array::from_fn(|index| {
        let multiples = crate::bytes::multiples(a[index]).to_le_bytes();
        (0..8).fold(0, |product, bit| product ^ ((b[index] >> bit & 1) * multiples[bit]))
    }))
}
