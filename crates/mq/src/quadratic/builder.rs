//! Assembling a quadratic map from its coefficients.

use simd::{Backend, secret};
use zeroize::Zeroizing;

use super::{QuadraticMap, Shape, Table, intake::Intake};

/// Makes a [`QuadraticMap`] from its coefficients, each of which has one bit for each equation.
///
/// The constant comes first. The coefficients of xᵢxⱼ for j ≥ i follow, ordered by i and then by j.
pub struct QuadraticMapBuilder {
    intake: Intake,
    /// `None` only while [`Self::finish`] runs.
    table: Zeroizing<Option<Table>>,
}

impl QuadraticMapBuilder {
    /// A builder that has no coefficients yet.
    pub fn new(shape: Shape) -> Self {
        let intake = Intake::new(Backend::detect(), shape);
        Self { intake, table: Zeroizing::new(Some(Table::empty(shape))) }
    }

    /// Takes `count` coefficients, with word `w` of the `i`-th at `words[w * stride + i]`.
    pub fn extend(&mut self, words: &[u64], stride: usize, count: usize) {
        let table = self.table.as_mut().expect("the builder is not finished");
        self.intake.extend(words, stride, count, |entries, leftovers| {
            table.append(entries.bytes(), |out| entries.write(out));
            if let Some(i) = entries.ended_row {
                leftovers.write_tail(i, table.end_row(i));
            }
        });
    }

    /// The map, which is public from here on. Panics if a coefficient is missing.
    pub fn finish(mut self) -> QuadraticMap {
        self.intake.assert_complete();
        let (shape, mut table) = (self.intake.shape, self.table.take().expect("this runs once"));
        let mut constant = *self.intake.constant;
        secret::declassify(&mut constant.0);
        table.declassify();
        QuadraticMap { shape, constant, table }
    }
}
