//! Assembling a quadratic map from its coefficients.

use alloc::{vec, vec::Vec};
use core::mem;

use zeroize::Zeroizing;

use super::{QuadraticMap, Shape};
use crate::encoder::Encoder;

/// Takes a map's coefficients in order: the constant, then (i, j) for j ≥ i, row by row.
pub struct QuadraticMapBuilder {
    shape: Shape,
    encoder: Encoder,
    encoding: Zeroizing<Vec<u8>>,
}

impl QuadraticMapBuilder {
    /// A builder that has no coefficients yet.
    pub fn new(shape: Shape) -> Self {
        Self { shape, encoder: Encoder::new(shape), encoding: vec![0; shape.encoded_len()].into() }
    }

    /// Takes `count` coefficients, with word `w` of the `i`-th at `words[w * stride + i]`.
    pub fn extend(&mut self, words: &[u64], stride: usize, count: usize) {
        self.encoder.extend(&mut self.encoding, words, stride, count);
    }

    /// The map, which is public from here on. Panics if a coefficient is missing.
    pub fn finish(mut self) -> QuadraticMap {
        self.encoder.finish(&mut self.encoding);
        QuadraticMap::from_encoding(self.shape, mem::take(&mut self.encoding))
            .expect("the encoder writes valid encodings")
    }
}
