//! Constant-time arithmetic in GF(2ⁿ), for n up to 576.
//!
//! A field is GF(2)\[t\] modulo a trinomial or a pentanomial. Bit k of an element is its
//! coefficient of tᵏ. The CPU's carry-less multiplier is found at run time.
//!
//! - [`Gf2n`] is one element, with the field in its type and the usual operators.
//! - [`Element`] is the same for a field that a type names, such as a parameter set of `hfev`.
//! - [`batch::Workspace`] holds arrays of elements of a [`Field`] that is given as data. Its sums
//!   of products are several times faster than one multiplication after another.
//! - [`residues`] is a second stored form, for the two longest sums of root finding. It is faster
//!   still on many CPUs, above all on those with GFNI.
//!
//! ```
//! // GF(2^174) modulo t^174 + t^13 + 1.
//! type F = gf2n::field!(174, 13);
//!
//! let a = F::from_words([5, 6, 7]).unwrap();
//! assert_eq!(a * a.invert(), F::ONE);
//! assert_eq!(a.square().sqrt(), a);
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod batch;
mod binary_poly;
mod element;
mod field;
mod moduli;
pub mod residues;
mod tagged;

pub use element::Gf2n;
pub use field::{Field, FieldError, MAX_DEGREE, MAX_WORDS};
pub use simd::Backend;
pub use tagged::{Element, FieldTag, Modulus};

/// Lets mqsig's own crates implement this crate's sealed traits. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub trait Sealed {}
}
