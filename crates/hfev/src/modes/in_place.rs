//! Verification with a key where it lies, in any mode. It needs no heap.

use mq::{Bits, EncodedMap};
use scheme::{Malformed, Message, VerifyInPlace};
use simd::{Backend, secret::Public};

use super::{Mode, Scheme};

impl Scheme {
    /// Verifies under the map that `evaluate` computes. It is not for the dual mode.
    #[inline]
    pub(super) fn verify_by(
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

impl VerifyInPlace for Scheme {
    fn check_signature(&self, signature: &[u8]) -> Result<(), Malformed> {
        let padding_is_zero = match self.mode {
            Mode::Feistel => self.parameters.mode().padding_is_zero(signature),
            Mode::Salted(mode) => mode.padding_is_zero(signature),
            Mode::Dual(mode) => mode.padding_is_zero(signature),
        };
        padding_is_zero.then_some(()).ok_or(Malformed::Padding)
    }

    fn check_public_key(&self, key: &[u8]) -> Result<(), Malformed> {
        self.dual_mode().map_or_else(|| self.encoded_map(key).map(drop), |_| Ok(()))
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
}
