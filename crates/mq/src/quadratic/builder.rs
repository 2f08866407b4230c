//! Assembling a quadratic map from its coefficients.

use alloc::{vec, vec::Vec};

use simd::secret;

use super::{QuadraticMap, Shape};
use crate::Bits;

/// Takes a map's coefficients in order: the constant, then (i, j) for j ≥ i, row by row.
pub struct QuadraticMapBuilder {
    map: QuadraticMap,
    /// The next monomial, or `None` for the constant.
    next: Option<(usize, usize)>,
    /// For each of up to eight rows, the leftover bits of each column.
    pending: Vec<u8>,
}

impl QuadraticMapBuilder {
    /// A builder that has no coefficients yet.
    pub fn new(shape: Shape) -> Self {
        Self { map: QuadraticMap::zero(shape), next: None, pending: vec![0; 8 * shape.variables()] }
    }

    /// Takes `count` coefficients, with word `w` of the `i`-th at `words[w * stride + i]`.
    pub fn extend(&mut self, words: &[u64], stride: usize, count: usize) {
        let (shape, mut done) = (self.map.shape, 0);
        while done < count {
            let Some((row, column)) = self.next else {
                let mut constant = Bits::default();
                constant.0.iter_mut().zip(words.iter().step_by(stride)).for_each(|(a, b)| *a = *b);
                (self.map.constant, self.next) =
                    (constant.slice(0, shape.equations()), Some((0, 0)));
                done += 1;
                continue;
            };
            assert!(row < shape.variables(), "too many coefficients");
            let len = (count - done).min(shape.variables() - column);
            self.write(row, column, &words[done..], stride, len);
            done += len;
            self.next = Some((row, column + len));
            if column + len == shape.variables() {
                self.end_row(row);
            }
        }
    }

    /// Takes `len` coefficients of one row.
    fn write(&mut self, row: usize, column: usize, words: &[u64], stride: usize, len: usize) {
        let (shape, width) = (self.map.shape, self.map.shape.entry_bytes());
        let entries =
            &mut self.map.table.row_onwards(row, shape.bytes_from(column))[..len * width + 8];
        // A partial last word spills into later bytes, so it goes first and is overwritten.
        let after: [u8; 8] = core::array::from_fn(|i| entries[len * width + i]);
        for word in (0..width.div_ceil(8)).rev() {
            for (i, value) in words[word * stride..][..len].iter().enumerate() {
                entries[i * width + 8 * word..][..8].copy_from_slice(&value.to_le_bytes());
            }
        }
        entries[len * width..].copy_from_slice(&after);
        if shape.leftovers() > 0 {
            let pending = &mut self.pending[row % 8 * shape.variables() + column..][..len];
            for (pending, word) in pending.iter_mut().zip(&words[width / 8 * stride..]) {
                *pending = (word >> (width % 8 * 8)) as u8;
            }
        }
    }

    /// Moves the pending bits into the tails after every eighth row, and after the last.
    fn end_row(&mut self, row: usize) {
        let (shape, variables) = (self.map.shape, self.map.shape.variables());
        self.next = Some((row + 1, row + 1));
        if row % 8 == 7 || row + 1 == variables {
            for j in row / 8 * 8..variables {
                let by_row = (0..8)
                    .fold(0, |all, i| all | u64::from(self.pending[i * variables + j]) << (8 * i));
                let by_equation = simd::transpose_bits(by_row).to_le_bytes();
                let tail = self.map.table.row_onwards(j, shape.tail_bytes());
                for (k, &rows) in by_equation[..shape.leftovers()].iter().enumerate() {
                    tail[8 * k * shape.column_words() + row / 8] = rows;
                }
            }
            self.pending.fill(0);
        }
    }

    /// The map, which is public from here on. Panics if a coefficient is missing.
    pub fn finish(self) -> QuadraticMap {
        let Self { mut map, next, .. } = self;
        assert!(
            next.is_some_and(|(row, _)| row == map.shape.variables()),
            "a coefficient is missing"
        );
        secret::declassify(map.table.row_onwards(0, map.shape.bytes_from(0)));
        secret::declassify(&mut map.constant.0);
        map
    }
}
