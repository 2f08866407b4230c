//! UOV's signing algorithm: fix the vinegar, and solve a linear system for the oil.

use oil::{
    OilSpace,
    expansion::Matrices,
    kernels::{Entries, Scalars, output, solve},
};
use scheme::{
    Absorber, SignError,
    randomness::{Randomness, SetNumbers},
};
use simd::{Backend, Buffer, secret};

use crate::{Parameters, SALT_LEN, SEED_LEN};
use crate::{hash_with, linear_system};

/// The authors' code gives up when its one-byte counter reaches this.
const ATTEMPTS: u8 = 255;

/// One copy of a secret key, ready to sign. A key has one, and its fault check has another.
pub struct Signer<'a> {
    pub parameters: &'a Parameters,
    pub backend: Backend,
    pub seed: &'a [u8],
    pub space: &'a OilSpace,
    /// `None` until the key has expanded.
    pub matrices: Option<&'a Matrices>,
}

impl Signer<'_> {
    /// Tries counters until a system is not singular, and writes that attempt's signature. Returns its
    /// counter.
    pub fn sign(
        &self,
        message: &Absorber,
        randomness: Randomness<'_>,
        signature: &mut [u8],
    ) -> Result<u8, SignError> {
        assert_eq!(signature.len(), self.parameters.signature_len(), "wrong signature length");
        let salt = self.salt(message, randomness);
        let (packed, end) = signature.split_at_mut(signature.len() - SALT_LEN);
        end.copy_from_slice(&salt);
        (0..ATTEMPTS)
            .find(|&counter| {
                self.solve(message, &salt, self.vinegar(message, &salt, counter), packed)
            })
            .ok_or(SignError::Attempts(ATTEMPTS.into()))
    }

    pub fn salt(&self, message: &Absorber, randomness: Randomness<'_>) -> [u8; SALT_LEN] {
        let (mut digest, mut salt) = ([0; 64], [0; SALT_LEN]);
        if !matches!(randomness, Randomness::Given(_)) {
            hash_with(message, &[], &mut digest);
        }
        randomness.write(set_numbers(self.parameters), self.seed, &digest, &mut salt);
        salt
    }

    /// The vinegar of the attempt with this counter, padded with zeros to n elements. Spare bytes for the
    /// kernels follow.
    pub fn vinegar(&self, message: &Absorber, salt: &[u8], counter: u8) -> Buffer<u8> {
        let shape = self.parameters.shape();
        let mut packed = Buffer::zeroed(shape.field().packed_len(shape.vinegar()));
        hash_with(message, &[salt, self.seed, &[counter]], &mut packed);
        let mut input = output(shape.variables());
        shape.field().unpack(&packed, &mut input[..shape.vinegar()]);
        input
    }

    /// Makes one attempt, with the vinegar in `input`. Unless its system is singular, this packs an input
    /// that the public map sends to the target into `packed`, and returns true.
    pub fn solve(
        &self,
        message: &Absorber,
        salt: &[u8],
        mut input: Buffer<u8>,
        packed: &mut [u8],
    ) -> bool {
        let Self { parameters, backend, space, matrices, .. } = *self;
        let shape = parameters.shape();
        let (field, v, m, len) = (shape.field(), shape.vinegar(), shape.oil(), shape.entry_len());
        let mut system = output((m + 1) * len);
        hash_with(message, &[salt], &mut system[m * len..][..len]);
        match matrices {
            Some(matrices) => {
                linear_system::add_from_matrices(shape, backend, matrices, &input, &mut system)
            }
            None => linear_system::add_from_stream(backend, space, &input, &mut system),
        }
        let solved = solve(field, backend, Entries::row(&system, len, m + 1), &mut input[v..][..m]);
        // Public: a singular system's vinegar is thrown away.
        if !secret::reveal(solved) {
            return false;
        }

        let oil = Scalars::new(field, backend, &input[v..][..m]);
        space.add_vinegar_part(&oil, 0, &mut input);
        field.pack(&input[..v + m], packed);
        true
    }
}

fn set_numbers(parameters: &Parameters) -> SetNumbers {
    let shape = parameters.shape();
    SetNumbers {
        family: 1,
        round: 0,
        seed_len: SEED_LEN,
        field: shape.field().order(),
        variables: shape.variables(),
        equations: shape.equations(),
        oil: shape.oil(),
        vectors: 1,
        form: parameters.has_compact_key().into(),
    }
}
