//! Signature trapdoors that are solved layer by layer: Rainbow, TTS and HiMQ-3. **Treat all three as
//! broken.** Published attacks recover Rainbow's keys and forge HiMQ-3's signatures at far below the
//! claimed cost, and TTS is a sparse Rainbow. Use this to study them.
//!
//! - **Rainbow** is from section 5.1 of *Multivariates over Small Odd Prime Fields*.
//! - **TTS** (Tame Transformation Signatures) is from section 5.1 and appendix A.2 of that paper.
//! - **HiMQ-3** has three layers, and is named after its paper: *HiMQ-3: A High Speed Signature Scheme
//!   based on Multivariate Quadratic Equations*. Section 1 defines it.
//!
//! # The trapdoor
//!
//! The public key is a *public map* P: quadratic polynomials over a small field. To sign is to find an
//! input that P sends to a given *target*. The signer knows that P(s) = T(F(S(s))). The secret maps S and
//! T are affine and invertible, and the *central map* F is easy to solve.
//!
//! The first v variables of F are the *vinegar*, which the signer draws at random. The rest of F comes in
//! *layers*. Each layer brings o equations and o new variables, and is easy to solve once all earlier
//! variables are known. There are two kinds:
//!
//! - In an *oil* layer the new variables, the *oil*, are never multiplied by each other. So a linear
//!   system remains. Rainbow has dense oil layers, and TTS has sparse ones.
//! - In a *cycle* each equation has the new variables in only one term, δᵢ·xᵢxᵢ₊₁, and the last equation
//!   wraps around to the first variable. An odd number of such products can be solved with a square root
//!   in characteristic 2. HiMQ-3 has two cycles and then an oil layer.
//!
//! The three schemes differ only in which coefficients of F they draw at random, and which are zero. One
//! solver serves them all, and reads the zeros too. So its memory accesses do not show where TTS's few
//! terms lie, which is secret.
//!
//! ```
//! use gfq::{Backend, Elements};
//! use layered::{Parameters, Scheme};
//! use trapdoor::{Level, Trapdoor};
//!
//! let parameters = Parameters::new(Scheme::Rainbow, 31, 6, &[3, 4])?;
//! let (backend, mut stream) = (Backend::detect(), Level::L256.xof(&[b"any seed"]));
//! let key = parameters.read_key(&mut stream, backend);
//! let target = Elements::new(&[1, 2, 3, 4, 5, 6, 7]);
//! let preimage = key.inverter(backend).invert(&target, &mut stream)?;
//! assert_eq!(key.disguise.public_map(backend).evaluate(backend, &preimage), target);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
#![doc = include_str!("misprints.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod cycle;
mod himq;
mod layers;
mod parameters;
mod rainbow;
mod signatures;
mod tts;

use alloc::boxed::Box;

use gfq::Backend;
use mq::small::QuadraticMap;
pub use parameters::{ParameterError, Parameters, Scheme};
pub use trapdoor::small::hazmat;
use trapdoor::{
    Xof,
    small::{Disguise, SecretKey},
};

impl Parameters {
    /// Reads the central map F, and then the secret maps S and T, from a stream of random bytes.
    pub fn read_key(&self, stream: &mut Xof, backend: Backend) -> SecretKey {
        let mut central = QuadraticMap::zero(self.shape());
        match self.scheme() {
            Scheme::Rainbow => rainbow::read(self, &mut central, stream),
            Scheme::Tts => tts::read(self, &mut central, stream),
            Scheme::Himq3 | Scheme::Himq3f => himq::read(self, &mut central, stream),
        }
        let solver = Box::new(layers::Layers::new(self, &central, backend));
        SecretKey { solver, disguise: Disguise::read(self.shape(), central, stream, backend) }
    }
}

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
