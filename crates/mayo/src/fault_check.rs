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
//! Verifying would take as long as signing. So validity is tested with the help of a secret that only the check
//! knows, and there is a small chance that an invalid signature passes:
//!
//! | The key | Its test | That chance is at most |
//! |---|---|---|
//! | Has expanded | [`image`] | 2⁻⁵⁵ |
//! | Has not | [`combinations`] | 2⁻³² |
//!
//! Another solution does harm only beside a signature with the same vinegar. So only deterministic signing
//! pays for the last test. It needs that test even without spare unknowns, because a fault can make a
//! singular system solvable, and two such faults then give two of its solutions.

mod combinations;
mod image;

use alloc::boxed::Box;

use oil::{
    Field, Image, SecondCopy,
    expansion::{Deferred, Matrices},
    kernels::{Scalars, add_to, any_bits, differing_bits, output},
};
use once_cell::race::OnceBox;
use scheme::randomness::Randomness;
use simd::{Backend, Buffer, secret};

use crate::{
    Parameters,
    challenge::Challenge,
    expansion::{EXPANDS_AT, oil_space},
    hash,
    signing::{Attempt, Choices, Evidence, Signer},
    verifying,
};

/// All that the check reads.
pub struct FaultCheck {
    parameters: Parameters,
    key: SecondCopy,
    image: OnceBox<Image>,
    /// For solving a system again.
    matrices: Deferred<Matrices>,
}

impl FaultCheck {
    pub fn new(parameters: Parameters, seed: &[u8]) -> Self {
        let key = SecondCopy::new(parameters.shape(), seed, oil_space);
        Self { parameters, key, image: OnceBox::new(), matrices: Deferred::default() }
    }

    /// Whether the signer's copies of the numbers and the seed are still the same as these.
    pub fn agrees_with(&self, parameters: &Parameters, seed: &[u8]) -> bool {
        self.parameters == *parameters && self.key.seed.is(seed)
    }

    /// The image of the public map, which is computed on first use.
    pub fn image(&self, backend: Backend) -> &Image {
        self.image.get_or_init(|| {
            let point = self.secret(b"mqsig check point", Image::ENTRY_LEN);
            Box::new(image::new(&self.parameters, backend, self.key.space(), &point))
        })
    }

    /// Returns zero if `signature` passes every test. Anything else means a fault. `attempt` is only the
    /// signer's claim, and a wrong one fails too.
    pub fn mismatch(
        &self,
        backend: Backend,
        digest: &[u8],
        randomness: Randomness<'_>,
        signature: &[u8],
        Attempt { counter, solution }: &Attempt,
    ) -> u64 {
        let (parameters, seed, space) =
            (&self.parameters, &self.key.seed.bytes(), self.key.space());
        let signer = Signer { parameters, backend, seed, space, matrices: None };
        let salt = signer.salt(digest, randomness);
        let (packed, given_salt) = signature.split_at(signature.len() - salt.len());
        let choices = signer.choices(digest, &salt, *counter);
        let challenge = Challenge::new(parameters, backend, digest, &salt);

        let elements = verifying::read_elements(parameters, signature);
        let invalid = match &solution.evidence {
            Evidence::Quotient(quotient) => {
                image::mismatch(&challenge, self.image(backend), &elements, quotient)
            }
            Evidence::Pairs(pairs) => {
                let weights =
                    self.secret(b"mqsig check weights", combinations::secret_len(parameters));
                combinations::mismatch(
                    &challenge,
                    space,
                    &choices.vinegar,
                    &weights,
                    &elements,
                    pairs,
                )
            }
        };
        // The digest is the one input that was made with the signer's copy of the set's numbers.
        let mut mismatch = u64::from(digest.len() != parameters.digest_len())
            | u64::from(invalid | differing_bits(&salt, given_salt))
            | mismatch_of_choices(&signer, &choices, &solution.difference, &elements);

        if let Randomness::Deterministic = randomness {
            let matrices = self.matrices.request(EXPANDS_AT, || Matrices::new(backend, space));
            let mut again = Buffer::zeroed(packed.len());
            let solved = Signer { matrices, ..signer }.solve(&challenge, choices, &mut again);
            mismatch |= u64::from(u8::from(solved.is_none()) | differing_bits(&again, packed));
        }
        mismatch | oil::Stream::damage()
    }

    /// Bytes that only the check knows. No other hash of MAYO's starts with the seed and goes on.
    fn secret(&self, label: &[u8], len: usize) -> Buffer<u8> {
        let mut bytes = Buffer::zeroed(len);
        hash(&[&self.key.seed.bytes(), label], &mut bytes);
        bytes
    }
}

/// Returns zero if the vectors in `elements` have this vinegar, their unknowns are the guess plus `difference`,
/// and none of them is in the oil space.
fn mismatch_of_choices(
    &Signer { parameters, backend, space, .. }: &Signer<'_>,
    Choices { vinegar, guess }: &Choices,
    difference: &[u8],
    elements: &[u8],
) -> u64 {
    let shape = parameters.shape();
    let (n, v, o) = (shape.variables(), shape.vinegar(), shape.oil());
    let (mut unknowns, mut recovered, mut mismatch) = (guess.clone(), output(v), 0);
    add_to(&mut unknowns, difference);
    let scalars = Scalars::new(Field::Gf16, backend, &unknowns);
    for (i, vector) in elements.chunks_exact(n).take(parameters.vectors()).enumerate() {
        // The vector is (w + O·x, x). Adding O·x to its first part gives the vinegar w back.
        recovered[..v].copy_from_slice(&vector[..v]);
        space.add_vinegar_part(&scalars, i * o, &mut recovered);
        mismatch |= !secret::nonzero_mask(any_bits(&recovered[..v]))
            | u64::from(differing_bits(&recovered[..v], &vinegar[i * n..][..v]))
            | u64::from(differing_bits(&vector[v..], &unknowns[i * o..][..o]));
    }
    mismatch
}

#[cfg(test)]
mod tests;
