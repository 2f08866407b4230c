//! Decoding and encoding a whole map. [`super::encoding`] describes the bytes.

use alloc::{vec, vec::Vec};

use simd::Buffer;

use super::{DecodeError, Grouping, QuadraticMap, Shape, encoding::LeftoverReader, table::Table};
use crate::Bits;

impl Shape {
    /// The second part of the encoding, and spare bytes. `column(j, k, word)` is a word of column j of
    /// leftover equation k.
    #[inline]
    pub(super) fn strings(
        self,
        constant: &Bits,
        column: impl Fn(usize, usize, usize) -> u64,
    ) -> Buffer<u8> {
        let mut strings = Buffer::zeroed(self.leftovers() * self.string_bytes() + 8);
        for k in 0..self.leftovers() {
            // The bits that do not fill a word yet, and their number.
            let (mut pending, mut len) = (constant.word_at(8 * self.entry_bytes() + k) & 1, 1);
            let (words, mut filled) = (strings[k * self.string_bytes()..].as_chunks_mut().0, 0);
            for j in 0..self.variables() {
                for word in 0..=j / 64 {
                    let joined = u128::from(column(j, k, word)) << len | u128::from(pending);
                    words[filled] = (joined as u64).to_le_bytes();
                    len += 64.min(j + 1 - 64 * word);
                    (pending, filled) = ((joined >> (len & 64)) as u64, filled + len / 64);
                    len %= 64;
                }
            }
            words[filled] = pending.to_le_bytes();
        }
        for (gap, home) in self.gaps() {
            let moved = Bits::read(&strings, home, self.gap_bits());
            moved.add_to(&mut strings, gap);
            moved.add_to(&mut strings, home);
        }
        strings
    }
}

impl QuadraticMap {
    /// Reads a map from its encoding. Each map has exactly one, and all other bytes are refused.
    pub fn decode(shape: Shape, bytes: &[u8]) -> Result<Self, DecodeError> {
        shape.check_encoding(bytes)?;
        let (whole, packed) = bytes.split_at(shape.monomials() * shape.entry_bytes());
        let strings = LeftoverReader::new(shape, packed);
        let table = Table::from_rows(shape, &whole[shape.entry_bytes()..], |j, tail| {
            strings.write_tail(j, tail)
        });
        Ok(Self { shape, constant: strings.constant(whole), table })
    }

    /// The map whose encoding `write` puts into a slice of [`Shape::encoded_len`] zeros.
    ///
    /// That slice becomes the map's own memory, so the map is never held twice.
    pub fn from_writer(shape: Shape, write: impl FnOnce(&mut [u8])) -> Result<Self, DecodeError> {
        let mut storage = vec![0; Table::bytes(shape, Grouping::PLAIN).max(shape.encoded_len())];
        write(&mut storage[..shape.encoded_len()]);
        let bytes = &storage[..shape.encoded_len()];
        shape.check_encoding(bytes)?;
        let (whole, packed) = bytes.split_at(shape.monomials() * shape.entry_bytes());
        // The rows will move over the strings. The copy is wiped, since not every map is published.
        let mut copy = Buffer::zeroed(packed.len());
        copy.copy_from_slice(packed);
        let strings = LeftoverReader::new(shape, &copy);
        let constant = strings.constant(whole);
        let table = Table::spread(shape, storage, |j, tail| strings.write_tail(j, tail));
        Ok(Self { shape, constant, table })
    }

    /// The encoding, of [`Shape::encoded_len`] bytes.
    pub fn encode(&self) -> Vec<u8> {
        let shape = self.shape;
        let constant = self.constant.0.map(u64::to_le_bytes);
        let mut bytes = Vec::with_capacity(shape.encoded_len());
        bytes.extend_from_slice(&constant.as_flattened()[..shape.entry_bytes()]);
        let mut tails = Vec::with_capacity(shape.variables());
        for j in 0..shape.variables() {
            let row = self.table.row(j, shape.bytes_from(j));
            let (entries, tail) = row.split_at(row.len() - shape.tail_bytes());
            bytes.extend_from_slice(entries);
            tails.push(tail.as_chunks().0);
        }
        let strings = shape.strings(&self.constant, |j, k, word| {
            u64::from_le_bytes(tails[j][k * shape.column_words() + word])
        });
        bytes.extend_from_slice(&strings[..shape.encoded_len() - bytes.len()]);
        bytes
    }
}
