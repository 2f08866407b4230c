//! Gauss-Jordan elimination by columns, in constant time. `oil.md` derives it.

use simd::{Backend, Buffer, Kernel, Simd, Vector, secret};

use super::{Entries, SLACK, band::first_bytes, tables::ByteMap};
use crate::Field;

/// The most equations. A row's index must fit in a byte, with one value left for "no row".
const MAX_ROWS: usize = 192;

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

// Linear maps on GF(256), as the images of its eight bits.

/// From GF(16) to its copy inside GF(256).
const EMBEDDING: [u8; 8] = [0x01, 0x5c, 0xe0, 0x50, 0, 0, 0, 0];
/// Back again. Only four bits are needed to tell the elements of that copy apart.
const RETRACTION: [u8; 8] = [1, 0, 10, 0, 8, 4, 0, 0];
/// x to x², x⁴ and x¹⁶.
const POWERS: [[u8; 8]; 3] = [
    [0x01, 0x04, 0x10, 0x40, 0x1b, 0x6c, 0xab, 0x9a],
    [0x01, 0x10, 0x1b, 0xab, 0x5e, 0x97, 0xb3, 0xc5],
    [0x01, 0x5e, 0xe4, 0xe8, 0x4d, 0x91, 0x1d, 0x6c],
];

/// Solves A·x = b, where `columns` are those of A and then b. A has no more rows than columns.
///
/// Returns all ones if A has full rank, and zero otherwise. A column that depends on those to its left
/// gets x = 0.
pub fn solve(field: Field, backend: Backend, columns: Entries<'_>, solution: &mut [u8]) -> u64 {
    let rows = columns.len * field.per_byte();
    assert!(solution.len() + 1 == columns.count && rows <= solution.len().min(MAX_ROWS));
    backend.run(Solve { field, columns, solution })
}

struct Solve<'a> {
    field: Field,
    columns: Entries<'a>,
    solution: &'a mut [u8],
}

impl Kernel for Solve<'_> {
    type Output = u64;
    const MULTIPLIES: bool = false;

    /// The short columns get copies of the code in which their length is a constant.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        match (self.columns.len * self.field.per_byte()).div_ceil(8 * S::LANES) {
            1 if S::LANES == 8 => self.eliminate(simd, 1),
            2 if S::LANES >= 4 => self.eliminate(simd, 2),
            3 if S::LANES == 4 => self.eliminate(simd, 3),
            vectors => self.eliminate(simd, vectors),
        }
    }
}

impl Solve<'_> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn eliminate<S: Simd>(self, simd: S, vectors: usize) -> u64 {
        let Self { field, columns, solution } = self;
        let (len, rows) = (8 * S::LANES, columns.len * field.per_byte());
        let stride = vectors * len;
        let mut matrix = unpack(simd, field, columns, stride);
        let (matrix, mut pivots) = (&mut matrix[..], Buffer::<u8>::zeroed(solution.len() + SLACK));
        let powers = [
            ByteMap::new(simd, POWERS[0]),
            ByteMap::new(simd, POWERS[1]),
            ByteMap::new(simd, POWERS[2]),
        ];
        let mut update = Update::new(simd, field);

        let mut unused = [0; MAX_ROWS];
        for at in (0..stride).step_by(len) {
            first_bytes(simd, rows.saturating_sub(at)).store_bytes(&mut unused[at..]);
        }
        for (step, pivot) in pivots[..solution.len()].iter_mut().enumerate() {
            let (column, later) = matrix[step * stride..].split_at_mut(stride);
            let mut row = MAX_ROWS as u64;
            for at in (0..vectors).rev().map(|vector| vector * len) {
                let candidates = simd.load_bytes(&column[at..]) & simd.load_bytes(&unused[at..]);
                let first = simd.first_nonzero_byte(candidates);
                row ^= (row ^ (at as u64 + first)) & !secret::zero_mask(first ^ len as u64);
            }
            *pivot = row as u8;

            // The finished column is replaced by a mask of its pivot's row, which may be empty.
            let (mut element, mut factors) = (simd.splat(0), [0; MAX_ROWS]);
            for at in (0..stride).step_by(len) {
                let (mask, elements) = (row_mask(simd, row, at), simd.load_bytes(&column[at..]));
                element ^= elements & mask;
                (elements ^ (mask & simd.splat(EVERY_BYTE))).store_bytes(&mut factors[at..]);
                (simd.load_bytes(&unused[at..]) ^ mask).store_bytes(&mut unused[at..]);
                mask.store_bytes(&mut column[at..]);
            }
            let inverse = invert(simd, &powers, simd.spread_byte(element, row));
            for at in (0..stride).step_by(len) {
                update.set(simd, at, simd.multiply_bytes(simd.load_bytes(&factors[at..]), inverse));
            }
            if S::HAS_GFNI || field == Field::Gf256 {
                update.apply::<S, 8>(simd, column, row, later);
            } else {
                update.apply::<S, 4>(simd, column, row, later);
            }
        }

        // Each unknown is what is left of b in its pivot's row.
        let (masks, values) = matrix[..columns.count * stride].split_at(solution.len() * stride);
        let retraction = ByteMap::new(simd, RETRACTION);
        for (step, mask) in masks.chunks_exact(stride).enumerate() {
            let (mut value, mut bytes) =
                (pick(simd, values, mask, pivots[step].into()), [0; SLACK]);
            if field == Field::Gf16 {
                value = retraction.apply(simd, value);
            }
            value.store_bytes(&mut bytes);
            solution[step] = bytes[0];
        }
        !secret::nonzero_mask(unused.iter().fold(0, |any, byte| any | byte))
    }
}

/// The columns over GF(256), `stride` bytes apart.
#[inline(always)]
fn unpack<S: Simd>(simd: S, field: Field, columns: Entries<'_>, stride: usize) -> Buffer<u8> {
    let (mut matrix, embedding) =
        (Buffer::zeroed(columns.count * stride), ByteMap::new(simd, EMBEDDING));
    for (index, column) in matrix.chunks_exact_mut(stride).enumerate() {
        let rows = columns.len * field.per_byte();
        field.unpack(&columns.bytes[index * columns.stride..], &mut column[..rows]);
    }
    if field == Field::Gf16 {
        for vector in matrix.chunks_exact_mut(8 * S::LANES) {
            embedding.apply(simd, simd.load_bytes(vector)).store_bytes(vector);
        }
    }
    matrix
}

/// The vector from `at` on of a column that is all ones in `row`, and zero elsewhere.
#[inline(always)]
fn row_mask<S: Simd>(simd: S, row: u64, at: usize) -> S::Vector {
    static COMPLEMENTS: [u8; MAX_ROWS] = {
        let (mut bytes, mut index) = ([0; MAX_ROWS], 0);
        while index < MAX_ROWS {
            (bytes[index], index) = (!(index as u8), index + 1);
        }
        bytes
    };
    // A byte is all ones here only in that row. Three steps gather this fact in its top bit.
    let mut agreement = simd.load_bytes(&COMPLEMENTS[at..]) ^ simd.splat(row * EVERY_BYTE);
    for bits in [4, 2, 1] {
        agreement = agreement & (agreement << bits);
    }
    simd.top_bit_masks(agreement)
}

/// The element of `column` in `row`, in every byte. `mask` is that row's.
#[inline(always)]
fn pick<S: Simd>(simd: S, column: &[u8], mask: &[u8], row: u64) -> S::Vector {
    let mut element = simd.splat(0);
    for at in (0..mask.len()).step_by(8 * S::LANES) {
        element ^= simd.load_bytes(&column[at..]) & simd.load_bytes(&mask[at..]);
    }
    simd.spread_byte(element, row)
}

/// x²⁵⁴, which is 1/x, or zero for zero.
#[inline(always)]
fn invert<S: Simd>(simd: S, [second, fourth, sixteenth]: &[ByteMap; 3], x: S::Vector) -> S::Vector {
    let x_2 = second.apply(simd, x);
    let x_3 = simd.multiply_bytes(x_2, x);
    let x_12 = fourth.apply(simd, x_3);
    let (x_14, x_15) = (simd.multiply_bytes(x_12, x_2), simd.multiply_bytes(x_12, x_3));
    simd.multiply_bytes(sixteenth.apply(simd, x_15), x_14)
}

/// Adds multiples of one column f to the others.
///
/// GFNI multiplies f by a scalar directly. Without it, each bit of the scalar masks one multiple of f.
struct Update {
    /// The maps from f to those multiples.
    maps: [ByteMap; 8],
    multiples: [[u8; MAX_ROWS]; 8],
    count: usize,
}

impl Update {
    /// The bits of a scalar. The first four are those that [`RETRACTION`] reads.
    const BITS: [u32; 8] = [0, 2, 4, 5, 1, 3, 6, 7];

    /// What each of those bits stands for: in GF(256), and in the copy of GF(16).
    const WEIGHTS: [&[u8]; 2] =
        [&[0x01, 0x04, 0x10, 0x20, 0x02, 0x08, 0x40, 0x80], &[0x01, 0x0c, 0x50, 0xe0]];

    #[inline(always)]
    fn new<S: Simd>(simd: S, field: Field) -> Self {
        let weights = if S::HAS_GFNI { &[1] } else { Self::WEIGHTS[field.per_byte() - 1] };
        let mut maps = [ByteMap::new(simd, [0; 8]); 8];
        for (map, &weight) in maps.iter_mut().zip(weights).skip(1) {
            let mut images = [weight; 8];
            for bit in 1..8 {
                images[bit] = images[bit - 1] << 1 ^ ((images[bit - 1] >> 7) * 0x1b);
            }
            *map = ByteMap::new(simd, images);
        }
        Self { maps, multiples: [[0; MAX_ROWS]; 8], count: weights.len() }
    }

    /// Sets the vector of f from row `at` on.
    #[inline(always)]
    fn set<S: Simd>(&mut self, simd: S, at: usize, vector: S::Vector) {
        vector.store_bytes(&mut self.multiples[0][at..]);
        for (map, multiple) in self.maps.iter().zip(&mut self.multiples).take(self.count).skip(1) {
            map.apply(simd, vector).store_bytes(&mut multiple[at..]);
        }
    }

    /// Adds f to each of `columns`, times that column's element in `row`.
    #[inline(always)]
    fn apply<S: Simd, const BITS: usize>(
        &self,
        simd: S,
        mask: &[u8],
        row: u64,
        columns: &mut [u8],
    ) {
        for column in columns.chunks_exact_mut(mask.len()) {
            let (scalar, mut masks) = (pick(simd, column, mask, row), [simd.splat(0); BITS]);
            for (mask, bit) in masks.iter_mut().zip(Self::BITS) {
                *mask = simd.top_bit_masks(scalar << (7 - bit));
            }
            for at in (0..mask.len()).step_by(8 * S::LANES) {
                let mut sum = simd.load_bytes(&column[at..]);
                if S::HAS_GFNI {
                    sum ^= simd.multiply_bytes(simd.load_bytes(&self.multiples[0][at..]), scalar);
                } else {
                    for (multiple, mask) in self.multiples.iter().zip(masks) {
                        sum ^= simd.load_bytes(&multiple[at..]) & mask;
                    }
                }
                sum.store_bytes(&mut column[at..]);
            }
        }
    }
}
