//! Keys of the dual mode.

use alloc::{sync::Arc, vec::Vec};

use hfev::SecretKey;
use simd::Backend;
use trapdoor::{
    Digest, Random, SignError,
    dual::{Commitment, DualMode},
};
use zeroize::Zeroizing;

use super::{Progress, Public, Secret};

pub struct DualKey {
    mode: DualMode,
    inner: SecretKey<'static>,
    commitment: Commitment,
}

impl DualKey {
    pub fn new(
        mode: DualMode,
        inner: SecretKey<'static>,
        backend: Backend,
        progress: Progress<'_>,
    ) -> Self {
        // The inner map is not published, though signatures give it away in time.
        let map = Zeroizing::new(inner.public_map(backend));
        Self { mode, inner, commitment: Commitment::new(mode, backend, &map, progress) }
    }
}

impl Secret for DualKey {
    fn public(&self, _: Backend) -> Arc<dyn Public> {
        Arc::new(PublicKey { mode: self.mode, tops: self.commitment.public_key().to_vec() })
    }

    fn sign(
        &self,
        backend: Backend,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        self.commitment.sign(backend, &mut self.inner.inverter(backend), digest, random, signature)
    }
}

pub struct PublicKey {
    pub mode: DualMode,
    pub tops: Vec<u8>,
}

impl Public for PublicKey {
    fn encode(&self) -> Vec<u8> {
        self.tops.clone()
    }

    fn verify(&self, _: Backend, digest: &Digest, signature: &[u8]) -> bool {
        self.mode.verify(&self.tops, digest, signature)
    }
}
