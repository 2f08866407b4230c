//! Evaluating a public map straight from the bytes of its key.

use alloc::vec::Vec;

use simd::Backend;

use crate::{
    PUBLIC_SEED_LEN, Shape,
    kernels::{Band, Entries, Factors, SLACK, Scalars, Source, Stream, output},
};

/// How many bytes of a compact key are expanded at a time for one vector, which reads each byte once.
const SUM_WINDOW: usize = 24 << 10;
/// The same for a product with many vectors.
const PRODUCT_WINDOW: usize = 256 << 10;

/// The memory that the tables and sums of a batch's inputs may take together.
const BATCH_BYTES: usize = 680 << 10;

/// A public map: m quadratic forms in n variables. It borrows the bytes of a full or a compact key.
#[derive(Clone, Copy, Debug)]
pub struct PublicMap<'a> {
    shape: Shape,
    p1_p2: P1P2<'a>,
    p3: &'a [u8],
}

/// The blocks P1 and P2: either their bytes, or the seed that they are expanded from.
#[derive(Clone, Copy, Debug)]
enum P1P2<'a> {
    Stored(&'a [u8]),
    Seed(&'a [u8; PUBLIC_SEED_LEN]),
}

impl<'a> PublicMap<'a> {
    /// The map of a full key, or `None` unless that has [`Shape::full_len`] bytes.
    pub fn full(shape: Shape, bytes: &'a [u8]) -> Option<Self> {
        let (p1_p2, p3) = bytes.split_at_checked(shape.full_len() - shape.p3().len())?;
        (p3.len() == shape.p3().len()).then_some(Self { shape, p1_p2: P1P2::Stored(p1_p2), p3 })
    }

    /// The map of a compact key, or `None` unless that has [`Shape::compact_len`] bytes.
    pub fn compact(shape: Shape, bytes: &'a [u8]) -> Option<Self> {
        let (seed, p3) = bytes.split_first_chunk()?;
        (p3.len() == shape.p3().len()).then_some(Self { shape, p1_p2: P1P2::Seed(seed), p3 })
    }

    /// The *head* of a map, which is its blocks P1 and P2, given by their seed. It has no P3.
    pub(crate) fn head_of(shape: Shape, seed: &'a [u8; PUBLIC_SEED_LEN]) -> Self {
        Self { shape, p1_p2: P1P2::Seed(seed), p3: &[] }
    }

    /// Its dimensions.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether it holds a seed in place of P1 and P2.
    pub fn is_compact(&self) -> bool {
        matches!(self.p1_p2, P1P2::Seed(_))
    }

    /// The bytes of the full key.
    pub fn to_full(&self, backend: Backend) -> Vec<u8> {
        let mut bytes = alloc::vec![0; self.shape.full_len()];
        self.write_full(backend, &mut bytes);
        bytes
    }

    pub(crate) fn write_full(&self, backend: Backend, out: &mut [u8]) {
        let (p1_p2, p3) = out.split_at_mut(out.len() - self.p3.len());
        match self.p1_p2 {
            P1P2::Stored(bytes) => p1_p2.copy_from_slice(bytes),
            P1P2::Seed(seed) => Stream::new(backend, seed, &[0; 16]).write(p1_p2),
        }
        p3.copy_from_slice(self.p3);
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

    /// Adds the value at `input` to the entry `sum`, in constant time.
    #[doc(hidden)]
    pub fn add_value(&self, backend: Backend, input: &[u8], sum: &mut [u8]) {
        let (shape, len) = (self.shape, self.shape.entry_len());
        let scalars = Scalars::new(shape.field(), backend, input);
        let middle = (shape.p1().width() + SLACK).next_multiple_of(SLACK);
        let mut row = output(middle + shape.p2().width());
        let ((left, right), mut source) = (row.split_at_mut(middle), self.source_for_sums(backend));
        source.for_each_band(shape.p1(), |band| scalars.add_rows(0, band, left));
        source.for_each_band(shape.p2(), |band| scalars.add_rows(0, band, right));
        scalars.add_rows(shape.vinegar(), shape.p3().band(self.p3), right);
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
        let (field, v, n) = (shape.field(), shape.vinegar(), shape.variables());
        let part = |first: usize, len: usize| {
            let vectors =
                Entries { bytes: &inputs[first..], len, stride: n, count: inputs.len() / n };
            Factors::new(field, backend, vectors)
        };
        let (vinegar, oil) = (part(0, v), part(v, shape.oil()));
        let (mut left, mut right) =
            (vinegar.zero_rows(shape.p1().width()), oil.zero_rows(shape.p2().width()));
        let mut source = self.source_for_products(backend);
        source.for_each_band(shape.p1(), |band| vinegar.add_product(band, &mut left));
        source.for_each_band(shape.p2(), |band| vinegar.add_product(band, &mut right));
        oil.add_product(shape.p3().band(self.p3), &mut right);

        let mut scalars = Scalars::zero(field, backend, n);
        for (index, input) in inputs.chunks_exact(n).enumerate() {
            scalars.set(input);
            scalars.add_dot(0, left.along(index, 0, len, v), &mut sums[index * len..]);
            scalars.add_dot(v, right.along(index, 0, len, shape.oil()), &mut sums[index * len..]);
        }
    }

    /// A source of the rows of P1 and then of P2, in bands whose size suits [`Scalars::add_rows`].
    #[doc(hidden)]
    pub fn source_for_sums(&self, backend: Backend) -> Source<'a> {
        self.source(backend, [usize::MAX, 4], SUM_WINDOW)
    }

    /// The same for [`Factors::add_product`].
    #[doc(hidden)]
    pub fn source_for_products(&self, backend: Backend) -> Source<'a> {
        // A window is zeroed before use and wiped afterwards. That costs too much unless it is refilled
        // many times, so a small key gets a small window.
        self.source_in_window(backend, PRODUCT_WINDOW.min(self.shape.full_len() / 6))
    }

    /// Like [`Self::source_for_products`], but a compact key is expanded `window` bytes at a time.
    pub(crate) fn source_in_window(&self, backend: Backend, window: usize) -> Source<'a> {
        self.source(backend, [Factors::band_rows(self.shape.field()); 2], window)
    }

    pub(crate) fn p3(&self) -> Option<Band<'a>> {
        (!self.p3.is_empty()).then(|| self.shape.p3().band(self.p3))
    }

    fn source(
        &self,
        backend: Backend,
        [stored_rows, streamed_rows]: [usize; 2],
        window: usize,
    ) -> Source<'a> {
        match self.p1_p2 {
            P1P2::Stored(bytes) => Source::stored(bytes, stored_rows),
            P1P2::Seed(seed) => Source::streamed(backend, seed, streamed_rows, window),
        }
    }
}
