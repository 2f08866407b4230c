//! Registers of each width, and the instructions that all widths have.

use core::arch::x86_64::*;

use super::{Avx2, Pclmul, wide};
use crate::{Simd, Vector};

/// A token for the registers of one width, with the ways to fill such a register.
pub trait Registers: Copy {
    const LANES: usize;
    type Vector: Register;
    /// See [`Simd::Narrow`].
    type Narrow: Simd;

    fn narrow(self) -> Self::Narrow;
    fn splat(self, word: u64) -> Self::Vector;
    fn splat_32(self, value: u32) -> Self::Vector;
    fn splat_16(self, value: u16) -> Self::Vector;
    /// The first two words, in every 128 bits.
    fn repeat(self, words: &[u64]) -> Self::Vector;
    /// The first 16 bytes, in every 128 bits.
    fn repeat_bytes(self, bytes: &[u8]) -> Self::Vector;
    fn load(self, words: &[u64]) -> Self::Vector;
    fn load_bytes(self, bytes: &[u8]) -> Self::Vector;

    /// The low and the high nibble of each byte.
    #[inline(always)]
    fn nibbles(self, vector: Self::Vector) -> [Self::Vector; 2] {
        let mask = self.splat(0x0f0f_0f0f_0f0f_0f0f);
        [vector & mask, (vector >> 4) & mask]
    }
}

/// A register, with the x86 instructions that exist at every width.
///
/// A register consists of *blocks* of 128 bits. Only [`Self::even_lanes_first`] and
/// [`Self::pick_quarters`] move data from one block to another.
pub trait Register: Vector {
    /// In each block, the bytes of `self` at `indices`, or zero where an index has its top bit set.
    fn shuffle(self, indices: Self) -> Self;
    /// Takes bytes from `self` and `other` in turn. The first result draws on the low half of each
    /// block, and the second on the high half.
    fn interleave_bytes(self, other: Self) -> [Self; 2];
    /// The same for words.
    fn interleave_words(self, other: Self) -> [Self; 2];
    /// PALIGNR: in each block, drops the first `COUNT` bytes of `self`, and appends as many of `next`.
    fn shift_in<const COUNT: i32>(self, next: Self) -> Self;
    /// The even lanes, and then the odd ones.
    fn even_lanes_first(self) -> Self;
    /// Picks 32-bit elements (quarters of a block) by `indices`, from anywhere in the register. A
    /// register of a single block stays as it is.
    fn pick_quarters(self, indices: Self) -> Self;
    /// `self` with each high nibble moved down, and `other` with each low nibble moved up. The other nibbles are
    /// junk.
    fn move_nibbles(self, other: Self) -> [Self; 2];
    fn add_8(self, other: Self) -> Self;
    fn sub_8(self, other: Self) -> Self;
    fn min_8(self, other: Self) -> Self;
    fn add_16(self, other: Self) -> Self;
    fn sub_16(self, other: Self) -> Self;
    fn mul_low_16(self, other: Self) -> Self;
    fn mul_high_16(self, other: Self) -> Self;
    /// PMADDUBSW: the products of matching bytes, with neighbours added into 16 bits.
    fn mul_add_8(self, other: Self) -> Self;
    /// Narrows the 16-bit values of both registers to bytes, in the order that undoes
    /// [`Self::interleave_bytes`].
    fn pack_16(self, other: Self) -> Self;

    /// The carry-less products of the even lanes, and those of the odd lanes.
    ///
    /// # Safety
    /// The CPU must have a carry-less multiplier of this width.
    unsafe fn carryless(self, other: Self) -> [Self; 2];

    /// GF2P8AFFINEQB: each byte times the bit matrix in its lane of `matrices`.
    ///
    /// # Safety
    /// The CPU must have GFNI.
    unsafe fn affine(self, matrices: Self) -> Self;

    /// GF2P8MULB: the products of matching bytes in GF(256).
    ///
    /// # Safety
    /// The CPU must have GFNI.
    unsafe fn mul_gf256(self, other: Self) -> Self;

    /// GF2P8AFFINEINVQB: like [`Self::affine`], but each byte is first inverted in GF(256).
    ///
    /// # Safety
    /// The CPU must have GFNI.
    unsafe fn affine_of_inverse(self, matrices: Self) -> Self;
}

/// Implements both traits for one width, from the names of its intrinsics.
macro_rules! registers {
    (
        $token:ident, $vector:ident($inner:ty), lanes: $lanes:literal, narrow: $narrow:ident,
        load: $load:path, store: $store:path, repeat: $repeat:path,
        splat: [$splat_64:path, $splat_32:path, $splat_16:path],
        xor: $xor:path, and: $and:path, shift: [$shl:path, $shr:path], each: [$shl_each:path, $shr_each:path],
        interleave: [$low_8:path, $high_8:path, $low_64:path, $high_64:path],
        even_lanes_first: $even_first:path, pick_quarters: $pick:path, move_nibbles: $move_nibbles:path,
        shift_in: $($align:ident)::+, apart: $apart:path,
        optional: [$even:path, $odd:path, $affine:path, $gf256:path, $inverse:path],
        $($method:ident: $intrinsic:path),+
    ) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $token(pub(super) ());

        #[derive(Clone, Copy)]
        pub struct $vector(pub(super) $inner);

        impl Registers for $token {
            const LANES: usize = $lanes;
            type Vector = $vector;
            type Narrow = $narrow;

            /// Every back end with these registers has all the features of the narrow back end.
            #[inline(always)]
            fn narrow(self) -> $narrow {
                $narrow::ASSUMED
            }

            #[inline(always)]
            fn splat(self, word: u64) -> $vector {
                // SAFETY: `self` proves these registers.
                $vector(unsafe { $splat_64(word as i64) })
            }

            #[inline(always)]
            fn splat_32(self, value: u32) -> $vector {
                // SAFETY: `self` proves these registers.
                $vector(unsafe { $splat_32(value as i32) })
            }

            #[inline(always)]
            fn splat_16(self, value: u16) -> $vector {
                // SAFETY: `self` proves these registers.
                $vector(unsafe { $splat_16(value as i16) })
            }

            #[inline(always)]
            fn repeat(self, words: &[u64]) -> $vector {
                // SAFETY: `self` proves these registers, and the slice has 16 bytes.
                $vector(unsafe { $repeat(_mm_loadu_si128(words[..2].as_ptr().cast())) })
            }

            #[inline(always)]
            fn repeat_bytes(self, bytes: &[u8]) -> $vector {
                // SAFETY: `self` proves these registers, and the slice has 16 bytes.
                $vector(unsafe { $repeat(_mm_loadu_si128(bytes[..16].as_ptr().cast())) })
            }

            #[inline(always)]
            fn load(self, words: &[u64]) -> $vector {
                // SAFETY: `self` proves these registers, and the slice is as long as one.
                $vector(unsafe { $load(words[..$lanes].as_ptr().cast()) })
            }

            #[inline(always)]
            fn load_bytes(self, bytes: &[u8]) -> $vector {
                // SAFETY: `self` proves these registers, and the slice is as long as one.
                $vector(unsafe { $load(bytes[..8 * $lanes].as_ptr().cast()) })
            }
        }

        operators!($vector, |a, b|
            xor: $xor(a, b),
            and: $and(a, b),
            shl: $shl(a, _mm_cvtsi32_si128(b as i32)),
            shr: $shr(a, _mm_cvtsi32_si128(b as i32))
        );

        impl Vector for $vector {
            registers!(@binary shl_each: $shl_each, shr_each: $shr_each);

            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                // SAFETY: a register exists only where its width does, and the slice is as long as it.
                unsafe { $store(words[..$lanes].as_mut_ptr().cast(), self.0) }
            }

            #[inline(always)]
            fn store_bytes(self, bytes: &mut [u8]) {
                // SAFETY: a register exists only where its width does, and the slice is as long as it.
                unsafe { $store(bytes[..8 * $lanes].as_mut_ptr().cast(), self.0) }
            }
        }

        impl Register for $vector {
            registers!(@binary $($method: $intrinsic),+);

            #[inline(always)]
            fn interleave_bytes(self, Self(other): Self) -> [Self; 2] {
                // SAFETY: a register exists only where the instructions of its width do.
                unsafe { [Self($low_8(self.0, other)), Self($high_8(self.0, other))] }
            }

            #[inline(always)]
            fn interleave_words(self, Self(other): Self) -> [Self; 2] {
                // SAFETY: a register exists only where the instructions of its width do.
                unsafe { [Self($low_64(self.0, other)), Self($high_64(self.0, other))] }
            }

            #[inline(always)]
            #[allow(unused_unsafe)]
            fn even_lanes_first(self) -> Self {
                // SAFETY: a register exists only where the instructions of its width do.
                Self(unsafe { $even_first(self.0) })
            }

            #[inline(always)]
            fn shift_in<const COUNT: i32>(self, Self(next): Self) -> Self {
                // SAFETY: a register exists only where the instructions of its width do.
                Self(unsafe { $($align)::+::<COUNT>(next, self.0) })
            }

            #[inline(always)]
            #[allow(unused_unsafe)]
            fn pick_quarters(self, Self(indices): Self) -> Self {
                // SAFETY: a register exists only where the instructions of its width do.
                Self(unsafe { $pick(self.0, indices) })
            }

            #[inline(always)]
            fn move_nibbles(self, other: Self) -> [Self; 2] {
                $move_nibbles(self, other)
            }

            #[inline(always)]
            unsafe fn carryless(self, Self(other): Self) -> [Self; 2] {
                // SAFETY: the caller vouches for the multiplier.
                unsafe { [Self($even(self.0, other)), Self($odd(self.0, other))] }
            }

            #[inline(always)]
            unsafe fn affine(self, Self(matrices): Self) -> Self {
                // SAFETY: the caller vouches for GFNI, and the register for its width.
                Self(unsafe { $affine(self.0, $apart(matrices)) })
            }

            #[inline(always)]
            unsafe fn mul_gf256(self, Self(other): Self) -> Self {
                // SAFETY: the caller vouches for GFNI, and the register for its width.
                Self(unsafe { $gf256(self.0, other) })
            }

            #[inline(always)]
            unsafe fn affine_of_inverse(self, Self(matrices): Self) -> Self {
                // SAFETY: the caller vouches for GFNI, and the register for its width.
                Self(unsafe { $inverse(self.0, matrices) })
            }
        }
    };
    (@binary $($method:ident: $intrinsic:path),+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: a register exists only where the instructions of its width do.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )+};
}

registers!(
    Bits128, Xmm(__m128i), lanes: 2, narrow: Pclmul,
    load: _mm_loadu_si128, store: _mm_storeu_si128, repeat: core::convert::identity,
    splat: [_mm_set1_epi64x, _mm_set1_epi32, _mm_set1_epi16],
    xor: _mm_xor_si128, and: _mm_and_si128,
    shift: [_mm_sll_epi64, _mm_srl_epi64], each: [shl_each_128, shr_each_128],
    interleave: [_mm_unpacklo_epi8, _mm_unpackhi_epi8, _mm_unpacklo_epi64, _mm_unpackhi_epi64],
    even_lanes_first: core::convert::identity, pick_quarters: keep_128, move_nibbles: shift_nibbles,
    shift_in: _mm_alignr_epi8, apart: core::convert::identity,
    optional: [
        _mm_clmulepi64_si128::<0x00>, _mm_clmulepi64_si128::<0x11>,
        _mm_gf2p8affine_epi64_epi8::<0>, _mm_gf2p8mul_epi8, _mm_gf2p8affineinv_epi64_epi8::<0>
    ],
    shuffle: _mm_shuffle_epi8, add_8: _mm_add_epi8, sub_8: _mm_sub_epi8, min_8: _mm_min_epu8,
    add_16: _mm_add_epi16, sub_16: _mm_sub_epi16, pack_16: _mm_packus_epi16,
    mul_low_16: _mm_mullo_epi16, mul_high_16: _mm_mulhi_epu16, mul_add_8: _mm_maddubs_epi16
);

registers!(
    Bits256, Ymm(__m256i), lanes: 4, narrow: Avx2,
    load: _mm256_loadu_si256, store: _mm256_storeu_si256, repeat: _mm256_broadcastsi128_si256,
    splat: [_mm256_set1_epi64x, _mm256_set1_epi32, _mm256_set1_epi16],
    xor: _mm256_xor_si256, and: _mm256_and_si256,
    shift: [_mm256_sll_epi64, _mm256_srl_epi64], each: [_mm256_sllv_epi64, _mm256_srlv_epi64],
    interleave: [_mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64],
    even_lanes_first: _mm256_permute4x64_epi64::<0b11_01_10_00>,
    pick_quarters: _mm256_permutevar8x32_epi32, move_nibbles: shift_nibbles,
    shift_in: _mm256_alignr_epi8, apart: core::convert::identity,
    optional: [
        wide::_mm256_clmulepi64_epi128::<0x00>, wide::_mm256_clmulepi64_epi128::<0x11>,
        wide::_mm256_gf2p8affine_epi64_epi8::<0>, wide::_mm256_gf2p8mul_epi8,
        wide::_mm256_gf2p8affineinv_epi64_epi8::<0>
    ],
    shuffle: _mm256_shuffle_epi8, add_8: _mm256_add_epi8, sub_8: _mm256_sub_epi8, min_8: _mm256_min_epu8,
    add_16: _mm256_add_epi16, sub_16: _mm256_sub_epi16, pack_16: _mm256_packus_epi16,
    mul_low_16: _mm256_mullo_epi16, mul_high_16: _mm256_mulhi_epu16, mul_add_8: _mm256_maddubs_epi16
);

registers!(
    Bits512, Zmm(wide::__m512i), lanes: 8, narrow: Avx2,
    load: wide::_mm512_loadu_si512, store: wide::_mm512_storeu_si512, repeat: wide::_mm512_broadcast_i32x4,
    splat: [wide::_mm512_set1_epi64, wide::_mm512_set1_epi32, wide::_mm512_set1_epi16],
    xor: wide::_mm512_xor_si512, and: wide::_mm512_and_si512,
    shift: [wide::_mm512_sll_epi64, wide::_mm512_srl_epi64],
    each: [shl_each_512, shr_each_512],
    interleave: [
        wide::_mm512_unpacklo_epi8, wide::_mm512_unpackhi_epi8,
        wide::_mm512_unpacklo_epi64, wide::_mm512_unpackhi_epi64
    ],
    even_lanes_first: even_lanes_first_512, pick_quarters: pick_quarters_512, move_nibbles: pick_nibbles,
    shift_in: wide::_mm512_alignr_epi8, apart: apart_512,
    optional: [
        wide::_mm512_clmulepi64_epi128::<0x00>, wide::_mm512_clmulepi64_epi128::<0x11>,
        wide::_mm512_gf2p8affine_epi64_epi8::<0>, wide::_mm512_gf2p8mul_epi8,
        wide::_mm512_gf2p8affineinv_epi64_epi8::<0>
    ],
    shuffle: wide::_mm512_shuffle_epi8, add_8: wide::_mm512_add_epi8, sub_8: wide::_mm512_sub_epi8,
    min_8: wide::_mm512_min_epu8, add_16: wide::_mm512_add_epi16, sub_16: wide::_mm512_sub_epi16,
    pack_16: wide::_mm512_packus_epi16, mul_low_16: wide::_mm512_mullo_epi16,
    mul_high_16: wide::_mm512_mulhi_epu16, mul_add_8: wide::_mm512_maddubs_epi16
);

/// # Safety
/// The CPU must have 512-bit registers.
#[inline(always)]
unsafe fn even_lanes_first_512(a: wide::__m512i) -> wide::__m512i {
    const ORDER: [u64; 8] = [0, 2, 4, 6, 1, 3, 5, 7];
    // SAFETY: the caller vouches for the registers, and `ORDER` is as long as one.
    unsafe { wide::_mm512_permutexvar_epi64(wide::_mm512_loadu_si512(ORDER.as_ptr().cast()), a) }
}

// Unless the compiler sees that the counts are below 64, it guards each of these shifts with a mask
// register. That keeps it from merging the XORs that follow.

/// # Safety
/// The CPU must have 512-bit registers.
#[inline(always)]
unsafe fn shl_each_512(a: wide::__m512i, counts: wide::__m512i) -> wide::__m512i {
    // SAFETY: the caller vouches for the registers.
    unsafe {
        wide::_mm512_sllv_epi64(a, wide::_mm512_and_si512(counts, wide::_mm512_set1_epi64(63)))
    }
}

/// # Safety
/// The CPU must have 512-bit registers.
#[inline(always)]
unsafe fn shr_each_512(a: wide::__m512i, counts: wide::__m512i) -> wide::__m512i {
    // SAFETY: the caller vouches for the registers.
    unsafe {
        wide::_mm512_srlv_epi64(a, wide::_mm512_and_si512(counts, wide::_mm512_set1_epi64(63)))
    }
}

/// Returns `a` unchanged, but keeps the compiler from merging its load into the next instruction.
///
/// On Ice Lake, GF2P8AFFINEQB takes about twice as long if it broadcasts its matrix from memory itself.
#[cfg(not(mqsig_model_avx512))]
#[inline]
#[target_feature(enable = "avx512f")]
fn apart_512(mut a: __m512i) -> __m512i {
    // SAFETY: the assembly is a comment.
    unsafe {
        core::arch::asm!("/* {0} */", inout(zmm_reg) a, options(pure, nomem, nostack, preserves_flags));
    }
    a
}

#[cfg(mqsig_model_avx512)]
use core::convert::identity as apart_512;

#[inline(always)]
fn keep_128(a: __m128i, _: __m128i) -> __m128i {
    a
}

/// # Safety
/// The CPU must have 512-bit registers.
#[inline(always)]
unsafe fn pick_quarters_512(a: wide::__m512i, indices: wide::__m512i) -> wide::__m512i {
    // SAFETY: the caller vouches for the registers.
    unsafe { wide::_mm512_permutexvar_epi32(indices, a) }
}

#[inline(always)]
fn shift_nibbles<V: Vector>(a: V, b: V) -> [V; 2] {
    [a >> 4, b << 4]
}

/// On Intel's cores, a 512-bit shift needs the one execution port that GFNI has. VPMULTISHIFTQB takes each byte
/// from any bit of its lane, and runs on the other port.
#[inline(always)]
fn pick_nibbles(Zmm(a): Zmm, Zmm(b): Zmm) -> [Zmm; 2] {
    // SAFETY: a 512-bit register exists only on the back end that has VBMI.
    unsafe {
        let down = wide::_mm512_set1_epi64(0x3c34_2c24_1c14_0c04);
        let up = wide::_mm512_set1_epi64(0x342c_241c_140c_043c);
        [
            Zmm(wide::_mm512_multishift_epi64_epi8(down, a)),
            Zmm(wide::_mm512_multishift_epi64_epi8(up, b)),
        ]
    }
}

// SSE shifts both lanes by the same count. So these shift twice, and keep one lane of each result.

#[inline]
#[target_feature(enable = "sse4.1")]
fn shl_each_128(a: __m128i, counts: __m128i) -> __m128i {
    let high = _mm_sll_epi64(a, _mm_unpackhi_epi64(counts, counts));
    _mm_blend_epi16::<0xf0>(_mm_sll_epi64(a, counts), high)
}

#[inline]
#[target_feature(enable = "sse4.1")]
fn shr_each_128(a: __m128i, counts: __m128i) -> __m128i {
    let high = _mm_srl_epi64(a, _mm_unpackhi_epi64(counts, counts));
    _mm_blend_epi16::<0xf0>(_mm_srl_epi64(a, counts), high)
}
