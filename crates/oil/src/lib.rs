//! The arithmetic beneath the signature schemes UOV and MAYO, over GF(16) and GF(256).
//!
//! In both schemes the public key is a list of quadratic polynomials, called the *public map*. The secret
//! key is a subspace on which they are all zero, called the *oil space*. This crate makes a public map from
//! an oil space, and evaluates it. It signs nothing: the crates `mqsig-uov` and `mqsig-mayo` do that.
//!
//! | To | Use |
//! |---|---|
//! | Choose the field, and the numbers of variables and equations | [`Field`] and [`Shape`] |
//! | Hold a secret, and compute its public key | [`OilSpace`] and [`PublicKey`] |
//! | Evaluate a public map | [`PublicMap`] |
//!
//! ```
//! use oil::{Backend, Field, OilSpace, Shape};
//!
//! // Five vinegar variables, two oil variables and two equations.
//! let (shape, backend) = (Shape::new(Field::Gf256, 5, 2, 2), Backend::detect());
//! let space = OilSpace::new(shape, [1; 16], &[3, 1, 4, 1, 5, 9, 2, 6, 5, 3]);
//! let public = space.public_key(backend, true);
//!
//! // The map is zero on the oil space. This vector is the first column of O, and then (1, 0).
//! assert_eq!(public.map().evaluate(backend, &[3, 1, 4, 1, 5, 1, 0]), [0, 0]);
//! assert_ne!(public.map().evaluate(backend, &[3, 1, 4, 1, 5, 0, 1]), [0, 0]);
//! ```
//!
#![doc = include_str!("oil.md")]
#![no_std]
#![cfg_attr(
    not(feature = "alloc"),
    allow(unused, reason = "without a heap, only a verifier is left")
)]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

/// Makes the README's example a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(feature = "alloc")]
mod aligned;
#[doc(hidden)]
#[cfg(feature = "alloc")]
pub mod expansion;
mod field;
#[cfg(feature = "alloc")]
mod image;
#[doc(hidden)]
#[cfg(feature = "alloc")]
pub mod kernels;
#[doc(hidden)]
pub mod layout;
#[cfg(feature = "alloc")]
mod oil_space;
#[cfg(feature = "alloc")]
mod prepared_map;
#[cfg(feature = "alloc")]
mod public_key;
#[cfg(feature = "alloc")]
mod public_map;
#[cfg(feature = "alloc")]
mod second_copy;
mod shape;
mod stream;
#[doc(hidden)]
pub mod vartime;
#[cfg(feature = "alloc")]
mod vectors;

pub use field::Field;
#[doc(hidden)]
#[cfg(feature = "alloc")]
pub use image::Image;
#[cfg(feature = "alloc")]
pub use oil_space::OilSpace;
#[cfg(feature = "alloc")]
pub use public_key::PublicKey;
#[cfg(feature = "alloc")]
pub use public_map::PublicMap;
#[doc(hidden)]
#[cfg(feature = "alloc")]
pub use second_copy::{SecondCopy, SecondSeed};
pub use shape::Shape;
pub use simd::Backend;
#[doc(hidden)]
pub use stream::Stream;
#[doc(hidden)]
#[cfg(feature = "alloc")]
pub use vectors::Vectors;

/// The most vectors in a signature of MAYO.
#[doc(hidden)]
pub const MAX_VECTORS: usize = 16;

/// The length in bytes of the public seed, from which P1 and P2 are expanded.
pub const PUBLIC_SEED_LEN: usize = 16;
