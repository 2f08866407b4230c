//! Carry-less products of words, with and without the optional instruction for them.

use core::arch::aarch64::*;

use super::Quad;

/// A way to multiply the two lanes of one register by those of another.
pub trait Multiplier: Copy {
    /// See [`crate::Simd::PRODUCTS_IN_REGISTERS`].
    const PRODUCTS_IN_REGISTERS: usize;

    /// See [`crate::Simd::PAIRS_TERMS`].
    const PAIRS_TERMS: bool;

    type Products: Copy;

    fn none(self) -> Self::Products;

    /// Adds the product of each lane to that lane's sum.
    fn add(self, sums: Self::Products, a: Quad, b: Quad) -> Self::Products;

    /// See [`crate::Simd::first_product`].
    fn first(self, sums: Self::Products) -> Self::Products;

    /// The low and the high words of the sums.
    fn split(self, sums: Self::Products) -> [Quad; 2];
}

/// PMULL on whole words. A value proves that the CPU has it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Words(pub(super) ());

impl Multiplier for Words {
    /// With more, the compiler does not unroll the loop over them, and so keeps them in memory.
    const PRODUCTS_IN_REGISTERS: usize = 5;
    /// A pair takes more instructions than two single terms.
    const PAIRS_TERMS: bool = false;

    /// One register for each lane.
    type Products = [Quad; 2];

    #[inline(always)]
    fn none(self) -> [Quad; 2] {
        [Quad::splat(0); 2]
    }

    #[inline(always)]
    fn add(self, sums: [Quad; 2], Quad(a): Quad, Quad(b): Quad) -> [Quad; 2] {
        // SAFETY: `self` proves PMULL.
        let [low, high] = unsafe {
            [
                vreinterpretq_u64_p128(vmull_p64(vgetq_lane_u64::<0>(a), vgetq_lane_u64::<0>(b))),
                vreinterpretq_u64_p128(vmull_high_p64(
                    vreinterpretq_p64_u64(a),
                    vreinterpretq_p64_u64(b),
                )),
            ]
        };
        [sums[0] ^ Quad(low), sums[1] ^ Quad(high)]
    }

    #[inline(always)]
    fn first(self, sums: [Quad; 2]) -> [Quad; 2] {
        [sums[0]; 2]
    }

    #[inline(always)]
    fn split(self, sums: [Quad; 2]) -> [Quad; 2] {
        Quad::transpose_words(sums)
    }
}

/// PMULL on bytes, which every AArch64 CPU has.
///
/// Write b as Σ bᵢ·t^(8i), where each bᵢ is a byte. One instruction multiplies all eight bytes of a word a by bᵢ.
/// Those products overlap in a·b, so they must be moved into place. But moving is linear, and is done only once,
/// on the sums.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bytes;

impl Multiplier for Bytes {
    const PRODUCTS_IN_REGISTERS: usize = 1;
    const PAIRS_TERMS: bool = true;

    /// For each i and each lane, the eight 16-bit products with bᵢ.
    type Products = [[Quad; 2]; 8];

    #[inline(always)]
    fn none(self) -> Self::Products {
        [[Quad::splat(0); 2]; 8]
    }

    #[inline(always)]
    fn add(self, mut sums: Self::Products, a: Quad, b: Quad) -> Self::Products {
        for (i, sums) in (0..).zip(&mut sums) {
            let places = Quad::from_bytes([[i; 8], [i + 8; 8]].as_flattened());
            let products = a.widening_products(b.look_up(places));
            *sums = [sums[0] ^ products[0], sums[1] ^ products[1]];
        }
        sums
    }

    #[inline(always)]
    fn first(self, mut sums: Self::Products) -> Self::Products {
        for sums in &mut sums {
            sums[1] = sums[0];
        }
        sums
    }

    #[inline(always)]
    fn split(self, sums: Self::Products) -> [Quad; 2] {
        // Horner's rule in t⁸. The high bytes of products belong one place above their low bytes.
        let [mut low, mut high] = [Quad::splat(0); 2];
        for &products in sums.iter().rev() {
            let [low_bytes, high_bytes] = Quad::unzip(products);
            low ^= high_bytes;
            high = (high << 8) ^ (low >> 56);
            low = (low << 8) ^ low_bytes;
        }
        [low, high]
    }
}
