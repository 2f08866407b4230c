//! Dot products in which two terms share each multiplication, by Winograd's identity.
//!
//! `public_map.md` explains it. To *export* elements is to copy them out of a workspace as plain words.

use alloc::vec::Vec;
use core::ops::Range;

use gf2n::batch::{Pair, Run, Term, Workspace};
use simd::Buffer;

use crate::central::export_products;

/// Computes Σₖ aₖ·xₖ for one vector a and many vectors x. It keeps its lists between calls.
#[derive(Default)]
pub struct Dot {
    terms: Vec<Term>,
    pairs: Vec<Pair>,
}

impl Dot {
    /// Exports the dot product of one vector a with each of several vectors x.
    ///
    /// Coordinate k of a is slot `row` of `rows[k]`. Coordinate k of each x is one of the `slots` of
    /// `columns[k]`. Each result still includes the [`excess`] of a and that of its x, which the caller
    /// removes.
    pub fn export(
        &mut self,
        space: &mut Workspace<'_>,
        (rows, row): (&[Run], usize),
        (columns, slots): (&[Run], Range<usize>),
        out: &mut [u64],
        stride: usize,
    ) {
        let (first, len) = (slots.start, slots.len());
        let ((rows, odd_row), (columns, odd_column)) = (rows.as_chunks(), columns.as_chunks());
        self.terms.clear();
        for (a, x) in odd_row.iter().zip(odd_column) {
            self.terms.push(Term::new(a.at(row), x.slice(first..), 0));
        }
        self.pairs.clear();
        self.pairs.extend(rows.iter().zip(columns).map(|([a, b], [x, y])| {
            Pair::with_excess([a.at(row), b.at(row)], [x.slice(first..), y.slice(first..)])
        }));
        space.export_sum(&self.terms, &self.pairs, len, out, stride);
    }
}

/// The excess of each vector: x₀·x₁ + x₂·x₃ + …, where xₖ is its slot of `runs[k]`. It is exported
/// word-major.
pub fn excess(space: &mut Workspace<'_>, runs: &[Run]) -> Buffer {
    export_products(space, &[], runs.as_chunks().0, runs[0].len())
}
