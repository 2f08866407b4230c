//! The back ends. This module holds all the `unsafe` code of mqsig's libraries.
//!
//! Running an instruction that the CPU lacks is undefined behaviour. So each back end has a *token*: a
//! value without data, which can be made only after the CPU has reported that back end's features.
//! Holding a token proves that its instructions may run, and most `SAFETY` comments here rest on that.

/// Gives a token its `detect` and `run` functions. The name after `in` is for a new private module.
///
/// One list of CPU features serves both, so `run` cannot enable a feature that `detect` did not check.
/// A function after `or` is a second way to find all the features.
#[allow(unused_macros)]
macro_rules! token {
    (impl $name:ident in $module:ident = $value:expr; $($feature:tt),+ $(; or $second_way:path)?) => {
        // Kernels are inlined into `enter`, and the compiler forms codegen units by module. With a module
        // each, the back ends compile in parallel. A module inside a function would not count.
        mod $module {
            $(#[target_feature(enable = $feature)])+
            pub fn enter<K: crate::Kernel>(token: super::$name, kernel: K) -> K::Output {
                kernel.run(token)
            }
        }

        impl $name {
            #[inline]
            pub fn detect() -> Option<Self> {
                cpufeatures::new!(cpu, $($feature),+);
                (cpu::get() $(|| $second_way())?).then_some($value)
            }

            #[inline]
            pub fn run<K: crate::Kernel>(self, kernel: K) -> K::Output {
                // SAFETY: `self` exists, so the CPU has the features that `enter` enables.
                unsafe { $module::enter(self, kernel) }
            }
        }
    };
}

/// Implements the operators of [`crate::Vector`] for a type that wraps a register.
///
/// Only a token may be able to make a value of that type.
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
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod windows;
// Targets for kernels and firmware turn SSE off, and the compiler then has no vector registers.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
pub use neon::*;
pub use portable::Portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub use simd128::Simd128;
pub use windows::{Windows, WindowsMut, window, window_mut};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use x86::*;

/// Takes the place of the AES kernel where there is none, or no heap for its tables. No value of it can exist.
#[cfg(not(all(
    feature = "alloc",
    any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")
    )
)))]
pub enum AesRounds {}

#[cfg(not(all(
    feature = "alloc",
    any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")
    )
)))]
impl AesRounds {
    pub fn new(_: crate::Backend, _: &[u8; 16], _: &[u8; 16], _: usize) -> Option<Self> {
        None
    }

    pub fn fill(&self, _: &[crate::Run], _: &mut [u8]) {
        match *self {}
    }
}

/// Returns `word` unchanged, but hides its value from the optimiser.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
pub fn opaque(mut word: u64) -> u64 {
    // SAFETY: the assembly is a comment.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
    }
    word
}

/// Returns `word` unchanged, but hides its value from the optimiser.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
#[inline(always)]
pub fn opaque(word: u64) -> u64 {
    core::hint::black_box(word)
}

/// Indices for four byte shuffles that turn the eight images of a byte map into its two tables.
///
/// The first 16 entries give the table for low nibbles, and the others that for high nibbles. An entry
/// of a table is the XOR of the images of the bits that are set in its nibble. So shuffle number `bit`
/// picks the image of that bit where the nibble has it, and zero elsewhere.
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
