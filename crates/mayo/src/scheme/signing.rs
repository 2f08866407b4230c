//! Signing.

use oil::{
    Field,
    expansion::Matrices,
    kernels::{Entries, Scalars, add_to, output, solve},
};
use simd::{Backend, Buffer, secret};
use trapdoor::SignError;

use super::{SecretKey, challenge::Challenge, fault_check, hash, linear_system};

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
        let matrices = self.matrices_for_signature(backend);
        let residue = self
            .invert(matrices, backend, digest, randomizer, signature)
            .map(|()| fault_check::residue(self, matrices, backend, digest, signature));
        trapdoor::release(residue, signature)
    }

    /// The same without the check, as in the authors' code. **A fault can then give the key away.**
    pub fn sign_without_fault_check(
        &self,
        backend: Backend,
        digest: &[u8],
        randomizer: &[u8],
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let result = self.invert(
            self.matrices_for_signature(backend),
            backend,
            digest,
            randomizer,
            signature,
        );
        trapdoor::release(result.map(|()| 0), signature)
    }

    fn invert(
        &self,
        matrices: Option<&Matrices>,
        backend: Backend,
        digest: &[u8],
        randomizer: &[u8],
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let parameters = self.parameters();
        let lengths = [parameters.digest_len(), parameters.seed_len(), parameters.signature_len()];
        assert_eq!([digest.len(), randomizer.len(), signature.len()], lengths, "wrong length");
        let (packed, salt) = signature.split_at_mut(signature.len() - parameters.seed_len());
        hash(&[digest, randomizer, self.seed()], salt);
        // Public: it ends the signature.
        secret::declassify(salt);

        let challenge = Challenge::new(parameters, backend, digest, salt);
        let draw =
            |counter: u8, bytes: &mut [u8]| hash(&[digest, salt, self.seed(), &[counter]], bytes);
        self.try_counters(&challenge, matrices, &draw, packed)
    }

    /// Writes the vectors of the first attempt that succeeds. `draw` gives each counter's random bytes.
    pub(super) fn try_counters(
        &self,
        challenge: &Challenge<'_>,
        matrices: Option<&Matrices>,
        draw: &dyn Fn(u8, &mut [u8]),
        packed: &mut [u8],
    ) -> Result<(), SignError> {
        let (shape, k, backend) =
            (self.parameters().shape(), self.parameters().vectors(), challenge.backend);
        let (n, v, o, len) = (shape.variables(), shape.vinegar(), shape.oil(), shape.entry_len());
        let mut random = Buffer::zeroed(k * v.div_ceil(2) + (k * o).div_ceil(2));
        let (mut vectors, mut guess, mut oil) =
            (output(k * n), Buffer::zeroed(k * o), Buffer::zeroed(k * o));
        for counter in 0..=u8::MAX {
            draw(counter, &mut random);
            for i in 0..k {
                Field::Gf16.unpack(&random[i * v.div_ceil(2)..], &mut vectors[i * n..][..v]);
            }
            Field::Gf16.unpack(&random[k * v.div_ceil(2)..], &mut guess);

            // Spare unknowns keep a random guess. So solve for the difference from that guess.
            let mut system =
                linear_system::build(challenge, self.oil_space(), matrices, &vectors[..k * n]);
            let (columns, constant) = system.split_at_mut(k * o * len);
            let mut scalars = Scalars::new(Field::Gf16, backend, &guess);
            scalars.add_dot(0, Entries::row(columns, len, k * o), constant);
            let solved =
                solve(Field::Gf16, backend, Entries::row(&system, len, k * o + 1), &mut oil);
            // Public: a singular system's vinegar is thrown away.
            if secret::reveal(solved) {
                add_to(&mut oil, &guess);
                scalars.set(&oil);
                for i in 0..k {
                    self.oil_space().add_vinegar_part(&scalars, i * o, &mut vectors[i * n..]);
                    vectors[i * n + v..][..o].copy_from_slice(&oil[i * o..][..o]);
                }
                Field::Gf16.pack(&vectors[..k * n], packed);
                return Ok(());
            }
        }
        Err(SignError::Attempts(256))
    }
}
