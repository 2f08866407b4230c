//! Back ends, and the vector operations that mqsig's kernels are written over.
//!
//! A kernel is written once, as a [`Kernel`] that is generic over [`Simd`]. [`Backend::run`]
//! compiles it once per instruction set and picks one at run time. A `Backend` can only come from
//! asking the CPU, so kernels need no `unsafe`: all of it is in this crate.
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

#![no_std]

extern crate alloc;

mod aes;
#[allow(unsafe_code)]
mod arch;
mod backend;
mod buffer;
mod bytes;
pub mod secret;
mod vector;

pub use aes::AesCounter;
pub use backend::{Backend, BackendError, Kernel};
pub use buffer::Buffer;
pub use bytes::ByteArithmetic;
pub use vector::{MAX_LANES, Simd, Vector, transpose_bits};
