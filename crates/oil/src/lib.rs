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
#![forbid(unsafe_code)]

extern crate alloc;

/// Makes the README's example a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod aligned;
#[doc(hidden)]
pub mod expansion;
mod field;
mod image;
#[doc(hidden)]
pub mod kernels;
mod oil_space;
mod prepared_map;
mod public_key;
mod public_map;
mod second_copy;
mod shape;
#[doc(hidden)]
pub mod vartime;
mod vectors;

pub use field::Field;
#[doc(hidden)]
pub use image::Image;
pub use oil_space::OilSpace;
pub use public_key::PublicKey;
pub use public_map::PublicMap;
#[doc(hidden)]
pub use second_copy::SecondCopy;
pub use shape::Shape;
pub use simd::Backend;
#[doc(hidden)]
pub use vectors::Vectors;

/// The length in bytes of the public seed, from which P1 and P2 are expanded.
pub const PUBLIC_SEED_LEN: usize = 16;
