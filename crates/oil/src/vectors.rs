//! A few inputs, and the map's value at each pair of them.

use alloc::vec::Vec;

use simd::Backend;

use crate::{
    PublicMap, Shape,
    kernels::{Band, Entries, Factors, Layout, Rows, SLACK, copy_entries, output},
};

/// Vectors x₀, x₁, … of n elements, ready to multiply by.
///
/// This joins mqsig's own crates, and is not part of the API.
pub struct Vectors {
    shape: Shape,
    backend: Backend,
    count: usize,
    vinegar: Factors,
    oil: Factors,
}

impl Vectors {
    /// The vectors lie end to end, with an element in each byte.
    pub fn new(shape: Shape, backend: Backend, elements: &[u8]) -> Self {
        let (n, v) = (shape.variables(), shape.vinegar());
        let count = elements.len() / n;
        let part = |first: usize, len: usize| {
            Factors::new(
                shape.field(),
                backend,
                Entries { bytes: &elements[first..], len, stride: n, count },
            )
        };
        Self { shape, backend, count, vinegar: part(0, v), oil: part(v, shape.oil()) }
    }

    /// For each of `groups`, the matrix whose entry i in row j is xᵢᵀ·P·xⱼ. The groups share one pass
    /// over the map. A streamed map is held `window` bytes at a time.
    pub fn pair_values(groups: &[Self], map: PublicMap<'_>, window: usize) -> Vec<Rows> {
        let (shape, mut source) = (map.shape(), map.source_in_window(groups[0].backend, window));
        let zeros = |width: usize| {
            Vec::from_iter(groups.iter().map(|group| group.vinegar.zero_rows(width)))
        };
        let vinegar = Vec::from_iter(groups.iter().map(|group| &group.vinegar));

        // The largest buffers come first, and are gone before the others are made.
        let mut left = zeros(shape.p1().width());
        source.for_each_band(shape.p1(), |band| Factors::add_products(&vinegar, band, &mut left));
        let mut pairs =
            Vec::from_iter(groups.iter().zip(left).map(|(group, left)| group.fold_vinegar(&left)));

        let mut right = zeros(shape.p2().width());
        source.for_each_band(shape.p2(), |band| Factors::add_products(&vinegar, band, &mut right));
        for ((group, right), pairs) in groups.iter().zip(&mut right).zip(&mut pairs) {
            if let Some(p3) = map.p3() {
                group.oil.add_product(p3, right);
            }
            group.fold(&group.oil, shape.oil(), right, pairs);
        }
        pairs
    }

    /// The same for one group and P1 alone.
    pub fn vinegar_pair_values(&self, p1: &[u8]) -> Rows {
        self.fold_vinegar(&self.vinegar_times(self.shape.p1().band(p1)))
    }

    /// Row i is the vinegar of xᵢ times a matrix of v rows.
    pub fn vinegar_times(&self, matrix: Band<'_>) -> Rows {
        let mut rows = self.vinegar.zero_rows(matrix.layout.width());
        self.vinegar.add_product(matrix, &mut rows);
        rows
    }

    /// Row i is one entry: the value at xᵢ of the linear map with these n entries as coefficients.
    pub fn linear_values(&self, coefficients: &[u8]) -> Rows {
        let column = |rows: usize| Layout::rectangle(rows, 1, self.shape.entry_len());
        let (vinegar, oil) = (column(self.shape.vinegar()), column(self.shape.oil()));
        let mut rows = self.vinegar_times(vinegar.band(coefficients));
        self.oil.add_product(oil.band(&coefficients[vinegar.len()..]), &mut rows);
        rows
    }

    fn fold_vinegar(&self, rows: &Rows) -> Rows {
        let mut pairs = self.vinegar.zero_rows(self.count * self.shape.entry_len());
        self.fold(&self.vinegar, self.shape.vinegar(), rows, &mut pairs);
        pairs
    }

    /// Adds `factors` times the transpose of `rows`, which have `columns` entries each, to `pairs`.
    fn fold(&self, factors: &Factors, columns: usize, rows: &Rows, pairs: &mut Rows) {
        const BAND_ROWS: usize = 16;
        let len = self.shape.entry_len();
        let layout = Layout::rectangle(columns, self.count, len);
        let mut bytes = output(BAND_ROWS * layout.width() + SLACK);
        for band in layout.cut(BAND_ROWS) {
            for column in band.clone() {
                let out = &mut bytes[(column - band.start) * layout.width()..];
                copy_entries(self.backend, rows.down(0, column, len, self.count), out);
            }
            factors.add_product(
                Band { layout, first: band.start, end: band.end, bytes: &bytes },
                pairs,
            );
        }
    }
}
