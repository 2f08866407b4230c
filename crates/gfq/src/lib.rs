//! GF(16), GF(31) and GF(256), with one element in each byte of a vector register.
//!
//! A [`Field`] numbers, packs and samples its elements. An [`Engine`] computes with them on a back
//! end, and runs kernels that are written once over [`Arithmetic`]. All of it is constant-time.
//! The module [`extension`] builds larger fields on the same kernels.
//!
//! ```
//! use gfq::{Backend, Elements, Engine, Field};
//!
//! let engine = Engine::new(Field::Gf31, Backend::detect());
//! let a = Elements::new(&[2, 3, 30]);
//! assert_eq!(*engine.multiply(&a, &a), [4, 9, 1]);
//! assert_eq!(*engine.invert(&a), [16, 21, 30]);
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod arithmetic;
mod elements;
mod engine;
pub mod extension;
mod field;
mod packing;
mod scalar;

pub use arithmetic::Arithmetic;
pub use elements::Elements;
pub use engine::{Engine, FieldKernel};
pub use field::Field;
pub use packing::DecodeError;
pub use scalar::Scalar;
pub use simd::Backend;

/// The most elements in a vector of any back end.
pub const MAX_WIDTH: usize = 8 * simd::MAX_LANES;
