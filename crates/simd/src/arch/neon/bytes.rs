//! Products of bytes, by table look-ups and by widening multiplications.

use core::arch::aarch64::*;

use super::{Arm, Multiplier, Quad};
use crate::{ByteArithmetic, Simd};

/// Each low nibble, and each high nibble.
const NIBBLES: [[u8; 16]; 2] = [
    0x0f0e_0d0c_0b0a_0908_0706_0504_0302_0100u128.to_le_bytes(),
    0xf0e0_d0c0_b0a0_9080_7060_5040_3020_1000u128.to_le_bytes(),
];

/// Each of those times t⁸, in GF(256).
const OVERFLOWS: [[u8; 16]; 2] = [
    0x9982_afb4_f5ee_c3d8_415a_776c_2d36_1b00u128.to_le_bytes(),
    0x53f8_1eb5_c962_842f_7cd7_319a_e64d_ab00u128.to_le_bytes(),
];

impl Quad {
    /// Reduces sums of [`Self::widening_products`] in GF(256). The high byte of each stands for a multiple of t⁸.
    #[inline(always)]
    pub(super) fn reduce(products: [Self; 2]) -> Self {
        let ([low, high], [first, second]) = (Self::unzip(products), &OVERFLOWS);
        let nibbles = high.nibbles();
        low ^ Self::from_bytes(first).look_up(nibbles[0])
            ^ Self::from_bytes(second).look_up(nibbles[1])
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

impl<M: Multiplier, const EOR3: bool> ByteArithmetic<Quad> for Arm<M, EOR3> {
    /// The factor's products with each low nibble, and with each high nibble.
    type Multiplier = [Quad; 2];

    #[inline(always)]
    fn multiplier(self, factor: u8) -> [Quad; 2] {
        let (factor, [low, high]) = (Quad::splat_8(factor), &NIBBLES);
        [
            self.multiply_bytes(factor, self.load_bytes(low)),
            self.multiply_bytes(factor, self.load_bytes(high)),
        ]
    }

    #[inline(always)]
    fn scale_bytes(self, bytes: Quad, factor: &[Quad; 2]) -> Quad {
        let [low, high] = bytes.nibbles();
        factor[0].look_up(low) ^ factor[1].look_up(high)
    }

    #[inline(always)]
    fn multiply_bytes(self, a: Quad, b: Quad) -> Quad {
        Quad::reduce(a.widening_products(b))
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
        self.add_multiplied(sums, rows, [Quad::splat_8(a), Quad::splat_8(b)])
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
