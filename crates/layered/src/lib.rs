//! Trapdoors that are solved layer by layer: Rainbow, TTS and HiMQ-3. **All three are broken**:
//! published attacks recover keys or forge at far below the claimed cost. Use this to study them.
//!
//! # The trapdoor
//!
//! The first v variables are *vinegar*, which the signer draws at random. Each layer then brings o
//! equations and o new variables, and is easy to solve once all earlier variables are known:
//!
//! - In an *oil* layer no two new variables are multiplied, so a linear system remains. Rainbow has
//!   dense oil layers, and TTS sparse ones.
//! - In a *cycle* the new variables occur only as δᵢ·xᵢxᵢ₊₁ around an odd cycle, which a square root
//!   solves in characteristic 2. HiMQ-3 has two cycles and then an oil layer.
//!
//! The three schemes differ only in which coefficients they draw. One dense solver serves them all,
//! so TTS's secret permutations are never used as addresses.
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

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod cycle;
mod himq;
mod layers;
mod parameters;
mod rainbow;
mod tts;

use alloc::boxed::Box;

use gfq::Backend;
use mq::small::QuadraticMap;
pub use parameters::{ParameterError, Parameters, Scheme};
pub use trapdoor::small::hazmat;
use trapdoor::{
    NamedSeed, Xof,
    small::{Disguise, LEVEL, SecretKey},
};

impl Parameters {
    /// The key that a seed stands for. It is [labelled](NamedSeed).
    pub fn expand(&self, seed: NamedSeed<'_>, backend: Backend) -> SecretKey {
        self.read_key(&mut seed.labelled_stream(LEVEL), backend)
    }

    /// Reads F, S and T from a stream.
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
