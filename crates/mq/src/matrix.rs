//! Matrices over GF(2) whose entries may be secret.

use simd::{Backend, Buffer, Kernel, MAX_LANES, Simd, Vector, secret};

use crate::{Bits, LinearMap, linear_map::Rows, transpose::transpose, triangular};

/// A matrix over GF(2), which is wiped on drop.
///
/// Each row takes whole words. The bits past the last column must stay zero.
#[derive(Clone)]
pub struct BitMatrix {
    rows: usize,
    columns: usize,
    /// The rows, then one vector of slack so that any word can start a load.
    words: Buffer,
}

impl BitMatrix {
    /// The zero matrix.
    pub fn zero(rows: usize, columns: usize) -> Self {
        Self { rows, columns, words: Buffer::zeroed(rows * columns.div_ceil(64) + MAX_LANES) }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of words in a row.
    #[inline]
    pub fn row_words(&self) -> usize {
        self.columns.div_ceil(64)
    }

    /// The words of a row.
    #[inline]
    pub fn row(&self, index: usize) -> &[u64] {
        &self.words[index * self.row_words()..][..self.row_words()]
    }

    /// The words of a row, to change.
    #[inline]
    pub fn row_mut(&mut self, index: usize) -> &mut [u64] {
        let len = self.row_words();
        &mut self.words[index * len..][..len]
    }

    /// A view of the first `columns` columns.
    pub(crate) fn first_columns(&self, columns: usize) -> Rows<'_> {
        let row_stride = self.row_words();
        assert!(columns <= 64 * row_stride, "too many columns");
        Rows { words: &self.words, count: self.rows, columns, row_stride, word_stride: 1 }
    }

    /// The matrix with word `w` of row `i` at `words[w * stride + i]`.
    pub(crate) fn from_word_major(
        rows: usize,
        columns: usize,
        words: &[u64],
        stride: usize,
    ) -> Self {
        let mut matrix = Self::zero(rows, columns);
        let (row_words, entries) = (matrix.row_words(), &mut *matrix.words);
        for word in 0..row_words {
            for (i, &value) in words[word * stride..][..rows].iter().enumerate() {
                entries[i * row_words + word] = value;
            }
        }
        matrix
    }

    /// `vector` times the matrix, which has at most [`Bits::CAPACITY`] rows and columns.
    pub fn apply(&self, backend: Backend, vector: &Bits) -> Bits {
        let mut image = Bits::default();
        self.add_product(backend, &vector.0, 0, &mut image.0[..self.row_words()]);
        image
    }

    /// Multiplies `vector` by the matrix, and adds the product's words from `first_word` on to `out`.
    pub fn add_product(
        &self,
        backend: Backend,
        vector: &[u64],
        first_word: usize,
        out: &mut [u64],
    ) {
        assert!(first_word + out.len() <= self.row_words());
        let (rows, stride) = (self.words.get(first_word..).unwrap_or_default(), self.row_words());
        backend.run(AddRows { rows, stride, count: self.rows, selector: vector, out });
    }

    /// The product with `other`, which has at most [`Bits::CAPACITY`] rows.
    pub fn multiply(&self, backend: Backend, other: &Self) -> Self {
        assert_eq!(self.columns, other.rows);
        let stride = self.rows.next_multiple_of(LinearMap::BLOCK);
        let [mut inputs, mut outputs] =
            [self, other].map(|matrix| Buffer::zeroed(matrix.row_words() * stride));
        let (row_words, entries) = (self.row_words(), &*self.words);
        for word in 0..row_words {
            for (i, input) in inputs[word * stride..][..self.rows].iter_mut().enumerate() {
                *input = entries[i * row_words + word];
            }
        }
        LinearMap::new(backend, other, other.columns).apply(
            &inputs,
            &mut outputs,
            stride,
            self.rows,
        );
        Self::from_word_major(self.rows, other.columns, &outputs, stride)
    }

    /// The inverse of a lower triangular matrix with ones on its diagonal, by substitution in blocks.
    ///
    /// GeMSS makes each of its secret maps S and T as the product of two triangular matrices, as in
    /// section 2.5.1 of *GeMSS: A Great Multivariate Short Signature*. So this and a transposition
    /// suffice to invert them.
    pub fn invert_lower_triangular(&self, backend: Backend) -> Self {
        assert_eq!(self.rows, self.columns);
        triangular::invert(self, backend)
    }

    /// The transpose.
    pub fn transpose(&self, backend: Backend) -> Self {
        backend.run(Transpose(self))
    }
}

/// Adds to `out` those of the first `count` rows whose bit in `selector` is set.
struct AddRows<'a> {
    rows: &'a [u64],
    stride: usize,
    count: usize,
    selector: &'a [u64],
    out: &'a mut [u64],
}

impl AddRows<'_> {
    /// Computes `VECTORS` registers of the output from word `offset` on, and returns where they end.
    #[inline(always)]
    fn add<S: Simd, const VECTORS: usize>(&mut self, simd: S, offset: usize) -> usize {
        let mut sums = [simd.splat(0); VECTORS];
        let mut start = offset;
        for (index, &word) in self.selector[..self.count.div_ceil(64)].iter().enumerate() {
            let mut bits = word;
            for _ in 0..64.min(self.count - 64 * index) {
                let mask = simd.splat(secret::mask(bits));
                let row = &self.rows[start..start + VECTORS * S::LANES];
                for (i, sum) in sums.iter_mut().enumerate() {
                    *sum ^= simd.load(&row[i * S::LANES..]) & mask;
                }
                (bits, start) = (bits >> 1, start + self.stride);
            }
        }
        for (i, &sum) in sums.iter().enumerate() {
            let out = &mut self.out[offset + i * S::LANES..];
            if out.len() >= S::LANES {
                (simd.load(out) ^ sum).store(out);
            } else {
                let mut lanes = [0; MAX_LANES];
                sum.store(&mut lanes);
                out.iter_mut().zip(lanes).for_each(|(word, lane)| *word ^= lane);
            }
        }
        offset + VECTORS * S::LANES
    }
}

impl Kernel for AddRows<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        // Short rows start at any word, so a wider load would mostly cross a cache line.
        if self.out.len() <= <S::Narrow as Simd>::LANES && !self.out.is_empty() {
            self.add::<_, 1>(simd.narrow(), 0);
            return;
        }
        let mut offset = 0;
        while offset < self.out.len() {
            offset = match (self.out.len() - offset).div_ceil(S::LANES) {
                1 => self.add::<S, 1>(simd, offset),
                2 | 3 => self.add::<S, 2>(simd, offset),
                4..8 => self.add::<S, 4>(simd, offset),
                _ => self.add::<S, 8>(simd, offset),
            };
        }
    }
}

struct Transpose<'a>(&'a BitMatrix);

impl Kernel for Transpose<'_> {
    type Output = BitMatrix;
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    /// Each lane carries one 64 × 64 block.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> BitMatrix {
        let Self(matrix) = self;
        let mut out = BitMatrix::zero(matrix.columns, matrix.rows);
        let (stride, out_stride, out_words) =
            (matrix.row_words(), out.row_words(), &mut *out.words);
        for band in 0..out_stride {
            for word in (0..stride).step_by(S::LANES) {
                let mut block = [simd.splat(0); 64];
                for (vector, row) in block.iter_mut().zip(64 * band..matrix.rows) {
                    *vector = simd.load(&matrix.words[row * stride + word..]);
                }
                transpose::<S, 64, 1>(simd, &mut block);
                for (bit, vector) in block.iter().enumerate() {
                    let mut lanes = [0; MAX_LANES];
                    vector.store(&mut lanes);
                    for (lane, &value) in lanes[..S::LANES.min(stride - word)].iter().enumerate() {
                        let column = 64 * (word + lane) + bit;
                        if column < matrix.columns {
                            out_words[column * out_stride + band] = value;
                        }
                    }
                }
            }
        }
        out
    }
}
