//! The Feistel-Patarin mode: Algorithms 4 and 5 of *GeMSS: A Great Multivariate Short Signature*.

use alloc::{vec, vec::Vec};

use mq::{Bits, Shape};
use zeroize::Zeroizing;

use crate::{BatchTrapdoor, Digest, Random, SignError, Trapdoor, Xof, release};

/// Signs by inverting a map several times in a chain, which keeps signatures short.
///
/// Let the public map P have m equations in N variables. If a signature were one preimage of the
/// message's hash, a forger could list values of P and hashes of messages until two match. That takes
/// only 2^(m/2) steps. So the signer inverts P k times, and each *iteration* feeds the next. The search
/// then takes 2^(mk/(k+1)) steps (section 6.1 of *GeMSS: A Great Multivariate Short Signature*).
///
/// Call the first m bits of a preimage its *head*, and the other N − m bits its *tail*. Let d₁, d₂, … be
/// the first m bits of H(message), H(H(message)), …, and let y₀ = 0. Iteration i finds a head yᵢ and a
/// tail xᵢ with
///
/// ```text
/// P(yᵢ ‖ xᵢ) = dᵢ ⊕ yᵢ₋₁
/// ```
///
/// The signature is the last head, and then the tails from last to first. The verifier recomputes the
/// other heads, so each further iteration adds only N − m bits. Signing is Algorithm 4 of the paper, and
/// verifying is Algorithm 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FeistelPatarin {
    shape: Shape,
    iterations: usize,
}

impl FeistelPatarin {
    /// The largest number of iterations.
    pub const MAX_ITERATIONS: usize = 16;

    /// The mode for a map of this shape. `None` unless there are 1 to [`Self::MAX_ITERATIONS`]
    /// iterations, and at least as many variables as equations.
    pub const fn new(shape: Shape, iterations: usize) -> Option<Self> {
        let fits = iterations >= 1
            && iterations <= Self::MAX_ITERATIONS
            && shape.variables() >= shape.equations();
        if fits { Some(Self { shape, iterations }) } else { None }
    }

    /// The size of the map.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The number k of iterations: how many inversions make one signature.
    pub const fn iterations(&self) -> usize {
        self.iterations
    }

    /// The bits of a signature, without its padding.
    pub const fn signature_bits(&self) -> usize {
        self.shape.equations() + self.iterations * self.tail_bits()
    }

    /// The bytes of a signature.
    pub const fn signature_len(&self) -> usize {
        self.signature_bits().div_ceil(8)
    }

    /// Whether the bits after [`Self::signature_bits`] are zero. A valid encoding has them so.
    pub fn padding_is_zero(&self, signature: &[u8]) -> bool {
        Bits::read(signature, self.signature_bits(), 8).any() == 0
    }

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

    /// Whether `signature` signs `digest` under the map that `evaluate` computes. The caller has
    /// checked its length and padding.
    pub fn verify(
        &self,
        evaluate: impl FnMut(&Bits) -> Bits,
        digest: &Digest,
        signature: &[u8],
    ) -> bool {
        self.unwind(evaluate, digest, signature).any() == 0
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
        for (iteration, &hash) in self.message_hashes(digest)[..self.iterations].iter().enumerate()
        {
            let preimage = trapdoor.invert(&(hash ^ head), random)?;
            head = preimage.slice(0, m);
            preimage.slice(m, self.tail_bits()).add_to(signature, self.tail_position(iteration));
        }
        head.add_to(signature, 0);
        Ok(())
    }

    /// Undoes the iterations from last to first. A valid signature leaves y₀ = 0.
    fn unwind(
        &self,
        mut evaluate: impl FnMut(&Bits) -> Bits,
        digest: &Digest,
        signature: &[u8],
    ) -> Bits {
        let hashes = self.message_hashes(digest);
        (0..self.iterations)
            .rev()
            .fold(Bits::read(signature, 0, self.shape.equations()), |head, iteration| {
                evaluate(&self.input(head, signature, iteration)) ^ hashes[iteration]
            })
    }

    /// d₁, d₂, …: the bits of the message's hashes that go into each iteration's target.
    fn message_hashes(&self, digest: &Digest) -> [Bits; Self::MAX_ITERATIONS] {
        let mut hashes = [Bits::default(); Self::MAX_ITERATIONS];
        let mut digest = *digest;
        for (iteration, hash) in hashes[..self.iterations].iter_mut().enumerate() {
            if iteration > 0 {
                digest = digest.rehash();
            }
            *hash = Bits::read(&digest, 0, self.shape.equations());
        }
        hashes
    }

    /// The map's input in an iteration: `head`, and then that iteration's tail from the signature.
    fn input(&self, head: Bits, signature: &[u8], iteration: usize) -> Bits {
        head.append(
            self.shape.equations(),
            &Bits::read(signature, self.tail_position(iteration), self.tail_bits()),
        )
    }

    const fn tail_bits(&self) -> usize {
        self.shape.variables() - self.shape.equations()
    }

    /// The bit of a signature at which an iteration's tail starts.
    const fn tail_position(&self, iteration: usize) -> usize {
        self.signature_bits() - (iteration + 1) * self.tail_bits()
    }
}
