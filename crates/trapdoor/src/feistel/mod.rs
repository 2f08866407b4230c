//! The Feistel-Patarin mode: Algorithms 4 and 5 of *GeMSS: A Great Multivariate Short Signature*.

#[cfg(feature = "alloc")]
mod batch;
#[cfg(feature = "alloc")]
mod signing;

use mq::{Bits, Shape};

use crate::Digest;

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

    /// Undoes the iterations from last to first. A valid signature leaves y₀ = 0.
    fn unwind(
        &self,
        mut evaluate: impl FnMut(&Bits) -> Bits,
        digest: &Digest,
        signature: &[u8],
    ) -> Bits {
        // The hashes are made in one order and used in the other. To save memory, only a few are held at a time.
        // That is all of a published set's.
        const HELD: usize = 4;
        let (mut head, mut hashes) =
            (Bits::read(signature, 0, self.shape.equations()), [Bits::default(); HELD]);
        for iteration in (0..self.iterations).rev() {
            if iteration + 1 == self.iterations || iteration % HELD == HELD - 1 {
                let made = (0..=iteration).zip(self.message_hashes(digest));
                made.for_each(|(index, hash)| hashes[index % HELD] = hash);
            }
            head = evaluate(&self.input(head, signature, iteration)) ^ hashes[iteration % HELD];
        }
        head
    }

    /// d₁, d₂, …: the bits of the message's hashes that go into each iteration's target.
    fn message_hashes(&self, digest: &Digest) -> impl Iterator<Item = Bits> + use<> {
        let (mut digest, equations) = (*digest, self.shape.equations());
        (0..).map(move |iteration: usize| {
            if iteration > 0 {
                digest = digest.rehash();
            }
            Bits::read(&digest, 0, equations)
        })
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
