//! Public keys of the salted mode.

use alloc::{sync::Arc, vec::Vec};
use core::any::Any;

use mq::{Bits, QuadraticMap};
use simd::Backend;
use trapdoor::{Digest, Salted};

use super::Public;

pub struct PublicKey {
    pub mode: Salted,
    pub map: QuadraticMap,
}

impl Public for PublicKey {
    fn encode(&self) -> Vec<u8> {
        self.map.encode()
    }

    fn map(&self) -> &dyn Any {
        &self.map
    }

    fn verify(&self, backend: Backend, digest: &Digest, signature: &[u8]) -> bool {
        self.mode.verify(|input| self.map.evaluate(backend, input), digest, signature)
    }

    fn verify_batch(
        &self,
        backend: Backend,
        digests: &[Digest],
        signatures: &[&[u8]],
    ) -> Vec<bool> {
        let claims = digests
            .iter()
            .zip(signatures)
            .map(|(digest, signature)| self.mode.claim(digest, signature));
        let (mut values, targets): (Vec<Bits>, Vec<Bits>) = claims.unzip();
        self.map.evaluate_batch(backend, &mut values);
        values.iter().zip(&targets).map(|(value, target)| value == target).collect()
    }

    fn prepare(&self) -> Option<Arc<dyn Public>> {
        Some(Arc::new(Self { mode: self.mode, map: self.map.prepare() }))
    }
}
