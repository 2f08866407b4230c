//! Evaluation straight from the encoding, by adding the entry of each pair of variables that are 1.
//!
//! That reads a quarter of the entries, where a sum of rows reads half. It is the faster way with 32-bit registers,
//! and it needs no memory but a list of those variables.

use simd::window;

use super::{EncodedMap, Shape, encoding::LeftoverReader};
use crate::{Bits, bit_fields::low_mask};

/// Visits the variables that are 1, in ascending order.
#[inline(always)]
pub fn for_each_one(shape: Shape, input: &Bits, mut visit: impl FnMut(usize)) {
    for word in 0..shape.column_words() {
        let mut bits = input.0[word] & low_mask(shape.variables() - 64 * word);
        while bits != 0 {
            visit(64 * word + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

/// The words of an entry that one pass adds up. They hold GeMSS's at level 128.
const WORDS: usize = 3;

/// The two parts are not inlined, so that their stack frames do not add up.
pub fn evaluate(&EncodedMap { shape, bytes }: &EncodedMap<'_>, input: &Bits) -> Bits {
    let mut value = Bits::default();
    write_whole_bytes(shape, bytes, input, &mut value);
    add_the_rest(shape, bytes, input, &mut value);
    value
}

/// Writes the equations that fill whole bytes, without their constants.
#[inline(never)]
fn write_whole_bytes(shape: Shape, bytes: &[u8], input: &Bits, value: &mut Bits) {
    let (mut ones, mut count, width) = ([0; Bits::CAPACITY], 0, shape.entry_bytes());
    for_each_one(shape, input, |variable| {
        ones[count] = variable as u16;
        count += 1;
    });
    for first in (0..width.div_ceil(8)).step_by(WORDS) {
        let sums = sum_entries(shape, &bytes[8 * first..], &ones[..count]);
        for (word, sum) in (first..width.div_ceil(8)).zip(sums) {
            value.0[word] = sum & low_mask(8 * width - 64 * word);
        }
    }
}

/// Adds the leftover equations, and the constants of all.
#[inline(never)]
fn add_the_rest(shape: Shape, bytes: &[u8], input: &Bits, value: &mut Bits) {
    let (whole, packed) = bytes.split_at(shape.monomials() * shape.entry_bytes());
    let strings = LeftoverReader::new(shape, packed);
    for k in 0..shape.leftovers() {
        let bit = 8 * shape.entry_bytes() + k;
        value.0[bit / 64] ^= leftover_value(shape, &strings, k, input) << (bit % 64);
    }
    *value = *value ^ strings.constant(whole);
}

/// Sums the first words of the entries of all pairs. What lies past the end of an entry is summed too.
#[inline(never)]
fn sum_entries(shape: Shape, bytes: &[u8], ones: &[u16]) -> [u64; WORDS] {
    let (variables, width, mut sums) = (shape.variables(), shape.entry_bytes(), [0; WORDS]);
    let mut add = |entry: &[u8]| {
        for (sum, word) in sums.iter_mut().zip(entry.as_chunks().0) {
            *sum ^= u64::from_le_bytes(*word);
        }
    };
    for (first, &i) in ones.iter().enumerate() {
        // Where the row's entry for variable 0 would be. The constant comes before all rows.
        let (i, columns) = (usize::from(i), ones[first..].iter().map(|&j| usize::from(j) * width));
        let row = &bytes[(1 + i * variables - i * (i + 1) / 2) * width..];
        if variables * width + 8 * WORDS <= row.len() {
            columns.for_each(|at| add(window(row, at, 8 * WORDS)));
        } else {
            columns.for_each(|at| add(&padded(&row[at..])));
        }
    }
    sums
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; 8 * WORDS] {
    let (mut copy, len) = ([0; _], bytes.len().min(8 * WORDS));
    copy[..len].copy_from_slice(&bytes[..len]);
    copy
}

/// The value of leftover equation k, without its constant. That is the parity of the input ANDed with the sum of the
/// columns of the variables that are 1.
#[inline(never)]
fn leftover_value(shape: Shape, strings: &LeftoverReader<'_>, k: usize, input: &Bits) -> u64 {
    let mut sum = 0;
    for_each_one(shape, input, |j| {
        let (bytes, shift) = strings.column(j, k, 0);
        for (word, input) in input.0[..=j / 64].iter().enumerate() {
            let [low @ .., high] = *bytes[8 * word..].first_chunk::<9>().expect("a column fits");
            let column =
                u64::from_le_bytes(low) >> shift | u64::from(high) << 56 << 1 << (7 - shift);
            sum ^= column & input & low_mask(j + 1 - 64 * word);
        }
    });
    u64::from(sum.count_ones() & 1)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use rand::{RngExt, SeedableRng, rngs::StdRng};
    use simd::Backend;

    use super::*;
    use crate::QuadraticMap;

    #[test]
    fn it_agrees_with_the_decoded_map() {
        let mut rng = StdRng::seed_from_u64(1);
        for [variables, equations] in
            [[9, 1], [9, 8], [64, 23], [65, 192], [129, 200], [640, 7], [20, 640]]
        {
            let shape = Shape::new(variables, equations).unwrap();
            let mut bytes = Vec::from_iter((0..shape.encoded_len()).map(|_| rng.random::<u8>()));
            *bytes.last_mut().unwrap() >>= (shape.monomials() * equations).wrapping_neg() % 8;
            let (encoded, decoded) =
                (EncodedMap::new(shape, &bytes), QuadraticMap::decode(shape, &bytes));
            for input in [Bits([0; _]), Bits([!0; _]), Bits(rng.random()), Bits(rng.random())] {
                let input = input.slice(0, variables);
                let expected = decoded.as_ref().unwrap().evaluate(Backend::detect(), &input);
                assert_eq!(evaluate(&encoded.unwrap(), &input), expected, "{shape:?}");
            }
        }
    }
}
