//! Matrices of byte maps, from some planes to others.

use core::{ops::Range, slice::ChunksExact};

use simd::{Backend, Buffer, Kernel, MAX_LANES, Simd, Vector};

use super::{
    constants,
    planes::{MIN_LANES, ORIGIN, Plane, Planes, prepare},
};

/// A list of byte maps, each as the images of its eight bits. A matrix lists its entries by input, and
/// then by output.
pub type Images = Buffer;

/// The matrix that takes bit i of its `inputs` bytes to element i of `planes`.
pub fn read_images(planes: &[Plane], inputs: usize) -> Images {
    let mut images = Images::zeroed(inputs * planes.len());
    for (input, entries) in images.chunks_exact_mut(planes.len()).enumerate() {
        for (entry, plane) in entries.iter_mut().zip(planes) {
            *entry = u64::from_le_bytes(plane[ORIGIN..].as_chunks().0[input]);
        }
    }
    images
}

/// A matrix of byte maps, as the tables of one back end.
pub struct Matrix {
    backend: Backend,
    tables: Buffer,
}

impl Matrix {
    pub fn new(backend: Backend, images: &[u64]) -> Self {
        Self { backend, tables: tabulate(backend, images) }
    }

    /// Multiplies the matrix by these `elements` of the inputs, and writes the results to the outputs.
    ///
    /// Later elements in the last vector may be overwritten too. There must be one plane for each input
    /// and each output of the matrix, and at least six outputs.
    pub fn apply(&self, inputs: &[Plane], outputs: &mut [Plane], elements: Range<usize>) {
        self.backend.run(Product { tables: &self.tables, inputs, outputs, elements });
    }

    /// The matrix that applies `earlier`, and then this one, which has these `inputs` and `outputs`.
    ///
    /// It applies this matrix to what `earlier` gives for each single bit.
    pub fn after(&self, earlier: &[u64], inputs: usize, outputs: usize) -> Images {
        let mut planes = Planes::zeroed(inputs + outputs);
        let (between, results) = planes.get_mut().split_at_mut(inputs);
        let count = earlier.len() / inputs;
        for (index, entries) in earlier.chunks_exact(inputs).enumerate() {
            for (entry, plane) in entries.iter().zip(&mut *between) {
                plane[ORIGIN..].as_chunks_mut().0[index] = entry.to_le_bytes();
            }
        }
        self.apply(between, results, 0..8 * count);
        read_images(results, count)
    }
}

/// The tables of the maps with these images.
pub fn tabulate(backend: Backend, images: &[u64]) -> Buffer {
    let padded = constants(images.len().next_multiple_of(MAX_LANES), images.iter().copied());
    let mut tables = Buffer::zeroed(padded.len() * table_words(backend));
    backend.run(Tabulate { images: &padded, tables: &mut tables });
    tables
}

/// The words in the table of one map.
pub fn table_words(backend: Backend) -> usize {
    backend.run(Tabulate { images: &[], tables: &mut [] })
}

/// Fills the tables, and returns the words in each.
struct Tabulate<'a> {
    images: &'a [u64],
    tables: &'a mut [u64],
}

impl Kernel for Tabulate<'_> {
    type Output = usize;
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        if const { S::LANES < MIN_LANES } {
            unreachable!("residues need wide vectors");
        }
        let vectors = self.tables.chunks_exact_mut(S::LANES * S::BYTE_MAP_WORDS);
        for (images, tables) in self.images.chunks_exact(S::LANES).zip(vectors) {
            simd.byte_maps(simd.load(images), tables);
        }
        S::BYTE_MAP_WORDS
    }
}

struct Product<'a> {
    tables: &'a [u64],
    inputs: &'a [Plane],
    outputs: &'a mut [Plane],
    elements: Range<usize>,
}

impl Kernel for Product<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    /// Takes as many outputs and vectors at a time as leave their sums in registers.
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        if const { S::LANES < MIN_LANES } {
            unreachable!("residues need wide vectors");
        } else if const { S::LANES == MIN_LANES } {
            self.in_groups::<S, 2>(simd);
        } else {
            self.in_groups::<S, 4>(simd);
        }
    }
}

impl Product<'_> {
    /// Splits the outputs into groups of three and of four.
    #[inline(always)]
    fn in_groups<S: Simd, const VECTORS: usize>(&mut self, simd: S) {
        let (mut first, count) = (0, self.outputs.len());
        let rows = self.tables.chunks_exact(count * S::BYTE_MAP_WORDS);
        while first < count {
            if (count - first).is_multiple_of(4) {
                self.group::<S, 4, VECTORS>(simd, &rows, first);
                first += 4;
            } else {
                self.group::<S, 3, VECTORS>(simd, &rows, first);
                first += 3;
            }
        }
    }

    #[inline(always)]
    fn group<S: Simd, const OUTPUTS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        rows: &ChunksExact<'_, u64>,
        first: usize,
    ) {
        let (width, mut at) = (8 * S::LANES, self.elements.start);
        while at + (VECTORS - 1) * width < self.elements.end {
            self.block::<S, OUTPUTS, VECTORS>(simd, rows.clone(), first, at);
            at += VECTORS * width;
        }
        while at < self.elements.end {
            self.block::<S, OUTPUTS, 1>(simd, rows.clone(), first, at);
            at += width;
        }
    }

    /// Computes `VECTORS` vectors from element `at` on, in the outputs from `first` on.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn block<S: Simd, const OUTPUTS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        mut rows: ChunksExact<'_, u64>,
        first: usize,
        at: usize,
    ) {
        let (width, words) = (8 * S::LANES, S::BYTE_MAP_WORDS);
        // Checking this once keeps checks out of the loops.
        assert!(at <= size_of::<Plane>() - ORIGIN - VECTORS * width);
        let (outputs, at) = (&mut self.outputs[first..][..OUTPUTS], ORIGIN + at);

        let mut sums = [[simd.splat(0); VECTORS]; OUTPUTS];
        // AVX-512 can XOR three registers in one instruction, so it takes two inputs at a time.
        let (pairs, mut singles) = self.inputs.as_chunks::<2>();
        if S::LANES == MAX_LANES {
            for [a, b] in pairs {
                let (Some(row_a), Some(row_b)) = (rows.next(), rows.next()) else { break };
                let a = prepare::<S, VECTORS>(simd, &a[at..][..VECTORS * width]);
                let b = prepare::<S, VECTORS>(simd, &b[at..][..VECTORS * width]);
                let (row_a, row_b) = (
                    &row_a[first * words..][..OUTPUTS * words],
                    &row_b[first * words..][..OUTPUTS * words],
                );
                for (output, sums) in sums.iter_mut().enumerate() {
                    for (v, sum) in sums.iter_mut().enumerate() {
                        *sum ^= simd.map_bytes(&row_a[output * words..], &a[v])
                            ^ simd.map_bytes(&row_b[output * words..], &b[v]);
                    }
                }
            }
        } else {
            singles = self.inputs;
        }
        // Not `zip`, which would divide to count the rows.
        for input in singles {
            let Some(row) = rows.next() else { break };
            let bytes = prepare::<S, VECTORS>(simd, &input[at..][..VECTORS * width]);
            let tables = &row[first * words..][..OUTPUTS * words];
            for (output, sums) in sums.iter_mut().enumerate() {
                for (sum, bytes) in sums.iter_mut().zip(&bytes) {
                    *sum ^= simd.map_bytes(&tables[output * words..], bytes);
                }
            }
        }
        for (sums, output) in sums.iter().zip(outputs) {
            for (v, sum) in sums.iter().enumerate() {
                sum.store_bytes(&mut output[at..][v * width..]);
            }
        }
    }
}
