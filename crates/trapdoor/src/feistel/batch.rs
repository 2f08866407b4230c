//! Signing and verifying many messages, one iteration at a time.

use alloc::{vec, vec::Vec};

use mq::Bits;
use zeroize::Zeroizing;

use super::FeistelPatarin;
use crate::{BatchTrapdoor, Digest, SignError, Xof, release};

impl FeistelPatarin {
    /// [`Self::sign`] for each digest, with its own random stream. The signatures are written end to end.
    /// If any has an error, all are zeros.
    ///
    /// This joins mqsig's own crates, and is not part of the API.
    #[doc(hidden)]
    pub fn sign_batch(
        &self,
        trapdoor: &mut dyn BatchTrapdoor,
        digests: &[Digest],
        streams: &mut [Xof],
        signatures: &mut [u8],
    ) -> Result<(), SignError> {
        assert_eq!(streams.len(), digests.len());
        assert_eq!(signatures.len(), digests.len() * self.signature_len());
        let wrong_bits =
            self.invert_chain_batch(trapdoor, digests, streams, signatures).map(|()| {
                let each = Vec::from_iter(signatures.chunks_exact(self.signature_len()));
                let evaluate = |inputs: &mut [Bits]| trapdoor.evaluate_batch(inputs);
                let heads = Zeroizing::new(self.unwind_batch(evaluate, digests, &each));
                let paddings = each.iter().map(|bytes| Bits::read(bytes, self.signature_bits(), 8));
                heads
                    .iter()
                    .copied()
                    .chain(paddings)
                    .fold(0, |wrong_bits, bits| wrong_bits | bits.any())
            });
        release(wrong_bits, signatures)
    }

    /// [`Self::verify`] for each digest and signature. `evaluate` replaces each input by the map's value
    /// at it.
    pub fn verify_batch(
        &self,
        evaluate: impl FnMut(&mut [Bits]),
        digests: &[Digest],
        signatures: &[&[u8]],
    ) -> Vec<bool> {
        self.unwind_batch(evaluate, digests, signatures)
            .iter()
            .map(|head| head.any() == 0)
            .collect()
    }

    /// For each iteration, the digest that it uses for every message. It is empty if `digests` is.
    fn digest_chains(&self, digests: &[Digest]) -> Vec<Vec<Digest>> {
        let Some(level) = digests.first().map(Digest::level) else { return Vec::new() };
        let mut chain = Vec::from([digests.to_vec()]);
        for iteration in 1..self.iterations {
            let previous: Vec<&[u8]> =
                chain[iteration - 1].iter().map(|digest| &digest[..]).collect();
            chain.push(level.hash_batch(&previous));
        }
        chain
    }

    /// [`Self::unwind`] for each digest and signature.
    fn unwind_batch(
        &self,
        mut evaluate: impl FnMut(&mut [Bits]),
        digests: &[Digest],
        signatures: &[&[u8]],
    ) -> Vec<Bits> {
        let m = self.shape.equations();
        let heads = signatures.iter().map(|bytes| Bits::read(bytes, 0, m));
        let mut heads = if digests.is_empty() { Vec::new() } else { heads.collect() };
        for (iteration, digests) in self.digest_chains(digests).iter().enumerate().rev() {
            for (head, signature) in heads.iter_mut().zip(signatures) {
                *head = self.input(*head, signature, iteration);
            }
            evaluate(&mut heads);
            for (head, digest) in heads.iter_mut().zip(digests) {
                *head = *head ^ Bits::read(digest, 0, m);
            }
        }
        heads
    }

    /// [`Self::invert_chain`] for each digest, one iteration at a time.
    fn invert_chain_batch(
        &self,
        trapdoor: &mut dyn BatchTrapdoor,
        digests: &[Digest],
        streams: &mut [Xof],
        signatures: &mut [u8],
    ) -> Result<(), SignError> {
        let (m, len) = (self.shape.equations(), self.signature_len());
        signatures.fill(0);
        let mut heads = Zeroizing::new(vec![Bits::default(); digests.len()]);
        for (iteration, digests) in self.digest_chains(digests).iter().enumerate() {
            for (head, digest) in heads.iter_mut().zip(digests) {
                *head = *head ^ Bits::read(digest, 0, m);
            }
            trapdoor.invert_batch(&mut heads, streams)?;
            for (head, signature) in heads.iter_mut().zip(signatures.chunks_exact_mut(len)) {
                head.slice(m, self.tail_bits()).add_to(signature, self.tail_position(iteration));
                *head = head.slice(0, m);
            }
        }
        for (head, signature) in heads.iter().zip(signatures.chunks_exact_mut(len)) {
            head.add_to(signature, 0);
        }
        Ok(())
    }
}
