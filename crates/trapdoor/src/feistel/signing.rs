//! Signing one message.

use mq::Bits;

use super::FeistelPatarin;
use crate::{Digest, Random, SignError, Trapdoor, release};

impl FeistelPatarin {
    /// Writes a signature of `digest`, or zeros if there is an error.
    ///
    /// A faulty signature can give a key away, so the encoded bytes are verified first. That check hashes
    /// the digest again, and computes the public map with [`Trapdoor::evaluate`].
    pub fn sign(
        &self,
        trapdoor: &mut dyn Trapdoor,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let wrong_bits = self.invert_chain(trapdoor, digest, random, signature).map(|()| {
            let padding = Bits::read(signature, self.signature_bits(), 8);
            self.unwind(|input| trapdoor.evaluate(input), digest, signature).any() | padding.any()
        });
        release(wrong_bits, signature)
    }

    /// Runs the iterations, and writes a signature that is not yet checked.
    fn invert_chain(
        &self,
        trapdoor: &mut dyn Trapdoor,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        assert_eq!(signature.len(), self.signature_len());
        let m = self.shape.equations();
        signature.fill(0);
        let mut head = Bits::default();
        for (iteration, hash) in self.message_hashes(digest).enumerate().take(self.iterations) {
            let preimage = trapdoor.invert(&(hash ^ head), random)?;
            head = preimage.slice(0, m);
            preimage.slice(m, self.tail_bits()).add_to(signature, self.tail_position(iteration));
        }
        head.add_to(signature, 0);
        Ok(())
    }
}
