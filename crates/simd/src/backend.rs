//! Choosing a back end, and running a kernel on it.

#[cfg(feature = "alloc")]
use alloc::string::String;
use core::{fmt, str::FromStr};

use crate::{Simd, arch};

/// A computation that is written once, and compiled for every back end.
pub trait Kernel {
    /// What the work returns.
    type Output;

    /// Set this to false if the kernel makes no carry-less product. Back ends that differ only in
    /// their multiplier then share one compiled copy of it.
    const MULTIPLIES: bool = true;

    /// Set this to false if the kernel uses no byte map and no product in GF(256). Back ends that
    /// differ only in those then share one compiled copy of it.
    ///
    /// A kernel that makes tables for [`Simd::map_bytes`] must leave this true, and so must the kernel
    /// that uses them. Otherwise the two could disagree on the tables' format.
    const MAPS_BYTES: bool = true;

    /// Does the work.
    ///
    /// Mark this and all that it calls `#[inline(always)]`, and keep vectors out of closures. A
    /// function that is not inlined is compiled without the back end's CPU features, and each vector
    /// instruction in it becomes a call.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An instruction set that this CPU has. All back ends give the same bytes.
///
/// | Name | Needs |
/// |---|---|
/// | `portable` | nothing |
/// | `pclmul` | SSSE3, SSE4.1, POPCNT, PCLMULQDQ |
/// | `avx2` | AVX2, BMI1, BMI2, POPCNT, PCLMULQDQ |
/// | `avx2-vpclmul` | those, and VPCLMULQDQ |
/// | `avx2-gfni` | those, and GFNI |
/// | `avx512` | those, and AVX-512 F, BW, VL, VBMI and VBMI2 |
/// | `neon-basic` | little-endian AArch64 |
/// | `neon` | that, and AES and PMULL |
/// | `neon-sha3` | those, and the instructions for SHA-3 |
/// | `simd128` | WebAssembly, compiled with `-C target-feature=+simd128` |
///
/// The x86 back ends exist only for targets with SSE2. Parsing a name fails if the CPU lacks that
/// back end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(Token);

/// Declares the back ends that need detection, slowest first, each with the platforms that can have it.
macro_rules! detected {
    ($(#[$targets:meta] $variant:ident $name:literal,)+) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Token {
            Portable,
            $(#[$targets] $variant(arch::$variant),)+
        }

        impl Backend {
            /// The back ends of this CPU, slowest first.
            #[inline]
            pub fn available() -> impl Iterator<Item = Self> + Clone {
                [Some(Token::Portable), $(#[$targets] arch::$variant::detect().map(Token::$variant)),+]
                    .into_iter()
                    .flatten()
                    .map(Self)
            }

            /// One of [`Self::NAMES`].
            pub fn name(self) -> &'static str {
                match self.0 {
                    Token::Portable => "portable",
                    $(#[$targets] Token::$variant(_) => $name,)+
                }
            }
        }
    };
}

detected! {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] Pclmul "pclmul",
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] Avx2 "avx2",
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] Avx2Vpclmul "avx2-vpclmul",
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] Avx2Gfni "avx2-gfni",
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] Avx512 "avx512",
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))] NeonBasic "neon-basic",
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))] Neon "neon",
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))] NeonSha3 "neon-sha3",
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))] Simd128 "simd128",
}

impl Backend {
    /// The names of all back ends, whether this CPU has them or not.
    pub const NAMES: &[&str] = &[
        "portable",
        "avx2",
        "avx512",
        "neon",
        "pclmul",
        "avx2-vpclmul",
        "avx2-gfni",
        "neon-basic",
        "neon-sha3",
        "simd128",
    ];

    /// The back end that runs everywhere.
    pub const PORTABLE: Self = Self(Token::Portable);

    /// The fastest back end of this CPU.
    #[inline]
    pub fn detect() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// The number of 64-bit lanes in one of this back end's vectors.
    #[inline]
    pub fn lanes(self) -> usize {
        self.run(Constants).lanes
    }

    /// Whether two terms of a sum should share one product on this back end. See [`Simd::PAIRS_TERMS`].
    #[inline]
    pub fn pairs_terms(self) -> bool {
        self.run(Constants).pairs_terms
    }

    /// Whether this back end applies a byte map in one instruction. See [`Simd::HAS_GFNI`].
    #[inline]
    pub fn has_gfni(self) -> bool {
        self.run(Constants).has_gfni
    }

    /// Whether this back end looks up 16 bytes in one instruction. See [`Simd::HAS_SHUFFLES`].
    #[inline]
    pub fn has_shuffles(self) -> bool {
        self.run(Constants).has_shuffles
    }

    /// Whether byte maps are fast compared with carry-less products, on this CPU with this back end.
    ///
    /// That holds for the 256-bit and 512-bit back ends on AMD's cores, and on those of Intel's Ice
    /// Lake family. Intel's earlier cores have only one execution port for shuffles, and its later ones
    /// have a quicker multiplier.
    ///
    /// Use the answer only to choose between two algorithms that give the same result.
    #[inline]
    pub fn favours_byte_maps(self) -> bool {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        return self.lanes() >= 4 && arch::favours_byte_maps();
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        false
    }

    /// The size of a core's level-2 cache, if this back end is known to read several times slower beyond it.
    ///
    /// That holds for the 512-bit back end on Intel's cores. Narrower loads get less from that cache, and
    /// AMD's cores read their level-3 cache nearly as fast.
    ///
    /// Use the answer only to choose between two algorithms that give the same result.
    pub fn fast_cache_bytes(self) -> Option<usize> {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        return (self.lanes() == 8).then(arch::fast_cache_bytes).flatten();
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        None
    }

    /// Runs `kernel` with this back end's instructions.
    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Token::Portable => arch::Portable.run(kernel),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Token::Pclmul(token) => token.run(kernel),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Token::Avx2(token) => token.run(kernel),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Token::Avx2Vpclmul(token) => token.run_shared(kernel),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Token::Avx2Gfni(token) => token.run_shared(kernel),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Token::Avx512(token) => token.run(kernel),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Token::NeonBasic(token) => token.run(kernel),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Token::Neon(token) => token.run_shared(kernel),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Token::NeonSha3(token) => token.run(kernel),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Token::Simd128(token) => token.run(kernel),
        }
    }
}

/// Reads a back end's constants.
struct Constants;

struct Values {
    lanes: usize,
    pairs_terms: bool,
    has_gfni: bool,
    has_shuffles: bool,
}

impl Kernel for Constants {
    type Output = Values;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Values {
        Values {
            lanes: S::LANES,
            pairs_terms: S::PAIRS_TERMS,
            has_gfni: S::HAS_GFNI,
            has_shuffles: S::HAS_SHUFFLES,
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

#[cfg(feature = "alloc")]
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
#[cfg(feature = "alloc")]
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
