//! The byte maps of one field, in the form that one back end applies.

use alloc::vec::Vec;

use simd::{Backend, Buffer, Kernel, MAX_LANES, Simd};

use super::{
    constants::{
        BYTE_POWERS, COFACTOR_RESIDUES, FROM_BYTES, OTHER_PRODUCTS, PLANES, RECIPROCALS,
        SECOND_PLANES, SIDE, TO_BYTES, TO_FIRST,
    },
    moduli::{FIRST, Modulus},
    planes::{MatrixProduct, Plane},
    scalars::{MAPS_PER_PLANE, plane_images},
};
use crate::Field;

/// The matrices, in the order of their tables.
#[derive(Clone, Copy)]
enum Matrix {
    ToSecond,
    ToFirst,
    FromBytes,
    ToBytes,
}

/// The maps in all the matrices. Those of [`plane_images`] follow them.
const MATRIX_MAPS: usize = 4 * SIDE * SIDE;

/// Everything that a field's arithmetic on residues needs. It is all public.
pub struct Maps {
    pub backend: Backend,
    tables: Buffer,
    /// The words in one table.
    pub map_words: usize,
}

impl Maps {
    pub fn new(field: &Field, backend: Backend) -> Self {
        assert!(super::supports(field, backend), "no residues for {field} on {backend}");
        let mut images = Vec::with_capacity(MATRIX_MAPS + PLANES * MAPS_PER_PLANE + MAX_LANES);
        images.resize(SIDE * SIDE, 0);
        for (j, plane) in SECOND_PLANES.enumerate() {
            let modulus = Modulus::of(plane);
            let factor = modulus.divide(field_residue(field, plane), COFACTOR_RESIDUES[plane]);
            let by_bit = modulus.images(factor).to_le_bytes().map(|image| modulus.images(image));
            for (row, reciprocals) in images.chunks_exact_mut(SIDE).zip(&RECIPROCALS) {
                let term = |bit: usize| by_bit[bit] * u64::from(reciprocals[j] >> bit & 1);
                row[j] = (0..8).fold(0, |sum, bit| sum ^ term(bit));
            }
        }
        for matrix in [&TO_FIRST, &FROM_BYTES, &TO_BYTES] {
            images.extend(matrix.as_flattened());
        }
        for plane in 0..PLANES {
            images.extend(plane_images(Modulus::of(plane), weight(field, plane)));
        }
        images.resize(images.len().next_multiple_of(MAX_LANES), 0);
        let (tables, map_words) = backend.run(Tabulate(&images));
        Self { backend, tables, map_words }
    }

    /// The tables of [`plane_images`], plane by plane.
    pub fn of_planes(&self) -> &[u64] {
        &self.tables[MATRIX_MAPS * self.map_words..]
    }

    /// Montgomery's reduction: turns the first `len` weighted sums into stored elements.
    pub fn reduce(&self, planes: &mut [Plane], len: usize) {
        let (first, second) = planes.split_at_mut(FIRST);
        self.multiply(Matrix::ToSecond, first, 0, second, len);
        self.multiply(Matrix::ToFirst, second, 0, first, len);
    }

    /// Stores the first `len` elements whose plain bytes these are.
    pub fn split(&self, bytes: &[Plane], planes: &mut [Plane], len: usize) {
        let (first, second) = planes.split_at_mut(FIRST);
        self.multiply(Matrix::FromBytes, bytes, 0, second, len);
        self.multiply(Matrix::ToFirst, second, 0, first, len);
    }

    /// The plain bytes of `len` stored elements, from `start` on.
    pub fn join(&self, planes: &[Plane], start: usize, bytes: &mut [Plane], len: usize) {
        self.multiply(Matrix::ToBytes, &planes[SECOND_PLANES], start, bytes, len);
    }

    fn multiply(
        &self,
        matrix: Matrix,
        inputs: &[Plane],
        start: usize,
        outputs: &mut [Plane],
        len: usize,
    ) {
        let adds = matches!(matrix, Matrix::ToSecond);
        let matrix = &self.tables[matrix as usize * SIDE * SIDE * self.map_words..];
        self.backend.run(MatrixProduct { matrix, inputs, start, outputs, len, adds });
    }
}

/// The residue of the field's modulus N.
fn field_residue(field: &Field, plane: usize) -> u8 {
    let power = |k: usize| Modulus::of(plane).shift(BYTE_POWERS[plane][k / 8], k % 8);
    field.taps().iter().fold(power(field.degree()), |sum, &tap| sum ^ power(tap))
}

/// The constant k that every product in a plane is multiplied by.
fn weight(field: &Field, plane: usize) -> u8 {
    let (modulus, cofactor) = (Modulus::of(plane), COFACTOR_RESIDUES[plane]);
    if plane < FIRST {
        modulus.divide(1, modulus.multiply(field_residue(field, plane), cofactor))
    } else {
        modulus.divide(cofactor, OTHER_PRODUCTS[plane])
    }
}

/// Makes the tables of maps from their images. Also returns the words in one table.
struct Tabulate<'a>(&'a [u64]);

impl Kernel for Tabulate<'_> {
    type Output = (Buffer, usize);
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let mut tables = Buffer::zeroed(self.0.len() * S::BYTE_MAP_WORDS);
        let vectors = tables.chunks_exact_mut(S::LANES * S::BYTE_MAP_WORDS);
        for (images, tables) in self.0.chunks_exact(S::LANES).zip(vectors) {
            simd.byte_maps(simd.load(images), tables);
        }
        (tables, S::BYTE_MAP_WORDS)
    }
}
