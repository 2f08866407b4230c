//! Trapdoors that hide a small quadratic system over an extension field: HMFEv, 3IC-p and multivariate
//! HFE. **Each has a published attack, or is a variant of a broken scheme.**
//!
//! - **Multivariate HFE** (Hidden Field Equations, in several unknowns) encrypts. It is from section 5.3
//!   of *Multivariates over Small Odd Prime Fields*.
//! - **3IC-p** (3-Invertible Cycle, with minus and prefix) signs. It is from section 5.2 of that paper.
//! - **HMFEv** (Hidden Medium Field Equations, with vinegar) signs. It is from section 4 of *HMFEv - An
//!   Efficient Multivariate Signature Scheme*.
//!
//! # The trapdoors
//!
//! The public key is a *public map* P: quadratic polynomials over a small field GF(q). To sign or decrypt
//! is to find an input that P sends to a given *target*. The key's owner knows that P(s) = T(F(S(s))),
//! where the secret maps S and T are affine and invertible.
//!
//! The *central map* F is only k quadratic equations in k unknowns, with k from 2 to 4, which is few
//! enough to solve. But they are over the extension field E = GF(q^ℓ), whose elements are ℓ coefficients
//! in GF(q). A product in E is a quadratic map of those coefficients, so F is also kℓ quadratic equations
//! over GF(q). S and T hide which of them belong together.
//!
//! Each scheme adds *modifiers* to that. *Vinegar* is extra variables, which the signer draws at random.
//! *Minus* drops equations from P. *Prefix* fixes the last input of P at zero.
//!
//! | Scheme | Central map | Modifier | Inverted by |
//! |---|---|---|---|
//! | Multivariate HFE | Random | The last input is zero | [`system`] |
//! | HMFEv | Random | Its lower terms depend on vinegar | [`system`] |
//! | 3IC-p | X₁X₂, X₂X₃, X₃X₁ | The last input is zero, and ℓ equations are dropped | A square root |
//!
//! ```
//! use gfq::{Backend, Elements};
//! use multihfe::Parameters;
//! use trapdoor::{Level, Trapdoor};
//!
//! let parameters = Parameters::hmfev(31, 2, 3, 4)?;
//! let (backend, mut stream) = (Backend::detect(), Level::L256.xof(&[b"any seed"]));
//! let key = parameters.read_key(&mut stream, backend);
//! let target = Elements::new(&[1, 2, 3, 4, 5, 6]);
//! let preimage = key.inverter(backend).invert(&target, &mut stream)?;
//! assert_eq!(key.disguise.public_map(backend).evaluate(backend, &preimage), target);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! # Differences from the papers
//!
//! | As printed | In this crate | Why |
//! |---|---|---|
//! | Multivariate HFE encrypts a message | It encapsulates a key | A ciphertext can have several decryptions |
//! | HMFEv never tries again | It draws new vinegar until there is a solution, which takes about 1.6 attempts | The system can have no solution |
//! | HMFEv's tables count log₂ 31 bits for an element | An element takes five bits | The paper's text says five |

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod choice;
mod decryption;
mod hmfev;
pub mod kem;
mod parameters;
mod signatures;
pub mod system;
mod terms;
mod three_ic;

use alloc::boxed::Box;

pub use decryption::DecryptionKey;
use gfq::Backend;
use mq::small::QuadraticMap;
pub use parameters::{ParameterError, Parameters, Scheme};
pub use trapdoor::small::hazmat;
use trapdoor::{
    Xof,
    small::{Disguise, SecretKey, Solver},
};

impl Parameters {
    /// Reads the central map F, and then the secret maps S and T, from a stream of random bytes. The key
    /// finds one preimage at random. To find all, use a [`DecryptionKey`].
    pub fn read_key(&self, stream: &mut Xof, backend: Backend) -> SecretKey {
        let (field, mut central) = (self.field(backend), QuadraticMap::zero(self.central_shape()));
        let solver: Box<dyn Solver> = match self.scheme() {
            Scheme::ThreeIcP => Box::new(three_ic::Cycle::new(field, &mut central)),
            _ => Box::new(hmfev::Central::read(self, field, &mut central, stream)),
        };
        SecretKey { solver, disguise: Disguise::read(self.shape(), central, stream, backend) }
    }
}

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
