//! Evaluation straight from the encoding, by summing rows in strips.

use simd::{Kernel, Simd, Vector};

use super::{
    EncodedMap, Shape,
    encoding::LeftoverReader,
    evaluate::{MAX_SUMS, PAGE, Window, pick_entries},
    ones::for_each_one,
    shape::STRIP,
};
use crate::Bits;

pub struct Evaluate<'a> {
    pub map: EncodedMap<'a>,
    pub input: &'a Bits,
}

/// The row of a variable that is 1: its length in bytes, and where it ends in the encoding.
#[derive(Clone, Copy, Default)]
struct Row {
    variable: u32,
    len: u32,
    end: u32,
}

impl Kernel for Evaluate<'_> {
    type Output = Bits;
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Bits {
        let Self { map: EncodedMap { shape, bytes }, input } = self;
        let (whole, packed) = bytes.split_at(shape.monomials() * shape.entry_bytes());
        let mut rows = [Row::default(); Bits::CAPACITY];
        let rows = list_rows(shape, input, &mut rows);

        let mut sums = [0; 2 * Bits::WORDS];
        // Without its leftover equations, a map's rows are those of the encoding.
        if let Some(shape) = Shape::new(shape.variables(), 8 * shape.entry_bytes()) {
            let mut window = Window::new();
            for skipped in (0..shape.strips()).step_by(PAGE) {
                for (strip, sum) in (skipped..shape.strips()).zip(window.page().iter_mut().rev()) {
                    sum_strip(simd, whole, rows, (strip + 1) * STRIP, sum);
                }
                pick_entries(simd.narrow(), shape, &window, skipped * STRIP, input, &mut sums);
            }
        }
        let (strings, whole_bits) = (LeftoverReader::new(shape, packed), 8 * shape.entry_bytes());
        let leftover = leftover_values(simd.narrow(), shape, &strings, rows, input);
        let value = Bits::from_words(&sums[..Bits::WORDS]).slice(0, whole_bits);
        value.append(whole_bits, &Bits::from_words(&[leftover])) ^ strings.constant(whole)
    }
}

/// The rows that an input selects, longest first.
#[inline(always)]
fn list_rows<'a>(shape: Shape, input: &Bits, rows: &'a mut [Row; Bits::CAPACITY]) -> &'a [Row] {
    let (variables, width, mut count) = (shape.variables(), shape.entry_bytes(), 0);
    for_each_one(shape, input, |variable| {
        let entries = variables - variable;
        let (len, end) = (entries, shape.monomials() - entries * (entries - 1) / 2);
        rows[count] =
            Row { variable: variable as u32, len: (len * width) as u32, end: (end * width) as u32 };
        count += 1;
    });
    &rows[..count]
}

/// Sums the strip that starts `distance` before the end of each row.
#[inline(always)]
fn sum_strip<S: Simd>(simd: S, whole: &[u8], rows: &[Row], distance: usize, out: &mut [u8; STRIP]) {
    /// Read from offset k on, this is the mask that keeps the last k bytes of a strip.
    static RAMP: [[u8; STRIP]; 2] = [[0; STRIP], [0xff; STRIP]];
    let width = 8 * S::LANES;
    let vectors = MAX_SUMS.min(STRIP / width);
    let reaching = &rows[..rows.partition_point(|row| row.len as usize + STRIP > distance)];
    let (covering, starting) =
        reaching.split_at(reaching.partition_point(|row| row.len as usize >= distance));
    // If a row starts inside the strip, the strip may begin before the encoding does. Those rows are
    // `early`, and are added byte by byte.
    let (early, starting) =
        starting.split_at(starting.iter().take_while(|row| (row.end as usize) < distance).count());

    for offset in (0..STRIP).step_by(vectors * width) {
        let mut sums = [simd.splat(0); MAX_SUMS];
        for row in covering {
            let bytes = &whole[row.end as usize - distance + offset..][..vectors * width];
            for (i, sum) in sums[..vectors].iter_mut().enumerate() {
                *sum ^= simd.load_bytes(&bytes[i * width..]);
            }
        }
        for row in starting {
            let bytes = &whole[row.end as usize - distance + offset..][..vectors * width];
            let kept = row.len as usize + STRIP - distance;
            let mask = &RAMP.as_flattened()[kept + offset..][..vectors * width];
            for (i, sum) in sums[..vectors].iter_mut().enumerate() {
                *sum ^= simd.load_bytes(&bytes[i * width..]) & simd.load_bytes(&mask[i * width..]);
            }
        }
        for (i, sum) in sums[..vectors].iter().enumerate() {
            sum.store_bytes(&mut out[offset + i * width..]);
        }
    }
    for row in early {
        let bytes = &whole[(row.end - row.len) as usize..][..row.len as usize + STRIP - distance];
        out[STRIP - bytes.len()..].iter_mut().zip(bytes).for_each(|(sum, byte)| *sum ^= byte);
    }
}

/// The values of the leftover equations, without their constants.
///
/// For each equation, this adds up the columns of the variables that are 1. The value is the parity of
/// that sum ANDed with the input.
#[inline(always)]
fn leftover_values<S: Simd>(
    simd: S,
    shape: Shape,
    strings: &LeftoverReader<'_>,
    rows: &[Row],
    input: &Bits,
) -> u64 {
    /// Masks that cut a column off after its last bit. Entry b is words of ones, then a word with bits
    /// 0 to b set, then words of zeros.
    static MASKS: [[u64; 2 * MASK_WORDS]; 64] = {
        let (mut masks, mut index) = ([[0; _]; _], 0);
        while index < 64 * MASK_WORDS {
            let (bit, word) = (index / MASK_WORDS, index % MASK_WORDS);
            masks[bit][word] = if word + 1 < MASK_WORDS { !0 } else { !0 >> (63 - bit) };
            index += 1;
        }
        masks
    };
    const MASK_WORDS: usize = Bits::WORDS;

    let mut values = 0;
    for word in (0..shape.column_words()).step_by(S::LANES) {
        let rows = &rows[rows.partition_point(|row| (row.variable as usize) < 64 * word)..];
        for k in 0..shape.leftovers() {
            let mut sum = simd.splat(0);
            for row in rows {
                let j = row.variable as usize;
                let (bytes, shift) = strings.column(j, k, word);
                let (low, high) = (simd.load_bytes(bytes), simd.load_bytes(&bytes[1..]));
                // Where the two overlap they agree, so only the top byte of the second is needed.
                let column = (low >> shift) ^ (high >> 56 << 1 << (63 - shift));
                sum ^= column & simd.load(&MASKS[j % 64][MASK_WORDS - 1 + word - j / 64..]);
            }
            let mut lanes = [0; simd::MAX_LANES];
            sum.store(&mut lanes);
            let masked = lanes.iter().zip(&input.0[word..]).fold(0, |all, (a, b)| all ^ (a & b));
            values ^= u64::from(masked.count_ones() & 1) << k;
        }
    }
    values
}
