//! The back ends. This module holds all of the product's `unsafe` code.

/// Gives a back end its detection and its entry point, from one list of features. Only detection
/// can make a value of it, which is its *token*. A function after `or` is a second way to find all
/// the features.
#[allow(unused_macros)]
macro_rules! token {
    (impl $name:ident = $value:expr; $($feature:tt),+ $(; or $second_way:path)?) => {
        impl $name {
            #[inline]
            pub fn detect() -> Option<Self> {
                cpufeatures::new!(cpu, $($feature),+);
                (cpu::get() $(|| $second_way())?).then_some($value)
            }

            #[inline]
            pub fn run<K: crate::Kernel>(self, kernel: K) -> K::Output {
                $(#[target_feature(enable = $feature)])+
                fn enter<K: crate::Kernel>(token: $name, kernel: K) -> K::Output {
                    kernel.run(token)
                }
                // SAFETY: `self` exists, so the CPU has the features that `enter` enables.
                unsafe { enter(self, kernel) }
            }
        }
    };
}

/// Implements [`crate::Vector`]'s operators for a wrapper that only its token can make.
macro_rules! operators {
    ($vector:ident, |$a:ident, $b:ident| xor: $xor:expr, and: $and:expr, shl: $shl:expr, shr: $shr:expr) => {
        operators!(@one $vector, BitXor, bitxor, Self, Self($b), $a, $xor);
        operators!(@one $vector, BitAnd, bitand, Self, Self($b), $a, $and);
        operators!(@one $vector, Shl, shl, u32, $b, $a, $shl);
        operators!(@one $vector, Shr, shr, u32, $b, $a, $shr);

        impl core::ops::BitXorAssign for $vector {
            #[inline(always)]
            fn bitxor_assign(&mut self, other: Self) {
                *self = *self ^ other;
            }
        }
    };
    (@one $vector:ident, $trait:ident, $method:ident, $type:ty, $b:pat, $a:ident, $body:expr) => {
        impl core::ops::$trait<$type> for $vector {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe)]
            fn $method(self, $b: $type) -> Self {
                let $a = self.0;
                // SAFETY: a vector exists, so its token did, so the CPU has the instruction.
                Self(unsafe { $body })
            }
        }
    };
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
// Targets for kernels and firmware turn SSE off, and the compiler then has no vector registers.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
pub use neon::Neon;
pub use portable::Portable;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use x86::{AesRounds, Avx2, Avx2Gfni, Avx2Vpclmul, Avx512, Pclmul, favours_byte_maps};

/// Returns `word`, in a way that the compiler cannot see through.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
pub fn opaque(mut word: u64) -> u64 {
    // SAFETY: the assembly is a comment.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
    }
    word
}

/// Returns `word`, in a way that the compiler cannot see through.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
#[inline(always)]
pub fn opaque(word: u64) -> u64 {
    core::hint::black_box(word)
}

/// Four byte shuffles of eight images, whose sum is the table of a low nibble and then that of a
/// high one. Shuffle `bit` picks that bit's image where the nibble has it, and zero elsewhere.
#[allow(dead_code, reason = "some targets have no back end with byte shuffles")]
const NIBBLE_PICKS: [[u8; 32]; 4] = {
    let mut picks = [[0x80; 32]; 4];
    let mut index = 0;
    while index < 4 * 32 {
        let (bit, entry) = (index / 32, index % 32);
        if entry >> bit & 1 == 1 {
            picks[bit][entry] = (entry / 16 * 4 + bit) as u8;
        }
        index += 1;
    }
    picks
};
