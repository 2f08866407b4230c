//! Evaluation straight from the encoding, by adding the entry of each pair of variables that are 1.
//!
//! That reads a quarter of the entries, where a sum of rows reads half. It is the faster way without vector registers,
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

#[inline(never)]
pub fn evaluate(&EncodedMap { shape, bytes }: &EncodedMap<'_>, input: &Bits) -> Bits {
    let (mut ones, mut count) = ([0; Bits::CAPACITY], 0);
    for_each_one(shape, input, |variable| {
        ones[count] = variable as u16;
        count += 1;
    });
    let (ones, width, mut value) = (&ones[..count], shape.entry_bytes(), Bits::default());
    for word in (0..width.div_ceil(8)).step_by(WORDS) {
        let sums = sum_entries(shape, &bytes[8 * word..], ones);
        for (index, (out, sum)) in
            (word..width.div_ceil(8)).zip(value.0[word..].iter_mut().zip(sums))
        {
            *out = sum & low_mask(8 * width - 64 * index);
        }
    }

    let (whole, packed) = bytes.split_at(shape.monomials() * width);
    let strings = LeftoverReader::new(shape, packed);
    for k in 0..shape.leftovers() {
        let bit = 8 * width + k;
        value.0[bit / 64] ^= leftover_value(&strings, k, ones, input) << (bit % 64);
    }
    value ^ strings.constant(whole)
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
    core::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}

/// The value of leftover equation k, without its constant. That is the parity of the input ANDed with the sum of the
/// columns of the variables that are 1.
#[inline(never)]
fn leftover_value(strings: &LeftoverReader<'_>, k: usize, ones: &[u16], input: &Bits) -> u64 {
    let mut sum = 0;
    for j in ones.iter().copied().map(usize::from) {
        let (bytes, shift) = strings.column(j, k, 0);
        for (word, input) in input.0[..=j / 64].iter().enumerate() {
            let [low @ .., high] = *bytes[8 * word..].first_chunk::<9>().expect("a column fits");
            let column =
                u64::from_le_bytes(low) >> shift | u64::from(high) << 56 << 1 << (7 - shift);
            sum ^= column & input & low_mask(j + 1 - 64 * word);
        }
    }
    u64::from(sum.count_ones() & 1)
}
