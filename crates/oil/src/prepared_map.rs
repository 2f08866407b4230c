//! A matrix of a key that is kept in the order in which it is read.

use core::fmt;

use simd::Backend;

use crate::{
    Shape,
    kernels::{Corner, Factors, Head, Layout, Rows, Strips},
};

/// The blocks P1, P2 and P3 as one matrix of strips, or only its upper two blocks.
#[derive(Clone)]
pub struct PreparedMap {
    pub shape: Shape,
    strips: Strips,
}

impl PreparedMap {
    /// Without P3, that is, if `p3` is empty, the matrix has only the v vinegar rows.
    pub fn new(shape: Shape, backend: Backend, head: Head<'_>, p3: &[u8]) -> Self {
        let rows = if p3.is_empty() { shape.vinegar() } else { shape.columns() };
        let layout = Layout::top_of_triangle(rows, shape.columns(), shape.entry_len());
        let (mut strips, [p1, p2, last]) = (Strips::zeroed(shape.field(), layout), blocks(shape));
        let mut source = head.source(shape, backend);
        for (corner, layout) in [p1, p2] {
            source.for_each_band(layout, 4, |band| strips.add(backend, corner, band));
        }
        if !p3.is_empty() {
            strips.add(backend, last.0, last.1.band(p3));
        }
        Self { shape, strips }
    }

    /// Computes the row xᵀ·P for each vector x. Its oil entries start at [`Shape::oil_column`].
    pub fn products(&self, vectors: &Factors) -> Rows {
        let mut rows = Rows::zeroed(vectors.count(), self.shape.columns(), self.shape.entry_len());
        self.strips.add_product(vectors, rows.sums_from(0));
        rows
    }

    /// Writes the encoding of the full key.
    pub fn write_full(&self, mut out: &mut [u8]) {
        for (corner, layout) in blocks(self.shape) {
            self.strips.read(corner, layout, out);
            out = &mut out[layout.len()..];
        }
    }

    pub fn write_p3(&self, out: &mut [u8]) {
        let [.., (corner, layout)] = blocks(self.shape);
        self.strips.read(corner, layout, out);
    }
}

fn blocks(shape: Shape) -> [(Corner, Layout); 3] {
    let (oil, place) = (shape.oil_column(), shape.oil_column() * shape.entry_len());
    [
        (Corner { row: 0, place: 0 }, shape.p1()),
        (Corner { row: 0, place }, shape.p2()),
        (Corner { row: oil, place }, shape.p3()),
    ]
}

impl fmt::Debug for PreparedMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedMap").finish_non_exhaustive()
    }
}
