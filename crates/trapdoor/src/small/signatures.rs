//! The signature scheme of any trapdoor over a small field.

use alloc::vec::Vec;
use core::fmt;
use simd::secret::Public;

use gfq::{Backend, DecodeError};
use mq::small::{QuadraticMap, Shape};
use scheme::{
    Challenge, Define, DefinitionError, Describe, Malformed, Message, MessageHash, NoChallenge,
    Profile, Progress, Request, Sign, Standing, Verify, VerifyInPlace, Words, wipe::Depth,
};

use super::{HashAndInvert, LEVEL, SecretKey};
use crate::{Digest, NamedSeed, SignError, Xof};

/// The numbers of one kind of central map.
pub trait CentralMap: Define {
    /// Reads the central map F, and then the secret maps S and T, from a stream of random bytes.
    fn read_key(&self, stream: &mut Xof, backend: Backend) -> SecretKey;

    /// The signature scheme with these numbers.
    fn signatures(self) -> Signatures<Self>;
}

/// A trapdoor with the numbers `P`, in the mode [`HashAndInvert`].
///
/// Its keys are [labelled](NamedSeed). Signing is hedged with the caller's generator, and is deterministic
/// without one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signatures<P> {
    parameters: P,
    mode: HashAndInvert,
    standing: Standing,
}

impl<P> Signatures<P> {
    /// The scheme with these numbers, whose public maps have `shape`.
    pub const fn new(parameters: P, shape: Shape, standing: Standing) -> Self {
        Self { parameters, mode: HashAndInvert(shape), standing }
    }

    /// The numbers of its trapdoor.
    pub const fn parameters(&self) -> &P {
        &self.parameters
    }

    /// Its sizes and its standing.
    pub const fn profile(&self) -> Profile {
        let lens = [LEVEL.seed_len(), self.mode.0.encoded_len(), self.mode.signature_len()];
        let plain = Profile::new(self.standing, lens, MessageHash::Sha3(LEVEL));
        Profile { signing_depth: Depth::Shallow, ..plain }
    }
}

/// The cause of an error in decoding bytes whose length was checked.
pub fn malformed(error: DecodeError) -> Malformed {
    if error == DecodeError::Range { Malformed::Range } else { Malformed::Padding }
}

impl<P: CentralMap> Describe for Signatures<P> {
    fn write(&self, level: usize, out: &mut dyn fmt::Write) -> fmt::Result {
        self.parameters.write(level, out)
    }
}

impl<P: CentralMap> Define for Signatures<P> {
    fn read(words: &mut Words<'_>) -> Result<Option<Self>, DefinitionError> {
        Ok(P::read(words)?.map(P::signatures))
    }
}

impl<P> VerifyInPlace for Signatures<P> {
    fn check_signature(&self, signature: &[u8]) -> Result<(), Malformed> {
        self.mode.decode(signature).map(drop).map_err(malformed)
    }

    fn check_public_key(&self, key: &[u8]) -> Result<(), Malformed> {
        self.decode_public_key(key).map(drop)
    }

    fn verify_in_place(
        &self,
        backend: Backend,
        key: &[u8],
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool {
        self.decode_public_key(key).is_ok_and(|map| self.verify(backend, &map, message, signature))
    }
}

impl<P> Verify for Signatures<P> {
    type PublicKey = QuadraticMap;

    fn borrow_public_key(&self, key: &[u8]) -> Result<Option<QuadraticMap>, Malformed> {
        self.decode_public_key(key).map(Some)
    }

    fn decode_public_key(&self, bytes: &[u8]) -> Result<QuadraticMap, Malformed> {
        QuadraticMap::decode(self.mode.0, bytes).map_err(malformed)
    }

    fn encode_public_key(&self, map: &QuadraticMap) -> Vec<u8> {
        map.encode()
    }

    fn verify(
        &self,
        backend: Backend,
        map: &QuadraticMap,
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool {
        verify(backend, map, &message.sha3(LEVEL), &signature)
    }

    fn verify_batch(
        &self,
        backend: Backend,
        map: &QuadraticMap,
        messages: &[&[u8]],
        signatures: &[Public<'_>],
    ) -> Vec<bool> {
        let items = LEVEL.hash_batch(messages).into_iter().zip(signatures);
        items.map(|(digest, signature)| verify(backend, map, &digest, signature)).collect()
    }

    fn challenge(
        &self,
        _: &Self::PublicKey,
        message: Message<'_>,
        _: Option<&[u8]>,
    ) -> Result<Challenge, NoChallenge> {
        let target = self.mode.target(&message.sha3(LEVEL));
        Ok(target.iter().map(|&element| self.mode.0.field().number(element)).collect())
    }
}

impl<P: CentralMap> Sign for Signatures<P> {
    type SecretKey = SecretKey;

    fn secret_key(&self, backend: Backend, seed: NamedSeed<'_>, _: Progress<'_>) -> SecretKey {
        self.parameters.read_key(&mut seed.labelled_stream(LEVEL), backend)
    }

    fn public_key(&self, backend: Backend, key: &SecretKey) -> QuadraticMap {
        key.disguise.public_map(backend)
    }

    fn sign(
        &self,
        request: &mut Request<'_>,
        key: &SecretKey,
        message: Message<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        sign(request, key, &message.sha3(LEVEL), signature)
    }
}

// These two are not generic, so that they are compiled in this crate.

fn verify(backend: Backend, map: &QuadraticMap, digest: &Digest, signature: &[u8]) -> bool {
    HashAndInvert(map.shape()).verify(|input| map.evaluate(backend, input), digest, signature)
}

fn sign(
    Request { seed, backend, checks_faults, entropy }: &mut Request<'_>,
    key: &SecretKey,
    digest: &Digest,
    signature: &mut [u8],
) -> Result<(), SignError> {
    let sign = if *checks_faults { HashAndInvert::sign } else { HashAndInvert::sign_unchecked };
    let (mode, mut stream) =
        (HashAndInvert(key.disguise.shape()), seed.signing_stream(digest, entropy.of_caller())?);
    sign(&mode, &mut key.inverter(*backend), digest, &mut stream, signature)
}
