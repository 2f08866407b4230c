//! The adapter of GeMSS and its variants.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use hfev::{
    hazmat::SecretMaps,
    scheme::{ExpandedKey, PublicKey},
};
use simd::Backend;
use trapdoor::{
    Absorber, Level, NamedSeed, Random, Salted,
    ring::{MemberShape, Sampler},
};

use super::{
    BatchRequest, InPlace, Map, Message, NoChallenge, Numbers, Progress, Public, Request, Scheme,
    Secret, Trapdoor,
};
use crate::{
    Error, Kind, Status,
    hazmat::Challenge,
    shared::facts::{Sizes, Standing},
};

/// A checked [`crate::Design`].
#[derive(Clone, Debug, PartialEq)]
pub struct Gemss(pub(crate) hfev::scheme::Scheme);

impl Gemss {
    /// The bytes of its encodings.
    pub const fn sizes(&self) -> Sizes {
        let Self(scheme) = self;
        let (seed, public_key) = (scheme.seed_len(), scheme.public_key_len());
        Sizes { seed, public_key, output: scheme.signature_len() }
    }

    fn level(&self) -> Level {
        self.0.parameters().level()
    }
}

impl Scheme for Gemss {
    fn standing(&self) -> Standing {
        let attack = match self.0.dual_mode() {
            None => "published rank attacks recover the secret key at far below the claimed cost",
            Some(_) => {
                "published rank attacks recover the inner key, and by our own analysis signatures can be forged without it"
            }
        };
        let claimed_level = self.level().bits();
        Standing { family: "gemss", status: Status::Broken, attack, claimed_level }
    }

    fn numbers(&'static self) -> Numbers {
        Numbers::Hfev(&self.0)
    }

    fn is_separated(&self) -> bool {
        self.0.has_labelled_keys() && self.0.is_hedged()
    }

    fn absorber(&self) -> Absorber {
        Absorber::sha3(self.level())
    }

    fn ring(&self) -> Option<(MemberShape, Level)> {
        self.0.dual_mode().is_none().then(|| (self.0.parameters().shape().into(), self.level()))
    }

    fn expand(
        &'static self,
        seed: NamedSeed<'_>,
        backend: Backend,
        progress: Progress<'_>,
    ) -> Box<dyn Secret> {
        Box::new(self.0.expand(seed, backend, progress))
    }

    fn decode_public(&'static self, bytes: &[u8]) -> Result<Arc<dyn Public>, Error> {
        Ok(Arc::new(self.0.decode_public_key(bytes).or(Err(Error::Padding(Kind::PublicKey)))?))
    }

    fn public_from_writer(
        &'static self,
        _: usize,
        write: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Arc<dyn Public>, Error> {
        Ok(Arc::new(self.0.public_key_from_writer(write).or(Err(Error::Padding(Kind::PublicKey)))?))
    }

    fn in_place(&'static self) -> Option<&'static dyn InPlace> {
        Some(self)
    }

    fn check_signature(&self, bytes: &[u8]) -> Result<(), Error> {
        self.0.check_signature(bytes).or(Err(Error::Padding(Kind::Signature)))
    }

    fn challenge(
        &self,
        message: Message<'_>,
        signature: Option<&[u8]>,
    ) -> Result<Challenge, NoChallenge> {
        let (parameters, digest) = (self.0.parameters(), message.digest(self.level())?);
        let (shape, equations) = (parameters.shape(), parameters.shape().equations());
        let target = if self.0.is_salted() {
            Salted::new(self.level(), shape).claim(&digest, signature.ok_or(NoChallenge::NoSalt)?).1
        } else if parameters.mode().iterations() == 1 && self.0.dual_mode().is_none() {
            mq::Bits::read(&digest, 0, equations)
        } else {
            return Err(NoChallenge::NoSingleSystem);
        };
        Ok(Challenge::of_target((0..equations).map(|k| target.word_at(k) as u8 & 1).collect()))
    }
}

impl Secret for ExpandedKey<'static> {
    fn public(&self, backend: Backend) -> Arc<dyn Public> {
        Arc::new(self.public_key(backend))
    }

    fn write_public(&self, backend: Backend, out: &mut [u8]) {
        self.write_public_key(backend, out);
    }

    fn sign(
        &self,
        Request { message, settings, .. }: Request<'_>,
        random: Option<&mut dyn Random>,
        signature: &mut [u8],
    ) -> Result<(), Error> {
        let digest = message.digest(self.trapdoor().parameters().level())?;
        Ok(self.sign(settings.backend, &digest, random, signature)?)
    }

    fn sign_batch(
        &self,
        BatchRequest { messages, settings, .. }: BatchRequest<'_>,
        signatures: &mut [u8],
    ) -> Result<(), Error> {
        let digests = self.trapdoor().parameters().level().hash_batch(messages);
        Ok(self.sign_batch(settings.backend, &digests, signatures)?)
    }

    fn trapdoor(&self) -> Option<Trapdoor<'_>> {
        Some(Trapdoor::Hfev(SecretMaps::of(self.trapdoor())))
    }

    fn sampler(&self) -> Option<&dyn Sampler> {
        Some(self.trapdoor())
    }
}

impl InPlace for Gemss {
    fn check_public(&self, bytes: &[u8]) -> Result<(), Error> {
        self.0.check_public_key(bytes).or(Err(Error::Padding(Kind::PublicKey)))
    }

    fn verify(
        &self,
        backend: Backend,
        key: &[u8],
        message: Message<'_>,
        signature: &[u8],
    ) -> Result<bool, Error> {
        let verdict =
            self.0.verify_encoded(backend, key, &message.digest(self.level())?, signature);
        verdict.or(Err(Error::Padding(Kind::PublicKey)))
    }
}

impl Public for PublicKey<'static> {
    fn encode(&self) -> Vec<u8> {
        self.to_vec()
    }

    fn map(&self) -> Option<Map<'_>> {
        self.map().map(Map::Binary)
    }

    fn verify(
        &self,
        backend: Backend,
        message: Message<'_>,
        signature: &[u8],
    ) -> Result<bool, Error> {
        Ok(self.verify(backend, &message.digest(self.scheme().parameters().level())?, signature))
    }

    fn verify_batch(
        &self,
        backend: Backend,
        messages: &[&[u8]],
        signatures: &[&[u8]],
    ) -> Vec<bool> {
        let digests = self.scheme().parameters().level().hash_batch(messages);
        self.verify_batch(backend, &digests, signatures)
    }

    fn prepare(&self, _: Backend) -> Option<Arc<dyn Public>> {
        Some(Arc::new(self.prepare()?))
    }
}

/// The length of a key in GeMSS's older format, whose secret keys were not seeds. SUPERCOP's entries without
/// `v2` in their names use it.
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
