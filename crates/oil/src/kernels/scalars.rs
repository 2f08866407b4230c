//! One vector times a matrix.

use simd::{Backend, Buffer, Kernel, Simd, Vector};

use super::{
    Band, Entries,
    band::{first_bytes, load_around},
    tables::{Doubling, room},
};
use crate::Field;

/// A vector whose elements are ready to multiply by.
pub struct Scalars {
    field: Field,
    backend: Backend,
    tables: Buffer,
}

impl Scalars {
    pub fn new(field: Field, backend: Backend, elements: &[u8]) -> Self {
        let mut scalars = Self::zero(field, backend, elements.len());
        scalars.set(elements);
        scalars
    }

    pub fn zero(field: Field, backend: Backend, len: usize) -> Self {
        Self { field, backend, tables: backend.run(Room(len)) }
    }

    /// Replaces the first elements.
    pub fn set(&mut self, elements: &[u8]) {
        self.backend.run(Tabulate { field: self.field, elements, tables: &mut self.tables });
    }

    /// Adds each row i of `band`, times element `first` + i, to the whole row `sums`.
    pub fn add_rows(&self, first: usize, band: Band<'_>, sums: &mut [u8]) {
        self.backend.run(AddRows { tables: &self.tables, first, band, sums });
    }

    /// Adds each entry i, times element `first` + i, to the entry `sum`.
    pub fn add_dot(&self, first: usize, entries: Entries<'_>, sum: &mut [u8]) {
        self.backend.run(AddDot { tables: &self.tables, first, entries, sum });
    }
}

struct Room(usize);

impl Kernel for Room {
    type Output = Buffer;
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Buffer {
        room::<S>(self.0)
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
        let images = |index: usize| [elements[index], elements[index] << 4];
        Doubling::new(simd, field).tabulate(simd, elements.len(), images, tables);
    }
}

struct AddRows<'a> {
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
        let Self { tables, first, band, sums } = self;
        let mut row = band.first;
        while row < band.end {
            let tables = &tables[(first + row) * S::BYTE_MAP_WORDS..];
            row += match band.end - row {
                4.. => add_rows::<S, 4>(simd, tables, &band, row, sums),
                2.. => add_rows::<S, 2>(simd, tables, &band, row, sums),
                _ => add_rows::<S, 1>(simd, tables, &band, row, sums),
            };
        }
    }
}

/// Adds `ROWS` rows in one pass over the sums, and returns that number.
#[cfg_attr(not(unoptimised), inline(always))]
fn add_rows<S: Simd, const ROWS: usize>(
    simd: S,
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

    // Every row has each of the vectors from `start` up to `end` in full.
    let end = width / len * len;
    let start = rows[ROWS - 1].start.next_multiple_of(len).min(end);
    // The vectors before those, and the one after them, need masks.
    let edges = (rows[0].start / len * len..start).step_by(len).chain((end < width).then_some(end));
    for place in edges {
        let mut sum = simd.splat(0);
        for (row, map) in rows.iter().zip(&maps) {
            sum ^= simd.map_bytes(map, &simd.prepare_bytes(row.load_to_end(simd, place)));
        }
        let sum = sum & first_bytes(simd, width - place);
        (simd.load_bytes(&sums[place..]) ^ sum).store_bytes(&mut sums[place..]);
    }
    if start < end {
        let (sums, mut runs) = (&mut sums[start..end], [&[][..]; ROWS]);
        for index in 0..ROWS {
            runs[index] = &rows[index].between(start, end)[..sums.len()];
        }
        for vector in 0..sums.len() / len {
            let places = vector * len..(vector + 1) * len;
            let mut sum = simd.load_bytes(&sums[places.clone()]);
            for index in 0..ROWS {
                let bytes = simd.prepare_bytes(simd.load_bytes(&runs[index][places.clone()]));
                sum ^= simd.map_bytes(&maps[index], &bytes);
            }
            sum.store_bytes(&mut sums[places]);
        }
    }
    ROWS
}

struct AddDot<'a> {
    tables: &'a [u64],
    first: usize,
    entries: Entries<'a>,
    sum: &'a mut [u8],
}

impl Kernel for AddDot<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { tables, first, entries, sum } = self;
        let (len, words) = (8 * S::LANES, S::BYTE_MAP_WORDS);
        let tables = &tables[first * words..][..entries.count * words];
        let mut place = 0;
        while place < entries.len {
            place += match (entries.len - place).div_ceil(len) {
                3.. => add_dot::<S, 3>(simd, tables, entries, place, sum),
                2 => add_dot::<S, 2>(simd, tables, entries, place, sum),
                _ => add_dot::<S, 1>(simd, tables, entries, place, sum),
            };
        }
    }
}

/// Does `VECTORS` vectors of the sum from `start` on, and returns their length.
#[cfg_attr(not(unoptimised), inline(always))]
fn add_dot<S: Simd, const VECTORS: usize>(
    simd: S,
    tables: &[u64],
    entries: Entries<'_>,
    start: usize,
    sum: &mut [u8],
) -> usize {
    let (len, mut totals) = (8 * S::LANES, [simd.splat(0); VECTORS]);
    let (mut tables, mut at) = (tables.chunks_exact(S::BYTE_MAP_WORDS), start);
    // A last vector reaches into the next entry, and only the last entries have none.
    while let Some(window) = entries.bytes.get(at..at + VECTORS * len)
        && let Some(table) = tables.next()
    {
        for (vector, total) in totals.iter_mut().enumerate() {
            let bytes = simd.prepare_bytes(simd.load_bytes(&window[vector * len..]));
            *total ^= simd.map_bytes(table, &bytes);
        }
        at += entries.stride;
    }
    for (vector, mut total) in totals.into_iter().enumerate() {
        for (entry, table) in tables.clone().enumerate() {
            let bytes =
                load_around(simd, entries.bytes, at + entry * entries.stride + vector * len);
            total ^= simd.map_bytes(table, &simd.prepare_bytes(bytes));
        }
        let place = start + vector * len;
        let total = total & first_bytes(simd, entries.len - place);
        (simd.load_bytes(&sum[place..]) ^ total).store_bytes(&mut sum[place..]);
    }
    VECTORS * len
}
