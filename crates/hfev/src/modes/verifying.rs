//! Public keys and verification, in any mode.

use alloc::vec::Vec;

use mq::{Bits, EncodedMap, QuadraticMap};
use scheme::{Challenge, Malformed, Message, NoChallenge, Verify};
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

impl Scheme {
    /// Verifies under the map that `evaluate` computes. It is not for the dual mode.
    #[inline]
    fn verify_by(
        &self,
        evaluate: impl FnMut(&Bits) -> Bits,
        message: Message<'_>,
        signature: &[u8],
    ) -> bool {
        let digest = message.sha3(self.parameters.level());
        match self.mode {
            Mode::Salted(mode) => mode.verify(evaluate, &digest, signature),
            _ => self.parameters.mode().verify(evaluate, &digest, signature),
        }
    }

    fn encoded_map<'a>(&self, key: &'a [u8]) -> Result<EncodedMap<'a>, Malformed> {
        EncodedMap::new(self.parameters.shape(), key).or(Err(Malformed::Padding))
    }
}

impl Verify for Scheme {
    type PublicKey = PublicKey;

    fn check_signature(&self, signature: &[u8]) -> Result<(), Malformed> {
        let padding_is_zero = match self.mode {
            Mode::Feistel => self.parameters.mode().padding_is_zero(signature),
            Mode::Salted(mode) => mode.padding_is_zero(signature),
            Mode::Dual(mode) => mode.padding_is_zero(signature),
        };
        padding_is_zero.then_some(()).ok_or(Malformed::Padding)
    }

    fn borrow_public_key(&self, key: &[u8]) -> Result<Option<PublicKey>, Malformed> {
        self.dual_mode().map_or_else(|| self.encoded_map(key).map(|_| None), |_| Ok(None))
    }

    fn verify_in_place(
        &self,
        backend: Backend,
        key: &[u8],
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool {
        match self.dual_mode() {
            Some(mode) => mode.verify(key, &message.sha3(self.parameters.level()), &signature),
            None => self.encoded_map(key).is_ok_and(|map| {
                self.verify_by(|input| map.evaluate(backend, input), message, &signature)
            }),
        }
    }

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
