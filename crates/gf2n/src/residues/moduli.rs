//! The small moduli, and arithmetic on public constants modulo them. Not constant-time.

use crate::binary_poly::BinaryPoly;

/// The number of moduli in the first base, whose product M has degree 176.
pub const FIRST: usize = 22;

/// The number of moduli in the second base, whose product M′ has degree 177.
pub const SECOND: usize = 23;

/// The first base, and then the second. Any two are coprime, or the constants would not compile.
#[rustfmt::skip]
const MODULI: [u16; FIRST + SECOND] = [
    // The irreducible polynomials of degree 8.
    0x11b, 0x11d, 0x12b, 0x12d, 0x139, 0x13f, 0x14d, 0x15f, 0x163, 0x165,
    0x169, 0x171, 0x177, 0x17b, 0x187, 0x18b, 0x18d, 0x19f, 0x1a3, 0x1a9,
    0x1b1, 0x1bd, 0x1c3, 0x1cf, 0x1d7, 0x1dd, 0x1e7, 0x1f3, 0x1f5, 0x1f9,
    // Powers of those of degree 1, 2 and 4, and two products of degree 3 + 5.
    0x100, 0x101, 0x111, 0x105, 0x141, 0x155, 0x147, 0x1c5,
    // Irreducible polynomials of degree 7.
    0x083, 0x089, 0x08f, 0x091, 0x09d, 0x0a7, 0x0ab,
];

/// A polynomial over GF(2) of degree 7 or 8. Residues modulo it are bytes.
#[derive(Clone, Copy)]
pub struct Modulus(u16);

impl Modulus {
    /// The modulus of a plane. Those of the first base come first.
    pub const fn of(plane: usize) -> Self {
        Self(MODULI[plane])
    }

    /// The product of `count` moduli, from that of plane `start` on.
    pub const fn product(start: usize, count: usize) -> BinaryPoly {
        let (mut product, mut plane) = (BinaryPoly::from_word(1), start);
        while plane < start + count {
            let (factor, mut bits) = (product, MODULI[plane]);
            product = BinaryPoly::from_word(0);
            while bits != 0 {
                product = product.add_shifted(&factor, bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
            plane += 1;
        }
        product
    }

    /// The residue of a polynomial whose degree is at most that of the modulus.
    const fn fold(self, value: u16) -> u8 {
        // Adding the modulus makes the value smaller just if it clears the leading bit.
        (if value ^ self.0 < value { value ^ self.0 } else { value }) as u8
    }

    /// The residue of another modulus.
    pub const fn residue_of(self, other: Self) -> u8 {
        self.fold((self.fold(other.0 >> 1) as u16) << 1 | other.0 & 1)
    }

    /// `value`·t^`count`.
    pub const fn shift(self, mut value: u8, mut count: usize) -> u8 {
        while count > 0 {
            value = self.fold((value as u16) << 1);
            count -= 1;
        }
        value
    }

    /// Byte i is `value`·tⁱ. So these are the images of the bits under the product with `value`.
    pub const fn images(self, mut value: u8) -> u64 {
        let (mut images, mut at) = (0, 0);
        while at < 64 {
            images |= (value as u64) << at;
            value = self.fold((value as u16) << 1);
            at += 8;
        }
        images
    }

    pub const fn multiply(self, mut a: u8, mut b: u8) -> u8 {
        let mut product = 0;
        while b != 0 {
            product ^= a * (b & 1);
            (a, b) = (self.fold((a as u16) << 1), b >> 1);
        }
        product
    }

    /// `a / b`, by Euclid's algorithm. Panics unless `b` is coprime to the modulus.
    pub const fn divide(self, a: u8, b: u8) -> u8 {
        // Each pair is a remainder and the multiple of `b` that it is congruent to.
        let (mut long, mut short) = ((self.0, 0u16), (b as u16, 1u16));
        while short.0 != 1 {
            let shift = long.0.ilog2() - short.0.ilog2();
            long = (long.0 ^ short.0 << shift, long.1 ^ short.1 << shift);
            if long.0 < short.0 {
                (long, short) = (short, long);
            }
        }
        self.multiply(a, self.fold(short.1))
    }

    /// The quotient and the remainder of a long polynomial.
    pub const fn long_division(self, dividend: &BinaryPoly) -> (BinaryPoly, u8) {
        let (mut quotient, mut remainder) = (BinaryPoly::from_word(0), 0);
        let mut bit = dividend.bit_len();
        while bit > 0 {
            bit -= 1;
            remainder = remainder << 1 | dividend.bit(bit) as u16;
            if remainder ^ self.0 < remainder {
                remainder ^= self.0;
                quotient.flip(bit);
            }
        }
        (quotient, remainder as u8)
    }
}
