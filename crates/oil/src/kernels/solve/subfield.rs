//! GF(256) as pairs of elements of GF(16), and the constants that follow from that.
//!
//! GF(16) is a subfield of GF(256), and the element t of GF(256) lies outside it. So every element of GF(256) is
//! a + t·b for exactly one *pair* of subfield elements a and b. Multiplying it by a subfield element c gives
//! the pair c·a and c·b. One product in GF(256) therefore does two products in GF(16).

/// A map that is linear in the bits of a byte, given by its values at the eight bits.
pub type Images = [u8; 8];

/// The elements of GF(256) that stand for 1, t, t² and t³ of GF(16).
const COPIES: [u8; 4] = [0x01, 0x5c, 0xe0, 0x50];

/// An array with this value at each index, at compile time.
macro_rules! array {
    ($len:literal, |$index:ident| $value:expr) => {{
        let (mut values, mut $index) = ([0; $len], 0);
        while $index < $len {
            values[$index] = $value;
            $index += 1;
        }
        values
    }};
}

/// Maps a byte of two packed elements a and b of GF(16) to the element a + t·b of GF(256).
pub const JOIN: Images = array!(8, |bit| multiply(COPIES[bit % 4], 1 << (bit / 4)));

/// The inverse of [`JOIN`].
pub const SPLIT: Images = array!(8, |bit| {
    let mut pair = 0;
    while apply(&JOIN, pair) != 1 << bit {
        pair += 1;
    }
    pair
});

/// The two maps that send a + t·b to a, and to b. Both results are subfield elements.
pub const HALVES: [Images; 2] = [
    array!(8, |bit| apply(&JOIN, SPLIT[bit] & 15)),
    array!(8, |bit| apply(&JOIN, SPLIT[bit] >> 4)),
];

/// Maps a pair to its *conjugate*, which is its 16th power. The product of the two lies in the subfield.
pub const CONJUGATE: Images = array!(8, |bit| apply(&SPLIT, power(JOIN[bit], 16)));

/// Stands for the logarithm of zero. Its sum with any logarithm has the top bit set, also after 15 is
/// subtracted. A look-up then gives zero.
const NO_LOGARITHM: u8 = 0xd0;

/// The logarithm of each element of GF(16), to the base of that field's t.
pub const LOGARITHMS: [u8; 16] = array!(16, |element| {
    let mut exponent = 0;
    while element > 0 && POWERS[0][exponent] as usize != element {
        exponent += 1;
    }
    if element > 0 { exponent as u8 } else { NO_LOGARITHM }
});

/// The inverse of each element of GF(16), and zero for zero.
pub const INVERSES: [u8; 16] =
    array!(16, |element| apply(&SPLIT, power(apply(&JOIN, element as u8), 14)));

/// The element of GF(16) with each logarithm, as a pair. Table i has it multiplied by tⁱ of GF(256).
pub const POWERS: [[u8; 16]; 3] = [powers_times(1), powers_times(2), powers_times(4)];

// These branch on their arguments, so they are only for constants.

const fn powers_times(factor: u8) -> [u8; 16] {
    array!(16, |exponent| apply(&SPLIT, multiply(power(COPIES[1], exponent), factor)))
}

const fn apply(images: &[u8], byte: u8) -> u8 {
    let [first, rest @ ..] = images else { return 0 };
    (byte % 2 * *first) ^ apply(rest, byte / 2)
}

const fn multiply(a: u8, b: u8) -> u8 {
    if b == 0 { 0 } else { (b % 2 * a) ^ multiply(a << 1 ^ (a / 128 * 0x1b), b / 2) }
}

const fn power(base: u8, exponent: usize) -> u8 {
    if exponent == 0 { 1 } else { multiply(power(base, exponent - 1), base) }
}
