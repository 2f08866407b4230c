//! Dot products of vectors with lists of entries.
//!
//! For all rows of a matrix, that is the product of the vectors with the transposed matrix. A row of the transpose
//! has one entry from each row of the matrix, and a register seldom has the length of an entry. So the transpose is
//! never stored. Each of its registers is blended from two loads: the end of one entry, and the start of the next.

use simd::{Kernel, Simd, Windows};

use super::{
    Entries, Factors, Rows, Sums,
    band::prefix_mask,
    scalars::AddDot,
    tile::{Descent, Group, GroupWork, Tile, groups},
};
use crate::Field;

impl Factors {
    /// Adds a dot product to each result k of `sums`, which is one entry. Entry i of `entries` is multiplied by
    /// element `first` + i of vector k.
    ///
    /// - The entries must lie end to end. Room for one more, and then slack, must follow them.
    /// - Over GF(16), `first` must be even. After an odd number of entries, the next element must be zero or missing.
    /// - Over GF(256), there must be only one vector.
    pub fn add_dots(&self, first: usize, entries: Entries<'_>, sums: Sums<'_>) {
        assert!(entries.stride == entries.len && first + entries.count <= self.vector_len());
        if self.field == Field::Gf256 {
            assert_eq!(self.count(), 1);
            return self.add_dot(0, first, entries, sums.bytes);
        }
        let (first_unit, starts) = (self.unit_of(first), Entries { count: 1, ..entries });
        self.backend.run(Dots { factors: self, first_unit, starts, count: entries.count, sums });
    }

    /// Like [`super::Scalars::add_dot`], for the vector with this index. This is for GF(256), where a table belongs
    /// to a single vector.
    pub fn add_dot(&self, vector: usize, first: usize, entries: Entries<'_>, sum: &mut [u8]) {
        assert_eq!(self.field, Field::Gf256);
        let (tables, stride) = (&self.tables[..], self.count());
        let first = first * stride + vector;
        self.backend.run(AddDot { field: self.field, tables, first, stride, entries, sum });
    }

    /// The dot product of each vector i with each row j of `rows`, as entry j of row i. This is for GF(16).
    pub fn pair_values(&self, rows: &Rows) -> Rows {
        assert_eq!(self.field, Field::Gf16);
        let mut pairs = Rows::zeroed(self.count(), rows.count(), rows.entry_len());
        let (starts, count) = (rows.down(0, 0, rows.count()), self.vector_len());
        self.backend.run(Dots {
            factors: self,
            first_unit: 0,
            starts,
            count,
            sums: pairs.sums_from(0),
        });
        pairs
    }
}

struct Dots<'a> {
    factors: &'a Factors,
    /// The unit of each vector's elements that multiplies the first entries.
    first_unit: usize,
    /// The first entry of each list, and the number of entries in a list.
    starts: Entries<'a>,
    count: usize,
    sums: Sums<'a>,
}

impl Kernel for Dots<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        for group in groups::<S>(self.factors, self.first_unit) {
            self.run_for(simd, group);
        }
    }
}

impl GroupWork for Dots<'_> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn run<S: Simd, const UNITS: usize>(&mut self, simd: S, group: Group<'_>) {
        let (starts, count, mut sums) = (self.starts, self.count, self.sums.reborrow());
        let (register, len) = (8 * S::LANES, starts.len);
        let mut place = 0;
        while place < starts.count * len {
            // The first `split` bytes of the tile are from `list`, and the others from the next list.
            let (list, split) = (place / len, len - place % len);
            let has_next = list + 1 < starts.count;
            let width = register.min(split + if has_next { len } else { 0 });
            let first = list * starts.stride + len - split;
            let second = if has_next { first + starts.stride - len } else { first };
            let depth = count.div_ceil(2);
            let loads = |at: usize| Windows::new(starts.bytes, at, register, 2 * len, depth);
            let mut descent = Blend::<S, UNITS> {
                tile: Tile::zero(simd),
                tables: group.tables::<S, UNITS>(depth),
                entries: [[loads(first), loads(second)], [loads(first + len), loads(second + len)]],
                mask: prefix_mask(simd, split),
            };
            if const { S::HAS_SHUFFLES } {
                descent.run(simd, depth);
            } else {
                let paired = |unit| simd.swap_nibbles(descent.registers(simd, unit));
                descent.tile = Tile::by_masks(simd, Field::Gf16, group, depth, paired);
            }
            let mut tile = descent.tile;
            tile.mask(prefix_mask(simd, width));
            tile.add_pairs_to(simd, &mut sums, group, place);
            place += width;
        }
    }
}

/// A tile on its way along two lists. It takes the bytes that `mask` selects from the first.
struct Blend<'a, S: Simd, const UNITS: usize> {
    tile: Tile<S, UNITS>,
    tables: Windows<'a, u64>,
    /// For the even entries and for the odd ones, their bytes in each list.
    entries: [[Windows<'a, u8>; 2]; 2],
    mask: S::Vector,
}

impl<S: Simd, const UNITS: usize> Blend<'_, S, UNITS> {
    #[inline(always)]
    fn registers(&self, simd: S, unit: usize) -> [S::Vector; 2] {
        let mut registers = [self.mask; 2];
        for (register, [first, second]) in registers.iter_mut().zip(&self.entries) {
            let (first, second) =
                (simd.load_bytes(first.get(unit)), simd.load_bytes(second.get(unit)));
            *register = second ^ ((first ^ second) & self.mask);
        }
        registers
    }
}

impl<S: Simd, const UNITS: usize> Descent<S> for Blend<'_, S, UNITS> {
    #[inline(always)]
    fn add(&mut self, simd: S, unit: usize) {
        let bytes = simd.prepare_nibble_pairs(self.registers(simd, unit));
        self.tile.add(simd, self.tables.get(unit), &bytes);
    }
}
