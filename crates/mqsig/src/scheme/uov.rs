//! The adapter of UOV.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use oil::{PublicKey, PublicMap};
use simd::Backend;
use trapdoor::{Absorber, NamedSeed, Random, wipe::Depth};
use uov::{
    Parameters, SALT_LEN, SEED_LEN,
    scheme::{self, SecretKey},
};
use zeroize::Zeroizing;

use super::{
    InPlace, Map, Message, NoChallenge, Numbers, Progress, Public, Request, Scheme, Secret,
    Trapdoor, randomness,
};
use crate::{
    Error, Status,
    hazmat::Challenge,
    shared::facts::{Sizes, Standing},
};

/// A set of UOV.
#[derive(Clone, Debug, PartialEq)]
pub struct Uov {
    parameters: Parameters,
    claimed_level: usize,
    status: Status,
    attack: &'static str,
}

impl Uov {
    /// A set that nobody has studied. The level is only a claim.
    pub const fn new(parameters: Parameters, claimed_level: usize) -> Self {
        Self { parameters, claimed_level, status: Status::Unassessed, attack: super::NOT_STUDIED }
    }

    pub(crate) const fn published(self, status: Status, attack: &'static str) -> Self {
        Self { status, attack, ..self }
    }

    /// The bytes of its encodings.
    pub const fn sizes(&self) -> Sizes {
        let (public_key, output) =
            (self.parameters.public_key_len(), self.parameters.signature_len());
        Sizes { seed: SEED_LEN, public_key, output }
    }
}

impl Scheme for Uov {
    fn standing(&self) -> Standing {
        let Self { status, attack, claimed_level, .. } = *self;
        Standing { family: "uov", status, attack, claimed_level }
    }

    fn numbers(&'static self) -> Numbers {
        Numbers::Uov(&self.parameters)
    }

    fn is_separated(&self) -> bool {
        false
    }

    fn absorber(&self) -> Absorber {
        scheme::absorber()
    }

    fn expand(&'static self, seed: NamedSeed<'_>, _: Backend, _: Progress<'_>) -> Box<dyn Secret> {
        Box::new(SecretKey::new(self.parameters, seed.bytes.try_into().expect("it was checked")))
    }

    fn expands_when_loaded(&self) -> bool {
        true
    }

    fn expanded_len(&self) -> Option<usize> {
        Some(self.parameters.expanded_key_len())
    }

    fn decode_expanded(&'static self, backend: Backend, bytes: &[u8]) -> Option<Box<dyn Secret>> {
        Some(Box::new(SecretKey::from_expanded(self.parameters, backend, bytes).ok()?))
    }

    fn signing_depth(&self) -> Depth {
        Depth::Shallow
    }

    fn decode_public(&'static self, bytes: &[u8]) -> Result<Arc<dyn Public>, Error> {
        let Self { parameters, .. } = self;
        let key = PublicKey::from_bytes(parameters.shape(), parameters.has_compact_key(), bytes);
        Ok(Arc::new(Key(key.expect("its length was checked"))))
    }

    fn public_from_writer(
        &'static self,
        _: usize,
        write: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Arc<dyn Public>, Error> {
        let Self { parameters, .. } = self;
        Ok(Arc::new(Key(PublicKey::from_writer(
            parameters.shape(),
            parameters.has_compact_key(),
            write,
        ))))
    }

    fn in_place(&'static self) -> Option<&'static dyn InPlace> {
        Some(self)
    }

    fn check_signature(&self, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn challenge(
        &self,
        message: Message<'_>,
        signature: Option<&[u8]>,
    ) -> Result<Challenge, NoChallenge> {
        let salt = signature.and_then(<[u8]>::last_chunk).ok_or(NoChallenge::NoSalt)?;
        let message = message.absorb_into(scheme::absorber())?;
        Ok(Challenge::of_target(scheme::target(&self.parameters, &message, salt)))
    }
}

impl Secret for SecretKey {
    fn prepare(&self, backend: Backend) {
        self.expand(backend);
    }

    fn encode_expanded(&self, backend: Backend) -> Option<Zeroizing<Vec<u8>>> {
        Some(self.to_expanded(backend))
    }

    fn public(&self, backend: Backend) -> Arc<dyn Public> {
        Arc::new(Key(self.public_key(backend)))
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
        let (message, mut room) = (message.absorb_into(scheme::absorber())?, [0; _]);
        let randomness = randomness::choose(settings, random, SALT_LEN, &mut room)?;
        let sign = if settings.checks_faults { Self::sign } else { Self::sign_without_fault_check };
        Ok(sign(self, settings.backend, &message, randomness, signature)?)
    }

    fn trapdoor(&self) -> Option<Trapdoor<'_>> {
        Some(Trapdoor::Oil(self.oil_space()))
    }
}

impl InPlace for Uov {
    fn check_public(&self, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn verify(
        &self,
        backend: Backend,
        key: &[u8],
        message: Message<'_>,
        signature: &[u8],
    ) -> Result<bool, Error> {
        let read =
            if self.parameters.has_compact_key() { PublicMap::compact } else { PublicMap::full };
        let map = read(self.parameters.shape(), key).expect("its length was checked");
        Ok(scheme::verify(backend, map, &message.absorb_into(scheme::absorber())?, signature))
    }
}

struct Key(PublicKey);

impl Public for Key {
    fn encode(&self) -> Vec<u8> {
        self.0.to_vec()
    }

    fn map(&self) -> Option<Map<'_>> {
        Some(Map::Oil(self.0.map()))
    }

    fn verify(
        &self,
        backend: Backend,
        message: Message<'_>,
        signature: &[u8],
    ) -> Result<bool, Error> {
        Ok(scheme::verify(
            backend,
            self.0.map(),
            &message.absorb_into(scheme::absorber())?,
            signature,
        ))
    }

    fn verify_batch(
        &self,
        backend: Backend,
        messages: &[&[u8]],
        signatures: &[&[u8]],
    ) -> Vec<bool> {
        scheme::verify_batch(backend, self.0.map(), messages, signatures)
    }

    fn prepare(&self, backend: Backend) -> Option<Arc<dyn Public>> {
        Some(Arc::new(Self(self.0.prepare(backend)?)))
    }
}
