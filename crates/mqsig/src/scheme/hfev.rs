//! GeMSS: the Feistel-Patarin mode over HFEv-.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use hfev::{Parameters, SecretKey};
use mq::QuadraticMap;
use simd::Backend;
use trapdoor::{Digest, FeistelPatarin, Level, Random};

use super::{Family, Public, Scheme, Secret};
use crate::{Error, Kind, Set, SignError, Status};

static GEMSS: Family = Family {
    name: "gemss",
    status: Status::Broken,
    attack: "published rank attacks recover the secret key at far below the claimed cost",
};

impl Set {
    #[doc(hidden)]
    pub const fn hfev(name: &'static str, parameters: &'static Parameters) -> Self {
        Self { name, scheme: parameters }
    }
}

/// The length of a key in SUPERCOP's entries without `v2`, which had no seed.
pub fn older_len(name: &str, kind: Kind) -> Option<usize> {
    let (secret, public) = match name {
        "gemss128" => (14_520, 417_408),
        "gemss192" => (40_280, 1_304_192),
        "gemss256" => (83_688, 3_046_848),
        "bluegemss128" => (14_664, 430_944),
        "bluegemss192" => (41_720, 1_331_744),
        "bluegemss256" => (78_096, 3_094_200),
        "redgemss128" => (13_824, 444_696),
        "redgemss192" => (40_760, 1_359_584),
        "redgemss256" => (78_408, 3_141_912),
        _ => return None,
    };
    match kind {
        Kind::SecretKey => Some(secret),
        Kind::PublicKey => Some(public),
        Kind::Signature => None,
    }
}

impl Scheme for Parameters {
    fn family(&self) -> &'static Family {
        &GEMSS
    }

    fn level(&self) -> Level {
        self.level()
    }

    fn len(&self, kind: Kind) -> usize {
        match kind {
            Kind::SecretKey => self.level().seed_len(),
            Kind::PublicKey => self.shape().encoded_len(),
            Kind::Signature => self.mode().signature_len(),
        }
    }

    fn expand(&'static self, seed: &[u8], backend: Backend) -> Box<dyn Secret> {
        Box::new(SecretKey::expand(self, seed, backend))
    }

    fn decode_public(&'static self, bytes: &[u8]) -> Result<Arc<dyn Public>, Error> {
        let map = QuadraticMap::decode(self.shape(), bytes);
        let map = map.map_err(|_| Error::Padding(Kind::PublicKey))?;
        Ok(Arc::new(PublicKey { mode: self.mode(), map }))
    }

    fn check_signature(&self, bytes: &[u8]) -> Result<(), Error> {
        self.mode().padding_is_zero(bytes).then_some(()).ok_or(Error::Padding(Kind::Signature))
    }
}

impl Secret for SecretKey<'static> {
    fn public(&self, backend: Backend) -> Arc<dyn Public> {
        Arc::new(PublicKey { mode: self.parameters().mode(), map: self.public_map(backend) })
    }

    fn sign(
        &self,
        backend: Backend,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        self.parameters().mode().sign(&mut self.inverter(backend), digest, random, signature)
    }
}

struct PublicKey {
    mode: &'static FeistelPatarin,
    map: QuadraticMap,
}

impl Public for PublicKey {
    fn encode(&self) -> Vec<u8> {
        self.map.encode()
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
        self.mode.verify_batch(
            |inputs| self.map.evaluate_batch(backend, inputs),
            digests,
            signatures,
        )
    }

    fn prepare(&self) -> Arc<dyn Public> {
        Arc::new(Self { mode: self.mode, map: self.map.prepare() })
    }
}
