//! Short bit vectors, and bit fields of byte strings.

use core::ops::BitXor;

/// A vector of up to [`Bits::CAPACITY`] bits. Its length is the user's to know; later bits are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bits(pub [u64; Bits::WORDS]);

impl Bits {
    /// The number of words.
    pub const WORDS: usize = 10;

    /// The most bits.
    pub const CAPACITY: usize = 64 * Self::WORDS;

    /// The vector with these low words.
    #[inline]
    pub fn from_words(words: &[u64]) -> Self {
        let mut bits = Self::default();
        bits.0[..words.len()].copy_from_slice(words);
        bits
    }

    /// The `len` bits of `bytes` from bit `offset` on. Bits past the end read as zero.
    #[inline]
    pub fn read(bytes: &[u8], offset: usize, len: usize) -> Self {
        let mut bits = Self::default();
        read_bits(bytes, offset, len, &mut bits.0);
        bits
    }

    /// XORs the vector into `bytes` from bit `offset` on, as far as `bytes` goes.
    pub fn add_to(&self, bytes: &mut [u8], offset: usize) {
        add_bits(bytes, offset, &self.0);
    }

    /// The `len` bits from bit `offset` on.
    #[inline]
    pub fn slice(&self, offset: usize, len: usize) -> Self {
        let word = |index: usize| self.0.get(offset / 64 + index).copied().unwrap_or(0);
        let mut bits = Self::default();
        for i in 0..len.div_ceil(64) {
            let joined = word(i) >> (offset % 64) | word(i + 1) << 1 << (63 - offset % 64);
            bits.0[i] = joined & low_mask(len - 64 * i);
        }
        bits
    }

    /// This vector of `len` bits, followed by `tail`.
    #[inline]
    pub fn append(mut self, len: usize, tail: &Self) -> Self {
        let mut carry = 0;
        for (word, tail) in self.0[len / 64..].iter_mut().zip(tail.0) {
            *word ^= tail << (len % 64) | carry;
            carry = tail >> 1 >> (63 - len % 64);
        }
        self
    }

    /// The OR of all words, which is zero only for the zero vector.
    #[inline]
    pub fn any(&self) -> u64 {
        self.0.iter().fold(0, |any, word| any | word)
    }
}

impl BitXor for Bits {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

impl zeroize::DefaultIsZeroes for Bits {}

/// A word with its low `count` bits set, or all of them.
#[inline]
pub(crate) fn low_mask(count: usize) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// Copies `len` bits from bit `offset` of `bytes` to the first words of `out`.
#[inline]
pub(crate) fn read_bits(bytes: &[u8], offset: usize, len: usize, out: &mut [u64]) {
    for (i, word) in out[..len.div_ceil(64)].iter_mut().enumerate() {
        let rest = bytes.get(offset / 8 + 8 * i..).unwrap_or_default();
        let window = match rest.first_chunk() {
            Some(&window) => u128::from_le_bytes(window),
            None => rest.iter().rev().fold(0, |window, &byte| window << 8 | u128::from(byte)),
        };
        *word = (window >> (offset % 8)) as u64 & low_mask(len - 64 * i);
    }
}

/// XORs `words` into `bytes` from bit `offset` on, as far as `bytes` goes.
pub(crate) fn add_bits(bytes: &mut [u8], offset: usize, words: &[u64]) {
    for (i, &word) in words.iter().enumerate() {
        let window = (u128::from(word) << (offset % 8)).to_le_bytes();
        let rest = bytes.get_mut(offset / 8 + 8 * i..).unwrap_or_default();
        rest.iter_mut().zip(&window[..9]).for_each(|(byte, part)| *byte ^= part);
    }
}
