//! Pair values by two products, on the kernels of `oil` and in constant time.
//!
//! Put U, S·U, …, Sˡ⁻¹·U side by side, and call that W. The pair values are then the parts of Wᵀ·Pⱼ·W. The matrices lie side
//! by side, so one product gives every Wᵀ·Pⱼ. Those are transposed, and a second product with Wᵀ finishes them all.

use oil::{
    Field,
    kernels::{
        Band, Corner, Entries, Factors, Layout, Matrix, Panel, Rows, Strips, output, transpose,
    },
};
use simd::{Backend, Buffer, Kernel, Simd};

use crate::{
    Parameters, elements,
    registers::WritePowers,
    small::{self, Small},
};

/// The bytes of a row of this many elements, in whole words.
pub const fn padded_len(elements: usize) -> usize {
    8 * elements.div_ceil(16)
}

/// How square matrices lie side by side.
#[derive(Clone, Copy)]
pub struct Side {
    pub matrices: usize,
    pub height: usize,
    /// The bytes from one matrix to the next, in a row.
    pub stride: usize,
}

impl Side {
    pub fn layout(self) -> Layout {
        Layout::rectangle(self.height, self.matrices, self.stride)
    }
}

/// Matrices side by side, in the order in which a product reads them.
pub struct Prepared {
    pub side: Side,
    strips: Strips,
}

impl Prepared {
    pub fn new(backend: Backend, side: Side, band: Band<'_>) -> Self {
        let mut strips = Strips::zeroed(Field::Gf16, band.layout);
        strips.add(backend, Corner { row: 0, place: 0 }, band);
        Self { side, strips }
    }
}

/// The columns of a matrix W, ready to multiply by.
pub struct Columns {
    backend: Backend,
    factors: Factors,
}

impl Columns {
    /// `tiles` holds matrices of `height` rows and `width` columns, one after another. They are put side by side, and
    /// the first `count` columns are taken.
    pub fn new(backend: Backend, tiles: &[u32], [height, width, count]: [usize; 3]) -> Self {
        let mut elements = output(count * height);
        backend.run(Unpack { tiles, height, width, out: &mut elements[..count * height] });
        let factors = Factors::new(Field::Gf16, backend, Entries::row(&elements, height, count));
        Self { backend, factors }
    }

    /// For each tile U in turn, the columns of U, S·U, …, Sˡ⁻¹·U.
    pub fn of_powers(
        backend: Backend,
        l: usize,
        tiles: &[u32],
        [height, width]: [usize; 2],
    ) -> Self {
        let mut powers = Buffer::zeroed(l * tiles.len());
        for (tile, powers) in tiles.chunks_exact(height).zip(powers.chunks_exact_mut(l * height)) {
            powers[..height].copy_from_slice(tile);
            backend.run(WritePowers { l, height, powers });
        }
        Self::new(backend, &powers, [height, width, powers.len() / height * width])
    }

    /// Wᵀ times a matrix.
    pub fn times(&self, band: Band<'_>) -> Rows {
        let mut rows = Rows::zeroed(self.factors.count(), 1, band.layout.width());
        Panel::new(&self.factors).add_product(0, Matrix::Stored(band), rows.sums_from(0));
        rows
    }

    pub fn times_prepared(&self, Prepared { side, strips }: &Prepared) -> Rows {
        let mut rows = Rows::zeroed(self.factors.count(), side.matrices, side.stride);
        strips.add_product(&self.factors, rows.sums_from(0));
        rows
    }

    /// Takes the rows Wᵀ·Pⱼ, and returns the matrices Wᵀ·Pⱼ·W.
    pub fn finish(&self, side: Side, rows: &Rows) -> Squares {
        let (count, m) = (self.factors.count(), side.matrices);
        let inner = Side { stride: padded_len(count), ..side };
        let mut columns = output(inner.layout().len());
        for matrix in 0..m {
            let out = &mut columns[matrix * inner.stride..];
            transpose(
                self.backend,
                part(rows, matrix * side.stride),
                side.height,
                out,
                m * inner.stride,
            );
        }
        let (transposed, stride) = (self.times(inner.layout().band(&columns)), inner.stride);
        let mut bytes = output(m * count * stride);
        for matrix in 0..m {
            let out = &mut bytes[matrix * count * stride..];
            transpose(self.backend, part(&transposed, matrix * stride), count, out, stride);
        }
        Squares { bytes, size: count }
    }
}

/// All rows, from this byte on.
pub fn part(rows: &Rows, place: usize) -> Entries<'_> {
    let all = rows.down(0, 0, rows.count());
    Entries { bytes: &all.bytes[place..], ..all }
}

/// Square matrices, one below another.
pub struct Squares {
    bytes: Buffer<u8>,
    size: usize,
}

impl Squares {
    /// `count` elements of a matrix, from this row and column on.
    #[inline(always)]
    pub fn read(&self, matrix: usize, [row, column]: [usize; 2], count: usize) -> u32 {
        elements::read(
            &self.bytes,
            2 * (matrix * self.size + row) * padded_len(self.size) + column,
            count,
        )
    }

    /// Cuts the matrices Wᵀ·Pⱼ·W into pair values.
    pub fn pair_values(&self, parameters: &Parameters) -> Buffer<Small> {
        let (l, mut pairs) = (parameters.block(), Buffer::<Small>::zeroed(parameters.forms()));
        let r = self.size / l;
        for (index, pairs) in pairs.chunks_exact_mut(l).enumerate() {
            let (matrix, top) = (index / l, index % l * r);
            for (b, pair) in pairs.iter_mut().enumerate() {
                for (row, out) in pair[..r].iter_mut().enumerate() {
                    *out = self.read(matrix, [top + row, b * r], r);
                }
            }
        }
        pairs
    }
}

/// Writes each column with one element in each byte.
struct Unpack<'a> {
    tiles: &'a [u32],
    height: usize,
    width: usize,
    out: &'a mut [u8],
}

impl Kernel for Unpack<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Self { tiles, height, width, out } = self;
        for (tile, out) in tiles.chunks_exact(height).zip(out.chunks_mut(width * height)) {
            for (column, out) in out.chunks_exact_mut(height).enumerate() {
                for (out, &row) in out.iter_mut().zip(tile) {
                    *out = small::element(row, column) as u8;
                }
            }
        }
    }
}
