//! The hash-and-invert mode.

use gfq::{DecodeError, Elements};
use mq::small::Shape;

use super::ReadElements;
use crate::{Digest, Level, Random, SignError, Trapdoor, release};

/// The plain way to sign: the signature is a preimage of the message's hash, packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HashAndInvert(pub Shape);

impl HashAndInvert {
    /// The bytes of a signature.
    pub const fn signature_len(&self) -> usize {
        self.0.field().packed_len(self.0.variables())
    }

    /// The preimage in a signature, or an error if the bytes are not a valid encoding.
    pub fn decode(&self, signature: &[u8]) -> Result<Elements, DecodeError> {
        let mut preimage = Elements::zero(self.0.variables());
        self.0.field().unpack(signature, &mut preimage).map(|()| preimage)
    }

    /// Writes a signature of `digest`, or zeros if there is an error.
    ///
    /// A faulty signature can give a key away, so the encoded bytes are verified first. That check
    /// derives the target again, and computes the public map with [`Trapdoor::evaluate`].
    pub fn sign(
        &self,
        trapdoor: &mut dyn Trapdoor<Elements>,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let wrong_bits = self.invert(trapdoor, digest, random, signature).map(|()| {
            let mut preimage = Elements::zero(self.0.variables());
            let [range, padding] = self.0.field().unpack_secret(signature, &mut preimage);
            let (value, target) = (trapdoor.evaluate(&preimage), self.target(digest));
            let difference = value.iter().zip(target.iter()).fold(0, |any, (a, b)| any | a ^ b);
            range | padding | u64::from(difference)
        });
        release(wrong_bits, signature)
    }

    /// [`Self::sign`] without its check, as other implementations sign.
    pub fn sign_unchecked(
        &self,
        trapdoor: &mut dyn Trapdoor<Elements>,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        release(self.invert(trapdoor, digest, random, signature).map(|()| 0), signature)
    }

    /// Whether `signature` signs `digest` under the map that `evaluate` computes.
    pub fn verify(
        &self,
        evaluate: impl FnOnce(&Elements) -> Elements,
        digest: &Digest,
        signature: &[u8],
    ) -> bool {
        self.decode(signature).is_ok_and(|preimage| evaluate(&preimage) == self.target(digest))
    }

    fn invert(
        &self,
        trapdoor: &mut dyn Trapdoor<Elements>,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        self.0.field().pack(&trapdoor.invert(&self.target(digest), random)?, signature);
        Ok(())
    }

    /// The value that a signature of `digest` must map to.
    ///
    /// The digest's own bytes come first, which for most sets saves a second hash.
    pub fn target(&self, digest: &Digest) -> Elements {
        let (field, mut bytes) = (self.0.field(), Elements::new(digest));
        let own = field.sample(0, &mut bytes).min(self.0.equations());
        let mut target = Elements::zero(self.0.equations());
        target[..own].copy_from_slice(&bytes[..own]);
        if own < target.len() {
            Level::L256.xof(&[b"mqsig target\0", digest]).read_elements(field, &mut target[own..]);
        }
        target
    }
}
