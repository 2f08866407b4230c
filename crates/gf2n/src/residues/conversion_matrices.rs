//! Computing the matrices that convert between bases, and to and from plain polynomials. They are all
//! public.
//!
//! Each entry of such a matrix is a byte map, from one input byte to one output byte. It is given as the
//! images of its eight bits. The entries are listed by input, and then by output.

use simd::Buffer;

use super::{
    constants,
    matrix::Images,
    modulus::{Modulus, in_t},
};
use crate::binary_poly::{BinaryPoly, WORDS};

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// Applies the map with these images to each byte of a word.
fn map_word(images: u64, word: u64) -> u64 {
    (0..8).fold(0, |sum, bit| sum ^ ((word >> bit & EVERY_BYTE) * (images >> (8 * bit) & 0xff)))
}

/// The product of some moduli, as a digit modulo `modulus`.
pub fn product<'a>(moduli: impl IntoIterator<Item = &'a Modulus>, modulus: Modulus) -> u8 {
    let times = |product, &other| modulus.multiply(modulus.shorten(other), product);
    moduli.into_iter().fold(1, times)
}

/// For each modulus of a base, the inverse of its *cofactor*, which is the product of the others.
pub fn inverse_cofactors(base: &[Modulus]) -> Buffer<u8> {
    let others = |index: usize| base[..index].iter().chain(&base[index + 1..]);
    constants(base.len(), (0..base.len()).map(|i| base[i].invert(product(others(i), base[i]))))
}

/// The matrix that takes the remainders xᵢ of a digit in one base to those in another.
///
/// The digit is the sum of the Chinese remainder theorem: Σ (xᵢ·`factors[i]` mod gᵢ)·cofactorᵢ.
pub fn extension(from: &[Modulus], factors: &[u8], to: &[Modulus]) -> Images {
    let mut images = Images::zeroed(from.len() * to.len());
    let mut after = constants(from.len(), core::iter::repeat(1));
    for (output, &modulus) in to.iter().enumerate() {
        // A cofactor is the product of the moduli before its own, times that of those after it.
        let times = |product, other: &Modulus| modulus.multiply(modulus.shorten(*other), product);
        (1..from.len()).rev().for_each(|i| after[i - 1] = times(after[i], &from[i]));
        let mut before = 1;
        for (input, own) in from.iter().enumerate() {
            let cofactor = modulus.images(modulus.multiply(before, after[input]));
            images[input * to.len() + output] = map_word(cofactor, own.images(factors[input]));
            before = times(before, own);
        }
    }
    images
}

/// The matrix that takes `bytes` bytes of a plain polynomial to the planes of a split base.
///
/// The planes of modulus i are also multiplied by `factors[i]`.
pub fn from_bytes(base: &[Modulus], factors: &[u8], bytes: usize) -> Images {
    let mut images = Images::zeroed(bytes * 2 * base.len());
    for output in 0..2 * base.len() {
        let modulus = base[output / 2];
        let point = modulus.point() ^ (output % 2) as u8;
        let mut powers = [1; 9];
        (1..9).for_each(|i| powers[i] = modulus.multiply(point, powers[i - 1]));
        let first_byte = u64::from_le_bytes(core::array::from_fn(|bit| powers[bit]));
        let mut entry = map_word(modulus.images(factors[output / 2]), first_byte);
        let next_byte = modulus.images(powers[8]);
        for input in 0..bytes {
            images[input * 2 * base.len() + output] = entry;
            entry = map_word(next_byte, entry);
        }
    }
    images
}

/// The matrix that takes the planes of a split base to the low `bytes` bytes of a plain polynomial.
///
/// Both digits of the polynomial are sums as in [`extension`].
pub fn to_bytes(base: &[Modulus], factors: &[u8], bytes: usize) -> Images {
    let mut images = Images::zeroed(2 * base.len() * bytes);
    let mut cofactors = Buffer::zeroed(WORDS * base.len());
    let cofactors = cofactors.as_chunks_mut().0;
    fill_cofactors(BinaryPoly::from_word(1), base, cofactors);
    for (input, entries) in images.chunks_exact_mut(bytes).enumerate() {
        let (modulus, cofactor) = (base[input / 2], &cofactors[input / 2]);
        let unit = modulus.scale(modulus.units()[input % 2], factors[input / 2]);
        // For each bit of the input, the two bytes of what the cofactor is multiplied by.
        let [x0, x1] = unit.map(|digit| modulus.images(digit).to_le_bytes().map(u32::from));
        let multipliers: [u32; 8] = core::array::from_fn(|bit| in_t(x0[bit]) ^ in_t(x1[bit]) << 1);
        let [low, high] = [0, 8].map(|shift| multipliers.map(|both| (both >> shift) as u8));

        let (mut window, mut carry) = (0, 0);
        for (entry, byte) in entries.iter_mut().zip(cofactor.iter().flat_map(|w| w.to_le_bytes())) {
            // This byte of the cofactor times 1, t, …, t⁷.
            window = window >> 8 | u32::from(byte) << 8;
            let shifted = u64::from_le_bytes(core::array::from_fn(|i| (window >> (8 - i)) as u8));
            *entry = map_word(shifted, u64::from_le_bytes(low)) ^ carry;
            carry = map_word(shifted, u64::from_le_bytes(high));
        }
    }
    images
}

/// Sets each cofactor to the product of all `moduli` but its own, times `outside`, as a polynomial in t.
///
/// Halving the list shares most of the products.
fn fill_cofactors(outside: BinaryPoly, moduli: &[Modulus], cofactors: &mut [[u64; WORDS]]) {
    if let [cofactor] = cofactors {
        *cofactor = outside.0;
    } else {
        let (left, right) = moduli.split_at(moduli.len() / 2);
        let halves = cofactors.split_at_mut(left.len());
        fill_cofactors(times(outside, right), left, halves.0);
        fill_cofactors(times(outside, left), right, halves.1);
    }
}

/// Multiplies a polynomial in t by some moduli.
pub fn times(mut product: BinaryPoly, moduli: &[Modulus]) -> BinaryPoly {
    for modulus in moduli {
        let (factor, mut bits) = (product, in_t(modulus.polynomial()));
        product = BinaryPoly::from_word(0);
        while bits != 0 {
            // The remainder tells the compiler that no whole word is shifted.
            product = product.add_shifted(&factor, bits.trailing_zeros() as usize % 64);
            bits &= bits - 1;
        }
    }
    product
}
