//! Sorting the bits of the leftover equations by columns, as the coefficients arrive by rows.

use simd::{Backend, Buffer, Kernel, Simd, Vector};

use super::Shape;

/// The bits of the last m mod 8 equations. It is constant-time, and wiped on drop.
pub struct Leftovers {
    backend: Backend,
    shape: Shape,
    /// For each equation and each 64 rows, a word for each column.
    words: Buffer,
}

impl Leftovers {
    pub fn new(backend: Backend, shape: Shape) -> Self {
        let words = Buffer::zeroed(shape.leftovers() * shape.column_words() * shape.variables());
        Self { backend, shape, words }
    }

    /// Takes the coefficients of xᵢxⱼ for the `count` columns from `j` on. Word `w` of the `c`-th is at
    /// `words[w * stride + c]`.
    pub fn take(&mut self, [i, j]: [usize; 2], words: &[u64], stride: usize, count: usize) {
        if self.shape.leftovers() > 0 {
            let words = &words[self.shape.entry_bytes() / 8 * stride..][..count];
            self.backend.run(Take { leftovers: self, i, j, words });
        }
    }

    /// Word `word` of column `j` of equation `k`.
    #[inline]
    pub fn get(&self, j: usize, k: usize, word: usize) -> u64 {
        self.words[self.index(j, k, word)]
    }

    /// Writes column `j` of each equation into the tail of row `j`, which must be zero before.
    pub fn write_tail(&self, j: usize, tail: &mut [u8]) {
        let (tail, _) = tail.as_chunks_mut();
        for k in 0..self.shape.leftovers() {
            for word in 0..=j / 64 {
                tail[k * self.shape.column_words() + word] = self.get(j, k, word).to_le_bytes();
            }
        }
    }

    #[inline(always)]
    fn index(&self, j: usize, k: usize, word: usize) -> usize {
        (k * self.shape.column_words() + word) * self.shape.variables() + j
    }
}

struct Take<'a> {
    leftovers: &'a mut Leftovers,
    i: usize,
    j: usize,
    /// Of each coefficient, the word that holds the leftover bits.
    words: &'a [u64],
}

impl Kernel for Take<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { leftovers, i, j, words } = self;
        for k in 0..leftovers.shape.leftovers() {
            let (bit, place) = ((leftovers.shape.entry_bytes() % 8 * 8 + k) as u32, i as u32 % 64);
            let start = leftovers.index(j, k, i / 64);
            let mut columns = leftovers.words[start..][..words.len()].chunks_exact_mut(S::LANES);
            let mut words = words.chunks_exact(S::LANES);
            for (columns, words) in (&mut columns).zip(&mut words) {
                let bits = (simd.load(words) >> bit) & simd.splat(1);
                (simd.load(columns) ^ (bits << place)).store(columns);
            }
            for (column, word) in columns.into_remainder().iter_mut().zip(words.remainder()) {
                *column ^= (word >> bit & 1) << place;
            }
        }
    }
}
