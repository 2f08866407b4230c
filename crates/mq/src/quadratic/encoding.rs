//! GeMSS's public-key encoding.
//!
//! First come the whole bytes of each coefficient, by monomial. Each leftover equation follows as a
//! string of bits: its constant, then its columns. All but the last start on a byte, and the gaps
//! after them are filled with bits cut from the end of the last.

use alloc::{vec, vec::Vec};

use super::{Leftovers, QuadraticMap, SLACK_BYTES, Shape};
use crate::{
    Bits,
    bits::{add_bits, read_bits},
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
        if Bits::read(bytes, shape.monomials() * shape.equations, 8).any() != 0 {
            return Err(DecodeError::Padding);
        }
        let (whole, packed) = bytes.split_at(shape.monomials() * shape.entry_bytes());
        let mut strings = vec![0; shape.leftovers() * shape.string_bytes()];
        strings[..packed.len()].copy_from_slice(packed);
        for (gap, home) in shape.gaps() {
            Bits::read(packed, gap, shape.gap_bits()).add_to(&mut strings, home);
        }

        let mut leftovers = Leftovers::zero(shape);
        for k in 0..shape.leftovers() {
            leftovers.constants |= (strings[k * shape.string_bytes()] & 1) << k;
            for j in 0..shape.variables {
                let column = &mut leftovers.columns[shape.column_start(j, k)..];
                read_bits(&strings, shape.string_position(j, k), j + 1, column);
            }
        }
        Ok(Self { shape, entries: [whole, &[0; SLACK_BYTES]].concat(), leftovers })
    }

    /// The encoding, of [`Shape::encoded_len`] bytes.
    pub fn encode(&self) -> Vec<u8> {
        let shape = self.shape;
        let mut strings = vec![0; shape.leftovers() * shape.string_bytes()];
        for k in 0..shape.leftovers() {
            strings[k * shape.string_bytes()] = self.leftovers.constants >> k & 1;
            for j in 0..shape.variables {
                let column = &self.leftovers.columns[shape.column_start(j, k)..][..=j / 64];
                add_bits(&mut strings, shape.string_position(j, k), column);
            }
        }
        for (gap, home) in shape.gaps() {
            let moved = Bits::read(&strings, home, shape.gap_bits());
            moved.add_to(&mut strings, gap);
            moved.add_to(&mut strings, home);
        }
        let whole = &self.entries[..shape.monomials() * shape.entry_bytes()];
        [whole, &strings[..shape.encoded_len() - whole.len()]].concat()
    }
}
