//! How a matrix of entries is stored.
//!
//! A triangle does not store the zeros below its diagonal. A *whole row* is a row with those zeros put
//! back, and a *place* is an offset in bytes within a whole row.

use core::ops::Range;

/// The *head* of a public map, which is its blocks P1 and P2.
#[derive(Clone, Copy, Debug)]
pub enum Head<'a> {
    Stored(&'a [u8]),
    /// The public seed that they are expanded from.
    Seed(&'a [u8; 16]),
}

/// The dimensions of a matrix of entries that is stored row after row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    rows: usize,
    /// The bytes of a whole row.
    width: usize,
    /// How many more leading bytes each row omits than the row above it. That is one entry in a triangle,
    /// and zero in a rectangle.
    step: usize,
}

impl Layout {
    /// An upper triangle with its diagonal.
    pub const fn triangle(rows: usize, entry_len: usize) -> Self {
        Self::top_of_triangle(rows, rows, entry_len)
    }

    /// The first `rows` rows of such a triangle.
    pub const fn top_of_triangle(rows: usize, columns: usize, entry_len: usize) -> Self {
        Self { rows, width: columns * entry_len, step: entry_len }
    }

    pub const fn rectangle(rows: usize, columns: usize, entry_len: usize) -> Self {
        Self { rows, width: columns * entry_len, step: 0 }
    }

    pub const fn rows(&self) -> usize {
        self.rows
    }

    /// The bytes of a whole row.
    pub const fn width(&self) -> usize {
        self.width
    }

    /// The bytes of the matrix.
    #[allow(clippy::len_without_is_empty, reason = "no matrix is empty")]
    pub const fn len(&self) -> usize {
        self.offset(self.rows)
    }

    /// The bytes that are stored before `row`.
    #[inline(always)]
    pub const fn offset(&self, row: usize) -> usize {
        row * self.width - row * row.saturating_sub(1) / 2 * self.step
    }

    /// The place in a whole row of the first byte that `row` stores.
    #[inline(always)]
    pub const fn start(&self, row: usize) -> usize {
        row * self.step
    }

    /// How many rows start at `place` or before it.
    #[inline(always)]
    pub fn rows_from(&self, place: usize) -> usize {
        place.checked_div(self.step).map_or(self.rows, |last| self.rows.min(last + 1))
    }

    /// Cuts the rows into ranges of at most `count`.
    pub fn cut(&self, count: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let rows = self.rows;
        (0..rows).step_by(count).map(move |first| first..rows.min(first.saturating_add(count)))
    }
}
