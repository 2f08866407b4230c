//! The adapter of MAYO.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use mayo::{
    Parameters,
    scheme::{self, SecretKey},
};
use oil::PublicKey;
use simd::Backend;
use trapdoor::{Absorber, NamedSeed, Random};

use super::{
    Map, Message, NoChallenge, Numbers, Progress, Public, Request, Scheme, Secret, Trapdoor,
    randomness,
};
use crate::{
    Error, Status,
    hazmat::Challenge,
    shared::facts::{Sizes, Standing},
};

/// A set of MAYO.
#[derive(Clone, Debug, PartialEq)]
pub struct Mayo {
    parameters: Parameters,
    status: Status,
    attack: &'static str,
}

impl Mayo {
    /// A set that nobody has studied.
    pub const fn new(parameters: Parameters) -> Self {
        Self { parameters, status: Status::Unassessed, attack: super::NOT_STUDIED }
    }

    pub(crate) const fn published(self, status: Status, attack: &'static str) -> Self {
        Self { status, attack, ..self }
    }

    /// The bytes of its encodings.
    pub const fn sizes(&self) -> Sizes {
        let Self { parameters, .. } = self;
        Sizes {
            seed: parameters.seed_len(),
            public_key: parameters.public_key_len(),
            output: parameters.signature_len(),
        }
    }
}

impl Scheme for Mayo {
    fn standing(&self) -> Standing {
        let Self { status, attack, parameters } = *self;
        Standing { family: "mayo", status, attack, claimed_level: parameters.level().bits() }
    }

    fn numbers(&'static self) -> Numbers {
        Numbers::Mayo(&self.parameters)
    }

    fn is_separated(&self) -> bool {
        false
    }

    fn absorber(&self) -> Absorber {
        Absorber::shake256_at(self.parameters.level())
    }

    fn expand(&'static self, seed: NamedSeed<'_>, _: Backend, _: Progress<'_>) -> Box<dyn Secret> {
        Box::new(SecretKey::new(self.parameters, seed.bytes))
    }

    fn expands_when_loaded(&self) -> bool {
        true
    }

    fn decode_public(&'static self, bytes: &[u8]) -> Result<Arc<dyn Public>, Error> {
        let key = PublicKey::from_bytes(self.parameters.shape(), true, bytes);
        Ok(Arc::new(Key(self.parameters, key.expect("its length was checked"))))
    }

    fn check_signature(&self, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn challenge(
        &self,
        message: Message<'_>,
        signature: Option<&[u8]>,
    ) -> Result<Challenge, NoChallenge> {
        let (parameters, signature) = (&self.parameters, signature.ok_or(NoChallenge::NoSalt)?);
        let salt = &signature[signature.len() - parameters.seed_len()..];
        let digest = message.shake_digest(parameters.level())?;
        let (target, linear) = scheme::target_and_linear_map(parameters, &digest, salt);
        Ok(Challenge { target, linear })
    }
}

impl Secret for SecretKey {
    fn prepare(&self, backend: Backend) {
        self.expand(backend);
    }

    fn public(&self, backend: Backend) -> Arc<dyn Public> {
        Arc::new(Key(*self.parameters(), self.public_key(backend)))
    }

    fn sign(
        &self,
        Request { message, settings, .. }: Request<'_>,
        random: Option<&mut dyn Random>,
        signature: &mut [u8],
    ) -> Result<(), Error> {
        let (digest, mut room) = (message.shake_digest(self.parameters().level())?, [0; _]);
        let randomness =
            randomness::choose(settings, random, self.parameters().seed_len(), &mut room)?;
        let sign = if settings.checks_faults { Self::sign } else { Self::sign_without_fault_check };
        Ok(sign(self, settings.backend, &digest, randomness, signature)?)
    }

    fn trapdoor(&self) -> Option<Trapdoor<'_>> {
        Some(Trapdoor::Oil(self.oil_space()))
    }
}

struct Key(Parameters, PublicKey);

impl Public for Key {
    fn encode(&self) -> Vec<u8> {
        self.1.to_vec()
    }

    fn map(&self) -> Option<Map<'_>> {
        Some(Map::Oil(self.1.map()))
    }

    fn verify(
        &self,
        backend: Backend,
        message: Message<'_>,
        signature: &[u8],
    ) -> Result<bool, Error> {
        let digest = message.shake_digest(self.0.level())?;
        Ok(scheme::verify(&self.0, backend, self.1.map(), &digest, signature))
    }

    fn verify_batch(
        &self,
        backend: Backend,
        messages: &[&[u8]],
        signatures: &[&[u8]],
    ) -> Vec<bool> {
        scheme::verify_batch(&self.0, backend, self.1.map(), messages, signatures)
    }

    fn prepare(&self, backend: Backend) -> Option<Arc<dyn Public>> {
        Some(Arc::new(Self(self.0, self.1.prepare(backend)?)))
    }
}
