//! One vector times a matrix.

use simd::{Backend, Buffer, Kernel, Simd, Vector, Windows, WindowsMut};

use super::{
    Band, Entries,
    band::{load_padded, prefix_mask},
    sum::{ScalarWork, Sum},
    tables::Doubling,
};
use crate::Field;

/// One vector, with each element turned into the table that multiplies by it.
pub struct Scalars {
    field: Field,
    backend: Backend,
    tables: Buffer,
}

impl Scalars {
    /// How many rows [`Self::add_rows`] takes in one pass.
    pub const BAND_ROWS: usize = 4;

    pub fn new(field: Field, backend: Backend, elements: &[u8]) -> Self {
        let mut scalars = Self::zero(field, backend, elements.len());
        scalars.set(elements);
        scalars
    }

    pub fn zero(field: Field, backend: Backend, len: usize) -> Self {
        Self { field, backend, tables: backend.run(AllocateTables(len)) }
    }

    /// Replaces the vector, and reuses its memory. The new one must not have more elements.
    pub fn set(&mut self, elements: &[u8]) {
        self.backend.run(Tabulate { field: self.field, elements, tables: &mut self.tables });
    }

    /// Adds a vector-matrix product to `sums`, which is a whole row. Row i of the matrix is multiplied by
    /// element `first` + i, and only the rows in `band` count.
    pub fn add_rows(&self, first: usize, band: Band<'_>, sums: &mut [u8]) {
        self.backend.run(AddRows { field: self.field, tables: &self.tables, first, band, sums });
    }

    /// Adds a dot product to the entry `sum`. Entry i of `entries` is multiplied by element `first` + i.
    pub fn add_dot(&self, first: usize, entries: Entries<'_>, sum: &mut [u8]) {
        let Self { field, backend, ref tables } = *self;
        backend.run(AddDot { field, tables, first, stride: 1, entries, sum });
    }
}

struct AllocateTables(usize);

impl Kernel for AllocateTables {
    type Output = Buffer;
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Buffer {
        Buffer::zeroed(self.0.next_multiple_of(8) * S::BYTE_MAP_WORDS)
    }
}

struct Tabulate<'a> {
    field: Field,
    elements: &'a [u8],
    tables: &'a mut [u64],
}

impl Kernel for Tabulate<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { field, elements, tables } = self;
        let (words, doubling) = (S::BYTE_MAP_WORDS, Doubling::new(simd, field));
        for first in (0..elements.len()).step_by(8 * S::LANES) {
            let low = load_padded(simd, elements, first);
            let (count, tables) = (elements.len() - first, &mut tables[first * words..]);
            // Masks treat both nibbles of a byte in their first pass.
            let high = if S::HAS_SHUFFLES { low << 4 } else { low };
            doubling.tabulate(simd, [low, high], count, words, tables);
        }
    }
}

struct AddRows<'a> {
    field: Field,
    tables: &'a [u64],
    first: usize,
    band: Band<'a>,
    sums: &'a mut [u8],
}

impl Kernel for AddRows<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let field = self.field;
        self.run_for(simd, field);
    }
}

impl ScalarWork for AddRows<'_> {
    #[inline(always)]
    fn run_with<S: Simd, T: Sum<S>>(self, simd: S, field: Field) {
        let Self { tables, first, band, sums, .. } = self;
        let mut row = band.first;
        while row < band.end {
            let tables = &tables[(first + row) * S::BYTE_MAP_WORDS..];
            row += match band.end - row {
                4.. => add_rows::<S, T, 4>(simd, field, tables, &band, row, sums),
                2.. => add_rows::<S, T, 2>(simd, field, tables, &band, row, sums),
                _ => add_rows::<S, T, 1>(simd, field, tables, &band, row, sums),
            };
        }
    }
}

/// Adds `ROWS` rows in one pass over the sums, and returns that number.
#[cfg_attr(not(unoptimised), inline(always))]
fn add_rows<S: Simd, T: Sum<S>, const ROWS: usize>(
    simd: S,
    field: Field,
    tables: &[u64],
    band: &Band<'_>,
    first: usize,
    sums: &mut [u8],
) -> usize {
    let (len, words, width) = (8 * S::LANES, S::BYTE_MAP_WORDS, band.layout.width());
    let (mut rows, mut maps) = ([band.row(first); ROWS], [[0; 8]; ROWS]);
    for index in 0..ROWS {
        rows[index] = band.row(first + index);
        // A copy, which the compiler can keep in registers while the sums are stored.
        maps[index][..words].copy_from_slice(&tables[index * words..][..words]);
    }

    // From `start` up to `end`, all the rows store whole registers, so no masks are needed.
    let end = width / len * len;
    let start = rows[ROWS - 1].start.next_multiple_of(len).min(end);
    // The registers before `start`, and the one at `end`, do need masks.
    let edges = (rows[0].start / len * len..start).step_by(len).chain((end < width).then_some(end));
    for place in edges {
        let mut sum = T::zero(simd);
        for (row, map) in rows.iter().zip(&maps) {
            sum.add(simd, map, row.load_to_end(simd, place));
        }
        let sum = sum.total(simd, field) & prefix_mask(simd, width - place);
        (simd.load_bytes(&sums[place..]) ^ sum).store_bytes(&mut sums[place..]);
    }
    if start < end {
        let count = (end - start) / len;
        let mut runs = [Windows::new(rows[0].between(start, end), 0, len, len, count); ROWS];
        for index in 1..ROWS {
            runs[index] = Windows::new(rows[index].between(start, end), 0, len, len, count);
        }
        let mut sums = WindowsMut::new(&mut sums[start..end], len, count);
        for register in 0..count {
            let sums = sums.get(register);
            let (before, mut sum) = (simd.load_bytes(sums), T::zero(simd));
            for index in 0..ROWS {
                let bytes = simd.load_bytes(runs[index].get(register));
                sum.add(simd, &maps[index], bytes);
            }
            (before ^ sum.total(simd, field)).store_bytes(sums);
        }
    }
    ROWS
}

/// Entry i is multiplied by the table with the index `first` + i·`stride`.
pub(super) struct AddDot<'a> {
    pub field: Field,
    pub tables: &'a [u64],
    pub first: usize,
    pub stride: usize,
    pub entries: Entries<'a>,
    pub sum: &'a mut [u8],
}

impl Kernel for AddDot<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let field = self.field;
        self.run_for(simd, field);
    }
}

impl ScalarWork for AddDot<'_> {
    #[inline(always)]
    fn run_with<S: Simd, T: Sum<S>>(self, simd: S, field: Field) {
        let Self { tables, first, stride, entries, sum, .. } = self;
        let (len, words) = (8 * S::LANES, S::BYTE_MAP_WORDS);
        let tables = Windows::new(tables, first * words, words, stride * words, entries.count);
        let mut place = 0;
        while place < entries.len {
            place += match (entries.len - place).div_ceil(len) {
                // The planes of one register already fill the CPU's.
                _ if const { !S::HAS_SHUFFLES } => {
                    add_registers::<S, T, 1>(simd, field, tables, entries, place, sum)
                }
                3.. => add_registers::<S, T, 3>(simd, field, tables, entries, place, sum),
                2 => add_registers::<S, T, 2>(simd, field, tables, entries, place, sum),
                _ => add_registers::<S, T, 1>(simd, field, tables, entries, place, sum),
            };
        }
    }
}

/// Computes `REGISTERS` registers of the dot product, from byte `start` on. Returns their length in bytes.
#[cfg_attr(not(unoptimised), inline(always))]
fn add_registers<S: Simd, T: Sum<S>, const REGISTERS: usize>(
    simd: S,
    field: Field,
    tables: Windows<'_, u64>,
    entries: Entries<'_>,
    start: usize,
    sum: &mut [u8],
) -> usize {
    let (len, mut totals) = (8 * S::LANES, [T::zero(simd); REGISTERS]);
    // An entry's last register can reach past the entry's end. Those bytes are masked off below. Only for
    // the last entries can it also leave the slice, and those get padded loads.
    let mut inside = entries.count;
    while inside > 0
        && (inside - 1) * entries.stride + start + REGISTERS * len > entries.bytes.len()
    {
        inside -= 1;
    }
    if inside > 0 {
        let windows = Windows::new(entries.bytes, start, REGISTERS * len, entries.stride, inside);
        for entry in 0..inside {
            for (register, total) in totals.iter_mut().enumerate() {
                let bytes = simd.load_bytes(&windows.get(entry)[register * len..]);
                total.add(simd, tables.get(entry), bytes);
            }
        }
    }
    for (register, mut total) in totals.into_iter().enumerate() {
        for entry in inside..entries.count {
            let bytes =
                load_padded(simd, entries.bytes, entry * entries.stride + start + register * len);
            total.add(simd, tables.get(entry), bytes);
        }
        let place = start + register * len;
        let total = total.total(simd, field) & prefix_mask(simd, entries.len - place);
        (simd.load_bytes(&sum[place..]) ^ total).store_bytes(&mut sum[place..]);
    }
    REGISTERS * len
}
