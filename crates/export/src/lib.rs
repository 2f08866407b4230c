//! Writes the equations of an [`mqsig`] key as data, or as input for algebra systems and SAT solvers.
//!
//! A multivariate public key is a system of quadratic equations over a small finite field. Its polynomials
//! are called the *public map*, and a signature is an input at which they take a value derived from the
//! message. The secret key is a *trapdoor*: hidden structure that makes such inputs easy to find.
//!
//! | Type | What it is |
//! |---|---|
//! | [`PublicMap`] | The polynomials of a public key, whatever its scheme |
//! | [`System`] | A plain list of equations, made from a public map |
//! | [`Trapdoor`] | The matrices and polynomials of a secret key |
//! | [`Format`] | One of seven file formats. All can hold a system over GF(2), and four a trapdoor |
//!
//! A key belongs to a *set*, which is one choice of a scheme's numbers. This example defines a set that is
//! small enough to attack, and writes the equations that a forger would have to solve.
//!
//! ```
//! use export::{Format, PublicMap};
//! use mqsig::{AnySigningKey, Set, signature::Keypair};
//!
//! let set = Set::define("toy", "hfev degree=17 n=23 delta=3 vinegar=4 iterations=1")?;
//! let key = AnySigningKey::from_seed(&set, &[7; 16])?.verifying_key();
//! let mut message = set.hasher();
//! message.update(b"message");
//!
//! // The solutions of these equations are the signatures of the message.
//! let system = PublicMap::of(&key)?.system_for(&message, None)?;
//! assert_eq!((system.equations(), system.variables()), (20, 27));
//! let mut text = Vec::new();
//! system.write(Format::Cnf, &mut text, &mut |_| {})?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! GF(q) is the finite field with q elements. This crate stores an element as one byte, called its *number*.
//! In GF(2) and GF(31), that is the integer from 0 to q − 1. An element of GF(16) or GF(256) is a polynomial
//! in t, and bit i of its number is the coefficient of tⁱ.
//!
//! Nothing here runs in constant time, and no secret is wiped from memory.
//!
//! # Names
//!
//! - **HFE**, hidden field equations, is a trapdoor made of one polynomial over a large field. **HFEv-** is
//!   HFE with extra *vinegar* variables, and with some equations left out.
//! - **GeMSS**, A Great Multivariate Short Signature, is a signature scheme built on HFEv-. It is broken.
//! - **UOV**, unbalanced oil and vinegar, has as its trapdoor an *oil space*, on which the public map is
//!   zero. **MAYO** and **SNOVA** are variants with shorter keys. All are candidates at **NIST**, the US National
//!   Institute of Standards and Technology.
//!
//! In the repository, `docs/glossary.md` defines the other terms.
//!
#![doc = include_str!("formats.md")]
#![forbid(unsafe_code)]

mod equation;
mod field;
mod format;
mod oil_forms;
mod public_map;
mod snova_forms;
mod system;
mod trapdoor;
mod whipped;

pub use equation::{Equation, Monomial};
pub use field::Field;
pub use format::Format;
pub use public_map::PublicMap;
pub use system::System;
pub use trapdoor::{CentralMap, HiddenTerm, Matrix, Trapdoor};

/// Why something cannot be exported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The set has the dual mode, so its public key holds only hashes of the equations.
    #[error("a public key of {0} holds only a hash of its equations, because it has the dual mode")]
    NoEquations(mqsig::Name),
    /// The format has no way to write the field's elements.
    #[error("the format {format} cannot hold equations over GF({order})")]
    Field {
        /// The format.
        format: Format,
        /// The number of elements in the field.
        order: usize,
    },
    /// The format holds only equations, and was asked for a trapdoor.
    #[error("the format {0} cannot hold a trapdoor; use sage, magma, singular or json")]
    Trapdoor(Format),
    /// An input of the public map has the wrong length, or holds a number that is not in the field.
    #[error("a point must have {variables} elements, each below {order}")]
    Point {
        /// The number of elements that an input must have.
        variables: usize,
        /// The number of elements in the field.
        order: usize,
    },
    /// The message or the signature does not fit the key.
    #[error(transparent)]
    Key(#[from] mqsig::Error),
}

/// Runs the example in the README as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
