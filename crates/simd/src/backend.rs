//! Choosing a back end, and running a kernel on it.

use alloc::string::String;
use core::{fmt, str::FromStr};

use crate::{Simd, arch};

/// Work that is written once for all back ends.
pub trait Kernel {
    /// What the work returns.
    type Output;

    /// Does the work.
    ///
    /// Mark this and all that it calls `#[inline(always)]`, and keep vectors out of closures. A
    /// function that is not inlined loses the target features, and each intrinsic becomes a call.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An instruction set that this CPU has. All back ends give the same bytes.
///
/// | Name | Needs |
/// |---|---|
/// | `portable` | nothing |
/// | `avx2` | AVX2, BMI1, BMI2, POPCNT, PCLMULQDQ |
/// | `avx512` | those, AVX-512 F, BW, VL and VBMI2, VPCLMULQDQ, GFNI |
/// | `neon` | little-endian AArch64 with PMULL |
///
/// The x86 back ends exist only for targets with SSE2. Parsing a name fails if the CPU lacks that
/// back end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(Token);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Token {
    Portable,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(arch::Avx2),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512(arch::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(arch::Neon),
}

impl Backend {
    /// The names of all back ends, whether this CPU has them or not.
    pub const NAMES: &[&str] = &["portable", "avx2", "avx512", "neon"];

    /// The back end that runs everywhere.
    pub const PORTABLE: Self = Self(Token::Portable);

    /// The fastest back end of this CPU.
    #[inline]
    pub fn detect() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// The back ends of this CPU, slowest first.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        [
            Some(Token::Portable),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            arch::Avx2::detect().map(Token::Avx2),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            arch::Avx512::detect().map(Token::Avx512),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            arch::Neon::detect().map(Token::Neon),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// One of [`Self::NAMES`].
    pub fn name(self) -> &'static str {
        match self.0 {
            Token::Portable => "portable",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Token::Avx2(_) => "avx2",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Token::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Token::Neon(_) => "neon",
        }
    }

    /// The 64-bit lanes in one of its vectors.
    #[inline]
    pub fn lanes(self) -> usize {
        struct Lanes;
        impl Kernel for Lanes {
            type Output = usize;

            #[inline(always)]
            fn run<S: Simd>(self, _: S) -> usize {
                S::LANES
            }
        }
        self.run(Lanes)
    }

    /// Runs `kernel` with this back end's instructions.
    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Token::Portable => arch::Portable.run(kernel),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Token::Avx2(token) => token.run(kernel),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Token::Avx512(token) => token.run(kernel),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Token::Neon(token) => token.run(kernel),
        }
    }
}

impl Default for Backend {
    fn default() -> Self {
        Self::detect()
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        let known = Self::NAMES
            .iter()
            .find(|known| known.eq_ignore_ascii_case(name))
            .ok_or_else(|| BackendError::Unknown(name.into()))?;
        Self::available()
            .find(|backend| backend.name() == *known)
            .ok_or(BackendError::Unavailable(known))
    }
}

/// Why a name gave no [`Backend`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// No back end has this name.
    #[error("unknown back end {:?}; the back ends are {}", .0, Backend::NAMES.join(", "))]
    Unknown(String),
    /// The CPU lacks an instruction that this back end needs.
    #[error("this CPU lacks the instructions of the {0} back end")]
    Unavailable(&'static str),
}
