//! One secret matrix applied to many secret vectors.

use simd::{Backend, Buffer, Kernel, MAX_LANES, Simd, Vector};

use crate::{BitMatrix, Bits, bits::low_mask, transpose::transpose};

/// A matrix cut into 8 × 8 blocks, each tabulated for a back end's byte instructions.
///
/// The vectors are transposed so that a register holds the same byte of many of them. One block
/// then costs one GFNI instruction or two byte shuffles, and no address depends on a secret.
pub struct LinearMap {
    backend: Backend,
    input_bytes: usize,
    output_bytes: usize,
    /// For each output word and input byte, the tables of eight blocks.
    tables: Buffer,
}

impl LinearMap {
    /// The vectors that [`Self::apply`] handles at a time, at most.
    pub const BLOCK: usize = 8 * MAX_LANES;

    /// The map of the first `columns` columns of `matrix`, which has at most [`Bits::CAPACITY`] rows.
    pub fn new(backend: Backend, matrix: &BitMatrix, columns: usize) -> Self {
        Self {
            backend,
            input_bytes: matrix.rows().div_ceil(8),
            output_bytes: columns.div_ceil(8),
            tables: backend.run(Tabulate { matrix, columns }),
        }
    }

    /// Maps `count` vectors. On both sides word `w` of vector `i` is at `w * stride + i`, and
    /// `stride` is a multiple of [`Self::BLOCK`]. Outputs past `count` may be overwritten.
    pub fn apply(&self, inputs: &[u64], outputs: &mut [u64], stride: usize, count: usize) {
        assert!(stride.is_multiple_of(Self::BLOCK) && count <= stride);
        self.backend.run(Apply { map: self, inputs, outputs, stride, count });
    }
}

struct Tabulate<'a> {
    matrix: &'a BitMatrix,
    columns: usize,
}

impl Kernel for Tabulate<'_> {
    type Output = Buffer;
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Buffer {
        let (input_bytes, output_words) =
            (self.matrix.rows().div_ceil(8), self.columns.div_ceil(64));
        let mut tables = Buffer::zeroed(output_words * input_bytes * 8 * S::BYTE_MAP_WORDS);
        for (index, tables) in tables.chunks_exact_mut(8 * S::BYTE_MAP_WORDS).enumerate() {
            let (word, input) = (index / input_bytes, index % input_bytes);
            let mut images = [[0; 8]; 8];
            for (bit, row) in (8 * input..self.matrix.rows()).take(8).enumerate() {
                let image = self.matrix.row(row)[word] & low_mask(self.columns - 64 * word);
                for (images, byte) in images.iter_mut().zip(image.to_le_bytes()) {
                    images[bit] = byte;
                }
            }
            for output in (0..8).step_by(S::LANES) {
                let images = simd.load_bytes(images[output..].as_flattened());
                simd.byte_maps(images, &mut tables[output * S::BYTE_MAP_WORDS..]);
            }
        }
        tables
    }
}

struct Apply<'a> {
    map: &'a LinearMap,
    inputs: &'a [u64],
    outputs: &'a mut [u64],
    stride: usize,
    count: usize,
}

/// The first `BYTES` bytes of one output word.
#[inline(always)]
pub(crate) fn map_word<S: Simd, const BYTES: usize>(
    simd: S,
    tables: &[u64],
    bytes: &[S::Bytes],
) -> [S::Vector; 8] {
    let mut sums = [simd.splat(0); 8];
    for (byte, tables) in bytes.iter().zip(tables.chunks_exact(8 * S::BYTE_MAP_WORDS)) {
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
                let mut block = [simd.splat(0); 8];
                for (i, vector) in block.iter_mut().enumerate() {
                    *vector = simd.load(&inputs[word * stride + offset + i * S::LANES..]);
                }
                transpose::<S, 8, 8>(simd, &mut block);
                for (byte, &vector) in bytes[8 * word..].iter_mut().zip(&block) {
                    *byte = simd.prepare_bytes(vector);
                }
            }
            let bytes = &bytes[..map.input_bytes];
            for (word, tables) in
                map.tables.chunks_exact(bytes.len() * 8 * S::BYTE_MAP_WORDS).enumerate()
            {
                let mut block = match map.output_bytes - 8 * word {
                    1 => map_word::<S, 1>(simd, tables, bytes),
                    2..=5 => map_word::<S, 5>(simd, tables, bytes),
                    _ => map_word::<S, 8>(simd, tables, bytes),
                };
                transpose::<S, 8, 8>(simd, &mut block);
                for (i, vector) in block.iter().enumerate() {
                    vector.store(&mut outputs[word * stride + offset + i * S::LANES..]);
                }
            }
        }
    }
}
