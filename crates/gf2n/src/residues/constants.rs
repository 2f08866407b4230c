//! The constants that all fields share. `residues.md` derives them, under the same letters.

use core::ops::Range;

use super::moduli::{FIRST, Modulus, SECOND};
use crate::binary_poly::BinaryPoly;

/// The number of residues of an element.
pub const PLANES: usize = FIRST + SECOND;

/// The planes of the second base.
pub const SECOND_PLANES: Range<usize> = FIRST..PLANES;

/// The bytes of a plain element.
pub const BYTES: usize = 23;

/// The rows and columns of a [`Matrix`], which make a whole number of vectors.
pub const SIDE: usize = 24;

/// Linear maps on bytes, by input and then by output. A map is the images of the eight bits.
pub type Matrix = [[u64; SIDE]; SIDE];

/// Builds an array from a formula for its entries, which `array::from_fn` cannot do in a constant.
macro_rules! table {
    ($zero:expr; $len:expr, |$index:ident < $used:ident| $entry:expr) => {{
        let (mut table, mut $index) = ([$zero; $len], 0);
        while $index < $used {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

/// The product M of the first base.
pub const FIRST_PRODUCT: BinaryPoly = Modulus::product(0, FIRST);

const SECOND_PRODUCT: BinaryPoly = Modulus::product(FIRST, SECOND);

/// For each modulus m, the product of the others in its base: M/m or M′/m.
static COFACTORS: [BinaryPoly; PLANES] = table!(BinaryPoly::from_word(0); PLANES, |p < PLANES| {
    Modulus::of(p).long_division(if p < FIRST { &FIRST_PRODUCT } else { &SECOND_PRODUCT }).0
});

/// The residue of each cofactor modulo its own m.
pub static COFACTOR_RESIDUES: [u8; PLANES] =
    table!(0; PLANES, |p < PLANES| Modulus::of(p).long_division(&COFACTORS[p]).1);

/// For each modulus, the residue of the other base's product.
pub static OTHER_PRODUCTS: [u8; PLANES] = table!(0; PLANES, |p < PLANES| {
    Modulus::of(p).long_division(if p < FIRST { &SECOND_PRODUCT } else { &FIRST_PRODUCT }).1
});

/// For each modulus, the residues of 1, t⁸, t¹⁶ and so on.
pub static BYTE_POWERS: [[u8; BYTES]; PLANES] = table!([0; BYTES]; PLANES, |p < PLANES| {
    let mut power = 1;
    table!(0; BYTES, |k < BYTES| {
        power = Modulus::of(p).shift(power, if k == 0 { 0 } else { 8 });
        power
    })
});

/// 1/mᵢ modulo mⱼ, for mᵢ in the first base and mⱼ in the second.
pub static RECIPROCALS: [[u8; SECOND]; FIRST] = table!([0; SECOND]; FIRST, |i < FIRST| {
    table!(0; SECOND, |j < SECOND| {
        let modulus = Modulus::of(FIRST + j);
        modulus.divide(1, modulus.residue_of(Modulus::of(i)))
    })
});

/// From the second base to the first: the product with M′/mⱼ, modulo mᵢ.
pub static TO_FIRST: Matrix = table!([0; SIDE]; SIDE, |j < SECOND| {
    table!(0; SIDE, |i < FIRST| {
        let modulus = Modulus::of(i);
        modulus.images(modulus.divide(OTHER_PRODUCTS[i], modulus.residue_of(Modulus::of(FIRST + j))))
    })
});

/// From plain bytes to the second base: the product with t^8k·hⱼ, modulo mⱼ.
pub static FROM_BYTES: Matrix = table!([0; SIDE]; SIDE, |k < BYTES| {
    table!(0; SIDE, |j < SECOND| {
        let (plane, modulus) = (FIRST + j, Modulus::of(FIRST + j));
        modulus.images(modulus.divide(BYTE_POWERS[plane][k], COFACTOR_RESIDUES[plane]))
    })
});

/// From the second base to plain bytes: byte k of the product with M′/mⱼ.
pub static TO_BYTES: Matrix = table!([0; SIDE]; SIDE, |j < SECOND| {
    // Bytes k and k − 1 of the cofactor, which are all that a shift below 8 brings to byte k.
    let mut window = 0u16;
    table!(0; SIDE, |k < BYTES| {
        window = window >> 8 | ((COFACTORS[FIRST + j].0[k / 8] >> (k % 8 * 8)) as u16) << 8;
        u64::from_le_bytes(table!(0; BITS, |bit < BITS| (window >> (8 - bit)) as u8))
    })
});

const BITS: usize = 8;
