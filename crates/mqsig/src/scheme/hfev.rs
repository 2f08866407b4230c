//! GeMSS and its variants: HFEv- under each mode.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::any::Any;

use hfev::{Parameters, SecretKey};
use mq::QuadraticMap;
use simd::Backend;
use trapdoor::{
    Digest, FeistelPatarin, Level, Random, Salted, Xof,
    dual::DualMode,
    ring::{MemberShape, Sampler},
};

use super::{Family, Progress, Public, Scheme, Secret, dual, salted};
use crate::{Error, Kind, SignError, Status};

static GEMSS: Family = Family {
    name: "gemss",
    status: Status::Broken,
    attack: "published rank attacks recover the secret key at far below the claimed cost",
};

static DUAL: Family = Family {
    attack: "published rank attacks recover the inner key, and by our own analysis signatures can be forged without it",
    ..GEMSS
};

/// A checked [`crate::Design`].
#[derive(Debug)]
pub struct Gemss {
    pub(crate) parameters: Parameters,
    pub(crate) mode: Mode,
    pub(crate) separated: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Mode {
    Feistel,
    Salted(Salted),
    Dual(DualMode),
}

impl Gemss {
    fn public(&'static self, map: QuadraticMap) -> Arc<dyn Public> {
        match self.mode {
            Mode::Salted(mode) => Arc::new(salted::PublicKey { mode, map }),
            _ => Arc::new(PublicKey { mode: self.parameters.mode(), map }),
        }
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
        _ => None,
    }
}

impl Scheme for Gemss {
    fn family(&self) -> &'static Family {
        if matches!(self.mode, Mode::Dual(_)) { &DUAL } else { &GEMSS }
    }

    fn level(&self) -> Level {
        self.parameters.level()
    }

    fn public_key_len(&self) -> usize {
        match self.mode {
            Mode::Dual(_) => DualMode::PUBLIC_KEY_LEN,
            _ => self.parameters.shape().encoded_len(),
        }
    }

    fn signature_len(&self) -> usize {
        match self.mode {
            Mode::Feistel => self.parameters.mode().signature_len(),
            Mode::Salted(mode) => mode.signature_len(),
            Mode::Dual(mode) => mode.signature_len(),
        }
    }

    fn is_separated(&self) -> bool {
        self.separated
    }

    fn parameters(&self) -> &dyn Any {
        &self.parameters
    }

    fn member_shape(&self) -> Option<MemberShape> {
        self.dual_mode().is_none().then(|| self.parameters.shape().into())
    }

    fn dual_mode(&self) -> Option<DualMode> {
        if let Mode::Dual(mode) = self.mode { Some(mode) } else { None }
    }

    fn expand(
        &'static self,
        stream: Xof,
        backend: Backend,
        progress: Progress<'_>,
    ) -> Box<dyn Secret> {
        let key = SecretKey::from_stream(&self.parameters, stream, backend);
        match self.mode {
            Mode::Dual(mode) => Box::new(dual::DualKey::new(mode, key, backend, progress)),
            _ => Box::new(Key { scheme: self, key }),
        }
    }

    fn decode_public(&'static self, bytes: &[u8]) -> Result<Arc<dyn Public>, Error> {
        if let Mode::Dual(mode) = self.mode {
            return Ok(Arc::new(dual::PublicKey { mode, tops: bytes.to_vec() }));
        }
        let map = QuadraticMap::decode(self.parameters.shape(), bytes);
        Ok(self.public(map.map_err(|_| Error::Padding(Kind::PublicKey))?))
    }

    fn check_signature(&self, bytes: &[u8]) -> Result<(), Error> {
        let canonical = match self.mode {
            Mode::Feistel => self.parameters.mode().padding_is_zero(bytes),
            Mode::Salted(mode) => mode.padding_is_zero(bytes),
            Mode::Dual(mode) => mode.padding_is_zero(bytes),
        };
        canonical.then_some(()).ok_or(Error::Padding(Kind::Signature))
    }
}

/// A key whose public key is its map.
struct Key {
    scheme: &'static Gemss,
    key: SecretKey<'static>,
}

impl Secret for Key {
    fn public(&self, backend: Backend) -> Arc<dyn Public> {
        self.scheme.public(self.key.public_map(backend))
    }

    fn sampler(&self) -> Option<&dyn Sampler> {
        Some(&self.key)
    }

    fn sign(
        &self,
        backend: Backend,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let inverter = &mut self.key.inverter(backend);
        match self.scheme.mode {
            Mode::Salted(mode) => mode.sign(inverter, digest, random, signature),
            _ => self.scheme.parameters.mode().sign(inverter, digest, random, signature),
        }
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
        self.mode.verify_batch(
            |inputs| self.map.evaluate_batch(backend, inputs),
            digests,
            signatures,
        )
    }

    fn prepare(&self) -> Option<Arc<dyn Public>> {
        Some(Arc::new(Self { mode: self.mode, map: self.map.prepare() }))
    }
}
