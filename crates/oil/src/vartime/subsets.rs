//! The values at all pairs of several vectors over GF(16), from tables of the sums of subsets.

use simd::secret::Public;

use super::{
    Blocks, MAX_ENTRY, Origin,
    reader::Reader,
    words::{Work, add, bytes_of, doubled, load},
};
use crate::{Field, MAX_VECTORS, Stream};

/// The columns of a *span*, whose tables are held at one time. One register has a bit for each.
const SPAN: usize = usize::BITS as usize;

/// The sum of each subset of four slices. Bit b of an index says whether it has slice b.
type Table<const WORDS: usize> = [[u64; WORDS]; 16];

pub struct Subsets<'a> {
    pub blocks: Blocks<'a>,
    pub vectors: Public<'a>,
    pub count: usize,
    pub linear: Option<&'a Stream>,
    pub take: &'a mut dyn FnMut(usize, usize, &[u8]),
}

impl Subsets<'_> {
    fn element(&self, vector: usize, column: usize) -> usize {
        let index = vector * self.blocks.shape.variables() + column;
        usize::from(self.vectors[index / 2] >> (index % 2 * 4) & 15)
    }

    /// The words of the tables, of a row's products, of the pairs, and of the vectors' bits.
    fn lens(&self, words: usize, slices: usize) -> [usize; 4] {
        let (k, entry) = (self.count, words * slices);
        let spans = self.blocks.shape.variables().div_ceil(SPAN);
        [SPAN / 4 * 16 * entry, k * entry, k * (k + 1) / 2 * entry, spans * k * 4]
    }
}

impl Work for Subsets<'_> {
    fn scratch_len(&self, words: usize, slices: usize) -> usize {
        self.lens(words, slices).iter().sum()
    }

    fn run<const WORDS: usize>(&mut self, slices: usize, mut scratch: &mut [u64]) {
        let (Blocks { shape, head, p3 }, k) = (self.blocks, self.count);
        let (v, n) = (shape.vinegar(), shape.variables());
        let [tables, products, pairs, bits] = self
            .lens(WORDS, slices)
            .map(|len| scratch.split_off_mut(..len).expect("it has their sum"));
        let (bits, pairs) = (bits.as_chunks_mut::<4>().0, pairs.as_chunks_mut::<WORDS>().0);
        self.write_bits(bits);
        let mut row = Row {
            tables: tables.as_chunks_mut().0.as_chunks_mut().0,
            products: products.as_chunks_mut().0,
            readers: [self.blocks.reader(), self.blocks.reader()],
            bits,
            slices,
            vectors: k,
            len: shape.entry_len(),
            columns: [v, n],
        };

        row.readers[0].seek(head, 0);
        row.readers[1].seek(head, shape.p1().len());
        let elements = &mut [0; MAX_VECTORS][..k];
        for index in 0..n {
            if index == v {
                row.readers[1].seek(p3, 0);
            }
            row.multiply(index);
            elements.iter_mut().zip(0..).for_each(|(out, j)| *out = self.element(j, index) as u8);
            for (slice, products) in row.products.chunks_exact(k).enumerate() {
                let pairs = &mut pairs[slice * pair(k, 0)..];
                for (i, &product) in products.iter().enumerate() {
                    add_multiples(product, i, elements, &mut row.tables[0], pairs);
                }
            }
        }
        if let Some(stream) = self.linear {
            row.readers[0].seek(Origin::Streamed(stream), 0);
            row.columns = [n, n];
            row.multiply(0);
            for (index, product) in row.products.iter().enumerate() {
                let sum = &mut pairs[index / k * pair(k, 0) + pair(index % k, 0)];
                *sum = add(*sum, product);
            }
        }

        for (i, j) in (0..k).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            let entry = &mut [0; MAX_ENTRY][..shape.entry_len()];
            for (slice, out) in entry.chunks_mut(8 * WORDS).enumerate() {
                let words = &pairs[slice * pair(k, 0) + pair(i, j)];
                out.iter_mut().zip(bytes_of(words)).for_each(|(out, byte)| *out = byte);
            }
            (self.take)(i, j, entry);
        }
    }
}

impl Subsets<'_> {
    /// For each span and each vector, writes four words. Word b has bit b of each element. Spans are counted from
    /// the last column, and a span's last column has its highest bit.
    fn write_bits(&self, bits: &mut [[u64; 4]]) {
        let n = self.blocks.shape.variables();
        for (span, bits) in bits.chunks_exact_mut(self.count).enumerate() {
            let end = n - span * SPAN;
            for (vector, out) in bits.iter_mut().enumerate() {
                let mut words = [0usize; 4];
                for column in end.saturating_sub(SPAN)..end {
                    let element = self.element(vector, column);
                    for (bit, word) in words.iter_mut().enumerate() {
                        *word = *word >> 1 | (element >> bit) << (SPAN - 1);
                    }
                }
                *out = words.map(|word| word as u64);
            }
        }
    }
}

/// The index of the pair i ≥ j.
#[inline(always)]
fn pair(i: usize, j: usize) -> usize {
    i * (i + 1) / 2 + j
}

/// The memory for multiplying one row of the map by all the vectors.
struct Row<'a, const WORDS: usize> {
    /// For each slice, a table for every four columns of a span.
    tables: &'a mut [Table<WORDS>],
    /// For each slice, the result of each vector.
    products: &'a mut [[u64; WORDS]],
    /// Those of the vinegar columns and of the oil columns.
    readers: [Reader<'a>; 2],
    /// Where each of those ends.
    columns: [usize; 2],
    bits: &'a [[u64; 4]],
    slices: usize,
    vectors: usize,
    len: usize,
}

impl<const WORDS: usize> Row<'_, WORDS> {
    /// Reads a row that starts at `column`, and writes its dot product with each vector.
    fn multiply(&mut self, mut column: usize) {
        let n = self.columns[1];
        self.products.as_flattened_mut().fill(0);
        for span in (0..(n - column).div_ceil(SPAN)).rev() {
            let count = n - span * SPAN - column;
            self.read(column, count);
            for slice in 0..self.slices {
                let tables = &mut self.tables[slice * SPAN / 4..][..count.div_ceil(4)];
                tables.iter_mut().for_each(complete);
                let bits = &self.bits[span * self.vectors..][..self.vectors];
                look_up(tables, bits, SPAN - count, &mut self.products[slice * self.vectors..]);
            }
            column += count;
        }
    }

    /// Puts `count` entries into the tables, as the subsets with one member.
    fn read(&mut self, first: usize, count: usize) {
        let mut done = 0;
        while done < count {
            let block = usize::from(first + done >= self.columns[0]);
            let most = count.min(self.columns[block] - first) - done;
            let (taken, entries) = self.readers[block].take(most);
            for (slice, tables) in
                self.tables.as_chunks_mut::<{ SPAN / 4 }>().0.iter_mut().enumerate()
            {
                let entries =
                    simd::Windows::new(entries, 8 * WORDS * slice, 8 * WORDS, self.len, taken);
                for index in 0..taken {
                    let place = (done + index) % SPAN;
                    tables[place / 4][1 << (place % 4)] = load(entries.get(index));
                }
            }
            done += taken;
        }
    }
}

/// Fills in the subsets with several members. Each step of a walk adds or removes a
/// single member.
#[inline(never)]
fn complete<const WORDS: usize>(table: &mut Table<WORDS>) {
    let mut sum = table[1];
    macro_rules! walk {
        ($($index:literal by $member:literal),+) => {$(
            sum = add(sum, &table[$member]);
            table[$index] = sum;
        )+};
    }
    walk!(3 by 2, 7 by 4, 6 by 1, 14 by 8, 15 by 1, 11 by 4, 10 by 1);
    sum = table[1];
    walk!(5 by 4, 13 by 8, 12 by 1);
    sum = table[1];
    walk!(9 by 8);
}

/// The inner loop. For each bit of a vector's elements, it adds up the columns that have that bit, four at a time.
/// Horner's rule joins the four sums. The lowest `skipped` of `bits` belong to columns that this row lacks.
#[inline(never)]
fn look_up<const WORDS: usize>(
    tables: &[Table<WORDS>],
    bits: &[[u64; 4]],
    skipped: usize,
    products: &mut [[u64; WORDS]],
) {
    for (product, bits) in products.iter_mut().zip(bits) {
        let mut sum = [0; WORDS];
        for (step, &bits) in bits.iter().rev().enumerate() {
            if step > 0 {
                sum = doubled(Field::Gf16, sum);
            }
            let mut subsets = bits as usize >> skipped;
            for table in tables {
                sum = add(sum, &table[subsets % 16]);
                subsets /= 16;
            }
        }
        *product = add(sum, product);
    }
}

/// Adds `product` times element j to the pair of i and j, for each j.
#[inline(never)]
fn add_multiples<const WORDS: usize>(
    mut product: [u64; WORDS],
    i: usize,
    elements: &[u8],
    multiples: &mut Table<WORDS>,
    pairs: &mut [[u64; WORDS]],
) {
    multiples[1] = product;
    for bit in 1..4 {
        product = doubled(Field::Gf16, product);
        multiples[1 << bit] = product;
    }
    complete(multiples);
    let mut index = pair(i, 0);
    for (j, &element) in elements.iter().enumerate() {
        pairs[index] = add(pairs[index], &multiples[usize::from(element) % 16]);
        // Along row i of the triangle, and then down its column i.
        index += if j < i { 1 } else { j + 1 };
    }
}
