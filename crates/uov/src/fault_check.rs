//! The signer's check of its own output, which guards against hardware faults.
//!
//! Suppose that a message is signed twice with the same vinegar, and a fault strikes one of the runs. The
//! two outputs then differ by a vector of the oil space, and one such vector gives the key away. The check
//! shares no memory with the signer, so no single fault can mislead both. From its own copy of the seed, it
//! makes these tests:
//!
//! | Test | The fault that it finds |
//! |---|---|
//! | The signature is valid | Most faults in the key or in the arithmetic |
//! | It has the right salt | A changed seed, or a hash that was cut short and shows bits of the seed |
//! | It has the right vinegar | A change in the vinegar, which leaves the signature valid |
//! | It is what solving the system again gives | A change that makes a singular system solvable |
//!
//! Once the key has expanded, validity is tested under a small secret image of the public map. [`oil`] derives that
//! an invalid signature then passes with a chance of 2⁻⁶⁴.
//!
//! A singular system can have several solutions, and different faults find different ones. That does harm
//! only if the vinegar repeats, so only deterministic signing pays for the last test.

use oil::{
    Image, OilSpace, SecondCopy,
    expansion::{Deferred, Matrices},
    kernels::{Entries, Scalars, add_to, any_bits, differing_bits, output},
};
use scheme::{Absorber, randomness::Randomness};
use simd::{Backend, Buffer};

use crate::{
    Parameters, SALT_LEN, absorb,
    expansion::{oil_space, once_expanded},
    hash_with,
    signing::Signer,
    verifying::open,
};

/// All that the check reads.
pub struct FaultCheck {
    parameters: Parameters,
    key: SecondCopy,
    image: Deferred<Image>,
    /// For solving a system again.
    matrices: Deferred<Matrices>,
}

impl FaultCheck {
    pub fn new(parameters: Parameters, seed: &[u8]) -> Self {
        let key = SecondCopy::new(parameters.shape(), seed, oil_space);
        Self { parameters, key, image: Deferred::default(), matrices: Deferred::default() }
    }

    /// Whether the signer's copies of the numbers and the seed are still the same as these.
    pub fn agrees_with(&self, parameters: &Parameters, seed: &[u8]) -> bool {
        self.parameters == *parameters && self.key.seed.is(seed)
    }

    pub fn expand(&self, backend: Backend) {
        self.image.force(|| self.new_image(backend));
    }

    /// Returns zero if `signature` passes every test. Anything else means a fault. `counter` is only the
    /// signer's claim, and a wrong one fails too.
    pub fn mismatch(
        &self,
        backend: Backend,
        message: &Absorber,
        randomness: Randomness<'_>,
        signature: &[u8],
        counter: u8,
    ) -> u64 {
        let (parameters, seed, space) =
            (&self.parameters, &self.key.seed.bytes(), self.key.space());
        let (shape, v) = (parameters.shape(), parameters.shape().vinegar());
        let (mut input, mut target) = (output(shape.variables()), output(shape.entry_len()));
        let has_right_len = open(shape, message, signature, &mut input, &mut target);
        let invalid = self.mismatch_of_value(backend, &input, &mut target);

        let signer = Signer { parameters, backend, seed, space, matrices: None };
        let (packed, given_salt) = signature.split_at(signature.len() - SALT_LEN);
        let salt = signer.salt(message, randomness);
        let vinegar = signer.vinegar(message, &salt, counter);
        // The input is (u + O·y, y). Adding O·y to its first part gives the vinegar u back.
        let oil = Scalars::new(shape.field(), backend, &input[v..shape.variables()]);
        space.add_vinegar_part(&oil, 0, &mut input);
        let mut mismatch = u8::from(!has_right_len)
            | invalid
            | differing_bits(&salt, given_salt)
            | differing_bits(&vinegar[..v], &input[..v]);

        if let Randomness::Deterministic = randomness {
            let matrices = once_expanded(&self.matrices, || Matrices::new(backend, space));
            let mut again = Buffer::zeroed(packed.len());
            let solved = Signer { matrices, ..signer }.solve(message, &salt, vinegar, &mut again);
            mismatch |= u8::from(!solved) | differing_bits(&again, packed);
        }
        u64::from(mismatch) | oil::Stream::damage()
    }

    /// Returns zero if the public map sends `input` to `target`, as far as the image shows if there is one.
    fn mismatch_of_value(&self, backend: Backend, input: &[u8], target: &mut [u8]) -> u8 {
        let shape = self.parameters.shape();
        let Some(image) = once_expanded(&self.image, || self.new_image(backend)) else {
            add_value_without_p3(backend, self.key.space(), &input[..shape.variables()], target);
            return any_bits(target);
        };
        let mut residue = output(Image::ENTRY_LEN);
        image.add_projection(backend, &target[..shape.entry_len()], &mut residue);
        image.map().add_value(backend, input, &mut residue);
        any_bits(&residue)
    }

    /// The image under a uniform R. No other hash of UOV's starts with the seed and goes on.
    fn new_image(&self, backend: Backend) -> Image {
        let mut columns = Buffer::zeroed(self.parameters.shape().equations() * Image::ENTRY_LEN);
        hash_with(&absorb(&self.key.seed.bytes()), &[b"mqsig check image"], &mut columns);
        Image::new(backend, self.key.space(), &columns)
    }
}

/// Adds P(x, y) to `sum`, for a key that has not expanded. It avoids P3, because computing P3 costs as much
/// as generating a key.
///
/// Put z = O·y. Then (z, y) is in the oil space, so P(z, y) is zero. Adding it to P(x, y) cancels the term
/// yᵀ·P3·y, which both have:
///
/// ```text
/// P(x, y) = xᵀ·P1·x + zᵀ·P1·z + (x + z)ᵀ·P2·y
/// ```
fn add_value_without_p3(backend: Backend, space: &OilSpace, input: &[u8], sum: &mut [u8]) {
    let shape = space.shape();
    let (field, v, len) = (shape.field(), shape.vinegar(), shape.entry_len());
    let (whole, mut elements) = (Scalars::new(field, backend, input), output(v));
    space.add_vinegar_part(&whole, v, &mut elements);

    let z = Scalars::new(field, backend, &elements[..v]);
    let mut source = space.head().source(space.shape(), backend);
    let mut rows = [(&whole, output(shape.p1().width())), (&z, output(shape.p1().width()))];
    source.for_each_band(shape.p1(), Scalars::BAND_ROWS, |band| {
        rows.iter_mut().for_each(|(scalars, row)| scalars.add_rows(0, band, row));
    });
    for (scalars, row) in rows {
        scalars.add_dot(0, Entries::row(&row, len, v), sum);
    }

    add_to(&mut elements, &input[..v]);
    let (vinegar, mut row) =
        (Scalars::new(field, backend, &elements[..v]), output(shape.p2().width()));
    source
        .for_each_band(shape.p2(), Scalars::BAND_ROWS, |band| vinegar.add_rows(0, band, &mut row));
    whole.add_dot(v, Entries::row(&row, len, shape.oil()), sum);
}

#[cfg(test)]
mod tests;
