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

use super::Shape;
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
    pub(super) fn gap_bits(self) -> usize {
        8 * self.string_bytes() - self.monomials()
    }

    /// Two bit positions in the strings for each gap: that of the gap, and that of the bits which fill
    /// it.
    pub(super) fn gaps(self) -> impl Iterator<Item = (usize, usize)> {
        let gaps = self.leftovers().saturating_sub(1);
        let cut = 8 * gaps * self.string_bytes() + self.monomials() - gaps * self.gap_bits();
        (0..gaps).map(move |k| {
            (8 * k * self.string_bytes() + self.monomials(), cut + k * self.gap_bits())
        })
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
    pub fn write_tail(&self, j: usize, tail: &mut [u8]) {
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
