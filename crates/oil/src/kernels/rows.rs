//! The result of a product.

use simd::Buffer;

use super::{Entries, MAX_REGISTER, SLACK};

/// A matrix of entries whose rows each start on a cache line.
pub struct Rows {
    bytes: Buffer<u8>,
    /// The length of an entry.
    len: usize,
    count: usize,
    stride: usize,
}

impl Rows {
    /// `count` rows of `columns` entries, which have `len` bytes each.
    pub fn zeroed(count: usize, columns: usize, len: usize) -> Self {
        // Rows start an odd number of cache lines apart. Otherwise the entries of a column would all
        // compete for a few sets of the cache.
        let stride = ((columns * len).div_ceil(MAX_REGISTER) | 1) * MAX_REGISTER;
        // Entries are read in pairs, so one more may be read than there are.
        Self { bytes: Buffer::zeroed(count * stride + len + SLACK), len, count, stride }
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The length in bytes of an entry.
    pub fn entry_len(&self) -> usize {
        self.len
    }

    /// `count` entries along `row`, from `column` on.
    #[inline]
    pub fn along(&self, row: usize, column: usize, count: usize) -> Entries<'_> {
        Entries::row(&self.bytes[row * self.stride + column * self.len..], self.len, count)
    }

    /// `count` entries down `column`, from `row` on.
    pub fn down(&self, row: usize, column: usize, count: usize) -> Entries<'_> {
        Entries { stride: self.stride, ..self.along(row, column, count) }
    }

    /// Lets a product add its results to the rows, from `column` on.
    pub fn sums_from(&mut self, column: usize) -> Sums<'_> {
        Sums { bytes: &mut self.bytes[column * self.len..], stride: self.stride }
    }

    /// Lets a product add its results, of one entry each, to the entries of `row`.
    pub fn sums_along(&mut self, row: usize) -> Sums<'_> {
        Sums { bytes: &mut self.bytes[row * self.stride..], stride: self.len }
    }

    /// Frees rows that hold nothing secret, without wiping them.
    pub fn discard_public(self) {
        self.bytes.discard_public();
    }

    /// All the rows, and the zeros between them.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Where a product adds its results. That of vector i starts at byte i·`stride`. [`SLACK`] spare bytes
/// must follow the last, and keep their values.
pub struct Sums<'a> {
    pub bytes: &'a mut [u8],
    pub stride: usize,
}

impl Sums<'_> {
    /// A copy for a loop. The compiler keeps that in registers, where it would read the original after each store.
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Sums<'_> {
        Sums { bytes: self.bytes, stride: self.stride }
    }
}
