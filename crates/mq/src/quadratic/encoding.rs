//! The encoding of a quadratic map, which is that of GeMSS's public keys.
//!
//! With m equations, a coefficient has ⌊m/8⌋ whole bytes and m mod 8 more bits. The encoding has two
//! parts:
//!
//! 1. The whole bytes of each coefficient, monomial by monomial.
//! 2. The last m mod 8 equations, the *leftovers*, one after the other. Each is a *string* of bits: its
//!    constant, and then its columns. Column j holds the coefficients of xᵢxⱼ for i ≤ j.
//!
//! Each string starts on a byte, which can leave a *gap* of a few bits before the next. To waste no
//! space, bits are cut from the end of the last string and moved into those gaps.

use alloc::{vec, vec::Vec};

use simd::Buffer;

use super::{Grouping, QuadraticMap, Shape, table::Table};
use crate::{
    Bits,
    bit_fields::{add_word, low_mask, read_word},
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
    /// The number of bytes in the string of one leftover equation, with its gap.
    #[inline]
    pub(super) fn string_bytes(self) -> usize {
        self.monomials().div_ceil(8)
    }

    /// The number of bits in the gap after a string.
    fn gap_bits(self) -> usize {
        8 * self.string_bytes() - self.monomials()
    }

    /// Two bit positions in the strings for each gap: that of the gap, and that of the bits which fill
    /// it.
    fn gaps(self) -> impl Iterator<Item = (usize, usize)> {
        let gaps = self.leftovers().saturating_sub(1);
        let cut = 8 * gaps * self.string_bytes() + self.monomials() - gaps * self.gap_bits();
        (0..gaps).map(move |k| {
            (8 * k * self.string_bytes() + self.monomials(), cut + k * self.gap_bits())
        })
    }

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

    /// The position in the strings of column `j` of leftover equation `k`.
    #[inline]
    pub(super) fn string_position(self, j: usize, k: usize) -> usize {
        8 * k * self.string_bytes() + 1 + j * (j + 1) / 2
    }

    pub(super) fn check_encoding(self, bytes: &[u8]) -> Result<(), DecodeError> {
        if bytes.len() != self.encoded_len() {
            return Err(DecodeError::Length);
        }
        let padding = Bits::read(bytes, self.monomials() * self.equations(), 8);
        (padding.any() == 0).then_some(()).ok_or(DecodeError::Padding)
    }
}

/// A reader for the leftover equations of an encoding. It shows the last string with its cut bits put
/// back.
pub(super) struct LeftoverReader<'a> {
    shape: Shape,
    string_bits: usize,
    packed: &'a [u8],
    /// The bytes from `end_start` on, with the cut bits put back, and then zeros.
    end: [u8; 3 * LeftoverReader::READ],
    end_start: usize,
}

impl<'a> LeftoverReader<'a> {
    /// The number of bytes that [`Self::column`] gives. They hold the longest column and a spare word.
    const READ: usize = 8 * Bits::WORDS + 8;

    #[inline]
    pub fn new(shape: Shape, packed: &'a [u8]) -> Self {
        let (mut end, end_start) = ([0; _], packed.len().saturating_sub(Self::READ + 1));
        end[..packed.len() - end_start].copy_from_slice(&packed[end_start..]);
        for (gap, home) in shape.gaps() {
            add_word(
                &mut end,
                home - 8 * end_start,
                read_word(packed, gap) & low_mask(shape.gap_bits()),
            );
        }
        Self { shape, string_bits: 8 * shape.string_bytes(), packed, end, end_start }
    }

    /// Column `j` of leftover equation `k`, from its word number `word` on.
    ///
    /// Returns bytes, and the bit of the first byte at which the column's word starts.
    #[inline(always)]
    pub fn column(&self, j: usize, k: usize, word: usize) -> (&[u8], u32) {
        let position = k * self.string_bits + self.shape.string_position(j, 0) + 64 * word;
        (self.bytes_from(position / 8), position as u32 % 8)
    }

    /// The map's constant, given the bytes before the strings.
    #[inline]
    pub fn constant(&self, whole: &[u8]) -> Bits {
        let bit = |k: usize| u64::from(self.bytes_from(k * self.string_bits / 8)[0] & 1) << k;
        let (bits, leftover) = (8 * self.shape.entry_bytes(), (0..self.shape.leftovers()).map(bit));
        Bits::read(whole, 0, bits).append(bits, &Bits::from_words(&[leftover.sum()]))
    }

    #[inline(always)]
    fn bytes_from(&self, start: usize) -> &[u8] {
        match start.checked_sub(self.end_start) {
            None => &self.packed[start..][..Self::READ],
            Some(offset) => &self.end[offset..][..Self::READ],
        }
    }

    /// Writes column `j` of each leftover equation into the tail of row `j`, which must be zero before.
    #[inline]
    fn write_tail(&self, j: usize, tail: &mut [u8]) {
        let (tail, _) = tail.as_chunks_mut();
        for k in 0..self.shape.leftovers() {
            let (bytes, shift) = self.column(j, k, 0);
            let (words, _) = bytes.as_chunks();
            let column = &mut tail[k * self.shape.column_words()..][..=j / 64];
            let mut last = 0;
            for (word, pair) in column.iter_mut().zip(words.windows(2)) {
                let [low, high] =
                    [pair[0], pair[1]].map(|word| u128::from(u64::from_le_bytes(word)));
                last = ((high << 64 | low) >> shift) as u64;
                *word = last.to_le_bytes();
            }
            column[j / 64] = (last & !0 >> (63 - j % 64)).to_le_bytes();
        }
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
