//! Any trapdoor over a small field, under hash-and-invert.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::any::Any;

use gfq::DecodeError;
use mq::small::{QuadraticMap, Shape};
use simd::Backend;
use trapdoor::{
    Digest, Level, Random, Xof,
    ring::{MemberShape, Sampler},
    small::{HashAndInvert, SecretKey},
};

use super::{Family, Progress, Public, Scheme, Secret};
use crate::{Error, Kind, SignError, wipe::Depth};

/// The parameters of a trapdoor over a small field.
pub trait SmallScheme: Sync + 'static {
    fn family(&self) -> &'static Family;

    fn shape(&self) -> Shape;

    fn read_key(&self, stream: &mut Xof, backend: Backend) -> SecretKey;

    /// Whether its preimages are close enough to uniform for a ring.
    fn suits_rings(&self) -> bool {
        false
    }
}

/// A set over a small field. All have the seeds and hashes of level 256.
#[derive(Debug)]
pub struct SmallField<C> {
    /// The trapdoor's numbers.
    pub parameters: C,
    /// The level that it was designed for.
    pub claimed_level: usize,
}

impl<C: SmallScheme> SmallField<C> {
    fn mode(&self) -> HashAndInvert {
        HashAndInvert(self.parameters.shape())
    }
}

pub fn refused(kind: Kind) -> impl Fn(DecodeError) -> Error {
    move |error| match error {
        DecodeError::Range => Error::Range(kind),
        DecodeError::Padding | DecodeError::Length => Error::Padding(kind),
    }
}

impl<C: SmallScheme> Scheme for SmallField<C> {
    fn family(&self) -> &'static Family {
        self.parameters.family()
    }

    fn claimed_level(&self) -> usize {
        self.claimed_level
    }

    fn level(&self) -> Level {
        Level::L256
    }

    fn public_key_len(&self) -> usize {
        self.parameters.shape().encoded_len()
    }

    fn signature_len(&self) -> usize {
        self.mode().signature_len()
    }

    fn is_separated(&self) -> bool {
        true
    }

    fn parameters(&self) -> &dyn Any {
        &self.parameters
    }

    fn member_shape(&self) -> Option<MemberShape> {
        self.parameters.suits_rings().then(|| self.parameters.shape().into())
    }

    fn expand(
        &'static self,
        mut stream: Xof,
        backend: Backend,
        _: Progress<'_>,
    ) -> Box<dyn Secret> {
        Box::new(self.parameters.read_key(&mut stream, backend))
    }

    fn decode_public(&'static self, bytes: &[u8]) -> Result<Arc<dyn Public>, Error> {
        let map = QuadraticMap::decode(self.parameters.shape(), bytes);
        Ok(Arc::new(map.map_err(refused(Kind::PublicKey))?))
    }

    fn check_signature(&self, bytes: &[u8]) -> Result<(), Error> {
        self.mode().decode(bytes).map(drop).map_err(refused(Kind::Signature))
    }
}

impl Secret for SecretKey {
    fn public(&self, backend: Backend) -> Arc<dyn Public> {
        Arc::new(self.disguise.public_map(backend))
    }

    fn sign(
        &self,
        backend: Backend,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let mode = HashAndInvert(self.disguise.shape());
        mode.sign(&mut self.inverter(backend), digest, random, signature)
    }

    fn sampler(&self) -> Option<&dyn Sampler> {
        Some(self)
    }

    fn signing_depth(&self) -> Depth {
        Depth::Shallow
    }

    fn sign_unchecked(
        &self,
        backend: Backend,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let mode = HashAndInvert(self.disguise.shape());
        mode.sign_unchecked(&mut self.inverter(backend), digest, random, signature)
    }
}

impl Public for QuadraticMap {
    fn encode(&self) -> Vec<u8> {
        self.encode()
    }

    fn map(&self) -> &dyn Any {
        self
    }

    fn verify(&self, backend: Backend, digest: &Digest, signature: &[u8]) -> bool {
        HashAndInvert(self.shape()).verify(|input| self.evaluate(backend, input), digest, signature)
    }
}
