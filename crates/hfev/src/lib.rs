//! The HFEv- trapdoor, as GeMSS uses it. **The scheme is broken**: published attacks recover keys
//! at far below the claimed cost. Use this to study it, or to read existing keys and signatures.
//!
//! # The trapdoor
//!
//! Squaring is linear in K = GF(2ⁿ), so X^(2^i + 2^j) is a quadratic function of the bits of X. The
//! secret *central map* is a monic polynomial F(X, w) of degree D with only such terms, whose
//! coefficients depend on v *vinegar* bits w. Two secret linear maps hide it, and the last Δ
//! equations (the *minus*) are dropped:
//!
//! ```text
//! P(s) = the first n − Δ bits of F(s·S)·T
//! ```
//!
//! To invert P, guess the dropped bits and the vinegar, undo T, find a root of a polynomial of
//! degree D, and undo S. A guess has a root about 63% of the time.
//!
//! ```
//! use hfev::{Backend, Hfev, ParameterSet, SecretKey};
//! use trapdoor::Trapdoor;
//!
//! // Level 128, D = 17, GF(2^31) modulo t^31 + t^3 + 1, Δ = 4, v = 4, two rounds.
//! type Toy = Hfev<128, 17, 31, 4, 4, 2, 3>;
//!
//! let backend = Backend::detect();
//! let key = SecretKey::expand(Toy::PARAMETERS, &[7; 16], backend);
//! let target = mq::Bits::from_words(&[12345]);
//! let mut random = Toy::PARAMETERS.level().xof(&[b"any stream"]);
//! let preimage = key.inverter(backend).invert(&target, &mut random)?;
//! assert_eq!(key.public_map(backend).evaluate(backend, &preimage), target);
//! # Ok::<(), trapdoor::SignError>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod central;
mod inverter;
mod parameters;
mod public_map;
mod ring;
pub mod roots;
mod secret_key;

pub use inverter::Inverter;
pub use parameters::{Hfev, ParameterError, ParameterSet, Parameters};
pub use secret_key::SecretKey;
pub use simd::Backend;

/// How often a random step is tried before signing gives up. A step fails at most half of the time.
/// Each projected variable makes success half as likely, and doubles this.
pub const MAX_ATTEMPTS: usize = 128;
