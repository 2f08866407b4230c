//! The left factor of a product: a few vectors, or many, as tables.
//!
//! There is one table for each unit of vectors and each unit of rows. It gives what those rows add to those
//! vectors' products.

use simd::{Backend, Buffer, Kernel, Simd};

use super::{
    Entries,
    band::{load_padded, prefix_mask},
    tables::Doubling,
};
use crate::Field;

/// Vectors of one length, with their elements turned into tables.
///
/// Over GF(16), a table here covers two elements of each of two vectors. One in [`super::Scalars`] covers a single
/// element, and suits rows that are not paired.
pub struct Factors {
    pub(super) field: Field,
    pub(crate) backend: Backend,
    /// The number of vectors.
    count: usize,
    /// The number of elements in each.
    len: usize,
    /// For each unit of rows in turn, a table for each unit of vectors.
    pub(super) tables: Buffer,
}

impl Factors {
    /// Makes the tables. Each entry of `vectors` is one vector, with one element in each byte.
    pub fn new(field: Field, backend: Backend, vectors: Entries<'_>) -> Self {
        let tables = backend.run(Tabulate { field, vectors });
        Self { field, backend, count: vectors.count, len: vectors.len, tables }
    }

    /// The number of vectors.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of elements in a vector, which is the number of rows that a matrix must have.
    pub fn vector_len(&self) -> usize {
        self.len
    }

    /// The index of the unit that starts at this element.
    pub(super) fn unit_of(&self, element: usize) -> usize {
        assert!(self.field == Field::Gf256 || element.is_multiple_of(2));
        self.field.packed_len(element)
    }

    /// The tables from this unit of rows on, and the number of words for each unit of rows.
    #[inline(always)]
    pub(super) fn tables_from<S: Simd>(&self, unit: usize) -> (&[u64], usize) {
        let words = self.field.packed_len(self.count) * S::BYTE_MAP_WORDS;
        (&self.tables[unit * words..], words)
    }
}

struct Tabulate<'a> {
    field: Field,
    vectors: Entries<'a>,
}

impl Kernel for Tabulate<'_> {
    type Output = Buffer;
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Buffer {
        let Self { field, vectors } = self;
        let (len, words, doubling) = (8 * S::LANES, S::BYTE_MAP_WORDS, Doubling::new(simd, field));
        let [outputs, inputs] = [vectors.count, vectors.len].map(|count| field.packed_len(count));
        let mut tables = Buffer::zeroed(inputs.next_multiple_of(8) * outputs * words);
        let stride = outputs * words;
        for unit in 0..outputs {
            let first = unit * field.per_byte();
            let tables = &mut tables[unit * words..];
            for input in (0..inputs).step_by(len) {
                let at = first * vectors.stride + input * field.per_byte();
                let mut images = [load_padded(simd, vectors.bytes, at); 2];
                if field == Field::Gf16 {
                    images[1] = load_padded(simd, vectors.bytes, at + len);
                    for (half, image) in
                        images.iter_mut().enumerate().filter(|_| first + 1 < vectors.count)
                    {
                        let second =
                            load_padded(simd, vectors.bytes, at + vectors.stride + half * len);
                        *image ^= (second << 4) & simd.splat(0xf0f0_f0f0_f0f0_f0f0);
                    }
                    images = simd.unzip_bytes(images);
                    // An odd last element is paired with a zero.
                    images[1] = images[1] & prefix_mask(simd, vectors.len / 2 - input);
                }
                let tables = &mut tables[input * stride..];
                doubling.tabulate(simd, images, inputs - input, stride, tables);
            }
        }
        tables
    }
}
