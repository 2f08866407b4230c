//! Trapdoors over GF(16), GF(31) and GF(256).
//!
//! Each of these trapdoors starts from a *central map* F: quadratic polynomials with a structure that
//! makes them easy to solve. Two secret invertible affine maps hide that structure. S mixes the variables
//! and T mixes the equations, so the public map is P(s) = T(F(S(s))). A [`Disguise`] holds all three.
//!
//! A scheme supplies only F and a [`Solver`] for it. The public map, the fault check and the signature
//! mode are the same for all, and [`Signatures`] has them.

mod disguise;
pub mod hazmat;
mod mode;
mod sampling;
mod signatures;

use alloc::boxed::Box;

pub use disguise::Disguise;
use gfq::{Backend, Elements};
pub use mode::HashAndInvert;
pub use sampling::{ReadElements, draw};
pub use signatures::{CentralMap, Signatures, malformed};

use crate::{Level, Random, SignError, Trapdoor};

/// Every scheme here has the seeds and hashes of this level, whatever level it claims.
pub const LEVEL: Level = Level::L256;

/// How often a [`Solver`] is tried before signing gives up. An attempt succeeds at least one time in ten.
pub const MAX_ATTEMPTS: usize = 1024;

/// The secret way to invert a central map.
pub trait Solver: Send + Sync {
    /// Makes one random attempt to find a preimage of `target` under the public map. Whether it succeeds
    /// is public, so timing may show that.
    fn attempt(
        &self,
        backend: Backend,
        disguise: &Disguise,
        target: &Elements,
        random: &mut dyn Random,
    ) -> Result<Option<Elements>, SignError>;
}

/// A secret key, expanded from its seed. It lives on the heap and is wiped on drop.
pub struct SecretKey {
    /// The central map F, and the secret maps S and T.
    pub disguise: Disguise,
    /// Inverts F. It has its own copy of the coefficients that it needs. If it shared them with the fault
    /// check, a damaged coefficient would give a wrong signature that passes the check.
    pub solver: Box<dyn Solver>,
}

impl SecretKey {
    /// The key as a [`Trapdoor`] on a back end.
    pub fn inverter(&self, backend: Backend) -> impl Trapdoor<Elements> {
        Inverter { key: self, backend }
    }
}

struct Inverter<'a> {
    key: &'a SecretKey,
    backend: Backend,
}

impl Trapdoor<Elements> for Inverter<'_> {
    fn invert(
        &mut self,
        target: &Elements,
        random: &mut dyn Random,
    ) -> Result<Elements, SignError> {
        let SecretKey { disguise, solver } = self.key;
        for _ in 0..MAX_ATTEMPTS {
            if let Some(preimage) = solver.attempt(self.backend, disguise, target, random)? {
                return Ok(preimage);
            }
        }
        Err(SignError::Attempts(MAX_ATTEMPTS))
    }

    fn evaluate(&mut self, input: &Elements) -> Elements {
        self.key.disguise.evaluate(self.backend, input)
    }
}
