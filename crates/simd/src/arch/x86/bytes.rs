//! Products of bytes on x86.
//!
//! The byte engine multiplies in GF(256). Integer products for GF(31) use PMADDUBSW, which multiplies
//! matching bytes and adds each two neighbouring products into 16 bits.

use super::{ByteEngine, Register, Registers, X86};
use crate::{ByteArithmetic, bytes::invert_by_fermat};

impl<R: Registers, M, B> X86<R, M, B> {
    /// Reduces bytes below 62 modulo 31. Subtracting 31 from a smaller byte wraps around to a large
    /// one, so the minimum is always the remainder.
    #[inline(always)]
    fn reduce_below_62(&self, near: R::Vector) -> R::Vector {
        near.min_8(near.sub_8(self.registers.splat_16(u16::from_le_bytes([31; 2]))))
    }

    /// Reduces each 16-bit sum to a number below 62 that is congruent to it modulo 31.
    ///
    /// This is Barrett reduction: multiplying by 2114/2¹⁶ gives the quotient by 31, or one less.
    /// Section 3.2 of *Multivariates over Small Odd Prime Fields* uses the same constant on signed
    /// numbers.
    #[inline(always)]
    fn nearly_reduce(&self, sums: R::Vector) -> R::Vector {
        let quotients = sums.mul_high_16(self.registers.splat_16(2114));
        sums.sub_16(quotients.mul_low_16(self.registers.splat_16(31)))
    }
}

/// Adds the products of two rows with their factors to `sums`.
///
/// The rows are interleaved first, because PMADDUBSW adds the products of neighbouring bytes.
#[inline(always)]
fn add_pairs<V: Register>(sums: [V; 2], [a, b]: [V; 2], factors: [V; 2]) -> [V; 2] {
    let [low, high] = a.interleave_bytes(b);
    [sums[0].add_16(low.mul_add_8(factors[0])), sums[1].add_16(high.mul_add_8(factors[1]))]
}

impl<R: Registers<Vector = V>, M: Copy, B: ByteEngine<R>, V: Register> ByteArithmetic<V>
    for X86<R, M, B>
{
    type Multiplier = B::Factor;

    #[inline(always)]
    fn multiplier(self, factor: u8) -> B::Factor {
        self.engine.factor(self.registers, factor)
    }

    #[inline(always)]
    fn scale_bytes(self, bytes: V, factor: &B::Factor) -> V {
        self.engine.scale(self.registers, bytes, factor)
    }

    #[inline(always)]
    fn multiply_bytes(self, a: V, b: V) -> V {
        self.engine.multiply(self.registers, a, b)
    }

    #[inline(always)]
    fn invert_bytes(self, bytes: V) -> V {
        match self.engine.invert(self.registers, bytes) {
            Some(inverses) => inverses,
            None => invert_by_fermat(self, bytes),
        }
    }

    #[inline(always)]
    fn add_residues(self, a: V, b: V) -> V {
        self.reduce_below_62(a.add_8(b))
    }

    #[inline(always)]
    fn add_scaled(self, sums: [V; 2], rows: [V; 2], factors: [u8; 2]) -> [V; 2] {
        add_pairs(sums, rows, [self.registers.splat_16(u16::from_le_bytes(factors)); 2])
    }

    #[inline(always)]
    fn add_multiplied(self, sums: [V; 2], rows: [V; 2], [a, b]: [V; 2]) -> [V; 2] {
        add_pairs(sums, rows, a.interleave_bytes(b))
    }

    #[inline(always)]
    fn remainders(self, [low, high]: [V; 2]) -> V {
        self.reduce_below_62(self.nearly_reduce(low).pack_16(self.nearly_reduce(high)))
    }

    /// Finds the remainder without the quotient. 2115/2¹⁶ is just above 1/31, so the low 16 bits of
    /// 2115·x are the fractional part of x/31, and 31 times that is the remainder. The fraction is too
    /// large by less than 1/31, which does no harm, as long as 29·x < 2¹⁶.
    #[inline(always)]
    fn small_remainders(self, [low, high]: [V; 2]) -> V {
        let (reciprocal, modulus) = (self.registers.splat_16(2115), self.registers.splat_16(31));
        let low = low.mul_low_16(reciprocal).mul_high_16(modulus);
        low.pack_16(high.mul_low_16(reciprocal).mul_high_16(modulus))
    }
}
