//! Matrices of entries as they are stored, and loading vectors from their rows.

use core::ops::Range;

use simd::Simd;

use super::SLACK;

/// The dimensions of a matrix of entries that is stored row after row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    rows: usize,
    /// The bytes of a whole row.
    width: usize,
    /// How many bytes later each row starts than the one above it.
    step: usize,
}

impl Layout {
    /// An upper triangle with its diagonal.
    pub const fn triangle(rows: usize, entry_len: usize) -> Self {
        Self { rows, width: rows * entry_len, step: entry_len }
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

    /// The whole matrix in the first bytes of `bytes`.
    pub fn band(self, bytes: &[u8]) -> Band<'_> {
        Band { layout: self, first: 0, end: self.rows, bytes }
    }

    /// The rows, at most `count` at a time.
    pub fn cut(&self, count: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let rows = self.rows;
        (0..rows).step_by(count).map(move |first| first..rows.min(first.saturating_add(count)))
    }
}

/// The rows from `first` up to `end` of a matrix.
#[derive(Clone, Copy)]
pub struct Band<'a> {
    pub layout: Layout,
    pub first: usize,
    pub end: usize,
    pub bytes: &'a [u8],
}

impl<'a> Band<'a> {
    /// The entries that `row` stores.
    #[inline(always)]
    pub fn entries(&self, row: usize) -> &'a [u8] {
        self.row(row).between(self.layout.start(row), self.layout.width)
    }

    /// The same, and the bytes that follow them.
    pub fn bytes_from(&self, row: usize) -> &'a [u8] {
        &self.bytes[self.layout.offset(row) - self.layout.offset(self.first)..]
    }

    /// A row past the band's end is all zeros.
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> Row<'a> {
        let Self { layout, first, end, bytes } = *self;
        if row >= end {
            return Row { bytes, origin: 0, start: 0, end: 0 };
        }
        let start = layout.start(row);
        let origin = (layout.offset(row) - layout.offset(first)).wrapping_sub(start);
        Row { bytes, origin, start, end: layout.width }
    }
}

/// A row whose byte at `place` is `bytes[origin + place]` from `start` up to `end`, and zero elsewhere.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    bytes: &'a [u8],
    /// It wraps around for the first row of a band from the middle of a triangle.
    origin: usize,
    pub start: usize,
    end: usize,
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub fn between(&self, start: usize, end: usize) -> &'a [u8] {
        &self.bytes[self.origin.wrapping_add(start)..][..end - start]
    }

    /// Whether the row stores every byte from `start` up to `end`.
    #[inline(always)]
    pub fn covers(&self, start: usize, end: usize) -> bool {
        self.start <= start && end <= self.end
    }

    /// The vector at `place`, with zeros before the row's start but not after its end.
    #[inline(always)]
    pub fn load_to_end<S: Simd>(&self, simd: S, place: usize) -> S::Vector {
        let vector = load_around(simd, self.bytes, self.origin.wrapping_add(place));
        vector ^ (vector & first_bytes(simd, self.start.saturating_sub(place)))
    }

    /// The vector at `place`, which may reach over either end of the row.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, place: usize) -> S::Vector {
        let (len, at) = (8 * S::LANES, self.origin.wrapping_add(place));
        if self.covers(place, place + len) {
            return simd.load_bytes(&self.bytes[at..]);
        }
        let [from, to] = [self.start, self.end].map(|end| end.saturating_sub(place).min(len));
        load_around(simd, self.bytes, at) & (first_bytes(simd, from) ^ first_bytes(simd, to))
    }
}

/// The vector at `at`, which may have wrapped around. What lies outside of `bytes` reads as zero.
#[inline(always)]
pub(super) fn load_around<S: Simd>(simd: S, bytes: &[u8], at: usize) -> S::Vector {
    match bytes.get(at..at.wrapping_add(8 * S::LANES)) {
        Some(window) => simd.load_bytes(window),
        None => simd.load_bytes(&copy_around(bytes, at)),
    }
}

#[cold]
#[inline(never)]
fn copy_around(bytes: &[u8], at: usize) -> [u8; SLACK] {
    let mut copy = [0; SLACK];
    let before = if at.cast_signed() < 0 { at.wrapping_neg().min(SLACK) } else { 0 };
    let inside = bytes.get(at.wrapping_add(before)..).unwrap_or_default();
    let len = inside.len().min(SLACK - before);
    copy[before..][..len].copy_from_slice(&inside[..len]);
    copy
}

/// A mask of the first `count` bytes, up to a whole vector.
#[inline(always)]
pub(super) fn first_bytes<S: Simd>(simd: S, count: usize) -> S::Vector {
    static RAMP: [[u8; SLACK]; 2] = [[0xff; SLACK], [0; SLACK]];
    simd.load_bytes(&RAMP.as_flattened()[SLACK - count.min(SLACK)..])
}
