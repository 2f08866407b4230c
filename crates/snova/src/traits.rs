//! SNOVA as one of `mqsig`'s schemes, where there is a heap.

use alloc::vec::Vec;

use scheme::{
    Challenge, Define, DefinitionError, Malformed, Message, NamedSeed, NoChallenge, Progress,
    Request, Sign, SignError, Verify, Words, randomness::Randomness,
};
use simd::{Backend, secret::Public};
use zeroize::Zeroizing;

use crate::{DIGEST_LEVEL, Parameters, PublicKey, SALT_LEN, SecretKey, small, terms::Sums};

impl Define for Parameters {
    fn read(words: &mut Words<'_>) -> Result<Option<Self>, DefinitionError> {
        let "snova" = words.family else { return Ok(None) };
        words.only_field(16, "16 in this family")?;
        let (n, m, oil) = (words.number("n")?, words.number("m")?, words.number("oil")?);
        let parameters = Self::new(n, m, oil, words.number("block")?, words.number("vectors")?);
        parameters.map(Some).map_err(|error| DefinitionError::Invalid(error.message()))
    }
}

impl Verify for Parameters {
    type PublicKey = PublicKey;

    fn decode_public_key(&self, bytes: &[u8]) -> Result<PublicKey, Malformed> {
        Ok(PublicKey::new(*self, bytes))
    }

    fn encode_public_key(&self, key: &PublicKey) -> Vec<u8> {
        key.as_bytes().to_vec()
    }

    fn prepare(&self, backend: Backend, key: &PublicKey) -> Option<PublicKey> {
        (!key.is_prepared()).then(|| key.prepared(backend, key.terms().clone()))
    }

    fn verify(
        &self,
        backend: Backend,
        key: &PublicKey,
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool {
        key.mismatch(backend, &message.shake(DIGEST_LEVEL), &signature) == 0
    }

    fn challenge(
        &self,
        key: &PublicKey,
        message: Message<'_>,
        signature: Option<&[u8]>,
    ) -> Result<Challenge, NoChallenge> {
        let signature = signature.ok_or(NoChallenge::NoSalt)?;
        let salt = &signature[signature.len() - SALT_LEN..];
        let (Sums(rows), l) =
            (Sums::target(self, key.digest(), &message.shake(DIGEST_LEVEL), salt), self.block());
        Ok((0..self.equations())
            .map(|index| small::element(rows[index / l], index % l) as u8)
            .collect())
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

    fn encode_expanded(&self, backend: Backend, key: &SecretKey) -> Option<Zeroizing<Vec<u8>>> {
        Some(key.to_expanded(backend))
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
        let (digest, mut room) = (message.shake(DIGEST_LEVEL), [0; _]);
        let randomness = Randomness::draw(entropy, SALT_LEN, &mut room)?;
        let sign =
            if *checks_faults { SecretKey::sign } else { SecretKey::sign_without_fault_check };
        sign(key, *backend, &digest, randomness, signature)
    }
}
