//! Constant-time arithmetic in the binary fields GF(2ⁿ), for n up to 576.
//!
//! An element is a polynomial in t over GF(2), of degree below n. Bit k of it is its coefficient of tᵏ.
//! Addition is XOR. Products are taken modulo an irreducible polynomial of degree n, the *modulus*,
//! which has three terms (a trinomial) or five (a pentanomial).
//!
//! ```
//! // GF(2^174) modulo t^174 + t^13 + 1.
//! type F = gf2n::field!(174, 13);
//!
//! let a = F::from_words([5, 6, 7]).unwrap();
//! assert_eq!(a * a.invert(), F::ONE);
//! assert_eq!(a.square().sqrt(), a);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Compute with single elements | [`Element`], which has the usual operators. [`field!`] names its type for a modulus |
//! | Choose a field at run time | [`Field`] |
//! | Compute with arrays or polynomials | [`batch`] |
//! | Speed up the two longest sums in GeMSS's root finding | [`residues`] |
//!
//! A sum of products in [`batch`] is several times faster than one multiplication after another.
//! [`residues`] is faster still on many CPUs, above all on those with GFNI.
//!
//! The CPU's carry-less multiplier is found at run time. The crate [`simd`] does that, and its front
//! page defines terms such as *back end*, *kernel*, *lane* and *byte map*.

#![no_std]
#![cfg_attr(
    not(feature = "alloc"),
    allow(unused, reason = "without a heap, only a verifier is left")
)]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod batch;
mod binary_poly;
#[cfg(feature = "alloc")]
mod element;
mod field;
mod moduli;
#[cfg(feature = "alloc")]
pub mod residues;
mod words;

#[cfg(feature = "alloc")]
pub use element::{Element, FieldTag, Modulus};
pub use field::{Field, FieldError, MAX_DEGREE, MAX_WORDS};
pub use simd::Backend;

/// Lets mqsig's own crates implement this crate's sealed traits. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub trait Sealed {}
}

/// Runs the example in the README as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
