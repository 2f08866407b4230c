//! Signing.

use oil::{
    Field,
    expansion::Matrices,
    kernels::{Entries, Scalars, add_to, output, solve},
};
use simd::{Backend, Buffer, secret};
use trapdoor::SignError;

use super::{SecretKey, challenge::Challenge, fault_check, hash, linear_system};
use crate::Parameters;

/// Writes the random bytes of the attempt with this counter.
pub(super) type Draw<'a> = &'a dyn Fn(u8, &mut [u8]);

/// What those bytes choose.
pub(super) struct Choices {
    /// k vectors of n elements, whose oil is zero. It has slack.
    pub vinegar: Buffer<u8>,
    /// A value for each of the k·o unknowns, which the spare ones keep.
    pub guess: Buffer<u8>,
}

/// The attempt that succeeded, and how far its solution is from its guess.
pub(super) struct Attempt {
    pub counter: u8,
    pub difference: Buffer<u8>,
}

impl Choices {
    pub fn new(parameters: &Parameters, draw: Draw<'_>, counter: u8) -> Self {
        let (shape, k) = (parameters.shape(), parameters.vectors());
        let (n, v, o) = (shape.variables(), shape.vinegar(), shape.oil());
        let mut random = Buffer::zeroed(k * v.div_ceil(2) + (k * o).div_ceil(2));
        draw(counter, &mut random);
        let (mut vinegar, mut guess) = (output(k * n), Buffer::zeroed(k * o));
        for i in 0..k {
            Field::Gf16.unpack(&random[i * v.div_ceil(2)..], &mut vinegar[i * n..][..v]);
        }
        Field::Gf16.unpack(&random[k * v.div_ceil(2)..], &mut guess);
        Self { vinegar, guess }
    }
}

impl SecretKey {
    /// Writes the signature of the message with this digest, after checking it for faults. A randomizer
    /// of all zeros makes it deterministic.
    ///
    /// Panics unless all three have the set's lengths.
    pub fn sign(
        &self,
        backend: Backend,
        digest: &[u8],
        randomizer: &[u8],
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        trapdoor::release(
            self.sign_unreleased(true, backend, digest, randomizer, signature),
            signature,
        )
    }

    /// The same without the check, as in the authors' code. **A fault can then give the key away.**
    pub fn sign_without_fault_check(
        &self,
        backend: Backend,
        digest: &[u8],
        randomizer: &[u8],
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        trapdoor::release(
            self.sign_unreleased(false, backend, digest, randomizer, signature),
            signature,
        )
    }

    /// Returns the residue of the fault check, or zero without one.
    fn sign_unreleased(
        &self,
        checks: bool,
        backend: Backend,
        digest: &[u8],
        randomizer: &[u8],
        signature: &mut [u8],
    ) -> Result<u64, SignError> {
        let (parameters, matrices) = (self.parameters(), self.matrices_for_signature(backend));
        let lengths = [parameters.digest_len(), parameters.seed_len(), parameters.signature_len()];
        assert_eq!([digest.len(), randomizer.len(), signature.len()], lengths, "wrong length");
        let mut salt = Buffer::zeroed(parameters.seed_len());
        hash(&[digest, randomizer, self.seed()], &mut salt);
        // Public: it ends the signature.
        secret::declassify(&mut salt);

        let (packed, end) = signature.split_at_mut(signature.len() - salt.len());
        end.copy_from_slice(&salt);
        let draw =
            |counter: u8, bytes: &mut [u8]| hash(&[digest, &salt, self.seed(), &[counter]], bytes);
        let attempt = self.try_counters(
            &Challenge::new(parameters, backend, digest, &salt),
            matrices,
            &draw,
            packed,
        )?;
        Ok(if checks {
            fault_check::residue(self, matrices, backend, digest, signature, (&draw, attempt))
        } else {
            0
        })
    }

    /// Writes the vectors of the first attempt that succeeds.
    pub(super) fn try_counters(
        &self,
        challenge: &Challenge<'_>,
        matrices: Option<&Matrices>,
        draw: Draw<'_>,
        packed: &mut [u8],
    ) -> Result<Attempt, SignError> {
        let (shape, k, backend) =
            (self.parameters().shape(), self.parameters().vectors(), challenge.backend);
        let (n, v, o, len) = (shape.variables(), shape.vinegar(), shape.oil(), shape.entry_len());
        let mut difference = Buffer::zeroed(k * o);
        for counter in 0..=u8::MAX {
            let Choices { vinegar: mut vectors, guess: mut oil } =
                Choices::new(self.parameters(), draw, counter);

            // Spare unknowns keep their guess. So solve for the difference from that guess.
            let mut system =
                linear_system::build(challenge, self.oil_space(), matrices, &vectors[..k * n]);
            let (columns, constant) = system.split_at_mut(k * o * len);
            let mut scalars = Scalars::new(Field::Gf16, backend, &oil);
            scalars.add_dot(0, Entries::row(columns, len, k * o), constant);
            let solved =
                solve(Field::Gf16, backend, Entries::row(&system, len, k * o + 1), &mut difference);
            // Public: a singular system's vinegar is thrown away.
            if secret::reveal(solved) {
                add_to(&mut oil, &difference);
                scalars.set(&oil);
                for i in 0..k {
                    self.oil_space().add_vinegar_part(&scalars, i * o, &mut vectors[i * n..]);
                    vectors[i * n + v..][..o].copy_from_slice(&oil[i * o..][..o]);
                }
                Field::Gf16.pack(&vectors[..k * n], packed);
                return Ok(Attempt { counter, difference });
            }
        }
        Err(SignError::Attempts(256))
    }
}
