//! Making a field's tables. `residues.md` derives them, under the same letters.

use super::{
    Residues, bases, constants, conversion_matrices,
    matrix::{self, Images, Matrix},
    middle_products::STEPS_PER_ROOT,
    modulus::Modulus,
    plain::{self, PlainArray},
    planes::MIN_LANES,
    reduction, scalars,
};
use crate::{Backend, Field, batch::Workspace, binary_poly::BinaryPoly};

/// In a smaller field, the field's modulus N could divide a small modulus, and would have no
/// inverse there.
const MIN_DEGREE: usize = 17;

impl<'a> Residues<'a> {
    /// Computes the tables for `field` on `backend`.
    ///
    /// The result is `None` unless the field's degree is from 17 to 369, and the back end's vectors
    /// have 256 bits or more. `Some` does not mean that residues are the faster choice.
    pub fn new(field: &'a Field, backend: Backend) -> Option<Self> {
        let degree = field.degree();
        if !(MIN_DEGREE..=bases::MAX_DEGREE).contains(&degree) || backend.lanes() < MIN_LANES {
            return None;
        }
        let [first, second] = bases::choose(degree.max(bases::LEAST_SIZE));
        let unsplit = first.iter().take_while(|modulus| !modulus.is_split()).count();
        let (bytes, divisor) = (plain::bytes(field), product_in_field(field, &first));

        // The second base stores r/M, so M joins the factors of the Chinese remainder theorem there.
        let m = constants(
            second.len(),
            second.iter().map(|&g| conversion_matrices::product(&*first, g)),
        );
        let over_m = constants(second.len(), second.iter().zip(&*m).map(|(g, &m)| g.invert(m)));
        let first_factors = conversion_matrices::inverse_cofactors(&first);
        let mut second_factors = conversion_matrices::inverse_cofactors(&second);
        for ((factor, modulus), &m) in second_factors.iter_mut().zip(&*second).zip(&*m) {
            *factor = modulus.multiply(*factor, m);
        }

        let matrix = |images: Images| Matrix::new(backend, &images);
        let from_bytes = matrix(conversion_matrices::from_bytes(&second, &over_m, bytes));
        let to_bytes = conversion_matrices::to_bytes(&second, &second_factors, bytes);
        let roots = matrix(plain_roots(field, backend, &divisor)).after(&to_bytes, bytes, bytes);
        Some(Self {
            field,
            backend,
            moduli: [first.len(), second.len()],
            unsplit,
            divisor,
            plane_maps: matrix::tabulate(backend, &plane_images(&first, &second, unsplit)),
            reduction_maps: matrix::tabulate(
                backend,
                &stage_images(field, &first, &second, &over_m),
            ),
            to_second: matrix(conversion_matrices::extension(&first, &first_factors, &second)),
            to_first: matrix(conversion_matrices::extension(&second, &second_factors, &first)),
            to_roots: matrix(from_bytes.after(&roots, bytes, 2 * second.len())),
            from_bytes,
            to_bytes: matrix(to_bytes),
        })
    }
}

/// The exponents of N.
fn exponents(field: &Field) -> impl Iterator<Item = usize> {
    field.taps().iter().copied().chain([field.degree()])
}

/// The product of a base, as an element of the field.
fn product_in_field(field: &Field, base: &[Modulus]) -> BinaryPoly {
    let mut product = conversion_matrices::times(BinaryPoly::from_word(1), base);
    while let Some(shift) = product.bit_len().checked_sub(field.degree() + 1) {
        exponents(field).for_each(|exponent| product.flip(shift + exponent));
    }
    product
}

/// The constant maps of every plane: the pairs of both bases, and then the third planes.
fn plane_images(first: &[Modulus], second: &[Modulus], unsplit: usize) -> Images {
    let planes = first.iter().chain(second).flat_map(|g| [g; 2]).chain(&first[..unsplit]);
    let len = (2 * (first.len() + second.len()) + unsplit) * scalars::MAPS_PER_PLANE;
    constants(len, planes.flat_map(|&g| scalars::plane_images(g)))
}

/// The constant maps of a reduction's stages. Their factors are 1/N in the first base, and N/M² in the
/// second.
fn stage_images(field: &Field, first: &[Modulus], second: &[Modulus], over_m: &[u8]) -> Images {
    let n = |g: Modulus| g.sum_of_powers(exponents(field));
    let in_first = first.iter().map(|&g| reduction::first_images(g, g.invert_residue(n(g))));
    let in_second = second.iter().zip(over_m).map(|(&g, &over_m)| {
        reduction::second_images(g, g.scale(n(g), g.multiply(over_m, over_m)))
    });
    let len = (first.len() + second.len()) * reduction::MAPS_PER_MODULUS;
    constants(len, in_first.chain(in_second).flatten())
}

/// The matrix on plain bytes that takes a stored scalar s·M to r·M, where r is s after
/// [`STEPS_PER_ROOT`] square roots.
///
/// Taking roots is linear and respects products. So the images of 1, t, t², … are a geometric sequence,
/// whose ratio is the root of t. It starts with M over the root of M.
fn plain_roots(field: &Field, backend: Backend, divisor: &BinaryPoly) -> Images {
    let bytes = plain::bytes(field);
    let space = &mut Workspace::with_capacity(field, backend, 8 * bytes + 64);
    let [roots, m, sequence] = [2, 1, 8 * bytes].map(|len| space.allocate(len));
    let (ratio, root_of_m) = (roots.at(0), roots.at(1));
    space.set(ratio, &[2]);
    space.set(m, &divisor.0[..field.words()]);
    space.copy(root_of_m, m);
    space.frobenius(roots, roots, field.degree() - STEPS_PER_ROOT);
    space.invert(root_of_m, root_of_m);
    space.multiply(sequence.at(0), m, root_of_m);
    for known in (0..=(sequence.len() - 1).ilog2()).map(|doublings| 1 << doublings) {
        let next = sequence.slice(known..sequence.len().min(2 * known));
        space.scale(next, ratio, sequence.slice(..next.len()));
        space.frobenius(ratio, ratio, 1);
    }
    let mut plain = PlainArray::new(field);
    plain.put(space, sequence, |index| index);
    matrix::read_images(plain.planes(), bytes)
}
