//! The salted mode, whose signatures can be simulated without the secret key.

use mq::{Bits, Shape};

use crate::{Digest, Level};
#[cfg(feature = "alloc")]
use crate::{Random, SignError, UniformTrapdoor, release};

/// Signs with a random salt and one preimage, which is a uniformly random input of the public map.
///
/// A plain signer makes a random guess, solves for the rest of the preimage, and takes one of the
/// solutions. An input that is the only solution for its guess is thus likelier than one of several.
/// Signatures then depend on the secret key, which stands in the way of a security proof.
///
/// This signer keeps one guess. In each attempt it draws a salt, and a number u below [`Self::BOUND`]. It
/// signs with preimage number u of H(digest, salt) if there is one, so every input is equally likely.
/// Forging is then as hard as inverting the public map. **That does not help**, because the map can be
/// inverted.
///
/// The idea is that of section 6.2 and Algorithm 7 of *GeMSS: A Great Multivariate Short Signature*. As
/// printed, that algorithm neither sends nor verifies its salt. This one does both.
///
/// The signature is the salt, as long as a digest, and then the preimage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Salted {
    level: Level,
    shape: Shape,
}

impl Salted {
    /// The number of solutions that an attempt chooses among, and so the mean number of attempts. A guess
    /// has more solutions than this with probability 2^-124.
    pub const BOUND: usize = 32;

    /// The mode for a map of this shape. Panics if the map has more equations than a digest has bits.
    pub const fn new(level: Level, shape: Shape) -> Self {
        assert!(shape.equations() <= 8 * level.digest_len());
        Self { level, shape }
    }

    /// The bytes of a signature.
    pub const fn signature_len(&self) -> usize {
        self.level.digest_len() + self.shape.variables().div_ceil(8)
    }

    /// Whether the bits after the preimage are zero. A valid encoding has them so.
    pub fn padding_is_zero(&self, signature: &[u8]) -> bool {
        self.padding(signature) == 0
    }

    /// Writes a signature of `digest`, which is checked first, or zeros if there is an error.
    #[cfg(feature = "alloc")]
    pub fn sign(
        &self,
        trapdoor: &mut dyn UniformTrapdoor,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let wrong_bits = self.search(trapdoor, digest, random, signature).map(|()| {
            self.wrong_bits(|input| trapdoor.evaluate(input), digest, signature)
                | self.padding(signature)
        });
        release(wrong_bits, signature)
    }

    /// Whether `signature` signs `digest`. The caller has checked its length and padding.
    pub fn verify(
        &self,
        evaluate: impl FnOnce(&Bits) -> Bits,
        digest: &Digest,
        signature: &[u8],
    ) -> bool {
        self.wrong_bits(evaluate, digest, signature) == 0
    }

    /// What a signature claims: an input of the public map, and the target that it must map to.
    pub fn claim(&self, digest: &Digest, signature: &[u8]) -> (Bits, Bits) {
        let (salt, preimage) = signature.split_at(self.level.digest_len());
        (Bits::read(preimage, 0, self.shape.variables()), self.target(digest, salt))
    }

    #[cfg(feature = "alloc")]
    fn search(
        &self,
        trapdoor: &mut dyn UniformTrapdoor,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        signature.fill(0);
        let (salt, rest) = signature.split_at_mut(self.level.digest_len());
        let (guess, limit) = (trapdoor.guess(random)?, Self::BOUND * trapdoor.attempt_limit());
        for _ in 0..limit {
            random.fill(salt)?;
            let target = self.target(digest, salt);
            if let Some(preimage) = trapdoor.sample(&target, &guess, Self::BOUND, random)? {
                preimage.add_to(rest, 0);
                return Ok(());
            }
        }
        Err(SignError::Attempts(limit))
    }

    fn target(&self, digest: &Digest, salt: &[u8]) -> Bits {
        Bits::read(&self.level.hash(&[b"mqsig salt\0", digest, salt]), 0, self.shape.equations())
    }

    /// Zero if the signature's preimage maps to its target.
    fn wrong_bits(
        &self,
        evaluate: impl FnOnce(&Bits) -> Bits,
        digest: &Digest,
        signature: &[u8],
    ) -> u64 {
        let (input, target) = self.claim(digest, signature);
        (evaluate(&input) ^ target).any()
    }

    fn padding(&self, signature: &[u8]) -> u64 {
        Bits::read(signature, 8 * self.level.digest_len() + self.shape.variables(), 8).any()
    }
}
