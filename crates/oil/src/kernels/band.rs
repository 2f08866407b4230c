//! Loading registers from the rows of a matrix of entries.

use simd::Simd;

use super::{Layout, MAX_REGISTER};

impl Layout {
    /// The whole matrix in the first bytes of `bytes`.
    pub fn band(self, bytes: &[u8]) -> Band<'_> {
        Band { layout: self, first: 0, end: self.rows(), bytes }
    }
}

/// Consecutive rows of a matrix, from `first` up to but not including `end`. `bytes` starts with row
/// `first`.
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
        self.row(row).between(self.layout.start(row), self.layout.width())
    }

    /// The entries that `row` stores, and all of the band's bytes that follow them.
    pub fn bytes_from(&self, row: usize) -> &'a [u8] {
        &self.bytes[self.layout.offset(row) - self.layout.offset(self.first)..]
    }

    /// The whole row with this index. A row past the band's end is all zeros.
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> Row<'a> {
        let Self { layout, first, end, bytes } = *self;
        if row >= end {
            return Row { bytes, origin: 0, start: 0, end: 0 };
        }
        let start = layout.start(row);
        let origin = (layout.offset(row) - layout.offset(first)).wrapping_sub(start);
        Row { bytes, origin, start, end: layout.width() }
    }
}

/// A whole row. From `start` up to `end`, its byte at `place` is `bytes[origin + place]`. Elsewhere it is
/// zero.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    bytes: &'a [u8],
    /// Where place 0 would lie in `bytes`. If a band starts in the middle of a triangle, that can be before
    /// the start of `bytes`. The negative offset is then stored as a wrapped number.
    origin: usize,
    pub start: usize,
    pub end: usize,
}

impl<'a> Row<'a> {
    /// The row with `count` more zeros before it.
    #[inline(always)]
    pub fn moved_right(self, count: usize) -> Self {
        let Self { origin, start, end, .. } = self;
        Self { origin: origin.wrapping_sub(count), start: start + count, end: end + count, ..self }
    }

    #[inline(always)]
    pub fn between(&self, start: usize, end: usize) -> &'a [u8] {
        &self.bytes[self.origin.wrapping_add(start)..][..end - start]
    }

    /// Whether the row stores every byte from `start` up to `end`.
    #[inline(always)]
    pub fn covers(&self, start: usize, end: usize) -> bool {
        self.start <= start && end <= self.end
    }

    /// Loads a register from `place`. Bytes before the row's start are zero. Bytes after its end are not
    /// masked, so the caller must discard them.
    #[inline(always)]
    pub fn load_to_end<S: Simd>(&self, simd: S, place: usize) -> S::Vector {
        let vector = load_padded(simd, self.bytes, self.origin.wrapping_add(place));
        vector ^ (vector & prefix_mask(simd, self.start.saturating_sub(place)))
    }

    /// Loads a register from `place`. Bytes before the row's start or after its end are zero.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, place: usize) -> S::Vector {
        let (len, at) = (8 * S::LANES, self.origin.wrapping_add(place));
        if self.covers(place, place + len) {
            return simd.load_bytes(&self.bytes[at..]);
        }
        let [from, to] = [self.start, self.end].map(|end| end.saturating_sub(place).min(len));
        load_padded(simd, self.bytes, at) & (prefix_mask(simd, from) ^ prefix_mask(simd, to))
    }
}

/// The offset of each register that `len` bytes need. This is quicker than `step_by` in a short loop.
#[inline(always)]
pub(super) fn places<S: Simd>(len: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(8 * S::LANES)).map(|index| index * 8 * S::LANES)
}

/// Loads a register from offset `at`, with zeros for whatever lies outside `bytes`. The offset may be a
/// negative number that has wrapped around.
#[inline(always)]
pub(super) fn load_padded<S: Simd>(simd: S, bytes: &[u8], at: usize) -> S::Vector {
    match bytes.get(at..at.wrapping_add(8 * S::LANES)) {
        Some(window) => simd.load_bytes(window),
        None => simd.load_bytes(&copy_padded(bytes, at)),
    }
}

#[cold]
#[inline(never)]
fn copy_padded(bytes: &[u8], at: usize) -> [u8; MAX_REGISTER] {
    let mut copy = [0; MAX_REGISTER];
    let before = if at.cast_signed() < 0 { at.wrapping_neg().min(MAX_REGISTER) } else { 0 };
    let inside = bytes.get(at.wrapping_add(before)..).unwrap_or_default();
    let len = inside.len().min(MAX_REGISTER - before);
    copy[before..][..len].copy_from_slice(&inside[..len]);
    copy
}

/// A register whose first `count` bytes are all ones, and whose other bytes are zero. `count` may exceed
/// the register's length.
#[inline(always)]
pub(super) fn prefix_mask<S: Simd>(simd: S, count: usize) -> S::Vector {
    static ONES_THEN_ZEROS: [[u8; MAX_REGISTER]; 2] = [[0xff; MAX_REGISTER], [0; MAX_REGISTER]];
    simd.load_bytes(&ONES_THEN_ZEROS.as_flattened()[MAX_REGISTER - count.min(MAX_REGISTER)..])
}
