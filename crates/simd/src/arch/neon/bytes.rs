//! Products of bytes, by table look-ups and by widening multiplications.

use core::arch::aarch64::*;

use super::{Neon, Quad};
use crate::{ByteArithmetic, Simd, bytes::nibble_tables};

impl Quad {
    #[inline(always)]
    pub(super) fn bytes(self) -> uint8x16_t {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe { vreinterpretq_u8_u64(self.0) }
    }

    /// Reduces each 16-bit sum to a number below 62 that is congruent to it modulo 31.
    ///
    /// 1024 is 1 modulo 31, so the high six bits are first added to the low ten. Barrett reduction
    /// follows: multiplying by 2114/2¹⁶ gives the quotient by 31, or one less.
    #[inline(always)]
    fn nearly_reduce(self) -> uint8x16_t {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe {
            let sums = vreinterpretq_u16_u64(self.0);
            let folded =
                vreinterpretq_s16_u16(vsraq_n_u16::<10>(vandq_u16(sums, vdupq_n_u16(1023)), sums));
            vreinterpretq_u8_s16(vmlsq_n_s16(folded, vqdmulhq_n_s16(folded, 2114 / 2), 31))
        }
    }
}

impl ByteArithmetic<Quad> for Neon {
    /// The factor's products with each low nibble, and with each high nibble.
    type Multiplier = [u64; 4];

    #[inline(always)]
    fn multiplier(self, factor: u8) -> [u64; 4] {
        nibble_tables(self, factor)
    }

    #[inline(always)]
    fn scale_bytes(self, bytes: Quad, factor: &[u64; 4]) -> Quad {
        self.map_bytes(factor, &self.prepare_bytes(bytes))
    }

    /// PMULL gives 15-bit products. The high byte of each stands for a multiple of t⁸, which is 0x1b in
    /// the field.
    #[inline(always)]
    fn multiply_bytes(self, a: Quad, b: Quad) -> Quad {
        // SAFETY: this module is compiled only for targets with NEON.
        let [low, high] = unsafe {
            let (a, b) = (vreinterpretq_p8_u64(a.0), vreinterpretq_p8_u64(b.0));
            let first = vreinterpretq_u8_p16(vmull_p8(vget_low_p8(a), vget_low_p8(b)));
            let second = vreinterpretq_u8_p16(vmull_high_p8(a, b));
            [
                Quad(vreinterpretq_u64_u8(vuzp1q_u8(first, second))),
                Quad(vreinterpretq_u64_u8(vuzp2q_u8(first, second))),
            ]
        };
        low ^ self.scale_bytes(high, &self.multiplier(0x1b))
    }

    #[inline(always)]
    fn add_residues(self, a: Quad, b: Quad) -> Quad {
        // SAFETY: this module is compiled only for targets with NEON.
        Quad(unsafe {
            let near = vaddq_u8(a.bytes(), b.bytes());
            vreinterpretq_u64_u8(vminq_u8(near, vsubq_u8(near, vdupq_n_u8(31))))
        })
    }

    #[inline(always)]
    fn add_scaled(self, sums: [Quad; 2], rows: [Quad; 2], [a, b]: [u8; 2]) -> [Quad; 2] {
        self.add_multiplied(sums, rows, [self.load_bytes(&[a; 16]), self.load_bytes(&[b; 16])])
    }

    #[inline(always)]
    fn add_multiplied(self, sums: [Quad; 2], rows: [Quad; 2], factors: [Quad; 2]) -> [Quad; 2] {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe {
            let (mut low, mut high) =
                (vreinterpretq_u16_u64(sums[0].0), vreinterpretq_u16_u64(sums[1].0));
            for i in 0..2 {
                let (row, factor) = (rows[i].bytes(), factors[i].bytes());
                low = vmlal_u8(low, vget_low_u8(row), vget_low_u8(factor));
                high = vmlal_high_u8(high, row, factor);
            }
            [Quad(vreinterpretq_u64_u16(low)), Quad(vreinterpretq_u64_u16(high))]
        }
    }

    #[inline(always)]
    fn remainders(self, [low, high]: [Quad; 2]) -> Quad {
        // SAFETY: this module is compiled only for targets with NEON.
        Quad(unsafe {
            let near = vuzp1q_u8(low.nearly_reduce(), high.nearly_reduce());
            vreinterpretq_u64_u8(vminq_u8(near, vsubq_u8(near, vdupq_n_u8(31))))
        })
    }
}
