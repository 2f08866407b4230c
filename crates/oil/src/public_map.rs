//! Evaluating a public map, in whichever form its key is held.

use alloc::vec::Vec;

use simd::Backend;

use crate::{
    Field, PUBLIC_SEED_LEN, Shape, Vectors,
    kernels::{Entries, Head, Matrix, Panel, Rows, SLACK, Scalars, Sums, output},
    prepared_map::PreparedMap,
    vartime::VartimeMap,
};

/// The memory that the tables and sums of a batch's inputs may take together.
const BATCH_BYTES: usize = 880 << 10;

/// A public map: m quadratic forms in n variables. It borrows a full, a compact or a prepared key.
#[derive(Clone, Copy, Debug)]
pub struct PublicMap<'a> {
    shape: Shape,
    form: Form<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Form<'a> {
    /// P1 and P2, and then P3. That is empty if the map has none.
    Encoded(Head<'a>, &'a [u8]),
    Prepared(&'a PreparedMap),
}

impl<'a> PublicMap<'a> {
    /// The map of a full key, or `None` unless that has [`Shape::full_len`] bytes.
    pub fn full(shape: Shape, bytes: &'a [u8]) -> Option<Self> {
        let (head, p3) = bytes.split_at_checked(shape.head_len())?;
        (p3.len() == shape.p3().len()).then(|| Self::encoded(shape, Head::Stored(head), p3))
    }

    /// The map of a compact key, or `None` unless that has [`Shape::compact_len`] bytes.
    pub fn compact(shape: Shape, bytes: &'a [u8]) -> Option<Self> {
        let (seed, p3) = bytes.split_first_chunk::<PUBLIC_SEED_LEN>()?;
        (p3.len() == shape.p3().len()).then(|| Self::encoded(shape, Head::Seed(seed), p3))
    }

    pub(crate) fn encoded(shape: Shape, head: Head<'a>, p3: &'a [u8]) -> Self {
        Self { shape, form: Form::Encoded(head, p3) }
    }

    pub(crate) fn prepared(map: &'a PreparedMap) -> Self {
        Self { shape: map.shape, form: Form::Prepared(map) }
    }

    /// Its dimensions.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The bytes of the full key.
    pub fn to_full(&self, backend: Backend) -> Vec<u8> {
        let mut bytes = alloc::vec![0; self.shape.full_len()];
        self.write_full(backend, &mut bytes);
        bytes
    }

    pub(crate) fn write_full(&self, backend: Backend, bytes: &mut [u8]) {
        match self.form {
            Form::Encoded(head, p3) => {
                let (start, end) = bytes.split_at_mut(self.shape.head_len());
                head.write(backend, start);
                end.copy_from_slice(p3);
            }
            Form::Prepared(map) => map.write_full(bytes),
        }
    }

    /// The map as strips, unless it is in that form already.
    pub(crate) fn prepare(&self, backend: Backend) -> Option<PreparedMap> {
        let Form::Encoded(head, p3) = self.form else { return None };
        Some(PreparedMap::new(self.shape, backend, head, p3))
    }

    /// The map for a verifier's own kernels, if those are the faster ones for this many vectors.
    #[doc(hidden)]
    pub fn vartime(&self, backend: Backend, vectors: usize) -> Option<VartimeMap<'a>> {
        let Form::Encoded(head, p3) = self.form else { return None };
        self.shape.favours_vartime(backend, vectors).then_some(VartimeMap {
            shape: self.shape,
            head,
            p3,
        })
    }

    /// Evaluates the m forms at `input`. The input and the result have one element in each byte.
    ///
    /// Panics unless `input` is n elements of the field.
    pub fn evaluate(&self, backend: Backend, input: &[u8]) -> Vec<u8> {
        let (shape, field) = (self.shape, self.shape.field());
        assert_eq!(input.len(), shape.variables(), "wrong number of variables");
        assert!(input.iter().all(|&x| usize::from(x) < field.order()), "not in the field");
        let (mut packed, mut values) =
            (output(shape.entry_len()), alloc::vec![0; shape.equations()]);
        self.add_value(backend, input, &mut packed);
        field.unpack(&packed, &mut values);
        values
    }

    /// Adds the value at the first n elements of `input` to the entry `sum`, in constant time.
    #[doc(hidden)]
    pub fn add_value(&self, backend: Backend, input: &[u8], sum: &mut [u8]) {
        let (shape, len) = (self.shape, self.shape.entry_len());
        let Form::Encoded(head, p3) = self.form else {
            let vector = Vectors::new(shape, backend, Entries::row(input, shape.variables(), 1));
            let row = self.products(&vector);
            let entries = row.along(0, 0, vector.factors.vector_len());
            return vector.factors.add_dots(0, entries, Sums { bytes: sum, stride: 0 });
        };
        let scalars = Scalars::new(shape.field(), backend, &input[..shape.variables()]);
        let middle = (shape.p1().width() + SLACK).next_multiple_of(SLACK);
        let mut row = output(middle + shape.p2().width());
        let ((left, right), mut source) = (row.split_at_mut(middle), head.source(shape, backend));
        source
            .for_each_band(shape.p1(), Scalars::BAND_ROWS, |band| scalars.add_rows(0, band, left));
        source
            .for_each_band(shape.p2(), Scalars::BAND_ROWS, |band| scalars.add_rows(0, band, right));
        scalars.add_rows(shape.vinegar(), shape.p3().band(p3), right);
        scalars.add_dot(0, Entries::row(left, len, shape.vinegar()), sum);
        scalars.add_dot(shape.vinegar(), Entries::row(right, len, shape.oil()), sum);
    }

    /// How many inputs [`Self::add_values`] should get at a time.
    #[doc(hidden)]
    pub fn batch_len(&self) -> usize {
        // Each input needs a row of n entries, and n tables of at most 64 bytes.
        let each = self.shape.variables() * (self.shape.entry_len() + 64);
        (BATCH_BYTES / each / 4 * 4).clamp(1, 48)
    }

    /// Evaluates the map at many inputs, and adds each value to the matching entry of `sums`. The inputs
    /// lie end to end, and so do the sums.
    #[doc(hidden)]
    pub fn add_values(&self, backend: Backend, inputs: &[u8], sums: &mut [u8]) {
        let (shape, len) = (self.shape, self.shape.entry_len());
        let (v, n) = (shape.vinegar(), shape.variables());
        let vectors = Vectors::new(shape, backend, Entries::row(inputs, n, inputs.len() / n));
        let rows = self.products(&vectors);
        if shape.field() == Field::Gf256 {
            for index in 0..rows.count() {
                vectors.factors.add_dot(
                    index,
                    0,
                    rows.along(index, 0, n),
                    &mut sums[index * len..],
                );
            }
            return;
        }
        // Here each table serves two vectors, but each row belongs to one.
        let mut scalars = Scalars::zero(shape.field(), backend, n);
        for (index, input) in inputs.chunks_exact(n).enumerate() {
            scalars.set(input);
            scalars.add_dot(0, rows.along(index, 0, v), &mut sums[index * len..]);
            let oil = rows.along(index, shape.oil_column(), shape.oil());
            scalars.add_dot(v, oil, &mut sums[index * len..]);
        }
    }

    /// Computes the row xᵀ·P for each vector x. Its oil entries start at [`Shape::oil_column`].
    #[doc(hidden)]
    pub fn products(&self, Vectors { factors, .. }: &Vectors) -> Rows {
        let (head, p3) = match self.form {
            Form::Encoded(head, p3) => (head, p3),
            Form::Prepared(map) => return map.products(factors),
        };
        let (shape, oil) = (self.shape, self.shape.oil_column());
        let mut rows = Rows::zeroed(factors.count(), shape.columns(), shape.entry_len());
        let (mut source, mut panel) = (head.source(shape, factors.backend), Panel::new(factors));
        panel.add_product(0, source.next_matrix(shape.p1()), rows.sums_from(0));
        panel.add_product(0, source.next_matrix(shape.p2()), rows.sums_from(oil));
        if !p3.is_empty() {
            panel.add_product(oil, Matrix::Stored(shape.p3().band(p3)), rows.sums_from(oil));
        }
        rows
    }
}
