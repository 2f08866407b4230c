//! Multiplying by a scalar in constant time, on a back end without byte shuffles.
//!
//! A scalar is c₀ + c₁·t + c₂·t² + c₃·t³, where each c is a bit. So Σ scalar·register is a polynomial in t, whose
//! coefficients are four *planes*. Plane b adds up the registers whose scalar has bit b, which takes an AND with a mask
//! and an XOR. The products with t come once, at the end.
//!
//! Here a table is two *passes* of four masks. Over GF(256), they are for the scalar's two nibbles. Over GF(16), they
//! are for the two vectors of a unit, and a mask has the bit of one row in its low nibbles and of the other in its high
//! nibbles.

#![allow(
    clippy::needless_range_loop,
    reason = "the compiler vectorises these loops best as they are"
)]

use simd::{Simd, Vector, Windows, secret, window_mut};

use super::MAX_REGISTER;
use crate::Field;

/// The sums of one pass.
#[derive(Clone, Copy)]
pub struct Planes<S: Simd>([S::Vector; 4]);

impl<S: Simd> Planes<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self([simd.splat(0); 4])
    }

    #[inline(always)]
    pub fn add(&mut self, simd: S, masks: &[u64], register: S::Vector) {
        for bit in 0..4 {
            self.0[bit] ^= register & simd.splat(masks[bit]);
        }
    }

    #[inline(always)]
    pub fn total(self, simd: S, field: Field) -> S::Vector {
        let mut total = self.0[3];
        for bit in (0..3).rev() {
            total = doubled(simd, field, total) ^ self.0[bit];
        }
        total
    }
}

#[inline(always)]
pub fn doubled<S: Simd>(simd: S, field: Field, register: S::Vector) -> S::Vector {
    field.doubled(register, |constant| simd.splat(constant))
}

/// Joins the totals of both passes into what the table's byte map would have given.
#[inline(always)]
pub fn join<S: Simd>(simd: S, field: Field, [first, mut second]: [S::Vector; 2]) -> S::Vector {
    if field == Field::Gf16 {
        let [upper_rows, lower_rows] = simd.swap_nibbles([first, second]);
        return upper_rows ^ lower_rows;
    }
    for _ in 0..4 {
        second = doubled(simd, field, second);
    }
    first ^ second
}

/// Goes down `depth` units of rows with one unit of vectors, and returns the two sums of its tile. The first `passes`
/// passes run one after the other, so that their planes fit the registers.
#[inline(always)]
pub fn descend<S: Simd>(
    simd: S,
    field: Field,
    tables: Windows<'_, u64>,
    passes: usize,
    depth: usize,
    registers: impl Fn(usize) -> [S::Vector; 2],
) -> [S::Vector; 2] {
    let mut totals = [[simd.splat(0); 2]; 2];
    for pass in 0..passes.min(2) {
        let mut planes = [Planes::zero(simd); 2];
        for unit in 0..depth {
            let (masks, registers) = (&tables.get(unit)[4 * pass..][..4], registers(unit));
            planes[0].add(simd, masks, registers[0]);
            planes[1].add(simd, masks, registers[1]);
        }
        totals[0][pass] = planes[0].total(simd, field);
        totals[1][pass] = planes[1].total(simd, field);
    }
    [join(simd, field, totals[0]), join(simd, field, totals[1])]
}

/// All ones in each packed element of `word` that has this bit, and zero in the others.
#[inline(always)]
pub fn of_bit(field: Field, word: u64, bit: usize) -> u64 {
    let (lowest_bits, width) = (u64::MAX / (field.order() as u64 - 1), 8 / field.per_byte());
    // The compiler must not see that an element's mask has only two values.
    let bits = word >> bit & lowest_bits & secret::mask(1);
    (bits << width).wrapping_sub(bits)
}

/// [`super::tables::Doubling::tabulate`] for masks.
#[inline(always)]
pub fn tabulate<S: Simd>(
    simd: S,
    field: Field,
    images: [S::Vector; 2],
    count: usize,
    stride: usize,
    tables: &mut [u64],
) {
    let mut scalars = [[0; MAX_REGISTER]; 2];
    let images = if field == Field::Gf16 { simd.swap_nibbles(images) } else { images };
    images[0].store_bytes(&mut scalars[0]);
    images[1].store_bytes(&mut scalars[1]);
    for index in 0..count.min(8 * S::LANES) {
        let words = scalars.map(|scalars| u64::from_ne_bytes([scalars[index]; 8]));
        for (bit, mask) in window_mut(tables, index * stride, 8).iter_mut().enumerate() {
            *mask = match field {
                Field::Gf16 => of_bit(field, words[bit / 4], bit % 4),
                Field::Gf256 => of_bit(field, words[0], bit),
            };
        }
    }
}
