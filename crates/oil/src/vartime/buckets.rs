//! The value at one vector, by adding each entry to the buckets that its scalar selects.

use simd::{Windows, secret::Public};

use super::{
    Blocks, MAX_VARIABLES,
    words::{Work, add, bytes_of, doubled, for_each_word, load},
};
use crate::Field;

/// For each value of a nibble, the sum of the entries whose scalar has that nibble.
type Sixteen<const WORDS: usize> = [[u64; WORDS]; 16];

pub struct Buckets<'a> {
    pub blocks: Blocks<'a>,
    pub input: Public<'a>,
    pub sum: &'a mut [u8],
}

impl Work for Buckets<'_> {
    fn scratch_len(&self, words: usize, slices: usize) -> usize {
        slices * 2 * 16 * words
    }

    fn run<const WORDS: usize>(&mut self, slices: usize, scratch: &mut [u64]) {
        let Blocks { shape, head, p3 } = self.blocks;
        let (field, v, n, len) =
            (shape.field(), shape.vinegar(), shape.variables(), shape.entry_len());
        let buckets: &mut [[Sixteen<WORDS>; 2]] =
            &mut scratch.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0[..slices];
        let (input, mut reader) = (&mut [0; MAX_VARIABLES][..n], self.blocks.reader());
        field.unpack(&self.input, input);

        reader.seek(head, 0);
        for (rows, columns) in [(0..v, 0..v), (0..v, v..n), (v..n, v..n)] {
            if rows.start == v {
                reader.seek(p3, 0);
            }
            for row in rows {
                let mut elements = &input[columns.start.max(row)..columns.end];
                while !elements.is_empty() {
                    let (count, entries) = reader.take(elements.len());
                    for (slice, buckets) in buckets.iter_mut().enumerate() {
                        let (entries, elements) =
                            (&entries[8 * WORDS * slice..], &elements[..count]);
                        let sort = if field == Field::Gf16 { sort_by_nibble } else { sort_by_byte };
                        sort(entries, len, elements, input[row], buckets);
                    }
                    elements = &elements[count..];
                }
            }
        }

        for (buckets, sum) in buckets.iter_mut().zip(self.sum[..len].chunks_mut(8 * WORDS)) {
            let total = match field {
                Field::Gf16 => {
                    add(total(field, &mut buckets[..1]), &total(field, &mut buckets[1..]))
                }
                Field::Gf256 => total(field, buckets),
            };
            sum.iter_mut().zip(bytes_of(&total)).for_each(|(sum, byte)| *sum ^= byte);
        }
    }
}

/// The products of `scalar` with each low nibble, and with each high nibble.
#[inline(always)]
fn multiples(field: Field, scalar: u8) -> [[u8; 16]; 2] {
    const NIBBLES_WITH_BIT: [u64; 3] =
        [0xff00_ff00_ff00_ff00, 0xffff_0000_ffff_0000, 0xffff_ffff_0000_0000];
    let (mut tables, mut power) = ([[0; 16]; 2], [u64::from_le_bytes([scalar; 8])]);
    for table in &mut tables[..2 / field.per_byte()] {
        let mut first_half = 0;
        for nibbles in NIBBLES_WITH_BIT {
            first_half ^= power[0] & nibbles;
            power = doubled(field, power);
        }
        table[..8].copy_from_slice(&first_half.to_le_bytes());
        table[8..].copy_from_slice(&(first_half ^ power[0]).to_le_bytes());
        power = doubled(field, power);
    }
    tables
}

/// The inner loop over GF(16). Entry j starts at byte j·`len`, and its scalar is `scalar` times `elements[j]`.
///
/// An addition must wait for the last one to the same bucket. So the entries go to two sets of buckets in turn.
#[inline(never)]
fn sort_by_nibble<const WORDS: usize>(
    entries: &[u8],
    len: usize,
    elements: &[u8],
    scalar: u8,
    [even, odd]: &mut [Sixteen<WORDS>; 2],
) {
    let [multiples, _] = multiples(Field::Gf16, scalar);
    let sort = |entry: &[u8], element: u8, buckets: &mut Sixteen<WORDS>| {
        let bucket = &mut buckets[usize::from(multiples[usize::from(element % 16)] % 16)];
        *bucket = add(load(entry), bucket);
    };
    let (pairs, rest) = elements.as_chunks();
    if let [last] = *rest {
        sort(&entries[2 * pairs.len() * len..], last, even);
    }
    if !pairs.is_empty() {
        let windows = |at| Windows::new(entries, at, 8 * WORDS, 2 * len, pairs.len());
        let (firsts, seconds) = (windows(0), windows(len));
        #[allow(clippy::needless_range_loop, reason = "this way the windows test no index")]
        for index in 0..pairs.len() {
            let [first, second] = pairs[index];
            sort(firsts.get(index), first, even);
            sort(seconds.get(index), second, odd);
        }
    }
}

/// The same over GF(256), where each nibble of a scalar has a set of buckets.
#[inline(never)]
fn sort_by_byte<const WORDS: usize>(
    entries: &[u8],
    len: usize,
    elements: &[u8],
    scalar: u8,
    [low, high]: &mut [Sixteen<WORDS>; 2],
) {
    let multiples = multiples(Field::Gf256, scalar);
    let entries = Windows::new(entries, 0, 8 * WORDS, len, elements.len());
    #[allow(clippy::needless_range_loop, reason = "this way the windows test no index")]
    for index in 0..elements.len() {
        let element = usize::from(elements[index]);
        let scalar = usize::from(multiples[0][element % 16] ^ multiples[1][element / 16]);
        let (low, high) = (&mut low[scalar % 16], &mut high[scalar / 16]);
        let entry = load::<WORDS>(entries.get(index));
        for_each_word!(place in WORDS => {
            low[place] ^= entry[place];
            high[place] ^= entry[place];
        });
    }
}

/// The sum of each bucket times its nibble, by Horner's rule. Each step takes the upper half of the buckets that are
/// left, whose nibbles have the highest bit, and then adds them to the lower half.
#[inline(never)]
fn total<const WORDS: usize>(field: Field, nibbles: &mut [Sixteen<WORDS>]) -> [u64; WORDS] {
    let mut total = [0; WORDS];
    for buckets in nibbles.iter_mut().rev() {
        for half in [8, 4, 2, 1] {
            total = doubled(field, total);
            let (lower, upper) = buckets[..2 * half].split_at_mut(half);
            for (lower, upper) in lower.iter_mut().zip(upper) {
                (total, *lower) = (add(total, upper), add(*lower, upper));
            }
        }
    }
    total
}
