//! An HFEv- key as the signer of a ring signature. [`trapdoor::ring`] has the construction.

use simd::Backend;
use trapdoor::{
    Random, SignError, UniformTrapdoor,
    ring::{BOUND, Sampler, gather, scatter},
};

use crate::{MAX_ATTEMPTS, SecretKey};

impl Sampler for SecretKey {
    fn sample(
        &self,
        backend: Backend,
        target: &[u8],
        random: &mut dyn Random,
        preimage: &mut [u8],
    ) -> Result<bool, SignError> {
        let mut inverter = self.inverter(backend);
        let vinegar = inverter.guess(random)?;
        let found = inverter.sample(&gather(target), &vinegar, BOUND, random)?;
        Ok(found.map(|found| scatter(&found, preimage)).is_some())
    }

    fn attempt_limit(&self) -> usize {
        (BOUND * MAX_ATTEMPTS) << self.parameters().projection()
    }
}
