//! Rows of bytes, one for each residue, and matrices of byte maps between them.

use simd::{Buffer, Kernel, MAX_LANES, Simd, Vector};

use super::constants::SIDE;

/// The bytes in the widest vector.
pub const WIDEST: usize = 8 * MAX_LANES;

/// The fewest lanes that the kernels are compiled for.
pub const MIN_LANES: usize = 4;

/// The most elements in a plane.
pub const CAPACITY: usize = 9 * WIDEST;

/// Where element 0 lies in a plane. The bytes before it stay zero, for shifted loads.
pub const ORIGIN: usize = WIDEST;

/// One byte of each element. An odd number of cache lines keeps planes in different cache sets.
pub type Plane = [u8; ORIGIN + CAPACITY + WIDEST];

/// Planes on the heap, which are wiped on drop.
pub struct Planes(Buffer<u8>);

impl Planes {
    pub fn zeroed(count: usize) -> Self {
        Self(Buffer::zeroed(count * size_of::<Plane>()))
    }

    pub fn get(&self) -> &[Plane] {
        self.0.as_chunks().0
    }

    pub fn get_mut(&mut self) -> &mut [Plane] {
        self.0.as_chunks_mut().0
    }
}

/// Multiplies the bytes of each element by a matrix of byte maps.
pub struct MatrixProduct<'a> {
    /// The tables of a [`super::constants::Matrix`].
    pub matrix: &'a [u64],
    pub inputs: &'a [Plane],
    /// The element of the inputs that gives element 0 of the outputs.
    pub start: usize,
    /// At least 21 planes.
    pub outputs: &'a mut [Plane],
    /// The number of elements. It is rounded up to whole vectors.
    pub len: usize,
    /// Whether to add to the outputs, rather than overwrite them.
    pub adds: bool,
}

impl Kernel for MatrixProduct<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    /// Takes as many outputs at a time as leave their sums in registers.
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        if S::LANES < MIN_LANES {
            unreachable!("residues need wide vectors");
        } else if !S::HAS_GFNI {
            self.in_groups::<S, 4, 3>(simd);
        } else if S::LANES == MIN_LANES {
            self.in_groups::<S, 6, 5>(simd);
        } else {
            self.in_groups::<S, 12, 11>(simd);
        }
    }
}

impl MatrixProduct<'_> {
    /// Splits the outputs into groups of two sizes, which differ by one.
    #[inline(always)]
    fn in_groups<S: Simd, const LARGE: usize, const SMALL: usize>(&mut self, simd: S) {
        let (mut first, count) = (0, self.outputs.len());
        while first < count {
            if (count - first).is_multiple_of(LARGE) {
                self.group::<S, LARGE>(simd, first);
                first += LARGE;
            } else {
                self.group::<S, SMALL>(simd, first);
                first += SMALL;
            }
        }
    }

    #[inline(always)]
    fn group<S: Simd, const OUTPUTS: usize>(&mut self, simd: S, first: usize) {
        let (width, mut at) = (8 * S::LANES, 0);
        while at + width < self.len {
            self.block::<S, OUTPUTS, 2>(simd, first, at);
            at += 2 * width;
        }
        if at < self.len {
            self.block::<S, OUTPUTS, 1>(simd, first, at);
        }
    }

    /// Computes `VECTORS` vectors from element `at` on, in the outputs from `first` on.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn block<S: Simd, const OUTPUTS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        first: usize,
        at: usize,
    ) {
        let (width, words) = (8 * S::LANES, S::BYTE_MAP_WORDS);
        // These bounds hold anyway. Stating them here keeps checks out of the loops.
        let (from, to) = (ORIGIN + self.start + at, ORIGIN + at);
        let last = size_of::<Plane>() - VECTORS * width;
        assert!(from <= last && to <= last && first <= SIDE - OUTPUTS);
        let outputs = &mut self.outputs[first..][..OUTPUTS];

        let mut sums = [[simd.splat(0); VECTORS]; OUTPUTS];
        if self.adds {
            for (sums, output) in sums.iter_mut().zip(&*outputs) {
                for (v, sum) in sums.iter_mut().enumerate() {
                    *sum = simd.load_bytes(&output[to..][v * width..]);
                }
            }
        }
        for (input, row) in self.inputs.iter().zip(self.matrix.chunks_exact(SIDE * words)) {
            let bytes = prepare::<S, VECTORS>(simd, &input[from..][..VECTORS * width]);
            let tables = &row[first * words..][..OUTPUTS * words];
            for (output, sums) in sums.iter_mut().enumerate() {
                for (sum, bytes) in sums.iter_mut().zip(&bytes) {
                    *sum ^= simd.map_bytes(&tables[output * words..], bytes);
                }
            }
        }
        for (sums, output) in sums.iter().zip(outputs) {
            for (v, sum) in sums.iter().enumerate() {
                sum.store_bytes(&mut output[to..][v * width..]);
            }
        }
    }
}

/// The first `VECTORS` vectors of `bytes`, ready to be mapped.
#[inline(always)]
pub fn prepare<S: Simd, const VECTORS: usize>(simd: S, bytes: &[u8]) -> [S::Bytes; VECTORS] {
    let mut prepared = [simd.prepare_bytes(simd.load_bytes(bytes)); VECTORS];
    for (v, vector) in prepared.iter_mut().enumerate() {
        *vector = simd.prepare_bytes(simd.load_bytes(&bytes[v * 8 * S::LANES..]));
    }
    prepared
}
