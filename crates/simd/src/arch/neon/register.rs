//! A NEON register, and the instructions that every AArch64 CPU has for it.

use core::arch::aarch64::*;

use crate::Vector;

/// A 128-bit register, which Arm calls a quadword.
#[derive(Clone, Copy)]
pub struct Quad(pub(super) uint64x2_t);

operators!(Quad, |a, b|
    xor: veorq_u64(a, b),
    and: vandq_u64(a, b),
    shl: vshlq_u64(a, vdupq_n_s64(b.into())),
    shr: vshlq_u64(a, vdupq_n_s64(-i64::from(b)))
);

impl Vector for Quad {
    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self(unsafe { vshlq_u64(self.0, vreinterpretq_s64_u64(counts.0)) })
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self(unsafe { vshlq_u64(self.0, vnegq_s64(vreinterpretq_s64_u64(counts.0))) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the target has NEON, and the slice has two words.
        unsafe { vst1q_u64(words[..2].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        // SAFETY: the target has NEON and is little-endian, and the slice has 16 bytes.
        unsafe { vst1q_u8(bytes[..16].as_mut_ptr(), self.bytes()) }
    }
}

/// Defines methods that are one instruction on two registers. `$view` gives the lanes that it works on, and `$back`
/// undoes that.
macro_rules! instructions {
    ($($(#[$doc:meta])* $name:ident = $back:ident($instruction:path, $view:ident);)+) => {
        impl Quad {$(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name(self, other: Self) -> Self {
                // SAFETY: this module is compiled only for targets with NEON.
                Self(unsafe { $back($instruction($view(self.0), $view(other.0))) })
            }
        )+}
    };
}

instructions! {
    /// The bytes of `self` that `other` names, or zero for an index of 16 or more.
    look_up = vreinterpretq_u64_u8(vqtbl1q_u8, vreinterpretq_u8_u64);
    add_8 = vreinterpretq_u64_u8(vaddq_u8, vreinterpretq_u8_u64);
    min_8 = vreinterpretq_u64_u8(vminq_u8, vreinterpretq_u8_u64);
    /// The low nibbles of `self`, with those of `other` above them.
    low_nibbles = vreinterpretq_u64_u8(vsliq_n_u8::<4>, vreinterpretq_u8_u64);
    /// The high nibbles of `self`, with those of `other` below them.
    high_nibbles = vreinterpretq_u64_u8(vsriq_n_u8::<4>, vreinterpretq_u8_u64);
    unzip_even = vreinterpretq_u64_u8(vuzp1q_u8, vreinterpretq_u8_u64);
    unzip_odd = vreinterpretq_u64_u8(vuzp2q_u8, vreinterpretq_u8_u64);
    zip_low = vreinterpretq_u64_u8(vzip1q_u8, vreinterpretq_u8_u64);
    zip_high = vreinterpretq_u64_u8(vzip2q_u8, vreinterpretq_u8_u64);
    transpose_even_8 = vreinterpretq_u64_u8(vtrn1q_u8, vreinterpretq_u8_u64);
    transpose_odd_8 = vreinterpretq_u64_u8(vtrn2q_u8, vreinterpretq_u8_u64);
    transpose_even_16 = vreinterpretq_u64_u16(vtrn1q_u16, vreinterpretq_u16_u64);
    transpose_odd_16 = vreinterpretq_u64_u16(vtrn2q_u16, vreinterpretq_u16_u64);
    transpose_even_32 = vreinterpretq_u64_u32(vtrn1q_u32, vreinterpretq_u32_u64);
    transpose_odd_32 = vreinterpretq_u64_u32(vtrn2q_u32, vreinterpretq_u32_u64);
}

impl Quad {
    #[inline(always)]
    pub(super) fn splat(word: u64) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    pub(super) fn splat_8(byte: u8) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self(unsafe { vreinterpretq_u64_u8(vdupq_n_u8(byte)) })
    }

    #[inline(always)]
    pub(super) fn from_words(words: &[u64]) -> Self {
        // SAFETY: the target has NEON, and the slice has two words.
        Self(unsafe { vld1q_u64(words[..2].as_ptr()) })
    }

    #[inline(always)]
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        // SAFETY: the target has NEON and is little-endian, and the slice has 16 bytes.
        Self(unsafe { vreinterpretq_u64_u8(vld1q_u8(bytes[..16].as_ptr())) })
    }

    #[inline(always)]
    pub(super) fn bytes(self) -> uint8x16_t {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe { vreinterpretq_u8_u64(self.0) }
    }

    /// The low and the high nibble of each byte.
    #[inline(always)]
    pub(super) fn nibbles(self) -> [Self; 2] {
        // SAFETY: this module is compiled only for targets with NEON.
        let high = unsafe { vreinterpretq_u64_u8(vshrq_n_u8::<4>(self.bytes())) };
        [self & Self::splat_8(15), Self(high)]
    }

    /// The 15-bit carry-less products of matching bytes: those of the first lane, and those of the second.
    #[inline(always)]
    pub(super) fn widening_products(self, other: Self) -> [Self; 2] {
        // SAFETY: this module is compiled only for targets with NEON, which includes PMULL on bytes.
        unsafe {
            let (a, b) = (vreinterpretq_p8_u64(self.0), vreinterpretq_p8_u64(other.0));
            let products = [vmull_p8(vget_low_p8(a), vget_low_p8(b)), vmull_high_p8(a, b)];
            [Self(vreinterpretq_u64_p16(products[0])), Self(vreinterpretq_u64_p16(products[1]))]
        }
    }

    /// The first words of both registers, and their second words.
    #[inline(always)]
    pub(super) fn transpose_words([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe { [Self(vzip1q_u64(a, b)), Self(vzip2q_u64(a, b))] }
    }

    /// See [`crate::Simd::unzip_bytes`].
    #[inline(always)]
    pub(super) fn unzip([low, high]: [Self; 2]) -> [Self; 2] {
        [low.unzip_even(high), low.unzip_odd(high)]
    }

    /// See [`crate::Simd::zip_bytes`].
    #[inline(always)]
    pub(super) fn zip([even, odd]: [Self; 2]) -> [Self; 2] {
        [even.zip_low(odd), even.zip_high(odd)]
    }
}
