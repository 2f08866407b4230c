//! Scratch memory for making GeMSS's public map, a few rows of coefficients at a time.

use core::array;

use simd::{Backend, Buffer, Kernel, MAX_LANES, Simd, Vector};

use crate::{
    LinearMap,
    transpose::{load_block, slice, store_block},
};

/// The number of zero columns on both sides of the selectors. A block may overhang into them.
const MARGIN: usize = LinearMap::BLOCK;

/// Holds a few rows of a quadratic map's secret coefficients, and multiplies them by a matrix.
///
/// Row i has the coefficients of xᵢxⱼ for j ≥ i, each of which is a bit vector. So rows get shorter,
/// but all reach the last column. They lie end to end, so that no lane is idle. A row is named by the
/// position at which it ends.
///
/// Each column also has a short bit vector, its *selector*. In GeMSS, that is the vinegar part of the
/// column's row of the secret map S. Each batch of rows takes four steps:
///
/// 1. Write the rows, by [`Self::row_mut`], [`Self::set`] and [`Self::add_offsets`].
/// 2. [`Self::slice`] them, so that a register holds the same byte of many vectors.
/// 3. Add to each vector its column's selector times its row's own matrix, by [`Self::set_matrices`] and
///    [`Self::add_selected`].
/// 4. [`Self::mix`] all rows by one map. In GeMSS, that is the secret map T.
pub struct Stage {
    backend: Backend,
    words: usize,
    stride: usize,
    /// [`MAX_LANES`] spare words, then the vectors, word-major.
    vectors: Buffer,
    selectors: Selectors,
    /// For each word, byte of a selector and byte of that word: the tables of one matrix for each lane.
    matrices: Buffer,
}

impl Stage {
    /// A stage for at least `capacity` vectors of `words` words, with one selector of `bits` bits for
    /// each column.
    pub fn new(
        backend: Backend,
        capacity: usize,
        words: usize,
        selectors: &[u64],
        bits: usize,
    ) -> Self {
        // An odd number of blocks spreads the words of a vector over the cache.
        let stride = ((capacity + MAX_LANES).div_ceil(LinearMap::BLOCK) | 1) * LinearMap::BLOCK;
        Self {
            backend,
            words,
            stride,
            vectors: Buffer::zeroed(MAX_LANES + words * stride),
            selectors: Selectors::new(backend.lanes(), selectors, bits),
            matrices: Buffer::zeroed(0),
        }
    }

    /// The distance from a word of a vector to the next.
    #[inline]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The most vectors in one batch of rows.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.stride - MAX_LANES
    }

    /// The memory that starts `len` vectors before position `end`, word-major with [`Self::stride`].
    ///
    /// Up to [`MAX_LANES`] of those vectors may lie before position zero, where they are ignored.
    #[inline]
    pub fn row_mut(&mut self, end: usize, len: usize) -> &mut [u64] {
        &mut self.vectors[MAX_LANES + end - len..]
    }

    /// Sets the vector that is `len` before `end` to the first one of a word-major array.
    #[inline]
    pub fn set(&mut self, end: usize, len: usize, source: &[u64], stride: usize) {
        let (words, own_stride, row) = (self.words, self.stride, self.row_mut(end, len));
        (0..words).for_each(|word| row[word * own_stride] = source[word * stride]);
    }

    /// Adds two vectors to each of the `len` vectors before `end`: the first of `common`, and the
    /// matching one of `each`.
    ///
    /// Both arrays are word-major with this `stride`. `len` must be a whole number of registers.
    pub fn add_offsets(
        &mut self,
        end: usize,
        len: usize,
        common: &[u64],
        each: &[u64],
        stride: usize,
    ) {
        self.backend.run(AddOffsets { stage: self, end, len, common, each, stride });
    }

    /// Transposes the first `count` vectors.
    pub fn slice(&mut self, count: usize) {
        slice(self.backend, &mut self.vectors[MAX_LANES..], self.stride, count);
    }

    /// Takes as many matrices as the back end has lanes. Each has a row for each bit of a selector.
    ///
    /// Word `w` of row `u` of matrix `i` is at `rows[(u * words + w) * stride + i]`.
    pub fn set_matrices(&mut self, rows: &[u64], stride: usize) {
        self.backend.run(SetMatrices { stage: self, rows, stride });
    }

    /// Adds to each of the `len` vectors before `end` the product of its column's selector and the
    /// matrix with the number `lane`.
    pub fn add_selected(&mut self, end: usize, len: usize, lane: usize) {
        self.backend.run(AddSelected { stage: self, end, len, lane });
    }

    /// Applies `map` to the first `count` vectors, in place. The results are word-major with [`Self::stride`].
    pub fn mix(&mut self, map: &LinearMap, count: usize) -> &[u64] {
        map.apply_sliced(&mut self.vectors[MAX_LANES..], self.stride, count);
        &self.vectors[MAX_LANES..]
    }
}

/// The selectors, sliced in advance for every starting column.
///
/// One load then gives the same byte of all selectors in a block, wherever that block starts.
struct Selectors {
    bits: usize,
    bytes: usize,
    columns: usize,
    /// One plane for each byte. Byte i of word `MARGIN + j` in it belongs to column j + i·lanes.
    planes: Buffer,
    /// The start of such a plane for selectors of all ones. It masks out the columns before a row's first.
    ramp: [u64; MARGIN + MAX_LANES],
}

impl Selectors {
    fn new(lanes: usize, selectors: &[u64], bits: usize) -> Self {
        let (bytes, columns) = (bits.div_ceil(8), selectors.len());
        let mut planes = Buffer::zeroed(bytes * (columns + 2 * MARGIN));
        for (byte, plane) in planes.chunks_exact_mut(columns + 2 * MARGIN).enumerate() {
            for word in (0..MARGIN + columns).rev() {
                let own = word.checked_sub(MARGIN).map_or(0, |j| selectors[j] >> (8 * byte) & 0xff);
                plane[word] = plane[word + lanes] << 8 | own;
            }
        }
        let ramp = array::from_fn(|word| {
            let skipped = MARGIN.saturating_sub(word).div_ceil(lanes);
            u64::MAX.unbounded_shl(8 * skipped as u32)
        });
        Self { bits, bytes, columns, planes, ramp }
    }

    #[inline(always)]
    fn plane_len(&self) -> usize {
        self.columns + 2 * MARGIN
    }
}

struct AddOffsets<'a> {
    stage: &'a mut Stage,
    end: usize,
    len: usize,
    common: &'a [u64],
    each: &'a [u64],
    stride: usize,
}

impl Kernel for AddOffsets<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { stage, end, len, common, each, stride } = self;
        assert!(len.is_multiple_of(S::LANES));
        let (words, own_stride, row) = (stage.words, stage.stride, stage.row_mut(end, len));
        for word in 0..words {
            let common = simd.splat(common[word * stride]);
            let row = row[word * own_stride..][..len].chunks_exact_mut(S::LANES);
            let each = each[word * stride..][..len].chunks_exact(S::LANES);
            for (sum, own) in row.zip(each) {
                (simd.load(sum) ^ simd.load(own) ^ common).store(sum);
            }
        }
    }
}

struct SetMatrices<'a> {
    stage: &'a mut Stage,
    rows: &'a [u64],
    stride: usize,
}

impl Kernel for SetMatrices<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { stage: Stage { words, selectors, matrices, .. }, rows, stride } = self;
        let table_words = S::LANES * S::BYTE_MAP_WORDS;
        if matrices.is_empty() {
            *matrices = Buffer::zeroed(*words * selectors.bytes * 8 * table_words);
        }
        let mut groups = matrices.chunks_exact_mut(8 * table_words);
        for word in 0..*words {
            for (byte, tables) in (0..selectors.bytes).zip(&mut groups) {
                let mut block = [simd.splat(0); 8];
                for (bit, vector) in block.iter_mut().enumerate() {
                    if 8 * byte + bit < selectors.bits {
                        *vector = simd.load(&rows[((8 * byte + bit) * *words + word) * stride..]);
                    }
                }
                let images = simd.transpose_lane_bytes(block);
                for (&images, tables) in images.iter().zip(tables.chunks_exact_mut(table_words)) {
                    simd.byte_maps(images, tables);
                }
            }
        }
    }
}

struct AddSelected<'a> {
    stage: &'a mut Stage,
    end: usize,
    len: usize,
    lane: usize,
}

impl Kernel for AddSelected<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self {
            stage: Stage { words, stride, vectors, selectors, matrices, .. },
            end,
            len,
            lane,
        } = self;
        assert!(lane < S::LANES);
        let (table_words, matrices) = (S::LANES * S::BYTE_MAP_WORDS, &**matrices);
        let (vectors, block_len) = (&mut vectors[MAX_LANES..], 8 * S::LANES);
        let mut bytes = [simd.prepare_bytes(simd.splat(0)); 8];
        let bytes = &mut bytes[..selectors.bytes];
        for offset in ((end - len) / block_len..end.div_ceil(block_len)).map(|i| i * block_len) {
            let planes = &selectors.planes[MARGIN + selectors.columns + offset - end..];
            let inside = simd.load(&selectors.ramp[MARGIN - (end - len).saturating_sub(offset)..]);
            for (index, byte) in bytes.iter_mut().enumerate() {
                *byte = simd
                    .prepare_bytes(simd.load(&planes[index * selectors.plane_len()..]) & inside);
            }
            let mut groups = matrices.chunks_exact(8 * table_words);
            for word in 0..*words {
                let sums = &mut vectors[word * *stride + offset..];
                let mut block = load_block(simd, sums);
                for (byte, tables) in bytes.iter().zip(&mut groups) {
                    for (sum, tables) in block.iter_mut().zip(tables.chunks_exact(table_words)) {
                        *sum ^= simd.map_bytes(&tables[lane * S::BYTE_MAP_WORDS..], byte);
                    }
                }
                store_block::<S>(&block, sums);
            }
        }
    }
}
