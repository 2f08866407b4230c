//! Building the signer's linear system uᵀ·S·y = target + uᵀ·P1·u, for a vinegar vector u.
//!
//! The system is stored as m + 1 entries: its m columns, and then its right-hand side. The caller puts the
//! target in the last entry. Either public function here then adds uᵀ·S to the columns, and uᵀ·P1·u to the
//! right-hand side.

use oil::{
    OilSpace, Shape,
    expansion::Matrices,
    kernels::{Entries, Scalars, add_to, output},
};
use simd::Backend;

/// Builds the system from the stored P1 and S of a key that has expanded.
pub fn add_from_matrices(shape: Shape, matrices: &Matrices, vinegar: &Scalars, system: &mut [u8]) {
    let mut row = output(shape.p1().width());
    vinegar.add_rows(0, shape.p1().band(matrices.p1()), &mut row);
    vinegar.add_rows(0, shape.p2().band(matrices.polar()), system);
    add_right_side(shape, vinegar, &row, system);
}

/// Builds the system for a key that has not expanded, in one pass over P1 and P2 as AES produces them.
///
/// It avoids computing S, by using uᵀ·S = (uᵀ·P1 + uᵀ·P1ᵀ)·O + uᵀ·P2. Each row of P1 is used twice: it adds
/// to uᵀ·P1, and its dot product with u is one entry of uᵀ·P1ᵀ. That takes two products for each byte of
/// P1, where computing S takes about m.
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
    add_right_side(shape, vinegar, &row, system);

    add_to(&mut symmetric, &row);
    let mut scalars = Scalars::zero(shape.field(), backend, v);
    for (k, column) in space.columns().enumerate() {
        scalars.set(column);
        scalars.add_dot(0, Entries::row(&symmetric, len, v), &mut system[k * len..]);
    }
}

/// Adds uᵀ·P1·u to the right-hand side, where `row` is uᵀ·P1.
fn add_right_side(shape: Shape, vinegar: &Scalars, row: &[u8], system: &mut [u8]) {
    let entries = Entries::row(row, shape.entry_len(), shape.vinegar());
    vinegar.add_dot(0, entries, &mut system[shape.p2().width()..]);
}
