//! Products of bytes: in GF(256) by the byte engine, and modulo 31 by PMADDUBSW.

use super::{ByteEngine, Register, Registers, X86};
use crate::ByteArithmetic;

impl<R: Registers, M, B> X86<R, M, B> {
    /// Reduces bytes below 62.
    #[inline(always)]
    fn finish(&self, near: R::Vector) -> R::Vector {
        near.min_8(near.sub_8(self.registers.splat_16(u16::from_le_bytes([31; 2]))))
    }

    /// Below 62: 2114/2¹⁶ is so near to 1/31 that the quotient is short by at most one.
    #[inline(always)]
    fn nearly_reduce(&self, sums: R::Vector) -> R::Vector {
        let quotients = sums.mul_high_16(self.registers.splat_16(2114));
        sums.sub_16(quotients.mul_low_16(self.registers.splat_16(31)))
    }
}

/// The bytes of the two rows are taken in turns, which is how PMADDUBSW pairs them.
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
    fn add_residues(self, a: V, b: V) -> V {
        self.finish(a.add_8(b))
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
        self.finish(self.nearly_reduce(low).pack_16(self.nearly_reduce(high)))
    }

    /// The low half of 2115·x is the fraction of x/31, too large by less than 1/31 while 29·x < 2¹⁶.
    #[inline(always)]
    fn small_remainders(self, [low, high]: [V; 2]) -> V {
        let (reciprocal, modulus) = (self.registers.splat_16(2115), self.registers.splat_16(31));
        let low = low.mul_low_16(reciprocal).mul_high_16(modulus);
        low.pack_16(high.mul_low_16(reciprocal).mul_high_16(modulus))
    }
}
