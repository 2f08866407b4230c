//! UOV as one of `mqsig`'s schemes, where there is a heap.

use alloc::{vec, vec::Vec};

use oil::PublicKey;
use scheme::{
    Challenge, Define, DefinitionError, Malformed, Message, NamedSeed, NoChallenge, Progress,
    Request, Sign, SignError, Verify, Words, randomness::Randomness,
};
use simd::{Backend, secret::Public};
use zeroize::Zeroizing;

use crate::{Parameters, SALT_LEN, SecretKey, hash_with, verifying};

impl Define for Parameters {
    fn read(words: &mut Words<'_>) -> Result<Option<Self>, DefinitionError> {
        let "uov" = words.family else { return Ok(None) };
        match Self::new(words.number("field")?, words.number("n")?, words.number("m")?) {
            Ok(parameters) => Ok(Some(parameters.with_compact_key(words.switch("compact")?))),
            Err(error) => Err(DefinitionError::Invalid(error.message())),
        }
    }
}

impl Verify for Parameters {
    type PublicKey = PublicKey;

    fn decode_public_key(&self, bytes: &[u8]) -> Result<PublicKey, Malformed> {
        Ok(PublicKey::from_bytes(self.shape(), self.has_compact_key(), bytes)
            .expect("its length was checked"))
    }

    fn public_key_from_writer(
        &self,
        _: usize,
        write: &mut dyn FnMut(&mut [u8]),
    ) -> Result<PublicKey, Malformed> {
        Ok(PublicKey::from_writer(self.shape(), self.has_compact_key(), write))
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
        verifying::verify(backend, key.map(), &message.before_salt(), signature)
    }

    fn verify_batch(
        &self,
        backend: Backend,
        key: &PublicKey,
        messages: &[&[u8]],
        signatures: &[Public<'_>],
    ) -> Vec<bool> {
        verifying::verify_batch(backend, key.map(), messages, signatures)
    }

    fn challenge(
        &self,
        _: &PublicKey,
        message: Message<'_>,
        signature: Option<&[u8]>,
    ) -> Result<Challenge, NoChallenge> {
        let (shape, signature) = (self.shape(), signature.ok_or(NoChallenge::NoSalt)?);
        let (mut packed, mut target) = (vec![0; shape.entry_len()], vec![0; shape.equations()]);
        hash_with(&message.before_salt(), &[&signature[signature.len() - SALT_LEN..]], &mut packed);
        shape.field().unpack(&packed, &mut target);
        Ok(Challenge::from_iter(target))
    }
}

impl Sign for Parameters {
    type SecretKey = SecretKey;

    fn secret_key(&self, _: Backend, seed: NamedSeed<'_>, _: Progress<'_>) -> SecretKey {
        SecretKey::new(*self, seed.bytes.try_into().expect("its length was checked"))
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

    fn write_public_key(&self, backend: Backend, key: &SecretKey, out: &mut [u8]) {
        key.write_public_key(backend, out);
    }

    fn sign(
        &self,
        Request { backend, checks_faults, entropy, .. }: &mut Request<'_>,
        key: &SecretKey,
        message: Message<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let (message, mut room) = (message.before_salt(), [0; _]);
        let randomness = Randomness::draw(entropy, SALT_LEN, &mut room)?;
        let sign =
            if *checks_faults { SecretKey::sign } else { SecretKey::sign_without_fault_check };
        sign(key, *backend, &message, randomness, signature)
    }
}
