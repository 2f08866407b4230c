//! Testing the signature of an expanded key, under a small secret image of the public map.
//!
//! UOV's check shortens each entry by any linear map. MAYO multiplies entries by powers of z, so its map must
//! respect those products. Reducing modulo a short polynomial g would do that. But the equation holds only modulo
//! f, which is irreducible. So we first write it as an identity of polynomials:
//!
//! ```text
//! whipped sum + target + q·f = 0
//! ```
//!
//! Here q is a quotient, which the signer has nearly for free. That identity can be tested modulo any polynomial g.
//! With g of degree 16, the image keeps only 16 coefficients of each entry of the public map.
//!
//! # The chance of a miss
//!
//! If the signature is invalid, the left side is a polynomial E that is not zero, whatever q the signer claims.
//! Its degree is below 2m, which is at most 320. From its seed, the check hashes a secret *point* θ of the
//! field of 2⁶⁴ elements, and takes a g that has θ as a root. If g divides E, then θ is one of the fewer than
//! 320 roots of E. The signer never reads θ, so E does not depend on it. The chance is therefore below 320/2⁶⁴
//! < 2⁻⁵⁵.

use core::iter::successors;

use oil::{
    Field, Image, OilSpace,
    kernels::{Entries, add_to, any_bits, output, solve},
};
use simd::{Backend, Buffer, secret};

use crate::{Parameters, challenge::Challenge, tables, verifying};

/// The image modulo a polynomial g that has the root `point`.
///
/// Its projection takes a remainder modulo f and then a quotient, and gives what they stand for, modulo g.
pub fn new(parameters: &Parameters, backend: Backend, space: &OilSpace, point: &[u8]) -> Image {
    let point = u64::from_le_bytes(point.try_into().expect("it has eight bytes"));
    let (g, m) = (Modulus::with_root(backend, point), parameters.shape().equations());
    let times_powers = |first: u64| successors(Some(first), move |&last| Some(g.times_z(last)));
    let z_to_the_m = times_powers(1).nth(m).expect("they never end");
    let f = z_to_the_m ^ u64::from(tables::tail(m));

    let mut columns = Buffer::zeroed(2 * parameters.sum_len() * Image::ENTRY_LEN);
    let residues = times_powers(1).take(m).chain(times_powers(f));
    for (column, residue) in columns.as_chunks_mut().0.iter_mut().zip(residues) {
        *column = u64::to_le_bytes(residue);
    }
    Image::new(backend, space, &columns)
}

/// Returns zero if the k vectors in `elements` satisfy the identity with this `quotient`, modulo g.
pub fn mismatch(challenge: &Challenge<'_>, image: &Image, elements: &[u8], quotient: &[u8]) -> u8 {
    let &Challenge { parameters, backend, .. } = challenge;
    let vectors = verifying::tabulate(parameters, backend, elements);
    let pairs = vectors.pair_values(&image.map().products(&vectors));

    let (len, sum_len) = (parameters.shape().entry_len(), parameters.sum_len());
    let (mut left_side, mut residue) =
        (challenge.difference(&vectors, &pairs), output(Image::ENTRY_LEN));
    add_to(&mut left_side[len..], &quotient[..sum_len - len]);
    image.add_projection(backend, &left_side[..sum_len], &mut residue);
    any_bits(&residue)
}

/// A monic polynomial of degree 16. The word holds its 16 lower coefficients, a nibble each. A residue modulo it is
/// such a word too.
#[derive(Clone, Copy)]
struct Modulus(u64);

impl Modulus {
    /// The modulus with the root `point`, in the field of the polynomials modulo a fixed irreducible one.
    ///
    /// Its lower coefficients write the 16th power of the point as a combination of the lower powers. Such a
    /// combination exists even if those powers are dependent, because the 16th then lies in their span too.
    fn with_root(backend: Backend, point: u64) -> Self {
        let (field, mut power, mut powers) = (Self(tables::tail(16).into()), 1u64, [[0; 8]; 17]);
        for bytes in &mut powers {
            *bytes = power.to_le_bytes();
            power = field.multiply(power, point);
        }
        let (mut coefficients, mut packed) = ([0; 16], [0; 8]);
        solve(Field::Gf16, backend, Entries::row(powers.as_flattened(), 8, 17), &mut coefficients);
        Field::Gf16.pack(&coefficients, &mut packed);
        Self(u64::from_le_bytes(packed))
    }

    fn times_z(self, polynomial: u64) -> u64 {
        polynomial << 4 ^ scale(self.0, polynomial >> 60)
    }

    fn multiply(self, a: u64, b: u64) -> u64 {
        (0..16).rev().fold(0, |product, place| self.times_z(product) ^ scale(a, b >> (4 * place)))
    }
}

/// Multiplies each coefficient by the lowest nibble of `factor`.
fn scale(polynomial: u64, factor: u64) -> u64 {
    const TOP_BITS: u64 = 0x8888_8888_8888_8888;
    (0..4).rev().fold(0, |product: u64, bit| {
        let carries = (product & TOP_BITS) >> 3;
        let doubled = (product & !TOP_BITS) << 1 ^ carries ^ carries << 1;
        doubled ^ polynomial & secret::mask(factor >> bit)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_point_is_a_root_of_its_modulus() {
        let field = Modulus(tables::tail(16).into());
        // The first three lie in the subfield GF(16), so their powers are dependent.
        for point in [0, 1, 7, 0x10, 0x0123_4567_89ab_cdef, u64::MAX] {
            let Modulus(lower) = Modulus::with_root(Backend::detect(), point);
            let horner =
                |value, place: u64| field.multiply(value, point) ^ lower >> (4 * place) & 15;
            assert_eq!((0..16).rev().fold(1, horner), 0, "{point:x}");
        }
    }
}
