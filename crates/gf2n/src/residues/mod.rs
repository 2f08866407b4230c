#![doc = include_str!("residues.md")]

mod bases;
mod conversion_matrices;
mod matrix;
mod middle_products;
mod modulus;
mod pair;
mod plain;
mod planes;
mod reduction;
mod scalars;
mod setup;

use core::{fmt, ops::Range};

use matrix::Matrix;
pub use pair::PolynomialPair;
use planes::Planes;
use simd::Buffer;

use crate::{Backend, Field, binary_poly::BinaryPoly};

/// The tables for one field's arithmetic on residues, with one back end. They hold no secret.
///
/// Operations are constant-time in the elements. They panic on a workspace of another field.
pub struct Residues<'a> {
    field: &'a Field,
    backend: Backend,
    /// The number of moduli in the first base and in the second. Each modulus has two adjacent planes.
    moduli: [usize; 2],
    /// The number of unsplit moduli, which the first base starts with. Their third planes come last.
    unsplit: usize,
    /// M, the product of the first base, as an element of the field. Each reduction divides by it.
    divisor: BinaryPoly,
    /// The tables of [`scalars::plane_images`], plane by plane.
    plane_maps: Buffer,
    /// The tables of [`reduction::first_images`] and [`reduction::second_images`], modulus by modulus.
    reduction_maps: Buffer,
    /// From one digit in the first base to the same digit in the second.
    to_second: Matrix,
    /// From one digit in the second base to the same digit in the first.
    to_first: Matrix,
    /// From the bytes of a plain element to the planes of the second base.
    from_bytes: Matrix,
    /// From the planes of the second base back to plain bytes.
    to_bytes: Matrix,
    /// Takes [`middle_products::STEPS_PER_ROOT`] square roots of a scalar, in the planes of the second
    /// base.
    to_roots: Matrix,
}

impl Residues<'_> {
    /// Where the second base lies among an array's planes.
    fn second_planes(&self) -> Range<usize> {
        let [first, second] = self.moduli;
        2 * first..2 * (first + second)
    }

    /// The planes of an array of zeros.
    fn new_planes(&self) -> Planes {
        Planes::zeroed(self.second_planes().end + self.unsplit)
    }

    /// Room for the tables of the scalars in one plane.
    fn new_scalar_tables(&self) -> Buffer {
        Buffer::zeroed(scalars::MAX_SCALARS * matrix::table_words(self.backend))
    }
}

/// Collects `len` constants, and fills up with zeros.
///
/// They are public, but are wiped anyway, as all tables are. A test can then check that a signer wipes
/// all memory that it frees.
fn constants<T: Copy + Default>(len: usize, items: impl IntoIterator<Item = T>) -> Buffer<T> {
    let mut buffer = Buffer::zeroed(len);
    buffer.iter_mut().zip(items).for_each(|(place, item)| *place = item);
    buffer
}

impl fmt::Debug for Residues<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Residues")
            .field("field", self.field)
            .field("backend", &self.backend)
            .finish_non_exhaustive()
    }
}
