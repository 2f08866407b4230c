//! MAYO's signing algorithm: fix k vinegar vectors, and solve one linear system for all their oil.
//!
//! The system has m equations in k·o unknowns. If k·o exceeds m, some unknowns are *spare*: their columns
//! depend on the columns to their left, so any value will do. Each attempt therefore also hashes a *guess*
//! for every unknown, and the spare ones keep their guess.

use oil::{
    Field, OilSpace,
    expansion::Matrices,
    kernels::{Entries, Rows, Scalars, add_to, output, solve},
};
use scheme::{
    SignError,
    randomness::{Randomness, SetNumbers},
};
use simd::{Backend, Buffer, secret};

use crate::Parameters;
use crate::{challenge::Challenge, hash, linear_system};

/// One copy of a secret key, ready to sign. A key has one, and its fault check has another.
pub struct Signer<'a> {
    pub parameters: &'a Parameters,
    pub backend: Backend,
    pub seed: &'a [u8],
    pub space: &'a OilSpace,
    /// `None` until the key has expanded.
    pub matrices: Option<&'a Matrices>,
}

/// The vinegar and the guess of one attempt, unpacked from its random bytes.
pub struct Choices {
    /// The k vinegar vectors, each padded with zeros to n elements. Spare bytes for the kernels follow.
    pub vinegar: Buffer<u8>,
    /// The guess for each of the k·o unknowns.
    pub guess: Buffer<u8>,
}

/// The attempt that succeeded.
pub struct Attempt {
    pub counter: u8,
    pub solution: Solution,
}

/// What the signer claims about its signature. The fault check trusts none of it.
pub struct Solution {
    /// The unknowns minus their guess.
    pub difference: Buffer<u8>,
    pub evidence: Evidence,
}

/// A by-product of signing, with which a signature is much cheaper to test than to verify.
pub enum Evidence {
    /// From a key that has expanded: the quotient of the whipped sum by f.
    Quotient(Buffer<u8>),
    /// From one that has not: the values at all pairs of [`linear_system::vinegar_and_basis`].
    Pairs(Rows),
}

impl Signer<'_> {
    /// Tries the counters 0 to 255 until a system has full rank, and writes that attempt's signature.
    pub fn sign(
        &self,
        digest: &[u8],
        randomness: Randomness<'_>,
        signature: &mut [u8],
    ) -> Result<Attempt, SignError> {
        let lengths = [self.parameters.digest_len(), self.parameters.signature_len()];
        assert_eq!([digest.len(), signature.len()], lengths, "wrong length");
        let salt = self.salt(digest, randomness);
        let (packed, end) = signature.split_at_mut(signature.len() - salt.len());
        end.copy_from_slice(&salt);
        let challenge = Challenge::new(self.parameters, self.backend, digest, &salt);
        let attempt = |counter: u8| {
            let solution = self.solve(&challenge, self.choices(digest, &salt, counter), packed)?;
            Some(Attempt { counter, solution })
        };
        (0..=u8::MAX).find_map(attempt).ok_or(SignError::Attempts(256))
    }

    /// The salt, which is a hash of the digest, the *randomizer* and the seed.
    pub fn salt(&self, digest: &[u8], randomness: Randomness<'_>) -> Buffer<u8> {
        let [mut randomizer, mut salt] = [(); 2].map(|()| Buffer::zeroed(self.seed.len()));
        randomness.write(set_numbers(self.parameters), self.seed, digest, &mut randomizer);
        hash(&[digest, &randomizer, self.seed], &mut salt);
        // Public: it ends the signature.
        secret::declassify(&mut salt);
        salt
    }

    /// The vinegar and the guess of the attempt with this counter.
    pub fn choices(&self, digest: &[u8], salt: &[u8], counter: u8) -> Choices {
        let (shape, k) = (self.parameters.shape(), self.parameters.vectors());
        let (n, v, o) = (shape.variables(), shape.vinegar(), shape.oil());
        let mut random = Buffer::zeroed(k * v.div_ceil(2) + (k * o).div_ceil(2));
        hash(&[digest, salt, self.seed, &[counter]], &mut random);
        let (mut vinegar, mut guess) = (output(k * n), Buffer::zeroed(k * o));
        for i in 0..k {
            Field::Gf16.unpack(&random[i * v.div_ceil(2)..], &mut vinegar[i * n..][..v]);
        }
        Field::Gf16.unpack(&random[k * v.div_ceil(2)..], &mut guess);
        Choices { vinegar, guess }
    }

    /// Makes one attempt. If its system has full rank, this packs the k vectors into `packed`.
    pub fn solve(
        &self,
        challenge: &Challenge<'_>,
        Choices { vinegar: mut vectors, guess: mut oil }: Choices,
        packed: &mut [u8],
    ) -> Option<Solution> {
        let Self { parameters, backend, space, matrices, .. } = *self;
        let (shape, k) = (parameters.shape(), parameters.vectors());
        let (n, v, o, len) = (shape.variables(), shape.vinegar(), shape.oil(), shape.entry_len());

        let (vinegar, stride) = (&vectors[..k * n], parameters.sum_len());
        let (mut system, pairs) = match matrices {
            Some(matrices) => {
                (linear_system::from_matrices(challenge, space, matrices, &vectors), None)
            }
            None => {
                let (system, pairs) = linear_system::from_stream(challenge, space, vinegar);
                (system, Some(pairs))
            }
        };

        // The solver sets spare unknowns to zero, but they must keep their guess. So move the guess to the
        // right-hand side, and solve for the difference from it.
        let (columns, right_side) = system.split_at_mut(k * o * stride);
        let mut scalars = Scalars::new(Field::Gf16, backend, &oil);
        scalars.add_dot(0, Entries::row(columns, stride, k * o), right_side);
        let mut difference = Buffer::zeroed(k * o);
        let remainders = Entries { bytes: &system, len, stride, count: k * o + 1 };
        // Public: a singular system's vinegar is thrown away.
        if !secret::reveal(solve(Field::Gf16, backend, remainders, &mut difference)) {
            return None;
        }

        let evidence = pairs.map(Evidence::Pairs).unwrap_or_else(|| {
            let mut quotient = output(stride - len);
            quotient[..stride - len]
                .copy_from_slice(&system[k * o * stride + len..][..stride - len]);
            scalars.set(&difference);
            let quotients =
                Entries { bytes: &system[len..], len: stride - len, stride, count: k * o };
            scalars.add_dot(0, quotients, &mut quotient);
            Evidence::Quotient(quotient)
        });
        add_to(&mut oil, &difference);
        scalars.set(&oil);
        for i in 0..k {
            space.add_vinegar_part(&scalars, i * o, &mut vectors[i * n..]);
            vectors[i * n + v..][..o].copy_from_slice(&oil[i * o..][..o]);
        }
        Field::Gf16.pack(&vectors[..k * n], packed);
        Some(Solution { difference, evidence })
    }
}

fn set_numbers(parameters: &Parameters) -> SetNumbers {
    let shape = parameters.shape();
    SetNumbers {
        family: 2,
        round: parameters.round() as usize,
        seed_len: parameters.seed_len(),
        field: shape.field().order(),
        variables: shape.variables(),
        equations: shape.equations(),
        oil: shape.oil(),
        vectors: parameters.vectors(),
        form: 1,
    }
}
