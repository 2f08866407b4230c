//! Which parts of a table an input needs. `quadratic.md` defines rows, entries, tails and strips.

use core::{hint::select_unpredictable, ops::RangeInclusive};

use simd::Simd;

use super::{Grouping, QuadraticMap, Shape, ones::for_each_one, shape::STRIP, table::CACHE_LINE};
use crate::{Bits, bit_fields::low_mask};

/// The number of cache lines in a strip.
pub const LINES: usize = STRIP / CACHE_LINE;

/// The sources of a strip whose lines are all needed.
pub const EVERY_LINE: [usize; LINES] = [0, 1, 2, 3];

/// The rows that an input selects, longest first. In a prepared map, they are sums of rows.
pub struct Selection {
    /// The index of the last strip of each.
    ends: [u32; Bits::CAPACITY + 1],
    /// For each length in strips, how many sums are at least as long.
    counts: [u16; Self::MAX_STRIPS + 1],
}

impl Selection {
    const MAX_STRIPS: usize = Shape::new(Bits::CAPACITY, Bits::CAPACITY).unwrap().strips() + 1;

    #[inline(always)]
    pub fn new() -> Self {
        Self { ends: [0; _], counts: [0; _] }
    }

    /// Lists what `input` selects. This does not branch on single bits, because half of such
    /// branches would be mispredicted.
    #[inline(always)]
    pub fn list(&mut self, map: &QuadraticMap, input: &Bits) {
        let mut count = 0;
        let mut offer = |[first, len]: [u32; 2], sum: u32, is_selected: bool| {
            self.ends[count] = (first + sum * len).wrapping_sub(1);
            count += usize::from(is_selected);
            self.counts[len as usize] = count as u16;
        };
        match map.table.grouping {
            Grouping::PLAIN => {
                for_each_one(map.shape, input, |i| offer(map.table.spans[i], 1, true))
            }
            Grouping::Subsets(rows) => {
                let per_word = 64 / rows;
                for (index, spans) in map.table.spans.chunks(per_word).enumerate() {
                    let mut bits = input.word_at(index * per_word * rows);
                    for &span in spans {
                        let subset = bits as u32 & ((1 << rows) - 1);
                        offer(span, subset, subset != 0);
                        bits >>= rows;
                    }
                }
            }
            Grouping::Total => {
                const ROWS: usize = Grouping::TOTAL_ROWS;
                for (index, &span) in map.table.spans.iter().enumerate() {
                    let rows = input.word_at(index * ROWS) & low_mask(ROWS);
                    let takes_total = rows.count_ones() as usize > ROWS / 2;
                    let sums = rows ^ (u64::from(takes_total) * low_mask(ROWS + 1));
                    (0..ROWS as u32 + 1).for_each(|bit| offer(span, bit + 1, sums >> bit & 1 == 1));
                }
            }
        }
        // No selected row need have a given length.
        let mut longer = 0;
        for count in self.counts[..=map.shape.strips()].iter_mut().rev() {
            longer = longer.max(*count);
            *count = longer;
        }
    }

    /// Prefetches each selected row from start to end. The inner loop jumps from row to row, which is
    /// slow if they must come from memory.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, strips: &[[u8; STRIP]]) {
        for len in (1..Self::MAX_STRIPS).rev() {
            for &end in &self.ends[self.counts[len + 1].into()..self.counts[len].into()] {
                for strip in &strips[end as usize + 1 - len..][..len] {
                    strip.iter().step_by(CACHE_LINE).for_each(|line| simd.prefetch(line));
                }
            }
        }
    }

    #[inline(always)]
    pub fn reaching(&self, strip: usize) -> &[u32] {
        &self.ends[..self.counts[strip + 1].into()]
    }
}

/// Which cache lines of a row hold its tail, or the entry of a variable that is 1. They are counted from the
/// end.
pub struct NeededLines([[bool; LINES]; Selection::MAX_STRIPS]);

impl NeededLines {
    /// Whether marking the lines saves more than it costs.
    #[inline(always)]
    pub fn suits(map: &QuadraticMap) -> bool {
        /// With shorter entries nearly every line is needed. Longer ones can touch three lines.
        const ENTRY_BYTES: RangeInclusive<usize> = 24..=CACHE_LINE;
        /// A smaller table may fit the level-2 cache, from which a line comes cheaply.
        const TABLE_BYTES: usize = 2 << 20;
        ENTRY_BYTES.contains(&map.shape.entry_bytes())
            && size_of_val(map.table.strips()) > TABLE_BYTES
    }

    #[inline(always)]
    pub fn new() -> Self {
        Self([[false; _]; _])
    }

    #[inline(always)]
    pub fn mark(&mut self, shape: Shape, input: &Bits) {
        let (lines, width) = (self.0.as_flattened_mut(), shape.entry_bytes());
        lines[..shape.tail_bytes().div_ceil(CACHE_LINE)].fill(true);
        for_each_one(shape, input, |j| {
            lines[(shape.bytes_from(j) - 1) / CACHE_LINE] = true;
            lines[(shape.bytes_from(j) - width) / CACHE_LINE] = true;
        });
    }

    /// For each line of a strip, the one to read in its place. One that is not needed is replaced by one that is, which spares its
    /// transfer without a branch.
    #[inline(always)]
    pub fn sources(&self, strip: usize) -> [usize; LINES] {
        let needed = u32::from_be_bytes(self.0[strip].map(u8::from));
        let substitute = needed.trailing_zeros() as usize / 8;
        EVERY_LINE.map(|line| select_unpredictable(needed >> (8 * line) & 1 == 1, line, substitute))
    }
}
