//! The signer's check of its own output, which guards against hardware faults.
//!
//! A faulty signature often differs from the correct one by vectors of the oil space, and one such vector
//! gives the key away. The check shares no memory with the signer, so no single fault can mislead both. From
//! its own copy of the seed, it makes these tests:
//!
//! | Test | The fault that it finds |
//! |---|---|
//! | The signature is valid | Most faults in the key or in the arithmetic |
//! | It has the right salt | A changed seed, or a hash that was cut short and shows bits of the seed |
//! | It has the right vinegar and guess | A change in either, which leaves the signature valid |
//! | No vinegar vector is zero | A hash that always gives zeros. That vector of the signature is then in the oil space |
//! | It is what solving the system again gives | A changed pivot, which can give another valid solution for the same vinegar |
//!
//! Another solution does harm only beside a signature with the same vinegar. So only deterministic signing
//! pays for the last test. It needs that test even without spare unknowns, because a fault can make a
//! singular system solvable, and two such faults then give two of its solutions.

use alloc::boxed::Box;

use oil::{
    Field, PublicMap, SecondCopy,
    expansion::{Deferred, Matrices},
    kernels::{Scalars, add_to, any_bits, differing_bits, output},
};
use once_cell::race::OnceBox;
use scheme::randomness::Randomness;
use simd::{Backend, Buffer, secret};

use crate::Parameters;
use crate::{
    challenge::Challenge,
    expansion::{EXPANDS_AT, oil_space},
    signing::{Attempt, Choices, Signer},
    verifying,
};

/// All that the check reads.
pub struct FaultCheck {
    parameters: Parameters,
    key: SecondCopy,
    compact_key: OnceBox<Buffer<u8>>,
    full_key: Deferred<Buffer<u8>>,
    /// For solving a system again.
    matrices: Deferred<Matrices>,
}

impl FaultCheck {
    pub fn new(parameters: Parameters, seed: &[u8]) -> Self {
        Self {
            parameters,
            key: SecondCopy::new(parameters.shape(), seed, oil_space),
            compact_key: OnceBox::new(),
            full_key: Deferred::default(),
            matrices: Deferred::default(),
        }
    }

    /// Whether the signer's copies of the numbers and the seed are still the same as these.
    pub fn agrees_with(&self, parameters: &Parameters, seed: &[u8]) -> bool {
        self.parameters == *parameters && self.key.has_seed(seed)
    }

    pub fn expand(&self, backend: Backend) {
        self.full_key.force(|| self.key.public_key(backend, false));
    }

    /// Returns zero if `signature` passes every test. Anything else means a fault. `attempt` is only the
    /// signer's claim, and a wrong one fails too.
    pub fn mismatch(
        &self,
        backend: Backend,
        digest: &[u8],
        randomness: Randomness<'_>,
        signature: &[u8],
        attempt: &Attempt,
    ) -> u64 {
        let (parameters, seed, space) = (&self.parameters, &self.key.seed(), self.key.space());
        let signer = Signer { parameters, backend, seed, space, matrices: None };
        let salt = signer.salt(digest, randomness);
        let (packed, given_salt) = signature.split_at(signature.len() - salt.len());
        let choices = signer.choices(digest, &salt, attempt.counter);

        let invalid =
            verifying::mismatch(parameters, backend, self.map(backend), digest, signature);
        // The digest is the one input that was made with the signer's copy of the set's numbers.
        let mut mismatch = u64::from(digest.len() != parameters.digest_len())
            | u64::from(invalid | differing_bits(&salt, given_salt))
            | mismatch_of_choices(&signer, &choices, &attempt.difference, signature);

        if let Randomness::Deterministic = randomness {
            let matrices = self.matrices.request(EXPANDS_AT, || Matrices::new(backend, space));
            let (challenge, mut again) =
                (Challenge::new(parameters, backend, digest, &salt), Buffer::zeroed(packed.len()));
            let solved = Signer { matrices, ..signer }.solve(&challenge, choices, &mut again);
            mismatch |= u64::from(u8::from(solved.is_none()) | differing_bits(&again, packed));
        }
        mismatch
    }

    fn map(&self, backend: Backend) -> PublicMap<'_> {
        let (shape, key) =
            (self.parameters.shape(), |compact| self.key.public_key(backend, compact));
        let map = match self.full_key.request(EXPANDS_AT, || key(false)) {
            Some(bytes) => PublicMap::full(shape, bytes),
            None => PublicMap::compact(shape, self.compact_key.get_or_init(|| Box::new(key(true)))),
        };
        map.expect("it has that length")
    }
}

/// Returns zero if `signature` has this vinegar, its unknowns are the guess plus `difference`, and none of
/// its vectors is in the oil space.
fn mismatch_of_choices(
    &Signer { parameters, backend, space, .. }: &Signer<'_>,
    Choices { vinegar, guess }: &Choices,
    difference: &[u8],
    signature: &[u8],
) -> u64 {
    let shape = parameters.shape();
    let (n, v, o) = (shape.variables(), shape.vinegar(), shape.oil());
    let (mut recovered, mut scalars) = (output(v), Scalars::zero(Field::Gf16, backend, o));
    let (mut unknowns, mut mismatch) = (guess.clone(), 0);
    add_to(&mut unknowns, difference);
    for (i, vector) in verifying::read_elements(parameters, signature).chunks_exact(n).enumerate() {
        // The vector is (w + O·x, x). Adding O·x to its first part gives the vinegar w back.
        recovered[..v].copy_from_slice(&vector[..v]);
        scalars.set(&vector[v..]);
        space.add_vinegar_part(&scalars, 0, &mut recovered);
        mismatch |= !secret::nonzero_mask(any_bits(&recovered[..v]))
            | u64::from(differing_bits(&recovered[..v], &vinegar[i * n..][..v]))
            | u64::from(differing_bits(&vector[v..], &unknowns[i * o..][..o]));
    }
    mismatch
}

#[cfg(test)]
mod tests;
