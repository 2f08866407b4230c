//! Matrices and quadratic maps over GF(2), and with the feature `small` over GF(16), GF(31) and
//! GF(256).
//!
//! A *quadratic map* is a list of polynomials of degree two in the same variables. Each polynomial is
//! called an *equation*. The public key of a multivariate signature scheme is such a map, and verifying
//! a signature means evaluating it. MQ is short for "multivariate quadratic".
//!
//! ```
//! use mq::typed::{Dimensions, Input, Output, PublicMap};
//!
//! // Nine variables and eight equations. Each monomial has a byte, with a bit for each equation.
//! let mut bytes = [0; 46];
//! bytes[0] = 0b01; // The constant 1 is in equation 0.
//! bytes[2] = 0b11; // x₀x₁ is in equations 0 and 1.
//! let map = PublicMap::<Dimensions<9, 8>>::from_bytes(&bytes).unwrap();
//!
//! // At x₀ = x₁ = 1, equation 0 is 1 + 1 = 0, and equation 1 is 1.
//! let input = Input::from_words(&[0b11]).unwrap();
//! assert_eq!(map.evaluate(&input), Output::from_words(&[0b10]).unwrap());
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Evaluate a map whose size is known at compile time | [`typed`] |
//! | Choose the size at run time, or evaluate many inputs | [`QuadraticMap`] |
//! | Evaluate an encoded map once, without decoding it | [`EncodedMap`] |
//! | Make a map from its coefficients | [`QuadraticMapBuilder`] |
//! | Compute with vectors and matrices of bits | [`Bits`], [`BitMatrix`] and [`LinearMap`] |
//! | Work over GF(16), GF(31) or GF(256) | The module `small`, with the feature of that name |
//!
//! [`Bits`], [`BitMatrix`], [`LinearMap`] and [`QuadraticMapBuilder`] are constant-time and may hold
//! secrets. Evaluating a [`QuadraticMap`] is not constant-time, so the map and its inputs must be
//! public.
//!
//! # Conventions
//!
//! Everything is little-endian: coordinate k of a vector is bit k mod 64 of word ⌊k/64⌋. Vectors are
//! rows, and matrices act on the right. An array of vectors is *word-major* if it holds word 0 of every
//! vector, then word 1 of every vector, and so on.
//!
//! Most operations take a [`simd::Backend`], which picks the instruction set. The front page of
//! [`simd`] defines that and other terms, such as *kernel*, *lane* and *byte map*.

#![no_std]
#![cfg_attr(
    not(feature = "alloc"),
    allow(unused, reason = "without a heap, only a verifier is left")
)]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod bit_fields;
mod bits;
#[cfg(feature = "alloc")]
mod linear_map;
#[cfg(feature = "alloc")]
mod matrix;
mod quadratic;
#[cfg(feature = "small")]
pub mod small;
#[cfg(feature = "alloc")]
mod stage;
#[cfg(feature = "alloc")]
mod transpose;
#[cfg(feature = "alloc")]
mod triangular;
#[cfg(feature = "alloc")]
pub mod typed;

pub use bits::Bits;
#[cfg(feature = "alloc")]
pub use linear_map::LinearMap;
#[cfg(feature = "alloc")]
pub use matrix::BitMatrix;
pub use quadratic::{DecodeError, EncodedMap, Shape};
#[cfg(feature = "alloc")]
pub use quadratic::{QuadraticMap, QuadraticMapBuilder};

/// What only mqsig's own crates use, such as the seal of this crate's traits. Not part of the API.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "alloc")]
    pub use crate::{linear_map::Rows, quadratic::Encoder, stage::Stage};

    pub trait Sealed {}
}

/// Runs the example in the README as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
