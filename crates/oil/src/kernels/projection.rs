//! Applying one linear map to many entries, each of which it shortens to eight bytes.
//!
//! The sum for one entry runs along its bytes, but a register adds only bytes that are in the same place. So the
//! kernel transposes: a register gets the same byte of many entries. The map is then an ordinary product, whose
//! eight results are transposed back.

use simd::{Backend, Kernel, MAX_LANES, Simd, Vector};

use super::{
    Entries, Factors,
    sum::{Mapped, Masked, Sum},
};
use crate::Field;

/// The bytes of a projected entry.
pub const PROJECTED_LEN: usize = 8;

/// A linear map from entries to entries of [`PROJECTED_LEN`] bytes.
pub struct Projection(Factors);

impl Projection {
    /// The map that sends element i of an entry to entry i of `columns`.
    pub fn new(field: Field, backend: Backend, columns: Entries<'_>) -> Self {
        let (count, height) = (columns.count, PROJECTED_LEN * field.per_byte());
        let (mut rows, mut column) = (super::output(height * count), [0; 2 * PROJECTED_LEN]);
        for index in 0..count {
            field.unpack(&columns.bytes[index * columns.stride..], &mut column[..height]);
            (0..height).for_each(|row| rows[row * count + index] = column[row]);
        }
        Self(Factors::new(field, backend, Entries::row(&rows, count, height)))
    }

    /// Writes the images of `entries` end to end. Eight bytes must follow the last entry, and `out` needs four
    /// times [`super::SLACK`] spare bytes.
    pub fn apply(&self, entries: Entries<'_>, out: &mut [u8]) {
        assert_eq!(entries.len, self.0.field.packed_len(self.0.vector_len()));
        self.0.backend.run(Project { factors: &self.0, entries, out });
    }
}

struct Project<'a> {
    factors: &'a Factors,
    entries: Entries<'a>,
    out: &'a mut [u8],
}

impl Kernel for Project<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::HAS_SHUFFLES } {
            self.run_with::<S, Mapped<S>>(simd);
        } else {
            self.run_with::<S, Masked<S, 2>>(simd);
        }
    }
}

impl Project<'_> {
    #[inline(always)]
    fn run_with<S: Simd, T: Sum<S>>(self, simd: S) {
        let Self { factors, entries, out } = self;
        let (len, words) = (8 * S::LANES, S::BYTE_MAP_WORDS);
        let (tables, input_words) = factors.tables_from::<S>(0);
        for first in (0..entries.count).step_by(len) {
            let mut sums = [T::zero(simd); PROJECTED_LEN];
            for place in (0..entries.len).step_by(8) {
                let mut gathered = [[0; 8]; 8 * MAX_LANES];
                for (entry, word) in (first..entries.count).zip(&mut gathered[..len]) {
                    word.copy_from_slice(&entries.bytes[entry * entries.stride + place..][..8]);
                }
                let mut registers = [simd.splat(0); 8];
                for (index, register) in registers.iter_mut().enumerate() {
                    *register = simd.load_bytes(&gathered.as_flattened()[index * len..]);
                }
                for (byte, register) in
                    (place..entries.len).zip(simd.transpose_lane_bytes(registers))
                {
                    let tables = &tables[byte * input_words..][..PROJECTED_LEN * words];
                    for (sum, table) in sums.iter_mut().zip(tables.chunks_exact(words)) {
                        sum.add(simd, table, register);
                    }
                }
            }
            let mut totals = [simd.splat(0); PROJECTED_LEN];
            for (total, sum) in totals.iter_mut().zip(sums) {
                *total = sum.total(simd, factors.field);
            }
            for (index, register) in simd.transpose_lane_bytes(totals).into_iter().enumerate() {
                register.store_bytes(&mut out[first * PROJECTED_LEN + index * len..]);
            }
        }
    }
}
