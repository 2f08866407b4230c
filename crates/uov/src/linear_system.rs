//! Building the signer's linear system uᵀ·S·y = target + uᵀ·P1·u, for a vinegar vector u.
//!
//! The system is stored as m + 1 entries: its m columns, and then its right-hand side. The caller puts the
//! target in the last entry. Either public function here then adds uᵀ·S to the columns, and uᵀ·P1·u to the
//! right-hand side.

use oil::{
    OilSpace, Shape,
    expansion::Matrices,
    kernels::{Entries, Factors, Scalars, Sums, add_to, output},
};
use simd::Backend;

/// Builds the system from the stored P1 and S of a key that has expanded.
pub fn add_from_matrices(
    shape: Shape,
    backend: Backend,
    matrices: &Matrices,
    vinegar: &[u8],
    system: &mut [u8],
) {
    let vinegar = Factors::new(shape.field(), backend, Entries::row(vinegar, shape.vinegar(), 1));
    let row = matrices.products(&vinegar);
    let (columns, right_side) = system.split_at_mut(shape.p2().width());
    columns.copy_from_slice(&row.along(0, shape.oil_column(), shape.oil()).bytes[..columns.len()]);
    vinegar.add_dots(0, row.along(0, 0, shape.vinegar()), Sums { bytes: right_side, stride: 0 });
}

/// Builds the system for a key that has not expanded, in one pass over P1 and P2 as AES produces them.
///
/// It avoids computing S, by using uᵀ·S = (uᵀ·P1 + uᵀ·P1ᵀ)·O + uᵀ·P2. Each row of P1 is used twice: it adds
/// to uᵀ·P1, and its dot product with u is one entry of uᵀ·P1ᵀ. That takes two products for each byte of
/// P1, where computing S takes about m.
pub fn add_from_stream(backend: Backend, space: &OilSpace, vinegar: &[u8], system: &mut [u8]) {
    let (shape, mut source) = (space.shape(), space.head().source(space.shape(), backend));
    let vinegar = Scalars::new(shape.field(), backend, &vinegar[..shape.vinegar()]);
    let (v, len, width) = (shape.vinegar(), shape.entry_len(), shape.p1().width());
    let (mut row, mut symmetric) = (output(width), output(width));
    source.for_each_band(shape.p1(), Scalars::BAND_ROWS, |band| {
        vinegar.add_rows(0, band, &mut row);
        for i in band.first..band.end {
            vinegar.add_dot(
                i,
                Entries::row(band.bytes_from(i), len, v - i),
                &mut symmetric[i * len..],
            );
        }
    });
    source.for_each_band(shape.p2(), Scalars::BAND_ROWS, |band| vinegar.add_rows(0, band, system));
    drop(source);
    vinegar.add_dot(0, Entries::row(&row, len, v), &mut system[shape.p2().width()..]);

    add_to(&mut symmetric, &row);
    let mut scalars = Scalars::zero(shape.field(), backend, v);
    for (k, column) in space.columns().enumerate() {
        scalars.set(column);
        scalars.add_dot(0, Entries::row(&symmetric, len, v), &mut system[k * len..]);
    }
}
