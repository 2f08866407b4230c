//! MAYO's verification equation, which both the signer and the verifier use.

use alloc::vec::Vec;

use oil::{
    Vectors,
    kernels::{Polynomials, Rows, SLACK, Stream, add_to, output},
};
use simd::{Backend, Buffer};

use crate::hash;
use crate::{Parameters, Round, tables};

/// The parts of the equation that are hashed from the digest and the salt: the target, and the linear map
/// Λ.
pub struct Challenge<'a> {
    pub parameters: &'a Parameters,
    pub backend: Backend,
    target: Buffer<u8>,
    /// Λ's n coefficients, each an entry. Round 2 has none.
    linear: Option<Buffer<u8>>,
}

impl<'a> Challenge<'a> {
    pub fn new(parameters: &'a Parameters, backend: Backend, digest: &[u8], salt: &[u8]) -> Self {
        let (shape, len) = (parameters.shape(), parameters.shape().entry_len());
        let mut target = Buffer::zeroed(len + 32);
        hash(&[digest, salt], &mut target);
        let linear = (parameters.round() == Round::Three).then(|| {
            let [key, start] = target[len..].as_chunks().0 else { unreachable!("32 bytes follow") };
            // The kernels load whole registers, so the buffer goes on a little past the last entry.
            let mut entries = output(shape.variables() * len + SLACK);
            Stream::new(backend, key, start).write(&mut entries);
            entries
        });
        Self { parameters, backend, target, linear }
    }

    /// Applies Λ to each vector, with the value of vector i in row i. Returns `None` in round 2.
    pub fn linear_values(&self, vectors: &Vectors) -> Option<Rows> {
        self.linear.as_ref().map(|coefficients| vectors.linear_values(coefficients))
    }

    /// Zeroed slots for the terms of a whipped sum, which are polynomials modulo this set's f.
    pub fn polynomials(&self, slots: usize) -> Polynomials {
        let (shape, k) = (self.parameters.shape(), self.parameters.vectors());
        let tail = tables::tail(shape.equations());
        Polynomials::new(self.backend, tail, shape.entry_len(), k * (k + 1) / 2, slots)
    }

    /// The exponents of the whipped sum, as k lists of k + 1. List i has e(i,j) for every j, and then
    /// e(i,0) for the linear term of vector i.
    pub fn exponents(&self) -> Vec<u8> {
        let k = self.parameters.vectors();
        let mut exponents = Vec::with_capacity(k * (k + 1));
        for i in 0..k {
            exponents.extend((0..k).chain([0]).map(|j| self.parameters.exponent(i, j)));
        }
        exponents
    }

    /// Adds the whipped sum of the first k vectors, and the target, to the entry `sum`. Addition is XOR, so
    /// this adds zero exactly if the two are equal.
    ///
    /// `pairs` holds the vectors' values sᵢᵀ·P·sⱼ, and `linear` holds their values Λ(sᵢ).
    pub fn add_difference(&self, pairs: &Rows, linear: Option<&Rows>, sum: &mut [u8]) {
        let (k, len) = (self.parameters.vectors(), self.parameters.shape().entry_len());
        let mut terms = self.polynomials(k * (k + 1));
        for i in 0..k {
            terms.add(i * (k + 1), pairs.along(i, 0, len, k));
            if let Some(linear) = linear {
                terms.add(i * (k + 1) + k, linear.along(i, 0, len, 1));
            }
        }
        terms.add_sums([k * (k + 1), 1], &self.exponents(), sum);
        add_to(sum, &self.target[..len]);
    }
}

/// The m elements of the target for a digest and a salt, and the coefficients of the linear map Λ.
///
/// Λ has m elements for each of the n variables in turn. Round 2 has none.
pub fn target_and_linear_map(
    parameters: &Parameters,
    digest: &[u8],
    salt: &[u8],
) -> (Vec<u8>, Vec<u8>) {
    let (shape, challenge) =
        (parameters.shape(), Challenge::new(parameters, Backend::detect(), digest, salt));
    let unpack = |packed: &[u8], entries: usize| {
        let mut elements = alloc::vec![0; entries * shape.equations()];
        shape.field().unpack(packed, &mut elements);
        elements
    };
    let linear = challenge.linear.as_ref().map(|packed| unpack(packed, shape.variables()));
    (unpack(&challenge.target, 1), linear.unwrap_or_default())
}
