//! The linear system that a vinegar vector u leaves.
//!
//! Its m columns are the entries of uᵀ·S, and one more entry is its right-hand side. Both functions
//! here add uᵀ·S to the columns, and uᵀ·P1·u to the right-hand side.

use oil::{
    OilSpace, Shape,
    expansion::Matrices,
    kernels::{Entries, Scalars, add_to, output},
};
use simd::Backend;

pub fn add_from_matrices(shape: Shape, matrices: &Matrices, vinegar: &Scalars, system: &mut [u8]) {
    let mut row = output(shape.p1().width());
    vinegar.add_rows(0, shape.p1().band(matrices.p1()), &mut row);
    vinegar.add_rows(0, shape.p2().band(matrices.polar()), system);
    add_constant(shape, vinegar, &row, system);
}

/// Never forms S, by uᵀ·S = (uᵀ·P1 + uᵀ·P1ᵀ)·O + uᵀ·P2. Each row of P1 adds to uᵀ·P1 as it streams by, and
/// gives one entry of uᵀ·P1ᵀ. That is two products for each byte, where forming S takes about m.
pub fn add_from_stream(backend: Backend, space: &OilSpace, vinegar: &Scalars, system: &mut [u8]) {
    let (shape, mut source) = (space.shape(), space.head().source_for_sums(backend));
    let (v, len, width) = (shape.vinegar(), shape.entry_len(), shape.p1().width());
    let (mut row, mut symmetric) = (output(width), output(width));
    source.for_each_band(shape.p1(), |band| {
        vinegar.add_rows(0, band, &mut row);
        for i in band.first..band.end {
            vinegar.add_dot(
                i,
                Entries::row(band.bytes_from(i), len, v - i),
                &mut symmetric[i * len..],
            );
        }
    });
    source.for_each_band(shape.p2(), |band| vinegar.add_rows(0, band, system));
    drop(source);
    add_constant(shape, vinegar, &row, system);

    add_to(&mut symmetric, &row);
    let mut scalars = Scalars::zero(shape.field(), backend, v);
    for (k, column) in space.columns().enumerate() {
        scalars.set(column);
        scalars.add_dot(0, Entries::row(&symmetric, len, v), &mut system[k * len..]);
    }
}

/// `row` is uᵀ·P1.
fn add_constant(shape: Shape, vinegar: &Scalars, row: &[u8], system: &mut [u8]) {
    let entries = Entries::row(row, shape.entry_len(), shape.vinegar());
    vinegar.add_dot(0, entries, &mut system[shape.p2().width()..]);
}
