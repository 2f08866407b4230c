//! The three ways in which elimination multiplies a block of 16 bytes by a secret scalar.

use simd::{MAX_LANES, Simd, Vector};

use super::subfield::{CONJUGATE, HALVES, INVERSES, JOIN, LOGARITHMS, POWERS, SPLIT};
use crate::{
    Field,
    kernels::{masks, tables::ByteMap},
};

/// Arithmetic on bytes that each hold one element of GF(256), or two of GF(16). A *scalar* fills a whole block,
/// and each block of a register has its own.
pub trait Arithmetic<S: Simd> {
    type Factor;
    type Operand: Copy;

    fn new(simd: S, field: Field) -> Self;

    /// Converts bytes to the form that the other methods take.
    fn import(&self, simd: S, bytes: S::Vector) -> S::Vector;

    /// Converts them back.
    fn export(&self, simd: S, bytes: S::Vector) -> S::Vector;

    /// The first or the second of the two elements of GF(16) in each byte.
    fn half(&self, simd: S, bytes: S::Vector, which: usize) -> S::Vector;

    /// The inverse of an element of the field. Zero gives zero.
    fn invert(&self, simd: S, scalar: S::Vector) -> S::Vector;

    /// Makes a scalar ready for [`Self::times`].
    fn factor(&self, simd: S, scalar: S::Vector) -> Self::Factor;

    /// Makes elements of the field, one to a byte, ready for [`Self::times`].
    fn operand(&self, simd: S, elements: S::Vector) -> Self::Operand;

    fn times(&self, simd: S, factor: &Self::Factor, operand: Self::Operand) -> S::Vector;
}

/// Multiplies in GF(256), which is one instruction with GFNI. Two elements a and b of GF(16) become a + t·b.
pub struct Bytewise {
    field: Field,
    join: ByteMap,
    split: ByteMap,
    halves: [ByteMap; 2],
}

impl<S: Simd> Arithmetic<S> for Bytewise {
    type Factor = S::Vector;
    type Operand = S::Vector;

    #[inline(always)]
    fn new(simd: S, field: Field) -> Self {
        let halves = [ByteMap::new(simd, HALVES[0]), ByteMap::new(simd, HALVES[1])];
        Self { field, join: ByteMap::new(simd, JOIN), split: ByteMap::new(simd, SPLIT), halves }
    }

    #[inline(always)]
    fn import(&self, simd: S, bytes: S::Vector) -> S::Vector {
        if self.field == Field::Gf16 { self.join.apply(simd, bytes) } else { bytes }
    }

    #[inline(always)]
    fn export(&self, simd: S, bytes: S::Vector) -> S::Vector {
        if self.field == Field::Gf16 { self.split.apply(simd, bytes) } else { bytes }
    }

    #[inline(always)]
    fn half(&self, simd: S, bytes: S::Vector, which: usize) -> S::Vector {
        self.halves[which].apply(simd, bytes)
    }

    #[inline(always)]
    fn invert(&self, simd: S, scalar: S::Vector) -> S::Vector {
        simd.invert_bytes(scalar)
    }

    #[inline(always)]
    fn factor(&self, _: S, scalar: S::Vector) -> S::Vector {
        scalar
    }

    #[inline(always)]
    fn operand(&self, _: S, elements: S::Vector) -> S::Vector {
        elements
    }

    #[inline(always)]
    fn times(&self, simd: S, &scalars: &S::Vector, bytes: S::Vector) -> S::Vector {
        simd.multiply_bytes(scalars, bytes)
    }
}

/// Multiplies by byte shuffles. Each byte is a pair of elements of GF(16), so GF(256) is split into pairs.
///
/// A factor c is the table of c·x for all 16 elements x of GF(16). Logarithms give that table in a few
/// instructions: add the logarithm of each half of c to those of all x, and look up the powers. Over GF(256),
/// a second table holds t·c·x, for the second half of the operand.
pub struct Logarithmic {
    field: Field,
    join: ByteMap,
    split: ByteMap,
    conjugate: ByteMap,
}

impl<S: Simd> Arithmetic<S> for Logarithmic {
    type Factor = [S::Vector; 2];
    type Operand = [S::Vector; 2];

    #[inline(always)]
    fn new(simd: S, field: Field) -> Self {
        let (join, split) = (ByteMap::new(simd, JOIN), ByteMap::new(simd, SPLIT));
        Self { field, join, split, conjugate: ByteMap::new(simd, CONJUGATE) }
    }

    #[inline(always)]
    fn import(&self, simd: S, bytes: S::Vector) -> S::Vector {
        if self.field == Field::Gf256 { self.split.apply(simd, bytes) } else { bytes }
    }

    #[inline(always)]
    fn export(&self, simd: S, bytes: S::Vector) -> S::Vector {
        if self.field == Field::Gf256 { self.join.apply(simd, bytes) } else { bytes }
    }

    #[inline(always)]
    fn half(&self, simd: S, bytes: S::Vector, which: usize) -> S::Vector {
        nibble(simd, bytes, which)
    }

    /// Over GF(256), 1/x is the conjugate of x, divided by the product of the two. That product is in GF(16).
    #[inline(always)]
    fn invert(&self, simd: S, scalar: S::Vector) -> S::Vector {
        let inverses = simd.repeat_block(&INVERSES);
        if self.field == Field::Gf16 {
            return simd.look_up(inverses, scalar);
        }
        let conjugate = self.factor(simd, self.conjugate.apply(simd, scalar));
        let norm = self.times(simd, &conjugate, self.operand(simd, scalar));
        simd.look_up(conjugate[0], simd.look_up(inverses, norm))
    }

    #[inline(always)]
    fn factor(&self, simd: S, scalar: S::Vector) -> [S::Vector; 2] {
        let (logarithms, mut tables) = (simd.repeat_block(&LOGARITHMS), [simd.splat(0); 2]);
        for which in 0..2 {
            let half = simd.look_up(logarithms, self.half(simd, scalar, which));
            // Modulo 15. Subtracting 15 from a smaller sum wraps around, so the minimum is the remainder.
            let sums = simd.add_bytes(half, logarithms);
            let sums = simd.min_bytes(sums, simd.add_bytes(sums, simd.repeat_block(&[241; 16])));
            tables[0] ^= simd.look_up(simd.repeat_block(&POWERS[which]), sums);
            tables[1] ^= simd.look_up(simd.repeat_block(&POWERS[which + 1]), sums);
        }
        tables
    }

    #[inline(always)]
    fn operand(&self, simd: S, elements: S::Vector) -> [S::Vector; 2] {
        if self.field == Field::Gf16 {
            return [elements; 2];
        }
        [self.half(simd, elements, 0), self.half(simd, elements, 1)]
    }

    #[inline(always)]
    fn times(&self, simd: S, tables: &[S::Vector; 2], halves: [S::Vector; 2]) -> S::Vector {
        let first = simd.look_up(tables[0], halves[0]);
        if self.field == Field::Gf16 { first } else { first ^ simd.look_up(tables[1], halves[1]) }
    }
}

/// Multiplies by [masks], for a back end whose registers have one block. An operand is its products with each power
/// of t, and a factor has a mask for each of those.
pub struct Masking(Field);

impl Masking {
    #[inline(always)]
    fn bits(&self) -> usize {
        8 / self.0.per_byte()
    }
}

impl<S: Simd> Arithmetic<S> for Masking {
    type Factor = [S::Vector; 8];
    type Operand = [S::Vector; 8];

    #[inline(always)]
    fn new(_: S, field: Field) -> Self {
        assert!(8 * S::LANES == super::BLOCK);
        Self(field)
    }

    #[inline(always)]
    fn import(&self, _: S, bytes: S::Vector) -> S::Vector {
        bytes
    }

    #[inline(always)]
    fn export(&self, _: S, bytes: S::Vector) -> S::Vector {
        bytes
    }

    #[inline(always)]
    fn half(&self, simd: S, bytes: S::Vector, which: usize) -> S::Vector {
        nibble(simd, bytes, which)
    }

    /// In a field of q elements, 1/x is x^(q − 2), which is the product of x², x⁴, and so on up to x^(q/2).
    #[inline(always)]
    fn invert(&self, simd: S, scalar: S::Vector) -> S::Vector {
        let (mut power, mut product) = (scalar, simd.splat(u64::from_ne_bytes([1; 8])));
        for step in 0..self.bits() {
            let operand = self.operand(simd, power);
            if step > 0 {
                product = self.times(simd, &self.factor(simd, product), operand);
            }
            power = self.times(simd, &self.factor(simd, power), operand);
        }
        product
    }

    #[inline(always)]
    fn factor(&self, simd: S, scalar: S::Vector) -> [S::Vector; 8] {
        let (mut words, mut factor) = ([0; MAX_LANES], [scalar; 8]);
        scalar.store(&mut words);
        for (bit, mask) in factor[..self.bits()].iter_mut().enumerate() {
            *mask = simd.splat(masks::of_bit(self.0, words[0], bit));
        }
        factor
    }

    /// Over GF(16), each element goes into both nibbles of its byte, for the two elements of a scalar.
    #[inline(always)]
    fn operand(&self, simd: S, elements: S::Vector) -> [S::Vector; 8] {
        let mut powers =
            [if self.0 == Field::Gf16 { elements ^ (elements << 4) } else { elements }; 8];
        for bit in 1..self.bits() {
            powers[bit] = masks::doubled(simd, self.0, powers[bit - 1]);
        }
        powers
    }

    #[inline(always)]
    fn times(&self, simd: S, factor: &[S::Vector; 8], powers: [S::Vector; 8]) -> S::Vector {
        (0..self.bits()).fold(simd.splat(0), |sum, bit| sum ^ (factor[bit] & powers[bit]))
    }
}

/// The low or the high nibble of each byte.
#[inline(always)]
fn nibble<S: Simd>(simd: S, bytes: S::Vector, which: usize) -> S::Vector {
    (bytes >> (4 * which as u32)) & simd.splat(0x0f0f_0f0f_0f0f_0f0f)
}
