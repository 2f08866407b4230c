//! The two fields, and how their elements are packed.

use core::ops::{BitAnd, BitXor, Shl, Shr};

/// A field of characteristic 2. An element is a byte, whose bit i is the coefficient of tⁱ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Field {
    /// GF(2)\[t\] / (t⁴ + t + 1). Two elements are packed in a byte, the earlier in the low nibble.
    Gf16 = 16,
    /// GF(2)\[t\] / (t⁸ + t⁴ + t³ + t + 1).
    Gf256 = 256,
}

impl Field {
    /// The field with 16 or 256 elements.
    pub const fn from_order(order: usize) -> Option<Self> {
        match order {
            16 => Some(Self::Gf16),
            256 => Some(Self::Gf256),
            _ => None,
        }
    }

    /// The number q of elements.
    pub const fn order(self) -> usize {
        self as usize
    }

    /// How many elements are packed in one byte.
    #[inline]
    pub const fn per_byte(self) -> usize {
        if matches!(self, Self::Gf16) { 2 } else { 1 }
    }

    /// How many bytes `count` packed elements take.
    #[inline]
    pub const fn packed_len(self, count: usize) -> usize {
        if matches!(self, Self::Gf16) { count.div_ceil(2) } else { count }
    }

    /// Multiplies each packed element of a word or a register by t. `splat` turns a word into a `W`.
    #[inline(always)]
    pub(crate) fn doubled<W>(self, packed: W, splat: impl Fn(u64) -> W) -> W
    where
        W: Copy
            + BitAnd<Output = W>
            + BitXor<Output = W>
            + Shl<u32, Output = W>
            + Shr<u32, Output = W>,
    {
        if self == Self::Gf16 {
            let top = packed & splat(0x8888_8888_8888_8888);
            return ((packed ^ top) << 1) ^ (top >> 3) ^ (top >> 2);
        }
        // t⁸ is (t + 1)(t³ + 1).
        let top = packed & splat(0x8080_8080_8080_8080);
        let carry = (top >> 7) ^ (top >> 6);
        ((packed ^ top) << 1) ^ carry ^ (carry << 3)
    }

    /// Unpacks the start of `packed` into `elements`, one element to a byte.
    #[inline(always)]
    pub fn unpack(self, packed: &[u8], elements: &mut [u8]) {
        let packed = &packed[..self.packed_len(elements.len())];
        if self == Self::Gf256 {
            return elements.copy_from_slice(packed);
        }
        let (pairs, rest) = elements.as_chunks_mut();
        pairs.iter_mut().zip(packed).for_each(|(pair, &byte)| {
            let word = u16::from(byte);
            *pair = ((word | word << 4) & 0x0f0f).to_le_bytes();
        });
        if let ([last], Some(byte)) = (rest, packed.last()) {
            *last = byte & 15;
        }
    }

    /// Packs `elements`, which have a byte each, into the start of `packed`.
    pub fn pack(self, elements: &[u8], packed: &mut [u8]) {
        let packed = &mut packed[..self.packed_len(elements.len())];
        if self == Self::Gf256 {
            return packed.copy_from_slice(elements);
        }
        let (pairs, rest) = elements.as_chunks();
        packed.iter_mut().zip(pairs).for_each(|(byte, &pair)| {
            // As a word, this is quick in any vector unit.
            let pair = u16::from_le_bytes(pair);
            *byte = (pair | pair >> 4) as u8;
        });
        if let (&[last], Some(byte)) = (rest, packed.last_mut()) {
            *byte = last;
        }
    }
}
