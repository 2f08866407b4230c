//! The back end for any CPU, in plain integer arithmetic.
//!
//! It works on two words at a time, so that the compiler can use any 128-bit vector unit.

mod bytes;
mod carryless;

use self::carryless::carryless;
use super::opaque;
use crate::{ByteArithmetic, Kernel, Simd, Vector};

#[derive(Clone, Copy)]
pub struct Portable;

impl Portable {
    // Each kernel gets a function of its own, as on the other back ends. Otherwise the stack frames of
    // several kernels would add up in their caller.
    #[inline(never)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

/// The portable vector: two words.
#[derive(Clone, Copy)]
pub struct Pair([u64; 2]);

operators!(Pair, |a, b|
    xor: [a[0] ^ b[0], a[1] ^ b[1]],
    and: [a[0] & b[0], a[1] & b[1]],
    shl: [a[0] << b, a[1] << b],
    shr: [a[0] >> b, a[1] >> b]
);

impl Vector for Pair {
    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        Self([self.0[0] << counts.0[0], self.0[1] << counts.0[1]])
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        Self([self.0[0] >> counts.0[0], self.0[1] >> counts.0[1]])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        bytes[..8].copy_from_slice(&self.0[0].to_le_bytes());
        bytes[8..16].copy_from_slice(&self.0[1].to_le_bytes());
    }
}

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// Moves bit `i` of the low half of `word` to bit `2i`, which squares it as a polynomial over GF(2).
#[inline(always)]
fn spread(word: u64) -> u64 {
    let mut word = word & 0xffff_ffff;
    word = (word | word << 16) & 0x0000_ffff_0000_ffff;
    word = (word | word << 8) & 0x00ff_00ff_00ff_00ff;
    word = (word | word << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    word = (word | word << 2) & 0x3333_3333_3333_3333;
    (word | word << 1) & 0x5555_5555_5555_5555
}

const TOP_BITS: u64 = EVERY_BYTE << 7;

/// All ones in each byte whose top bit is set, and zero in the others.
#[inline(always)]
fn top_bit_masks(word: u64) -> u64 {
    opaque(word >> 7 & EVERY_BYTE).wrapping_mul(0xff)
}

impl Simd for Portable {
    const LANES: usize = 2;
    const PRODUCTS_IN_REGISTERS: usize = 1;
    const BYTE_MAP_WORDS: usize = 8;
    const HAS_SHUFFLES: bool = false;

    type Vector = Pair;
    type Products = [u128; 2];
    /// For each bit position, a mask of the bytes that have it set.
    type Bytes = [Pair; 8];
    type Narrow = Self;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Pair {
        Pair([word; 2])
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Pair {
        let words = &words[..2];
        Pair([words[0], words[1]])
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Pair {
        let (words, _) = bytes[..16].as_chunks();
        Pair([u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])])
    }

    #[inline(always)]
    fn no_products(self) -> [u128; 2] {
        [0; 2]
    }

    #[inline(always)]
    fn add_products(self, sums: [u128; 2], words: &[u64], factor: u64) -> [u128; 2] {
        let Pair([a, b]) = self.load(words);
        [sums[0] ^ carryless(a, factor), sums[1] ^ carryless(b, factor)]
    }

    #[inline(always)]
    fn add_offset_products(
        self,
        sums: [u128; 2],
        [x, y]: [&[u64]; 2],
        [a, b]: [u64; 2],
    ) -> [u128; 2] {
        [sums[0] ^ carryless(x[0] ^ a, y[0] ^ b), sums[1] ^ carryless(x[1] ^ a, y[1] ^ b)]
    }

    #[inline(always)]
    fn first_product(self, sums: [u128; 2]) -> [u128; 2] {
        [sums[0]; 2]
    }

    #[inline(always)]
    fn split_products(self, [a, b]: [u128; 2]) -> [Pair; 2] {
        [Pair([a as u64, b as u64]), Pair([(a >> 64) as u64, (b >> 64) as u64])]
    }

    #[inline(always)]
    fn multiply(self, Pair(a): Pair, Pair(b): Pair) -> [Pair; 2] {
        self.split_products([carryless(a[0], b[0]), carryless(a[1], b[1])])
    }

    #[inline(always)]
    fn square(self, Pair([a, b]): Pair) -> [Pair; 2] {
        [Pair([spread(a), spread(b)]), Pair([spread(a >> 32), spread(b >> 32)])]
    }

    #[inline(always)]
    fn multiply_words(self, a: u64, b: u64) -> u128 {
        carryless(a, b)
    }

    #[inline(always)]
    fn byte_maps(self, Pair(images): Pair, tables: &mut [u64]) {
        for (i, entry) in tables[..16].iter_mut().enumerate() {
            *entry = (images[i / 8] >> (i % 8 * 8) & 0xff).wrapping_mul(EVERY_BYTE);
        }
    }

    #[inline(always)]
    fn prepare_bytes(self, vector: Pair) -> [Pair; 8] {
        let mut masks = [vector; 8];
        for (bit, mask) in (0..).zip(&mut masks) {
            // Hiding only the constant leaves the two words together, for the compiler to vectorise.
            let Pair(bits) = (vector >> bit) & self.splat(opaque(EVERY_BYTE));
            *mask =
                Pair([(bits[0] << 8).wrapping_sub(bits[0]), (bits[1] << 8).wrapping_sub(bits[1])]);
        }
        masks
    }

    #[inline(always)]
    fn map_bytes(self, table: &[u64], masks: &[Pair; 8]) -> Pair {
        let mut sum = self.splat(0);
        for (&image, &mask) in table[..8].iter().zip(masks) {
            sum ^= self.splat(image) & mask;
        }
        sum
    }

    /// The images are bytes, so an integer product puts each where its bit is set.
    #[inline(always)]
    fn map_bytes_once(self, table: &[u64], vector: Pair) -> Pair {
        self.scale_bytes(vector, &core::array::from_fn(|bit| table[..8][bit] as u8))
    }

    #[inline(always)]
    fn repeat_block(self, bytes: &[u8]) -> Pair {
        self.load_bytes(bytes)
    }

    /// The top bits are added apart, so that nothing carries into the next byte.
    #[inline(always)]
    fn add_bytes(self, Pair(a): Pair, Pair(b): Pair) -> Pair {
        let add = |a: u64, b: u64| (a & !TOP_BITS).wrapping_add(b & !TOP_BITS) ^ (a ^ b) & TOP_BITS;
        Pair([add(a[0], b[0]), add(a[1], b[1])])
    }

    /// The top bits decide if they differ. Otherwise a subtraction of the other bits does, whose borrow
    /// clears a top bit that was set for it.
    #[inline(always)]
    fn min_bytes(self, Pair(a): Pair, Pair(b): Pair) -> Pair {
        let min = |a: u64, b: u64| {
            let no_borrow = (a | TOP_BITS).wrapping_sub(b & !TOP_BITS);
            a ^ (a ^ b) & top_bit_masks(a & !b | !(a ^ b) & no_borrow)
        };
        Pair([min(a[0], b[0]), min(a[1], b[1])])
    }

    /// Each bit of the indices halves the candidates, by a mask.
    fn look_up(self, table: Pair, Pair(indices): Pair) -> Pair {
        let mut bytes = [0; 16];
        table.store_bytes(&mut bytes);
        Pair(indices.map(|indices| {
            let mut candidates = bytes.map(|byte| u64::from(byte).wrapping_mul(EVERY_BYTE));
            for bit in (0..4).rev() {
                let mask = top_bit_masks(indices << (7 - bit));
                for i in 0..1 << bit {
                    candidates[i] ^= (candidates[i] ^ candidates[i + (1 << bit)]) & mask;
                }
            }
            candidates[0] & !top_bit_masks(indices)
        }))
    }

    #[inline(always)]
    fn spread_in_blocks(self, Pair([a, b]): Pair, _: Pair) -> Pair {
        self.splat([32, 16, 8].into_iter().fold(a ^ b, |word, bits| word ^ word.rotate_left(bits)))
    }
}
