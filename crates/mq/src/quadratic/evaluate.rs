//! Evaluation at one input, by index lists.
//!
//! The value is the XOR of the entries (i, j) whose two variables are set: a quarter of the table.
//! Listing the set variables first turns that into loops with no branch on the input. Rows go four
//! at a time, so that they share each read of the list.

use simd::{Backend, Kernel, Simd, Vector};

use super::{Leftovers, QuadraticMap, Shape};
use crate::Bits;

/// The bytes of an entry that one pass over the rows sums.
const CHUNK_BYTES: usize = 32;

/// The vectors in a chunk, on the narrowest back end.
const CHUNK_VECTORS: usize = 2;

/// The rows that are summed together.
pub(super) const BAND: usize = 4;

impl QuadraticMap {
    /// The value at `input`, whose bits past the last variable must be zero. Allocates nothing.
    pub fn evaluate(&self, backend: Backend, input: &Bits) -> Bits {
        backend.run(Evaluate { map: self, input })
    }
}

struct Evaluate<'a> {
    map: &'a QuadraticMap,
    input: &'a Bits,
}

impl Kernel for Evaluate<'_> {
    type Output = Bits;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Bits {
        let (simd, shape, table) = (simd.narrow(), self.map.shape, &self.map.entries[..]);
        let set = SetVariables::new(shape, self.input);
        let (variables, offsets) = (set.variables(), set.offsets());
        let mut sum = Sum::new(simd, shape);
        sum.add_rows(table, [0], &[0]);
        let (bands, rest) = variables.as_chunks::<BAND>();
        for (index, band) in bands.iter().enumerate() {
            let (rows, offsets) =
                (band.map(|i| shape.row_origin(i.into())), &offsets[BAND * index..]);
            // Each row starts at its own variable, so the band begins with a small triangle.
            sum.add_rows(table, [rows[0]], &offsets[..3]);
            sum.add_rows(table, [rows[1]], &offsets[1..3]);
            sum.add_rows(table, [rows[2]], &offsets[2..3]);
            sum.add_rows(table, rows, &offsets[3..]);
        }
        for (index, &i) in rest.iter().enumerate() {
            sum.add_rows(
                table,
                [shape.row_origin(i.into())],
                &offsets[BAND * bands.len() + index..],
            );
        }
        sum.finish(&self.map.leftovers, &set, self.input)
    }
}

/// The variables that are set in an input, ascending, and the offsets of their entries in a row.
pub(super) struct SetVariables {
    variables: [u16; Bits::CAPACITY],
    offsets: [u16; Bits::CAPACITY],
    count: usize,
}

impl SetVariables {
    #[inline(always)]
    pub fn new(shape: Shape, input: &Bits) -> Self {
        let mut set =
            Self { variables: [0; Bits::CAPACITY], offsets: [0; Bits::CAPACITY], count: 0 };
        for (index, &word) in input.0[..shape.column_words()].iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                let variable = 64 * index + rest.trailing_zeros() as usize;
                set.variables[set.count] = variable as u16;
                set.offsets[set.count] = (variable * shape.entry_bytes()) as u16;
                (set.count, rest) = (set.count + 1, rest & (rest - 1));
            }
        }
        set
    }

    #[inline(always)]
    pub fn variables(&self) -> &[u16] {
        &self.variables[..self.count]
    }

    #[inline(always)]
    pub fn offsets(&self) -> &[u16] {
        &self.offsets[..self.count]
    }
}

/// A running sum of entries. What the loads pick up past the end of an entry is dropped at the end.
pub(super) struct Sum<S: Simd> {
    simd: S,
    shape: Shape,
    chunks: [[S::Vector; CHUNK_VECTORS]; (8 * Bits::WORDS).div_ceil(CHUNK_BYTES)],
}

impl<S: Simd> Sum<S> {
    const VECTORS: usize = CHUNK_BYTES / (8 * S::LANES);

    #[inline(always)]
    pub fn new(simd: S, shape: Shape) -> Self {
        Self { simd, shape, chunks: [[simd.splat(0); CHUNK_VECTORS]; _] }
    }

    /// Adds the entry at each of `offsets` from each of the origins in `rows`.
    #[inline(always)]
    pub fn add_rows<const ROWS: usize>(
        &mut self,
        table: &[u8],
        rows: [usize; ROWS],
        offsets: &[u16],
    ) {
        let (simd, width) = (self.simd, self.shape.entry_bytes());
        let Some(&last) = offsets.last() else { return };
        for (index, chunk) in self.chunks[..width.div_ceil(CHUNK_BYTES)].iter_mut().enumerate() {
            // Slices of one length share their bounds check.
            let rows = rows.map(|origin| {
                &table[origin + index * CHUNK_BYTES..][..usize::from(last) + CHUNK_BYTES]
            });
            let mut sums = [[simd.splat(0); CHUNK_VECTORS]; ROWS];
            for &offset in offsets {
                for (sum, row) in sums.iter_mut().zip(rows) {
                    let entry = &row[offset.into()..usize::from(offset) + CHUNK_BYTES];
                    for (i, sum) in sum[..Self::VECTORS].iter_mut().enumerate() {
                        *sum ^= simd.load_bytes(&entry[8 * S::LANES * i..]);
                    }
                }
            }
            for sum in sums {
                for i in 0..Self::VECTORS {
                    chunk[i] ^= sum[i];
                }
            }
        }
    }

    /// The whole value: the sum, then the leftover equations.
    #[inline(always)]
    pub fn finish(self, leftovers: &Leftovers, set: &SetVariables, input: &Bits) -> Bits {
        let mut words = [0; Bits::WORDS + CHUNK_BYTES / 8];
        for (chunk, words) in self.chunks.iter().zip(words.chunks_exact_mut(CHUNK_BYTES / 8)) {
            for (vector, words) in chunk.iter().zip(words.chunks_exact_mut(S::LANES)) {
                vector.store(words);
            }
        }
        let whole_bits = 8 * self.shape.entry_bytes();
        let last = leftovers.evaluate(self.simd, self.shape, set.variables(), input);
        Bits::from_words(&words[..Bits::WORDS])
            .slice(0, whole_bits)
            .append(whole_bits, &Bits::from_words(&[last]))
    }
}

impl Leftovers {
    /// Sums the columns of the set variables, and takes each sum's parity under the input.
    #[inline(always)]
    fn evaluate<S: Simd>(&self, simd: S, shape: Shape, variables: &[u16], input: &Bits) -> u64 {
        let mut words = [0; 8 * Bits::WORDS];
        let stride = shape.column_start(1, 0);
        for start in (0..stride).step_by(2 * S::LANES) {
            let mut sums = [simd.splat(0); 2];
            for &j in variables {
                let column = &self.columns[usize::from(j) * stride + start..][..2 * S::LANES];
                sums = [sums[0] ^ simd.load(column), sums[1] ^ simd.load(&column[S::LANES..])];
            }
            sums[0].store(&mut words[start..]);
            sums[1].store(&mut words[start + S::LANES..]);
        }
        let mut value = u64::from(self.constants);
        for (k, sum) in words[..stride].chunks_exact(shape.column_words()).enumerate() {
            let masked = sum.iter().zip(input.0).fold(0, |all, (sum, input)| all ^ (sum & input));
            value ^= u64::from(masked.count_ones() & 1) << k;
        }
        value
    }
}
