//! The sums that a product keeps in registers.

use simd::{Simd, Vector, Windows, window_mut};

use super::{Factors, Sums, masks};
use crate::Field;

/// The most units of vectors in a tile. Without byte shuffles, one unit already fills the registers.
const MAX_UNITS: usize = 6;

/// Some of the vectors of a product, which share a tile.
#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    units: usize,
    /// Their first vector, and the number of all vectors.
    pub first: usize,
    end: usize,
    /// It starts with the first of their tables, and those for the next unit of rows are `stride` words further.
    tables: &'a [u64],
    stride: usize,
}

/// Cuts the vectors into as few groups as possible, of nearly equal sizes. Their tables start at `first_unit` of the rows.
#[inline(always)]
pub(super) fn groups<S: Simd>(
    factors: &Factors,
    first_unit: usize,
) -> impl ExactSizeIterator<Item = Group<'_>> {
    let ((tables, stride), end) = (factors.tables_from::<S>(first_unit), factors.count());
    let all = factors.field.packed_len(end);
    let count = all.div_ceil(if S::HAS_SHUFFLES { MAX_UNITS } else { 1 });
    let (size, larger) = if count > 1 { (all / count, all % count) } else { (all, 0) };
    (0..count).map(move |group| {
        let (units, start) = (size + usize::from(group < larger), group * size + group.min(larger));
        let first = start * factors.field.per_byte();
        Group { units, first, end, tables: &tables[start * S::BYTE_MAP_WORDS..], stride }
    })
}

impl<'a> Group<'a> {
    /// The tables for each of the first `count` units of rows.
    #[inline(always)]
    pub fn tables<S: Simd, const UNITS: usize>(self, count: usize) -> Windows<'a, u64> {
        Windows::new(self.tables, 0, UNITS * S::BYTE_MAP_WORDS, self.stride, count)
    }
}

/// Work on one [`Group`], which is compiled once for each size that a group can have.
pub(super) trait GroupWork {
    fn run<S: Simd, const UNITS: usize>(&mut self, simd: S, group: Group<'_>);

    #[inline(always)]
    fn run_for<S: Simd>(&mut self, simd: S, group: Group<'_>) {
        if const { !S::HAS_SHUFFLES } {
            return self.run::<S, 1>(simd, group);
        }
        match group.units {
            1 => self.run::<S, 1>(simd, group),
            2 => self.run::<S, 2>(simd, group),
            3 => self.run::<S, 3>(simd, group),
            4 => self.run::<S, 4>(simd, group),
            5 => self.run::<S, 5>(simd, group),
            _ => self.run::<S, MAX_UNITS>(simd, group),
        }
    }
}

/// The units of rows that a tile goes down.
pub(super) trait Descent<S: Simd> {
    /// Adds the terms of the unit with this index.
    fn add(&mut self, simd: S, unit: usize);

    /// Adds those of the first `depth` units.
    #[inline(always)]
    fn run(&mut self, simd: S, depth: usize) {
        if S::LANES < 8 {
            for unit in 0..depth {
                self.add(simd, unit);
            }
            return;
        }
        // 512-bit code has a three-way XOR, so it takes two units at a time.
        if depth % 2 == 1 {
            self.add(simd, depth - 1);
        }
        let mut second = 1;
        while second < depth {
            self.add(simd, second - 1);
            self.add(simd, second);
            second += 2;
        }
    }
}

/// Two registers of sums for each of `UNITS` units of vectors.
///
/// Over GF(256), the two belong to different places of a row. Over GF(16) they belong to the same place. The
/// first then has the low nibbles of the unit's two results, and the second has their high nibbles.
#[derive(Clone, Copy)]
pub(super) struct Tile<S: Simd, const UNITS: usize>([[S::Vector; 2]; UNITS]);

impl<S: Simd, const UNITS: usize> Tile<S, UNITS> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self([[simd.splat(0); 2]; UNITS])
    }

    /// The whole tile of one unit of vectors, on a back end without byte shuffles. `registers` gives those of each
    /// unit of rows. Over GF(16) they must be paired.
    #[inline(always)]
    pub fn by_masks(
        simd: S,
        field: Field,
        group: Group<'_>,
        depth: usize,
        registers: impl Fn(usize) -> [S::Vector; 2],
    ) -> Self {
        let passes = if field == Field::Gf16 { group.end - group.first } else { 2 };
        let tables = group.tables::<S, 1>(depth);
        Self([masks::descend(simd, field, tables, passes, depth, registers); UNITS])
    }

    /// Adds the terms of one unit of rows.
    #[inline(always)]
    pub fn add(&mut self, simd: S, tables: &[u64], bytes: &[S::Bytes; 2]) {
        for (unit, totals) in self.0.iter_mut().enumerate() {
            for half in 0..2 {
                totals[half] ^= simd.map_bytes(&tables[unit * S::BYTE_MAP_WORDS..], &bytes[half]);
            }
        }
    }

    /// Keeps only the bytes that `mask` selects.
    #[inline(always)]
    pub fn mask(&mut self, mask: S::Vector) {
        for totals in &mut self.0 {
            *totals = [totals[0] & mask, totals[1] & mask];
        }
    }

    /// Adds the tile to the results of its group's vectors, over GF(16).
    #[inline(always)]
    pub fn add_pairs_to(
        self,
        simd: S,
        sums: &mut Sums<'_>,
        Group { first, end, .. }: Group<'_>,
        place: usize,
    ) {
        let (bytes, stride) = (&mut *sums.bytes, sums.stride);
        let mut at = first * stride + place;
        for (unit, &totals) in self.0.iter().enumerate() {
            let ([upper, lower], row) = (simd.swap_nibbles(totals), first + 2 * unit);
            add_register(simd, upper, bytes, at);
            if unit + 1 < UNITS || row + 1 < end {
                add_register(simd, lower, bytes, at + stride);
            }
            at += 2 * stride;
        }
    }

    /// Adds the tile to the results of its group's vectors, over GF(256).
    #[inline(always)]
    pub fn add_to(
        self,
        simd: S,
        sums: &mut Sums<'_>,
        Group { first, .. }: Group<'_>,
        places: [usize; 2],
    ) {
        let (bytes, stride) = (&mut *sums.bytes, sums.stride);
        for (unit, &totals) in self.0.iter().enumerate() {
            for half in 0..2 {
                add_register(simd, totals[half], bytes, (first + unit) * stride + places[half]);
            }
        }
    }
}

#[inline(always)]
pub(super) fn add_register<S: Simd>(simd: S, terms: S::Vector, sums: &mut [u8], at: usize) {
    let sums = window_mut(sums, at, 8 * S::LANES);
    (simd.load_bytes(sums) ^ terms).store_bytes(sums);
}
