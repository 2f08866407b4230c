//! Gaussian elimination in constant time.

use simd::{Backend, Buffer, Kernel, MAX_LANES, Simd, Vector, secret};

use super::{
    Entries,
    band::load_around,
    tables::{ByteMap, Doubling, room},
};
use crate::Field;

/// The images in GF(256) of GF(16)'s 1, t, t² and t³, for the low nibble and for the high one.
const EMBEDDINGS: [[u8; 8]; 2] =
    [[0x01, 0x5c, 0xe0, 0x50, 0, 0, 0, 0], [0, 0, 0, 0, 0x01, 0x5c, 0xe0, 0x50]];

/// A linear map that undoes the embedding.
const RETRACTION: [u8; 8] = [1, 0, 10, 0, 8, 4, 0, 0];

/// Solves A·x = b, where `columns` are those of A and then b. A has no more rows than columns.
///
/// Returns all ones if A has full rank, and zero otherwise. A column that depends on those to its left
/// gets x = 0. The search for a pivot stops after 128 bits of zeros, as if the rest were zero too.
pub fn solve(field: Field, backend: Backend, columns: Entries<'_>, solution: &mut [u8]) -> u64 {
    assert!(solution.len() + 1 == columns.count);
    assert!(columns.len * field.per_byte() <= solution.len());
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

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        let Self { field, columns, solution } = self;
        let (unknowns, stride) = (solution.len(), columns.count.next_multiple_of(8 * S::LANES));
        let mut bytes = Buffer::zeroed((unknowns + 1) * stride);
        let (rows, values) = bytes.split_at_mut(unknowns * stride);
        let (equations, padding) = (columns.len * field.per_byte(), stride - columns.count);
        let mut system = System { rows, stride, padding, equations, unknowns };
        system.transpose(simd, field, columns);
        let full_rank = system.eliminate(simd, 16 * field.per_byte());
        system.substitute(simd, values);
        if field == Field::Gf16 {
            let retraction = ByteMap::new(simd, RETRACTION);
            for values in values.chunks_exact_mut(8 * S::LANES) {
                retraction.apply(simd, simd.load_bytes(values)).store_bytes(values);
            }
        }
        solution.copy_from_slice(&values[padding..][..unknowns]);
        full_rank
    }
}

/// A square system over GF(256), with an element in each byte. Rows past the equations start as zeros.
///
/// The padding is on the left of each row, so that its vector drops out after the first few columns.
struct System<'a> {
    rows: &'a mut [u8],
    stride: usize,
    padding: usize,
    equations: usize,
    unknowns: usize,
}

impl System<'_> {
    /// Fills the rows, eight columns at a time.
    #[inline(always)]
    fn transpose<S: Simd>(&mut self, simd: S, field: Field, columns: Entries<'_>) {
        let (len, per_byte) = (8 * S::LANES, field.per_byte());
        for (nibble, &images) in EMBEDDINGS[..per_byte].iter().enumerate() {
            let embedding = ByteMap::new(simd, images);
            for place in (self.padding / 8 * 8..self.stride).step_by(8) {
                for first in (0..columns.len).step_by(len) {
                    let mut block = [simd.splat(0); 8];
                    for (index, vector) in block.iter_mut().enumerate() {
                        if let Some(column) = (place + index).checked_sub(self.padding) {
                            *vector =
                                load_around(simd, columns.bytes, column * columns.stride + first);
                        }
                        if field == Field::Gf16 {
                            *vector = embedding.apply(simd, *vector);
                        }
                    }
                    let mut words = [[0; MAX_LANES]; 8];
                    for (vector, words) in simd.transpose_lane_bytes(block).iter().zip(&mut words) {
                        vector.store(words);
                    }
                    for byte in 0..len.min(columns.len - first) {
                        let row = (first + byte) * per_byte + nibble;
                        let word = words[byte % 8][byte / 8 % MAX_LANES].to_le_bytes();
                        self.rows[row * self.stride + place..][..8].copy_from_slice(&word);
                    }
                }
            }
        }
    }

    /// Makes row c start with a one in column c, or all zero if that column has no pivot. It looks
    /// `reach` rows down for a pivot. Returns a mask of whether every equation got one.
    #[inline(always)]
    fn eliminate<S: Simd>(&mut self, simd: S, reach: usize) -> u64 {
        let Self { stride, padding, equations, unknowns, .. } = *self;
        let (len, words, doubling) =
            (8 * S::LANES, S::BYTE_MAP_WORDS, Doubling::new(simd, Field::Gf256));
        let (mut tables, mut masks) = (room::<S>(unknowns), Buffer::<u64>::zeroed(unknowns));
        let (tables, masks, mut skipped) = (&mut tables[..], &mut masks[..], 0);
        for column in 0..unknowns {
            let (place, count) = (padding + column, unknowns - column - 1);
            let (pivot_row, below) = self.rows[column * stride..].split_at_mut(stride);
            doubling.tabulate(simd, count, |row| [below[row * stride + place], 0], tables);

            // Lower rows are added to this one until its element is not zero. The spare rows are
            // always within reach.
            let spare = equations.saturating_sub(column + 1)..count;
            let candidates = [0..spare.start.min(reach), spare.clone()];
            let mut pivot = pivot_row[place];
            for rows in candidates.clone() {
                for row in rows {
                    masks[row] = !secret::nonzero_mask(pivot);
                    pivot ^= below[row * stride + place] & masks[row] as u8;
                }
            }
            let (missing, inverse) =
                (!secret::nonzero_mask(pivot), simd.multiplier(invert(simd, pivot)));

            for start in (place / len * len..stride).step_by(len) {
                let mut vector = simd.load_bytes(&pivot_row[start..]);
                for rows in candidates.clone() {
                    for row in rows {
                        vector ^= simd.load_bytes(&below[row * stride + start..])
                            & simd.splat(masks[row]);
                    }
                }
                // Without a pivot this row is still needed, so it moves to the first free spare row.
                for row in spare.clone() {
                    let is_free =
                        secret::zero_mask(skipped ^ (column + 1 + row - equations) as u64);
                    let bytes = &mut below[row * stride + start..];
                    (simd.load_bytes(bytes) ^ (vector & simd.splat(missing & is_free)))
                        .store_bytes(bytes);
                }
                let vector = simd.scale_bytes(vector, &inverse);
                vector.store_bytes(&mut pivot_row[start..]);
                let (bytes, mut at) = (simd.prepare_bytes(vector), start);
                for table in tables[..count * words].chunks_exact(words) {
                    let row = &mut below[at..at + len];
                    (simd.load_bytes(row) ^ simd.map_bytes(table, &bytes)).store_bytes(row);
                    at += stride;
                }
            }
            skipped = skipped.wrapping_sub(missing);
        }
        secret::zero_mask(skipped ^ (unknowns - equations) as u64)
    }

    /// Finds the unknowns from the last to the first. The right-hand side counts as one more, of value 1.
    #[inline(always)]
    fn substitute<S: Simd>(&self, simd: S, values: &mut [u8]) {
        let len = 8 * S::LANES;
        values[self.stride - 1] = 1;
        for (column, row) in self.rows.chunks_exact(self.stride).enumerate().rev() {
            let (place, mut sum) = (self.padding + column, simd.splat(0));
            for start in (place / len * len..self.stride).step_by(len) {
                sum ^= simd.multiply_bytes(
                    simd.load_bytes(&row[start..]),
                    simd.load_bytes(&values[start..]),
                );
            }
            let mut words = [0; MAX_LANES];
            sum.store(&mut words);
            let word = words[..S::LANES].iter().fold(0, |sum, word| sum ^ word);
            values[place] =
                [32, 16, 8].into_iter().fold(word, |word, half| word ^ word >> half) as u8;
        }
    }
}

/// The inverses in GF(256), eight to a word. The powers of t + 1 pass through every unit.
const INVERSES: [u64; 32] = {
    let (mut powers, mut exponent) = ([1u8; 256], 1);
    while exponent < 256 {
        let last = powers[exponent - 1];
        powers[exponent] = last ^ last << 1 ^ ((last >> 7) * 0x1b);
        exponent += 1;
    }
    let mut words = [0; 32];
    while exponent > 1 {
        exponent -= 1;
        let element = powers[exponent] as usize;
        words[element / 8] |= (powers[255 - exponent] as u64) << (element % 8 * 8);
    }
    words
};

/// The inverse of `element`, or zero. Each of its bits keeps one half of what is left of the table.
#[inline(always)]
fn invert<S: Simd>(simd: S, element: u8) -> u8 {
    let mut table = INVERSES;
    for bit in (3..8).rev() {
        let (mask, half) = (secret::mask(u64::from(element) >> bit), 1 << (bit - 3));
        if half >= S::LANES {
            for vector in 0..half / S::LANES {
                let low = simd.load(&table[vector * S::LANES..]);
                let high = simd.load(&table[half + vector * S::LANES..]);
                (low ^ ((low ^ high) & simd.splat(mask))).store(&mut table[vector * S::LANES..]);
            }
        } else {
            for word in 0..half {
                table[word] ^= (table[word] ^ table[half + word]) & mask;
            }
        }
    }
    let keep_half = |word: u64, bit: u32| {
        word ^ ((word ^ word >> (8 << bit)) & secret::mask(u64::from(element) >> bit))
    };
    (0..3).fold(table[0], keep_half) as u8
}
