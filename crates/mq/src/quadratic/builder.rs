//! Assembling a quadratic map from its coefficients.

use alloc::vec;

use simd::secret;

use super::{Leftovers, QuadraticMap, SLACK_BYTES, Shape};

/// Takes a map's coefficients in order: the constant, then (i, j) for j ≥ i, row by row.
pub struct QuadraticMapBuilder {
    map: QuadraticMap,
    taken: usize,
    /// The next monomial after the constant.
    row: usize,
    column: usize,
    /// For each column, the leftover bits of up to eight rows, a byte each.
    pending: vec::Vec<[u8; 8]>,
}

impl QuadraticMapBuilder {
    /// A builder that has no coefficients yet.
    pub fn new(shape: Shape) -> Self {
        let entries = vec![0; shape.monomials() * shape.entry_bytes() + SLACK_BYTES];
        let map = QuadraticMap { shape, entries, leftovers: Leftovers::zero(shape) };
        Self { map, taken: 0, row: 0, column: 0, pending: vec![[0; 8]; shape.variables] }
    }

    /// Takes `count` coefficients, with word `w` of the `i`-th at `words[w * stride + i]`.
    pub fn extend(&mut self, words: &[u64], stride: usize, count: usize) {
        let shape = self.map.shape;
        let width = shape.entry_bytes();
        assert!(self.taken + count <= shape.monomials(), "too many coefficients");

        // A partial last word spills into later entries, so it goes first and is overwritten.
        let entries = &mut self.map.entries[self.taken * width..];
        for word in (0..width.div_ceil(8)).rev() {
            for (i, value) in words[word * stride..][..count].iter().enumerate() {
                entries[i * width + 8 * word..][..8].copy_from_slice(&value.to_le_bytes());
            }
        }

        if shape.leftovers() > 0 {
            let mut last_words = &words[width / 8 * stride..][..count];
            let leftover = |word: &u64| (word >> (width % 8 * 8)) as u8;
            if let (0, [constant, rest @ ..]) = (self.taken, last_words) {
                self.map.leftovers.constants = leftover(constant) & ((1 << shape.leftovers()) - 1);
                last_words = rest;
            }
            while !last_words.is_empty() {
                let (row, rest) =
                    last_words.split_at(last_words.len().min(shape.variables - self.column));
                for (pending, word) in self.pending[self.column..].iter_mut().zip(row) {
                    pending[self.row % 8] = leftover(word);
                }
                (self.column, last_words) = (self.column + row.len(), rest);
                if self.column == shape.variables {
                    self.end_row();
                }
            }
        }
        self.taken += count;
    }

    /// Moves the pending bits into their columns after every eighth row, and after the last.
    fn end_row(&mut self) {
        let (shape, first) = (self.map.shape, self.row / 8 * 8);
        self.row += 1;
        self.column = self.row;
        if self.row.is_multiple_of(8) || self.row == shape.variables {
            for j in first..shape.variables {
                let by_row = u64::from_le_bytes(core::mem::take(&mut self.pending[j]));
                let by_equation = simd::transpose_bits(by_row).to_le_bytes();
                for (k, &rows) in by_equation[..shape.leftovers()].iter().enumerate() {
                    self.map.leftovers.columns[shape.column_start(j, k) + first / 64] |=
                        u64::from(rows) << (first % 64);
                }
            }
        }
    }

    /// The map, which is public from here on. Panics if a coefficient is missing.
    pub fn finish(self) -> QuadraticMap {
        let Self { mut map, taken, .. } = self;
        assert_eq!(taken, map.shape.monomials(), "a coefficient is missing");
        map.entries[taken * map.shape.entry_bytes()..].fill(0);
        secret::declassify(&mut map.entries);
        secret::declassify(&mut map.leftovers.columns);
        secret::declassify(core::slice::from_mut(&mut map.leftovers.constants));
        map
    }
}
