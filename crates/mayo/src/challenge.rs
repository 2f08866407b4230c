//! MAYO's verification equation, which both the signer and the verifier use.

use alloc::vec::Vec;

use oil::{
    Vectors,
    kernels::{Entries, Rows, SLACK, Whip, add_to, output},
};
use simd::{Backend, Buffer};

use crate::{Parameters, in_place::target_and_stream};

/// The parts of the equation that are hashed from the digest and the salt: the target, and the linear map
/// Λ.
pub struct Challenge<'a> {
    pub parameters: &'a Parameters,
    pub backend: Backend,
    pub whip: Whip,
    target: Buffer<u8>,
    /// Λ's n coefficients, each an entry. Round 2 has none.
    linear: Option<Buffer<u8>>,
}

impl<'a> Challenge<'a> {
    pub fn new(parameters: &'a Parameters, backend: Backend, digest: &[u8], salt: &[u8]) -> Self {
        let (shape, len) = (parameters.shape(), parameters.shape().entry_len());
        let (hashed, stream) = target_and_stream(parameters, backend, digest, salt);
        let mut target = Buffer::zeroed(len);
        target.copy_from_slice(&hashed[..len]);
        let linear = stream.map(|stream| {
            let mut entries = output((shape.variables() + 1) * len);
            stream.write(&mut entries[..shape.variables() * len]);
            entries
        });
        Self { parameters, backend, whip: parameters.whip(backend), target, linear }
    }

    #[cfg(test)]
    pub fn spoil_target(&mut self, equation: usize) {
        self.target[equation / 2] ^= 1 << (equation % 2 * 4);
    }

    /// The n coefficients of Λ, or `None` in round 2.
    pub fn linear_map(&self) -> Option<Entries<'_>> {
        let shape = self.parameters.shape();
        self.linear.as_ref().map(|bytes| Entries::row(bytes, shape.entry_len(), shape.variables()))
    }

    /// Applies Λ to each vector, with the value of vector i in row i. Returns `None` in round 2.
    pub fn linear_values(&self, vectors: &Vectors) -> Option<Rows> {
        self.linear_map().map(|coefficients| vectors.linear_values(coefficients))
    }

    /// Writes the whipped sum of the first k vectors plus the target, as its remainder modulo f and then its
    /// quotient. Addition is XOR, so the remainder is zero exactly if the two are equal.
    ///
    /// `pairs` holds the vectors' values sᵢᵀ·P·sⱼ, and `linear` holds their values Λ(sᵢ).
    pub fn write_difference(&self, pairs: &Rows, linear: Option<&Rows>, out: &mut [u8]) {
        self.whip.write_sum(pairs, linear, out);
        add_to(out, &self.target[..self.whip.len]);
    }

    /// [`Self::write_difference`] for the vectors of a signature, in a buffer of its own.
    pub fn difference(&self, vectors: &Vectors, pairs: &Rows) -> Buffer<u8> {
        let mut difference = output(self.parameters.sum_len() + SLACK);
        self.write_difference(pairs, self.linear_values(vectors).as_ref(), &mut difference);
        difference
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
