//! A matrix that is stored in the order in which a product reads it. `oil.md` draws the layout.

use alloc::vec::Vec;

use simd::{Backend, Buffer, Kernel, Simd, Vector};

use super::{
    Band, Factors, Layout, MAX_REGISTER, Sums,
    product::{Strip, StripsRef, strip_width},
};
use crate::Field;

/// What a strip stores of one unit of rows. Each half fills the widest register.
const ITEM: usize = 2 * MAX_REGISTER;

/// A matrix of entries, cut into vertical *strips*. Every back end reads the same layout.
#[derive(Clone)]
pub struct Strips {
    field: Field,
    strips: Vec<Strip>,
    bytes: Buffer<u8>,
}

/// Where a block starts in a larger matrix: its first row, and the place of its left edge.
#[derive(Clone, Copy)]
pub struct Corner {
    pub row: usize,
    pub place: usize,
}

impl Strips {
    pub fn zeroed(field: Field, layout: Layout) -> Self {
        let (width, mut end) = (strip_width(field), 0);
        let strips = Vec::from_iter((0..layout.width()).step_by(width).map(|place| {
            let (start, depth) = (end, field.packed_len(layout.rows_from(place + width - 1)));
            end += depth * ITEM;
            Strip { start, depth }
        }));
        Self { field, strips, bytes: Buffer::zeroed(end) }
    }

    /// Adds the rows of `band` to the block at `corner`. Over GF(16), both must start at an even row.
    pub fn add(&mut self, backend: Backend, corner: Corner, band: Band<'_>) {
        assert!(
            [corner.row, band.first].iter().all(|row| row.is_multiple_of(self.field.per_byte()))
        );
        backend.run(Add(self, corner, band));
    }

    /// Writes the block with this corner and layout to the start of `out`, row after row.
    pub fn read(&self, corner: Corner, layout: Layout, out: &mut [u8]) {
        let (field, width) = (self.field, strip_width(self.field));
        for row in 0..layout.rows() {
            let mut out = &mut out[layout.offset(row)..layout.offset(row + 1)];
            let (mut place, row) = (corner.place + layout.start(row), corner.row + row);
            while !out.is_empty() {
                let item = self.strips[place / width].start + row / field.per_byte() * ITEM;
                let item = &self.bytes[item + place % width..];
                let piece =
                    out.split_off_mut(..out.len().min(width - place % width)).expect("it fits");
                place += piece.len();
                if field == Field::Gf256 {
                    piece.copy_from_slice(&item[..piece.len()]);
                    continue;
                }
                let shift = row % 2 * 4;
                for ((byte, lows), highs) in piece.iter_mut().zip(item).zip(&item[MAX_REGISTER..]) {
                    *byte = lows >> shift & 15 | highs >> shift << 4;
                }
            }
        }
    }

    /// Adds the product of vector k with this matrix to result k of `sums`, for each k.
    pub fn add_product(&self, factors: &Factors, sums: Sums<'_>) {
        assert_eq!(factors.field, self.field);
        let Self { bytes, strips, .. } = self;
        StripsRef { bytes, strips, stride: ITEM, second: MAX_REGISTER, needs_pairing: false }
            .add_product(factors, 0, sums);
    }
}

struct Add<'a>(&'a mut Strips, Corner, Band<'a>);

impl Kernel for Add<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self(Strips { field, strips, bytes }, corner, band) = self;
        let (field, width, len) = (*field, strip_width(*field), 8 * S::LANES);
        for row in (band.first..band.end).step_by(field.per_byte()) {
            let [upper, lower] = [row, row + 1].map(|row| band.row(row).moved_right(corner.place));
            for strip in upper.start / width..upper.end.div_ceil(width) {
                let item = &mut bytes
                    [strips[strip].start + (corner.row + row) / field.per_byte() * ITEM..][..ITEM];
                for at in (0..MAX_REGISTER).step_by(len) {
                    let place = strip * width + at;
                    let halves = if field == Field::Gf16 {
                        simd.swap_nibbles([upper.load(simd, place), lower.load(simd, place)])
                    } else {
                        [upper.load(simd, place), upper.load(simd, place + MAX_REGISTER)]
                    };
                    for (half, bytes) in halves.into_iter().zip(item.chunks_exact_mut(MAX_REGISTER))
                    {
                        (simd.load_bytes(&bytes[at..]) ^ half).store_bytes(&mut bytes[at..]);
                    }
                }
            }
        }
    }
}
