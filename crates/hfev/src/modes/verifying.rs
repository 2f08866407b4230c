//! Decoded public keys, and verification with those, in any mode.

use alloc::vec::Vec;

use mq::{Bits, QuadraticMap};
use scheme::{Challenge, Malformed, Message, NoChallenge, Verify, VerifyInPlace};
use simd::{Backend, secret::Public};
use trapdoor::dual::DualMode;

use super::{Mode, Scheme, feistel};

/// A decoded public key of a [`Scheme`].
pub enum PublicKey {
    /// The public polynomials.
    Map(QuadraticMap),
    /// In the dual mode: the top nodes of a hash tree over them.
    Tree(Vec<u8>),
}

impl PublicKey {
    /// The public polynomials, unless it holds only their hashes.
    pub fn map(&self) -> Option<&QuadraticMap> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }
}

impl Verify for Scheme {
    type PublicKey = PublicKey;

    fn decode_public_key(&self, bytes: &[u8]) -> Result<PublicKey, Malformed> {
        if self.dual_mode().is_some() {
            return Ok(PublicKey::Tree(bytes.into()));
        }
        let map = QuadraticMap::decode(self.parameters.shape(), bytes);
        map.map(PublicKey::Map).or(Err(Malformed::Padding))
    }

    fn public_key_from_writer(
        &self,
        _: usize,
        write: &mut dyn FnMut(&mut [u8]),
    ) -> Result<PublicKey, Malformed> {
        if self.dual_mode().is_some() {
            let mut tops = [0; DualMode::PUBLIC_KEY_LEN];
            write(&mut tops);
            return self.decode_public_key(&tops);
        }
        let map = QuadraticMap::from_writer(self.parameters.shape(), write);
        map.map(PublicKey::Map).or(Err(Malformed::Padding))
    }

    fn encode_public_key(&self, key: &PublicKey) -> Vec<u8> {
        match key {
            PublicKey::Map(map) => map.encode(),
            PublicKey::Tree(tops) => tops.clone(),
        }
    }

    fn prepare(&self, backend: Backend, key: &PublicKey) -> Option<PublicKey> {
        Some(PublicKey::Map(key.map()?.prepare_for(backend)))
    }

    fn verify(
        &self,
        backend: Backend,
        key: &PublicKey,
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool {
        match key {
            PublicKey::Map(map) => self.verify_by(map.evaluator(backend), message, &signature),
            PublicKey::Tree(tops) => self.verify_in_place(backend, tops, message, signature),
        }
    }

    fn verify_batch(
        &self,
        backend: Backend,
        key: &PublicKey,
        messages: &[&[u8]],
        signatures: &[Public<'_>],
    ) -> Vec<bool> {
        let digests = self.parameters.level().hash_batch(messages);
        let items = digests.iter().zip(signatures);
        match (key, self.mode) {
            (PublicKey::Map(map), Mode::Salted(mode)) => {
                let (mut values, targets): (Vec<Bits>, Vec<Bits>) =
                    items.map(|(digest, signature)| mode.claim(digest, signature)).unzip();
                map.evaluate_batch(backend, &mut values);
                values.iter().zip(&targets).map(|(value, target)| value == target).collect()
            }
            (PublicKey::Map(map), _) => {
                let signatures = Vec::from_iter(signatures.iter().map(|signature| &**signature));
                feistel::verify_batch(self.parameters.mode(), map, backend, &digests, &signatures)
            }
            (PublicKey::Tree(_), _) => items
                .map(|(digest, &bytes)| self.verify(backend, key, Message::Prehash(digest), bytes))
                .collect(),
        }
    }

    fn challenge(
        &self,
        _: &PublicKey,
        message: Message<'_>,
        signature: Option<&[u8]>,
    ) -> Result<Challenge, NoChallenge> {
        let (digest, equations) =
            (message.sha3(self.parameters.level()), self.parameters.shape().equations());
        let target = match (self.mode, self.parameters.mode().iterations()) {
            (Mode::Feistel, 1) => Bits::read(&digest, 0, equations),
            (Mode::Salted(mode), _) => mode.claim(&digest, signature.ok_or(NoChallenge::NoSalt)?).1,
            _ => return Err(NoChallenge::NoSingleSystem),
        };
        Ok((0..equations).map(|k| target.word_at(k) as u8 & 1).collect())
    }
}
