//! MAYO as one of `mqsig`'s schemes, where there is a heap.

use alloc::vec::Vec;

use oil::PublicKey;
use scheme::{
    Challenge, Define, DefinitionError, Malformed, Message, NamedSeed, NoChallenge, Progress,
    Request, Sign, SignError, Verify, Words, randomness::Randomness,
};
use simd::{Backend, secret::Public};

use crate::{Parameters, Round, SecretKey, challenge::target_and_linear_map, verifying};

impl Define for Parameters {
    fn read(words: &mut Words<'_>) -> Result<Option<Self>, DefinitionError> {
        let "mayo" = words.family else { return Ok(None) };
        words.only_field(16, "16 in this family")?;
        let (n, m) = (words.number("n")?, words.number("m")?);
        let (oil, vectors) = (words.number("oil")?, words.number("vectors")?);
        let round = match words.optional("round")? {
            Some(2) => Round::Two,
            Some(3) | None => Round::Three,
            Some(_) => return Err(DefinitionError::Value { name: "round", expected: "2 or 3" }),
        };
        match Self::new(words.level, n, m, oil, vectors) {
            Ok(parameters) => Ok(Some(parameters.with_round(round))),
            Err(error) => Err(DefinitionError::Invalid(error.message())),
        }
    }
}

impl Verify for Parameters {
    type PublicKey = PublicKey;

    fn decode_public_key(&self, bytes: &[u8]) -> Result<PublicKey, Malformed> {
        Ok(PublicKey::from_bytes(self.shape(), true, bytes).expect("its length was checked"))
    }

    fn encode_public_key(&self, key: &PublicKey) -> Vec<u8> {
        key.to_vec()
    }

    fn prepare(&self, backend: Backend, key: &PublicKey) -> Option<PublicKey> {
        key.prepare(backend)
    }

    fn verify(
        &self,
        backend: Backend,
        key: &PublicKey,
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool {
        verifying::verify(self, backend, key.map(), message, signature)
    }

    fn challenge(
        &self,
        _: &PublicKey,
        message: Message<'_>,
        signature: Option<&[u8]>,
    ) -> Result<Challenge, NoChallenge> {
        let signature = signature.ok_or(NoChallenge::NoSalt)?;
        let salt = &signature[signature.len() - self.seed_len()..];
        let (target, linear) = target_and_linear_map(self, &message.shake(self.level()), salt);
        Ok(Challenge { target, linear })
    }
}

impl Sign for Parameters {
    type SecretKey = SecretKey;

    fn secret_key(&self, _: Backend, seed: NamedSeed<'_>, _: Progress<'_>) -> SecretKey {
        SecretKey::new(*self, seed.bytes)
    }

    fn precompute(&self, backend: Backend, key: &SecretKey) {
        key.expand(backend);
    }

    fn public_key(&self, backend: Backend, key: &SecretKey) -> PublicKey {
        key.public_key(backend)
    }

    fn sign(
        &self,
        Request { backend, checks_faults, entropy, .. }: &mut Request<'_>,
        key: &SecretKey,
        message: Message<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let (digest, mut room) = (message.shake(self.level()), [0; _]);
        let randomness = Randomness::draw(entropy, self.seed_len(), &mut room)?;
        let sign =
            if *checks_faults { SecretKey::sign } else { SecretKey::sign_without_fault_check };
        sign(key, *backend, &digest, randomness, signature)
    }
}
