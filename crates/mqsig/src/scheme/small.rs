//! What the adapters of the schemes over GF(16), GF(31) and GF(256) share.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use gfq::DecodeError;
use mq::small::{QuadraticMap, Shape};
use simd::Backend;
use trapdoor::{
    Absorber, Level, NamedSeed, Random,
    ring::{MemberShape, Sampler},
    small::{HashAndInvert, LEVEL, SecretKey, hazmat::SecretMaps, verify},
    wipe::Depth,
};

use super::{
    Map, Message, NoChallenge, Numbers, Progress, Public, Request, Scheme, Secret, Settings,
    Trapdoor,
};
use crate::{
    Error, Kind,
    hazmat::Challenge,
    shared::facts::{Sizes, Standing},
};

/// The parameters of a trapdoor over a small field.
pub trait SmallScheme: Sync + 'static {
    fn standing(&self, claimed_level: usize) -> Standing;

    fn numbers(&'static self) -> Numbers;

    fn expand(&self, seed: NamedSeed<'_>, backend: Backend) -> SecretKey;

    /// Whether its preimages are close enough to uniform for a ring.
    fn suits_rings(&self) -> bool {
        false
    }
}

/// A set over a small field.
#[derive(Clone, Debug, PartialEq)]
pub struct SmallField<C> {
    shape: Shape,
    parameters: C,
    claimed_level: usize,
}

impl<C> SmallField<C> {
    /// The set with these parameters, whose public maps have `shape`.
    pub const fn new(shape: Shape, parameters: C, claimed_level: usize) -> Self {
        Self { shape, parameters, claimed_level }
    }

    /// The bytes of its encodings.
    pub const fn sizes(&self) -> Sizes {
        let output = HashAndInvert(self.shape).signature_len();
        Sizes { seed: LEVEL.seed_len(), public_key: self.shape.encoded_len(), output }
    }
}

pub fn refused(kind: Kind) -> impl Fn(DecodeError) -> Error {
    move |error| match error {
        DecodeError::Range => Error::Range(kind),
        DecodeError::Padding | DecodeError::Length => Error::Padding(kind),
    }
}

impl<C: SmallScheme> Scheme for SmallField<C> {
    fn standing(&self) -> Standing {
        self.parameters.standing(self.claimed_level)
    }

    fn numbers(&'static self) -> Numbers {
        self.parameters.numbers()
    }

    fn is_separated(&self) -> bool {
        true
    }

    fn absorber(&self) -> Absorber {
        Absorber::sha3(LEVEL)
    }

    fn ring(&self) -> Option<(MemberShape, Level)> {
        self.parameters.suits_rings().then(|| (self.shape.into(), LEVEL))
    }

    fn expand(
        &'static self,
        seed: NamedSeed<'_>,
        backend: Backend,
        _: Progress<'_>,
    ) -> Box<dyn Secret> {
        Box::new(self.parameters.expand(seed, backend))
    }

    fn signing_depth(&self) -> Depth {
        Depth::Shallow
    }

    fn decode_public(&'static self, bytes: &[u8]) -> Result<Arc<dyn Public>, Error> {
        Ok(Arc::new(QuadraticMap::decode(self.shape, bytes).map_err(refused(Kind::PublicKey))?))
    }

    fn check_signature(&self, bytes: &[u8]) -> Result<(), Error> {
        HashAndInvert(self.shape).decode(bytes).map(drop).map_err(refused(Kind::Signature))
    }

    fn challenge(&self, message: Message<'_>, _: Option<&[u8]>) -> Result<Challenge, NoChallenge> {
        let target = HashAndInvert(self.shape).target(&message.digest(LEVEL)?);
        Ok(Challenge::of_target(target.iter().map(|&x| self.shape.field().number(x)).collect()))
    }
}

impl Secret for SecretKey {
    fn public(&self, backend: Backend) -> Arc<dyn Public> {
        Arc::new(self.disguise.public_map(backend))
    }

    fn sign(
        &self,
        Request { seed, message, settings: Settings { backend, checks_faults, .. } }: Request<'_>,
        random: Option<&mut dyn Random>,
        signature: &mut [u8],
    ) -> Result<(), Error> {
        Ok(self.sign(backend, seed, &message.digest(LEVEL)?, random, checks_faults, signature)?)
    }

    fn trapdoor(&self) -> Option<Trapdoor<'_>> {
        Some(Trapdoor::SmallField(SecretMaps::of(&self.disguise)))
    }

    fn sampler(&self) -> Option<&dyn Sampler> {
        Some(self)
    }
}

impl Public for QuadraticMap {
    fn encode(&self) -> Vec<u8> {
        self.encode()
    }

    fn map(&self) -> Option<Map<'_>> {
        Some(Map::SmallField(self))
    }

    fn verify(
        &self,
        backend: Backend,
        message: Message<'_>,
        signature: &[u8],
    ) -> Result<bool, Error> {
        Ok(verify(self, backend, &message.digest(LEVEL)?, signature))
    }

    fn verify_batch(
        &self,
        backend: Backend,
        messages: &[&[u8]],
        signatures: &[&[u8]],
    ) -> Vec<bool> {
        let items = LEVEL.hash_batch(messages).into_iter().zip(signatures);
        items.map(|(digest, signature)| verify(self, backend, &digest, signature)).collect()
    }
}
