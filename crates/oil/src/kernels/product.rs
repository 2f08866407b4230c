//! Vectors times vertical strips of a matrix. This is the loop in which MAYO and UOV spend most of their time.

use simd::{Kernel, Simd, Windows};

use super::{
    Factors, MAX_REGISTER, Sums,
    tile::{Descent, Group, GroupWork, Tile, add_register, groups},
};
use crate::Field;

/// The bytes that the first-level cache of any current CPU holds.
const FIRST_LEVEL_CACHE: usize = 32 << 10;

/// The bytes of a row that one strip covers. For each unit of rows, it fills two of the widest registers.
pub(super) const fn strip_width(field: Field) -> usize {
    2 * MAX_REGISTER / field.per_byte()
}

/// Where a strip's top is stored, and its number of units of rows. The rows below those are zero in this strip.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub start: usize,
    pub depth: usize,
}

/// Strips that lie side by side in a matrix.
#[derive(Clone, Copy)]
pub(super) struct StripsRef<'a> {
    pub bytes: &'a [u8],
    pub strips: &'a [Strip],
    /// The distance from one unit of rows to the next.
    pub stride: usize,
    /// The distance from a unit's first register to its second.
    pub second: usize,
    /// Whether those are two rows over GF(16), whose nibbles have yet to be paired.
    pub needs_pairing: bool,
}

impl StripsRef<'_> {
    /// Adds each row i, times element `first` + i of vector k, to result k of `sums`.
    pub fn add_product(self, factors: &Factors, first: usize, sums: Sums<'_>) {
        let first_unit = factors.unit_of(first);
        factors.backend.run(Product { matrix: self, factors, first_unit, sums, place: 0 });
    }
}

struct Product<'a> {
    matrix: StripsRef<'a>,
    factors: &'a Factors,
    /// The unit of each vector's elements that multiplies the first rows.
    first_unit: usize,
    sums: Sums<'a>,
    /// The left edge of the matrix in a row of sums.
    place: usize,
}

impl Kernel for Product<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    /// With several groups of vectors, all take a few strips while those are in the first-level cache.
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let (factors, first_unit, all) = (self.factors, self.first_unit, self.matrix.strips);
        let is_large = self.matrix.bytes.len() > FIRST_LEVEL_CACHE;
        let at_once =
            if is_large && groups::<S>(factors, first_unit).len() > 1 { 1 } else { all.len() };
        for strips in all.chunks(at_once) {
            self.matrix.strips = strips;
            for group in groups::<S>(factors, first_unit) {
                self.run_for(simd, group);
            }
            self.place += at_once * strip_width(factors.field);
        }
    }
}

impl GroupWork for Product<'_> {
    /// With one unit of vectors, memory sets the speed. On 256-bit back ends, two tiles then cover a strip's width,
    /// so that it is read in one pass. Where there are 32 registers, several tiles share each load of a table.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn run<S: Simd, const UNITS: usize>(&mut self, simd: S, group: Group<'_>) {
        if const { S::REDUCES_LATE && UNITS == 1 } && self.factors.field == Field::Gf256 {
            self.multiply_unreduced(simd, group);
        } else if const { S::HAS_SHUFFLES } && self.matrix.needs_pairing {
            if const { S::REGISTERS == 32 && UNITS <= 5 } {
                self.multiply::<S, UNITS, 2, true>(simd, group);
            } else {
                self.multiply::<S, UNITS, 1, true>(simd, group);
            }
        } else if const { S::REGISTERS == 32 && UNITS <= 2 } {
            self.multiply::<S, UNITS, 4, false>(simd, group);
        } else if const { S::REGISTERS == 32 && UNITS <= 5 || UNITS == 1 && S::LANES == 4 } {
            self.multiply::<S, UNITS, 2, false>(simd, group);
        } else {
            self.multiply::<S, UNITS, 1, false>(simd, group);
        }
    }
}

impl Product<'_> {
    /// One vector over GF(256), on a back end that has a multiplier for bytes. Each sum is reduced only at the bottom
    /// of its strip.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn multiply_unreduced<S: Simd>(&mut self, simd: S, group: Group<'_>) {
        let (StripsRef { bytes, strips, stride, second, .. }, len) = (self.matrix, 8 * S::LANES);
        let sums = &mut self.sums.bytes[group.first * self.sums.stride + self.place..];
        for half in 0..2 * strips.len() {
            let Strip { start, depth } = strips[half / 2];
            let rows = Windows::new(bytes, start + half % 2 * second, MAX_REGISTER, stride, depth);
            let tables = group.tables::<S, 1>(depth);
            let totals = &mut [[simd.splat(0); 2]; MAX_REGISTER / 16][..MAX_REGISTER / len];
            for row in 0..depth {
                for (register, total) in totals.iter_mut().enumerate() {
                    let bytes = simd.load_bytes(&rows.get(row)[register * len..]);
                    *total = simd.add_unreduced(*total, tables.get(row), bytes);
                }
            }
            for (register, &total) in totals.iter().enumerate() {
                add_register(simd, simd.reduce(total), sums, half * MAX_REGISTER + register * len);
            }
        }
    }

    /// Goes down each strip with `TILES` tiles side by side, as often as its width requires.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn multiply<S: Simd, const UNITS: usize, const TILES: usize, const PAIRS: bool>(
        &mut self,
        simd: S,
        group: Group<'_>,
    ) {
        let StripsRef { bytes, strips, stride, second, .. } = self.matrix;
        let (field, len) = (self.factors.field, 8 * S::LANES);
        let (mut place, mut sums) = (self.place, self.sums.reborrow());
        for &Strip { start, depth } in strips {
            for left in (0..MAX_REGISTER / (TILES * len)).map(|part| part * TILES * len) {
                let half =
                    |at: usize| Windows::new(bytes, start + left + at, TILES * len, stride, depth);
                let mut descent = Tiles::<S, UNITS, TILES, PAIRS> {
                    tiles: [Tile::zero(simd); TILES],
                    tables: group.tables::<S, UNITS>(depth),
                    halves: [half(0), half(second)],
                };
                if const { S::HAS_SHUFFLES } {
                    descent.run(simd, depth);
                } else {
                    let registers =
                        |unit| descent.halves.map(|half| simd.load_bytes(half.get(unit)));
                    descent.tiles = [Tile::by_masks(simd, field, group, depth, registers); TILES];
                }
                for (index, tile) in descent.tiles.into_iter().enumerate() {
                    let place = place + left + index * len;
                    if PAIRS || field == Field::Gf16 {
                        tile.add_pairs_to(simd, &mut sums, group, place);
                    } else {
                        tile.add_to(simd, &mut sums, group, [place, place + MAX_REGISTER]);
                    }
                }
            }
            place += strip_width(field);
        }
    }
}

/// Tiles on their way down a strip, with their tables and the two registers of each unit.
struct Tiles<'a, S: Simd, const UNITS: usize, const TILES: usize, const PAIRS: bool> {
    tiles: [Tile<S, UNITS>; TILES],
    tables: Windows<'a, u64>,
    halves: [Windows<'a, u8>; 2],
}

impl<S: Simd, const UNITS: usize, const TILES: usize, const PAIRS: bool> Descent<S>
    for Tiles<'_, S, UNITS, TILES, PAIRS>
{
    #[inline(always)]
    fn add(&mut self, simd: S, unit: usize) {
        let (tables, first, second) =
            (self.tables.get(unit), self.halves[0].get(unit), self.halves[1].get(unit));
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            let at = index * 8 * S::LANES;
            let (a, b) = (simd.load_bytes(&first[at..]), simd.load_bytes(&second[at..]));
            let bytes = if PAIRS {
                simd.prepare_nibble_pairs([a, b])
            } else {
                [simd.prepare_bytes(a), simd.prepare_bytes(b)]
            };
            tile.add(simd, tables, &bytes);
        }
    }
}
