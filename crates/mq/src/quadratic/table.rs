//! The rows of a quadratic map in memory.

use alloc::{vec, vec::Vec};

use simd::secret;
use zeroize::Zeroize;

use super::{
    Grouping,
    shape::{STRIP, Shape},
};

pub const CACHE_LINE: usize = 64;

/// The sums of rows that a [`Grouping`] names, end to end. Every row is among them.
pub struct Table {
    shape: Shape,
    pub grouping: Grouping,
    storage: Vec<u8>,
    /// Where the first cache line of `storage` starts.
    start: usize,
    /// For each group, the first strip of its sums, and the strips in each sum.
    pub spans: Vec<[u32; 2]>,
}

/// For each group, the number of strips in each of its sums.
fn lengths(shape: Shape, grouping: Grouping) -> impl Iterator<Item = usize> {
    (0..shape.variables())
        .step_by(grouping.rows())
        .map(move |i| shape.bytes_from(i).div_ceil(STRIP))
}

impl Table {
    /// The memory that a table takes.
    pub fn bytes(shape: Shape, grouping: Grouping) -> usize {
        STRIP * grouping.sums() * lengths(shape, grouping).sum::<usize>() + 4 * CACHE_LINE
    }

    /// A table of single rows that has none yet. Each must be appended, and then [ended](Self::end_row).
    ///
    /// Appending writes each byte while it is in the cache, where a table of zeros would fetch it twice.
    pub fn empty(shape: Shape) -> Self {
        let mut table = Self::over(
            shape,
            Grouping::PLAIN,
            Vec::with_capacity(Self::bytes(shape, Grouping::PLAIN)),
        );
        table.storage.resize(table.row_end(0) - shape.bytes_from(0), 0);
        table
    }

    /// Appends `len` bytes of entries. `write` also gets a word after them, which it may overwrite.
    pub fn append(&mut self, len: usize, write: impl FnOnce(&mut [u8])) {
        let start = self.storage.len();
        self.storage.resize(start + len + 8, 0);
        write(&mut self.storage[start..]);
        self.storage[start + len..].fill(0);
        self.storage.truncate(start + len);
    }

    /// Appends zeros from the entries of row `i` up to those of the next, and returns the row's tail.
    #[inline]
    pub fn end_row(&mut self, i: usize) -> &mut [u8] {
        let (shape, end) = (self.shape, self.row_end(i));
        let is_last = i + 1 == shape.variables();
        self.storage
            .resize(if is_last { end } else { self.row_end(i + 1) - shape.bytes_from(i + 1) }, 0);
        &mut self.storage[end - shape.tail_bytes()..end]
    }

    /// The rows whose entries lie end to end in `entries`. `write_tail` fills in each row's tail.
    pub fn from_rows(
        shape: Shape,
        mut entries: &[u8],
        write_tail: impl Fn(usize, &mut [u8]),
    ) -> Self {
        let mut table = Self::empty(shape);
        for j in 0..shape.variables() {
            let row = entries.split_off(..shape.bytes_from(j) - shape.tail_bytes());
            table.storage.extend_from_slice(row.expect("every row is there"));
            write_tail(j, table.end_row(j));
        }
        table
    }

    /// Like [`Self::from_rows`], but in place. The entries lie at the start of `storage`, after the
    /// constant.
    ///
    /// Every row moves to a higher address. So moving the last row first overwrites nothing that is
    /// still needed.
    pub fn spread(shape: Shape, storage: Vec<u8>, write_tail: impl Fn(usize, &mut [u8])) -> Self {
        let mut table = Self::over(shape, Grouping::PLAIN, storage);
        let (mut source, mut filled) =
            (shape.monomials() * shape.entry_bytes(), table.storage.len());
        for j in (0..shape.variables()).rev() {
            let (end, len) = (table.row_end(j), shape.bytes_from(j) - shape.tail_bytes());
            let start = end - shape.bytes_from(j);
            table.storage.copy_within(source - len..source, start);
            table.storage[start + len..filled].fill(0);
            write_tail(j, &mut table.storage[start + len..end]);
            (source, filled) = (source - len, start);
        }
        table.storage[..filled].fill(0);
        table
    }

    /// Lays out a table in `storage`, which must have the capacity for it. This writes nothing.
    fn over(shape: Shape, grouping: Grouping, storage: Vec<u8>) -> Self {
        // The margin is longer than the constant of an encoding, which `spread` relies on.
        let start = 2 * CACHE_LINE + storage.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let mut used = 0;
        let span = |len: usize| {
            let first = used;
            used += grouping.sums() * len;
            [first as u32, len as u32]
        };
        Self {
            shape,
            grouping,
            storage,
            start,
            spans: lengths(shape, grouping).map(span).collect(),
        }
    }

    /// Every strip. Sum number `k` of a group ends before strip `first + k * len`.
    #[inline]
    pub fn strips(&self) -> &[[u8; STRIP]] {
        self.storage[self.start..].as_chunks().0
    }

    /// Where row `i` ends in `storage`.
    #[inline]
    fn row_end(&self, i: usize) -> usize {
        let (group, sum) = self.grouping.locate(i);
        let [first, len] = self.spans[group];
        self.start + STRIP * (first as usize + sum * len as usize)
    }

    /// The last `len` bytes of row `i`. It has whole strips, with zeros before its first entry.
    #[inline]
    pub fn row(&self, i: usize, len: usize) -> &[u8] {
        &self.storage[self.row_end(i) - len..][..len]
    }

    /// See [`secret::declassify`].
    pub fn declassify(&mut self) {
        secret::declassify(&mut self.storage);
    }

    /// The same rows in another grouping.
    pub fn regroup(&self, grouping: Grouping) -> Self {
        let mut table =
            Self::over(self.shape, grouping, vec![0; Self::bytes(self.shape, grouping)]);
        for i in 0..self.shape.variables() {
            let (row, (group, alone)) = (self.row(i, self.shape.bytes_from(i)), grouping.locate(i));
            let [first, len] = table.spans[group].map(|strips| STRIP * strips as usize);
            let sums = &mut table.storage[table.start + first..];
            let with_row = if grouping == Grouping::Total {
                (alone..grouping.sums() + 1).step_by(grouping.sums() - alone)
            } else {
                // The subsets with this row are those of the earlier rows, each with this row added.
                sums.copy_within(..(alone - 1) * len, alone * len);
                (alone..2 * alone).step_by(1)
            };
            for end in with_row.map(|sum| sum * len) {
                sums[end - row.len()..end].iter_mut().zip(row).for_each(|(sum, byte)| *sum ^= byte);
            }
        }
        table
    }
}

impl Zeroize for Table {
    fn zeroize(&mut self) {
        self.storage[..].zeroize();
    }
}
