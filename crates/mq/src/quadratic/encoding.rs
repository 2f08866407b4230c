//! GeMSS's public-key encoding.
//!
//! First come the whole bytes of each coefficient, by monomial. Each leftover equation follows as a
//! string of bits: its constant, then its columns. All but the last start on a byte, and the gaps
//! after them are filled with bits cut from the end of the last.

use alloc::{vec, vec::Vec};

use super::{QuadraticMap, Shape};
use crate::{
    Bits,
    bits::{add_word, low_mask, read_word},
};

/// Why bytes are not a quadratic map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// The length is not [`Shape::encoded_len`].
    #[error("wrong length")]
    Length,
    /// An unused bit of the last byte is set.
    #[error("a padding bit is set")]
    Padding,
}

impl Shape {
    /// The bytes of a leftover equation, when it has them to itself.
    fn string_bytes(self) -> usize {
        self.monomials().div_ceil(8)
    }

    /// The bits after a leftover equation, up to a whole byte.
    fn gap_bits(self) -> usize {
        8 * self.string_bytes() - self.monomials()
    }

    /// For each gap, as positions in the strings: where it is, and where its bits belong.
    fn gaps(self) -> impl Iterator<Item = (usize, usize)> {
        let gaps = self.leftovers().saturating_sub(1);
        let cut = 8 * gaps * self.string_bytes() + self.monomials() - gaps * self.gap_bits();
        (0..gaps).map(move |k| {
            (8 * k * self.string_bytes() + self.monomials(), cut + k * self.gap_bits())
        })
    }

    /// The position in the strings of column `j` of leftover equation `k`.
    fn string_position(self, j: usize, k: usize) -> usize {
        8 * k * self.string_bytes() + 1 + j * (j + 1) / 2
    }
}

impl QuadraticMap {
    /// Reads the one encoding of a map.
    pub fn decode(shape: Shape, bytes: &[u8]) -> Result<Self, DecodeError> {
        if bytes.len() != shape.encoded_len() {
            return Err(DecodeError::Length);
        }
        if Bits::read(bytes, shape.monomials() * shape.equations(), 8).any() != 0 {
            return Err(DecodeError::Padding);
        }
        let (whole, packed) = bytes.split_at(shape.monomials() * shape.entry_bytes());
        let mut strings = vec![0; shape.leftovers() * shape.string_bytes()];
        strings[..packed.len()].copy_from_slice(packed);
        for (gap, home) in shape.gaps() {
            Bits::read(packed, gap, shape.gap_bits()).add_to(&mut strings, home);
        }

        let mut map = Self::zero(shape);
        let (constant, mut rows) = whole.split_at(shape.entry_bytes());
        let constants =
            (0..shape.leftovers()).map(|k| (strings[k * shape.string_bytes()] & 1) << k);
        map.constant = Bits::read(constant, 0, 8 * constant.len())
            .append(8 * constant.len(), &Bits::from_words(&[constants.sum::<u8>().into()]));
        for j in 0..shape.variables() {
            let entries;
            (entries, rows) = rows.split_at(shape.bytes_from(j) - shape.tail_bytes());
            let row = map.table.row_onwards(j, shape.bytes_from(j));
            row[..entries.len()].copy_from_slice(entries);
            let (tail, _) = row[entries.len()..][..shape.tail_bytes()].as_chunks_mut();
            for (k, column) in tail.chunks_exact_mut(shape.column_words()).enumerate() {
                for (i, word) in column[..=j / 64].iter_mut().enumerate() {
                    let bits = read_word(&strings, shape.string_position(j, k) + 64 * i);
                    *word = (bits & low_mask(j + 1 - 64 * i)).to_le_bytes();
                }
            }
        }
        Ok(map)
    }

    /// [`Self::decode`] for bytes that the map may keep.
    pub fn from_encoding(shape: Shape, bytes: Vec<u8>) -> Result<Self, DecodeError> {
        Self::decode(shape, &bytes)
    }

    /// The encoding, of [`Shape::encoded_len`] bytes.
    pub fn encode(&self) -> Vec<u8> {
        let shape = self.shape;
        let constant = self.constant.0.map(u64::to_le_bytes);
        let (whole, rest) = constant.as_flattened().split_at(shape.entry_bytes());
        let mut bytes = Vec::with_capacity(shape.encoded_len());
        bytes.extend_from_slice(whole);
        let mut strings = vec![0; shape.leftovers() * shape.string_bytes()];
        for k in 0..shape.leftovers() {
            strings[k * shape.string_bytes()] = rest[0] >> k & 1;
        }
        for j in 0..shape.variables() {
            let row = self.table.row(j, shape.bytes_from(j));
            let (entries, tail) = row.split_at(row.len() - shape.tail_bytes());
            bytes.extend_from_slice(entries);
            for (k, column) in tail.as_chunks().0.chunks_exact(shape.column_words()).enumerate() {
                for (i, &word) in column[..=j / 64].iter().enumerate() {
                    add_word(
                        &mut strings,
                        shape.string_position(j, k) + 64 * i,
                        u64::from_le_bytes(word),
                    );
                }
            }
        }
        for (gap, home) in shape.gaps() {
            let moved = Bits::read(&strings, home, shape.gap_bits());
            moved.add_to(&mut strings, gap);
            moved.add_to(&mut strings, home);
        }
        bytes.extend_from_slice(&strings[..shape.encoded_len() - bytes.len()]);
        bytes
    }
}
