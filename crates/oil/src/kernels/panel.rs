//! Vectors times a matrix that is stored row after row, or is expanded in that order.
//!
//! A product wants many rows at once, but only a short piece of each. A *panel* is such a rectangle, and is small
//! enough for the first-level cache. AES in counter mode can start anywhere, so a compact key is expanded straight
//! into one panel after another.

use core::ops::Range;

use arrayvec::ArrayVec;
use simd::{Buffer, Kernel, Run, Simd, Vector};

use super::{
    Band, Factors, Layout, MAX_REGISTER, SLACK, Stream, Sums,
    product::{Strip, StripsRef, strip_width},
};
use crate::Field;

/// The bytes of each row in a panel.
const WIDTH: usize = 512;
/// The stream comes in whole chunks, which spill over a row's ends. So each row has a margin on both sides.
const MARGIN: usize = Stream::CHUNK;
const STRIDE: usize = WIDTH + 2 * MARGIN;
const MAX_ROWS: usize = 48;
/// Sums of at most this many entries count as small. MAYO's at level 128 do.
const SMALL_SUMS: usize = 2000;

/// A matrix whose rows lie end to end.
#[derive(Clone, Copy)]
pub enum Matrix<'a> {
    Stored(Band<'a>),
    /// It starts at this position of the stream.
    Streamed(&'a Stream, usize, Layout),
}

/// The part of a matrix that is in a panel.
struct Rectangle {
    layout: Layout,
    rows: Range<usize>,
    places: Range<usize>,
}

/// The memory for one panel at a time, and the vectors to multiply by.
pub struct Panel<'a> {
    factors: &'a Factors,
    rows: usize,
    bytes: Buffer<u8>,
}

impl<'a> Panel<'a> {
    pub fn new(factors: &'a Factors) -> Self {
        // Higher panels save passes over the sums. While those are small, it matters more to take little memory.
        let is_small = factors.count() * factors.vector_len() <= SMALL_SUMS;
        // With masks, each pass over the sums is much dearer.
        let most = if is_small && factors.backend.has_shuffles() { MAX_ROWS / 2 } else { MAX_ROWS };
        let bands = factors.vector_len().div_ceil(most);
        let rows = factors.vector_len().div_ceil(bands).next_multiple_of(2);
        Self { factors, rows, bytes: Buffer::zeroed(rows * STRIDE + SLACK) }
    }

    /// Adds each row i of `matrix`, times element `first` + i of vector k, to result k of `sums`.
    ///
    /// Over GF(16), `first` and a band's first row must be even.
    pub fn add_product(&mut self, first: usize, matrix: Matrix<'_>, sums: Sums<'_>) {
        let (layout, all_rows) = match matrix {
            Matrix::Stored(band) => (band.layout, band.first..band.end),
            Matrix::Streamed(_, _, layout) => (layout, 0..layout.rows()),
        };
        let field = self.factors.field;
        for top in all_rows.clone().step_by(self.rows) {
            let (end, left) = (
                all_rows.end.min(top + self.rows),
                layout.start(top) / MAX_REGISTER * MAX_REGISTER,
            );
            let mut runs = ArrayVec::new();
            for left in (left..layout.width()).step_by(WIDTH) {
                let (places, mut strips) = (
                    left..layout.width().min(left + WIDTH),
                    ArrayVec::<_, { WIDTH / MAX_REGISTER }>::new(),
                );
                let mut rows = 0;
                for place in places.clone().step_by(strip_width(field)) {
                    rows = layout.rows_from(place + strip_width(field) - 1).min(end) - top;
                    strips.push(Strip {
                        start: MARGIN + place - left,
                        depth: field.packed_len(rows),
                    });
                }
                let piece = Rectangle { layout, rows: top..top + rows, places };
                match matrix {
                    Matrix::Stored(band) => self.copy(band, &piece),
                    Matrix::Streamed(stream, origin, _) => {
                        self.expand(stream, origin, &piece, &mut runs)
                    }
                }
                self.clear_around(&piece);

                // With few vectors, it is quicker for each of their groups to pair the rows as it loads them.
                let are_few = self.factors.count() <= 24 && self.factors.backend.has_shuffles();
                let needs_pairing = field == Field::Gf16 && are_few;
                if field == Field::Gf16 && !needs_pairing {
                    self.factors
                        .backend
                        .run(Pair(&mut self.bytes[..rows.next_multiple_of(2) * STRIDE]));
                }
                let second = if field == Field::Gf16 { STRIDE } else { MAX_REGISTER };
                let stride = field.per_byte() * STRIDE;
                let sums = Sums { bytes: &mut sums.bytes[left..], stride: sums.stride };
                StripsRef { bytes: &self.bytes, strips: &strips, stride, second, needs_pairing }
                    .add_product(self.factors, first + top, sums);
            }
        }
    }

    fn copy(&mut self, band: Band<'_>, Rectangle { rows, places, .. }: &Rectangle) {
        for (row, out) in rows.clone().zip(self.bytes.as_chunks_mut::<STRIDE>().0) {
            let (row, out) = (band.row(row), &mut out[MARGIN..][..WIDTH]);
            if row.covers(places.start, places.start + WIDTH) {
                out.copy_from_slice(row.between(places.start, places.start + WIDTH));
            } else if row.start < places.end {
                let start = row.start.max(places.start);
                out[start - places.start..places.len()]
                    .copy_from_slice(row.between(start, places.end));
            }
        }
    }

    /// For each row that has begun, `runs` holds the piece of the stream that the previous panel took. This panel
    /// continues it.
    fn expand(
        &mut self,
        stream: &Stream,
        origin: usize,
        &Rectangle { layout, ref rows, ref places }: &Rectangle,
        runs: &mut ArrayVec<Run, MAX_ROWS>,
    ) {
        let len_from = |row: usize, at: usize| {
            (row * STRIDE + MARGIN + places.len())
                .saturating_sub(at)
                .next_multiple_of(Stream::CHUNK)
        };
        let outs = self.bytes.as_chunks_mut::<STRIDE>().0;
        for (index, (run, out)) in runs.iter_mut().zip(outs).enumerate() {
            // What spilled over the right edge is the start of this panel.
            out.copy_within(MARGIN + WIDTH.., MARGIN);
            let at = run.at + run.len - WIDTH;
            *run = Run { position: run.position + run.len, at, len: len_from(index, at) };
        }
        for row in rows.start + runs.len()..rows.end.min(layout.rows_from(places.end - 1)) {
            let (position, index) = (origin + layout.offset(row), runs.len());
            let early = position % Stream::CHUNK;
            let at = index * STRIDE + MARGIN + layout.start(row) - places.start - early;
            runs.push(Run { position: position - early, at, len: len_from(index, at) });
        }
        stream.fill_runs(runs, &mut self.bytes);
    }

    /// Writes zeros below the diagonal, past the ends of the rows, and in the partner of a last odd row.
    fn clear_around(&mut self, &Rectangle { layout, ref rows, ref places }: &Rectangle) {
        let outs = &mut self.bytes.as_chunks_mut::<STRIDE>().0[..rows.len().next_multiple_of(2)];
        for row in
            layout.rows_from(places.start).clamp(rows.start, rows.end)..rows.start + outs.len()
        {
            let start = if row < rows.end { layout.start(row) - places.start } else { WIDTH };
            outs[row - rows.start][MARGIN..][..start.min(WIDTH)].fill(0);
        }
        if !places.len().is_multiple_of(strip_width(self.factors.field)) {
            for out in outs {
                // A strip reaches less than two registers past the end.
                for register in out[MARGIN + places.len()..].as_chunks_mut().0.iter_mut().take(2) {
                    *register = [0; MAX_REGISTER];
                }
            }
        }
    }
}

/// Pairs the nibbles of each two rows of a panel.
struct Pair<'a>(&'a mut [u8]);

impl Kernel for Pair<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for [upper, lower] in self.0.as_chunks_mut::<STRIDE>().0.as_chunks_mut().0 {
            for at in (MARGIN..MARGIN + WIDTH).step_by(8 * S::LANES) {
                let paired = simd
                    .swap_nibbles([simd.load_bytes(&upper[at..]), simd.load_bytes(&lower[at..])]);
                paired[0].store_bytes(&mut upper[at..]);
                paired[1].store_bytes(&mut lower[at..]);
            }
        }
    }
}
