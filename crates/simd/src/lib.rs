//! Vector (SIMD) operations for mqsig, with the instruction set chosen at run time.
//!
//! A *back end* is an instruction set, such as AVX2 or NEON. A *kernel* is a computation that is
//! written once for all back ends: it implements [`Kernel`], and is generic over the operations in
//! [`Simd`]. [`Backend::run`] compiles it once for each back end, and picks one copy at run time.
//!
//! A [`Backend`] can only come from asking the CPU, so kernels need no `unsafe`: all of it is in this
//! crate. This kernel doubles eight numbers:
//!
//! ```
//! use simd::{Backend, Kernel, Simd, Vector};
//!
//! struct Double<'a>(&'a mut [u64; 8]);
//!
//! impl Kernel for Double<'_> {
//!     type Output = ();
//!
//!     #[inline(always)]
//!     fn run<S: Simd>(self, simd: S) {
//!         for words in self.0.chunks_exact_mut(S::LANES) {
//!             (simd.load(words) << 1).store(words);
//!         }
//!     }
//! }
//!
//! let mut words = [21; 8];
//! Backend::detect().run(Double(&mut words));
//! assert_eq!(words, [42; 8]);
//! ```
//!
//! # Terms
//!
//! The crates that build on this one use these terms too.
//!
//! | Term | Meaning |
//! |---|---|
//! | Word | A `u64` |
//! | Lane | One word of a vector register. A back end has 2, 4 or 8 |
//! | Block | Two lanes, which are 16 bytes |
//! | Nibble | Half a byte |
//! | Carry-less product | The product of two words that are read as polynomials over GF(2). It has 127 bits |
//! | Byte map | A linear map over GF(2) from bytes to bytes, which is an 8 × 8 bit matrix |
//! | Images | What a byte map makes of each of the eight single bits. They determine the map |
//! | Byte shuffle | An instruction that looks up many bytes at once in a table of 16. Two make a byte map |
//! | GFNI | x86 instructions that apply a byte map, or multiply in GF(256), in one step |
//! | Constant-time | No branch and no memory address depends on a secret |
//! | Mask | A word of all ones or all zeros, which selects a value without a branch. See [`secret`] |

#![no_std]
#![cfg_attr(
    not(feature = "alloc"),
    allow(unused, reason = "without a heap, only a verifier is left")
)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod aes;
#[allow(unsafe_code)]
mod arch;
mod backend;
#[cfg(feature = "alloc")]
mod buffer;
mod bytes;
pub mod secret;
mod transpose;
mod vector;

pub use aes::{AesCounter, Run};
pub use arch::{Windows, WindowsMut, window, window_mut};
#[cfg(feature = "alloc")]
pub use backend::BackendError;
pub use backend::{Backend, Kernel};
#[cfg(feature = "alloc")]
pub use buffer::Buffer;
pub use bytes::ByteArithmetic;
pub use transpose::transpose_bits;
pub use vector::{MAX_LANES, Simd, Vector};

/// Runs the example in the README as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
