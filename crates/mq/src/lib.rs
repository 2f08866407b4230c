//! Bit matrices and quadratic maps over GF(2). The feature and module `small` add other fields.
//!
//! Everything is little-endian: coordinate k of a vector is bit k mod 64 of word ⌊k/64⌋. Vectors
//! are rows, and matrices act on the right.
//!
//! [`Bits`], [`BitMatrix`], [`LinearMap`] and [`QuadraticMapBuilder`] are constant-time and may hold
//! secrets. A [`QuadraticMap`] is public, and so are the inputs that it is evaluated at.
//! The module [`typed`] has the same map and its vectors with their sizes in their type.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod bits;
mod linear_map;
mod matrix;
mod quadratic;
#[cfg(feature = "small")]
pub mod small;
mod stage;
mod transpose;
mod triangular;
pub mod typed;

pub use bits::Bits;
pub use linear_map::LinearMap;
pub use matrix::BitMatrix;
pub use quadratic::{DecodeError, EncodedMap, QuadraticMap, QuadraticMapBuilder, Shape};

/// What only mqsig's own crates use, such as the seal of this crate's traits. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::{linear_map::Rows, quadratic::Encoder, stage::Stage};

    pub trait Sealed {}
}
