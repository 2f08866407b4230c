//! What a mode asks of a secret key.

use mq::Bits;
use scheme::{Random, SignError, Xof};

/// The secret side of a quadratic map on vectors `V`. Both methods are constant-time, apart from
/// retries.
pub trait Trapdoor<V = Bits> {
    /// Finds an input that the public map sends to `target`.
    fn invert(&mut self, target: &V, random: &mut dyn Random) -> Result<V, SignError>;

    /// The public map's value at `input`, computed from the secret key.
    fn evaluate(&mut self, input: &V) -> V;
}

/// A trapdoor that can find a uniformly random preimage, as the salted mode and rings need.
pub trait UniformTrapdoor: Trapdoor {
    /// Draws the part of a preimage that the signer picks at random before it solves for the rest. In
    /// HFEv- that part is the vinegar.
    fn guess(&mut self, random: &mut dyn Random) -> Result<Bits, SignError>;

    /// Makes one attempt to find a preimage of `target` that agrees with `guess`.
    ///
    /// It sorts the solutions, draws a number u below `bound`, and returns solution number u if there is
    /// one. So each solution has the same chance, however many others there are. The only bias is that
    /// solutions after the first `bound` are never returned.
    fn sample(
        &mut self,
        target: &Bits,
        guess: &Bits,
        bound: usize,
        random: &mut dyn Random,
    ) -> Result<Option<Bits>, SignError>;

    /// After `bound` times this many failed attempts, a caller should assume that its generator is stuck.
    fn attempt_limit(&self) -> usize;
}

/// The secret side of a quadratic map, where it is quicker to work on many vectors at once.
///
/// This joins mqsig's own crates, and is not part of the API.
#[doc(hidden)]
pub trait BatchTrapdoor {
    /// Replaces each target by the input that [`Trapdoor::invert`] finds with the matching stream.
    fn invert_batch(&mut self, values: &mut [Bits], streams: &mut [Xof]) -> Result<(), SignError>;

    /// Replaces each input by the public map's value, computed from the secret key.
    fn evaluate_batch(&mut self, values: &mut [Bits]);
}
