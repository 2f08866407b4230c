//! One secret matrix applied to many secret vectors.

use simd::{Backend, Buffer, Kernel, MAX_LANES, Simd};

use crate::{
    BitMatrix, Bits,
    bit_fields::low_mask,
    transpose::{load_block, store_block, transpose, transpose_bytes},
};

/// A bit matrix that is prepared for multiplying many vectors. Both may be secret.
///
/// The matrix is cut into blocks of 8 × 8 bits. Each block is a byte map, from one byte of the input to
/// one byte of the output. The vectors are *sliced*: transposed so that a register holds the same byte
/// of many of them. One block then costs one GFNI instruction or two byte shuffles, and no address
/// depends on a secret.
pub struct LinearMap {
    backend: Backend,
    input_bytes: usize,
    output_bytes: usize,
    /// For each output word and input byte, the tables of eight blocks.
    tables: Buffer,
}

/// A view of a bit matrix. Word `w` of row `i` is at `words[i * row_stride + w * word_stride]`.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// The entries.
    pub words: &'a [u64],
    /// The number of rows.
    pub count: usize,
    /// The number of columns. Later bits are ignored.
    pub columns: usize,
    /// The distance from a row to the next.
    pub row_stride: usize,
    /// The distance from a word of a row to the next.
    pub word_stride: usize,
}

impl Rows<'_> {
    /// The map of this matrix.
    pub fn tabulate(self, backend: Backend) -> LinearMap {
        let (input_bytes, output_bytes) = (self.count.div_ceil(8), self.columns.div_ceil(8));
        LinearMap { backend, input_bytes, output_bytes, tables: backend.run(Tabulate(self)) }
    }
}

impl LinearMap {
    /// The most vectors that [`Self::apply`] handles at a time.
    pub const BLOCK: usize = 8 * MAX_LANES;

    /// The map of the first `columns` columns of `matrix`, which has at most [`Bits::CAPACITY`] rows.
    pub fn new(backend: Backend, matrix: &BitMatrix, columns: usize) -> Self {
        matrix.first_columns(columns).tabulate(backend)
    }

    /// Multiplies `count` vectors by the matrix.
    ///
    /// In both arrays, word `w` of vector `i` is at `w * stride + i`. `stride` must be a multiple of
    /// [`Self::BLOCK`]. Outputs past `count` may be overwritten.
    pub fn apply(&self, inputs: &[u64], outputs: &mut [u64], stride: usize, count: usize) {
        assert!(stride.is_multiple_of(Self::BLOCK) && count <= stride);
        self.backend.run(Apply { map: self, inputs: Some(inputs), outputs, stride, count });
    }

    /// The same in place, for inputs that [`slice`](crate::transpose::slice) has transposed already.
    pub(crate) fn apply_sliced(&self, words: &mut [u64], stride: usize, count: usize) {
        self.backend.run(Apply { map: self, inputs: None, outputs: words, stride, count });
    }

    /// The tables of one output word: for each input byte, those of eight blocks.
    #[inline(always)]
    pub(crate) fn word_tables<S: Simd>(&self, word: usize) -> &[u64] {
        let len = self.input_bytes * 8 * S::BYTE_MAP_WORDS;
        &self.tables[word * len..][..len]
    }
}

struct Tabulate<'a>(Rows<'a>);

impl Kernel for Tabulate<'_> {
    type Output = Buffer;
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Buffer {
        let Rows { words, count, columns, row_stride, word_stride } = self.0;
        let (input_bytes, output_words) = (count.div_ceil(8), columns.div_ceil(64));
        let mut all = Buffer::zeroed(output_words * input_bytes * 8 * S::BYTE_MAP_WORDS);
        let mut tables = all.chunks_exact_mut(8 * S::BYTE_MAP_WORDS);
        for word in 0..output_words {
            let mask = low_mask(columns - 64 * word);
            for (input, tables) in (0..input_bytes).zip(&mut tables) {
                let mut images = [0; 8];
                for (bit, image) in images.iter_mut().enumerate() {
                    let row = 8 * input + bit;
                    if row < count {
                        *image = words[row * row_stride + word * word_stride] & mask;
                    }
                }
                transpose_bytes(&mut images);
                tables[..8].copy_from_slice(&images);
            }
        }
        // This is a pass of its own, because loading a vector must wait if its words were just stored.
        for tables in all.chunks_exact_mut(8 * S::BYTE_MAP_WORDS) {
            for output in (0..8 / S::LANES).rev().map(|vector| vector * S::LANES) {
                let images = simd.load(&tables[output..]);
                simd.byte_maps(images, &mut tables[output * S::BYTE_MAP_WORDS..]);
            }
        }
        all
    }
}

struct Apply<'a> {
    map: &'a LinearMap,
    /// `None` if they lie in `outputs`, and are sliced.
    inputs: Option<&'a [u64]>,
    outputs: &'a mut [u64],
    stride: usize,
    count: usize,
}

/// Computes the first `BYTES` bytes of one output word, from sliced input bytes. The result is sliced
/// too.
#[inline(always)]
pub(crate) fn map_word<S: Simd, const BYTES: usize>(
    simd: S,
    tables: &[u64],
    bytes: &[S::Bytes],
) -> [S::Vector; 8] {
    let mut sums = [simd.splat(0); 8];
    // AVX-512 adds two values to a sum in one instruction.
    let paired = if S::LANES == 8 { bytes.len() & !1 } else { 0 };
    let (bytes, tables) = (bytes.split_at(paired), tables.split_at(paired * 8 * S::BYTE_MAP_WORDS));
    for ([first, second], tables) in
        bytes.0.as_chunks().0.iter().zip(tables.0.chunks_exact(16 * S::BYTE_MAP_WORDS))
    {
        for (output, sum) in sums[..BYTES].iter_mut().enumerate() {
            *sum ^= simd.map_bytes(&tables[output * S::BYTE_MAP_WORDS..], first)
                ^ simd.map_bytes(&tables[(8 + output) * S::BYTE_MAP_WORDS..], second);
        }
    }
    for (byte, tables) in bytes.1.iter().zip(tables.1.chunks_exact(8 * S::BYTE_MAP_WORDS)) {
        for (output, sum) in sums[..BYTES].iter_mut().enumerate() {
            *sum ^= simd.map_bytes(&tables[output * S::BYTE_MAP_WORDS..], byte);
        }
    }
    sums
}

impl Kernel for Apply<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { map, inputs, outputs, stride, count } = self;
        let mut bytes = [simd.prepare_bytes(simd.splat(0)); 8 * Bits::WORDS];
        for offset in (0..count).step_by(8 * S::LANES) {
            for word in 0..map.input_bytes.div_ceil(8) {
                let mut block =
                    load_block(simd, &inputs.unwrap_or(outputs)[word * stride + offset..]);
                if inputs.is_some() {
                    transpose::<S, 8, 8>(simd, &mut block);
                }
                for (byte, &vector) in bytes[8 * word..].iter_mut().zip(&block) {
                    *byte = simd.prepare_bytes(vector);
                }
            }
            let bytes = &bytes[..map.input_bytes];
            for word in 0..map.output_bytes.div_ceil(8) {
                let tables = map.word_tables::<S>(word);
                let block = match map.output_bytes - 8 * word {
                    1 => map_word::<S, 1>(simd, tables, bytes),
                    2..=5 => map_word::<S, 5>(simd, tables, bytes),
                    _ => map_word::<S, 8>(simd, tables, bytes),
                };
                store_block::<S>(
                    &simd.transpose_lane_bytes(block),
                    &mut outputs[word * stride + offset..],
                );
            }
        }
    }
}
