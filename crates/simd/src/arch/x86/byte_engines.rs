//! The two ways to apply a byte map to every byte of a register: byte shuffles, and GFNI.

use super::registers::{Register, Registers};
use crate::{MAX_LANES, Vector, arch::NIBBLE_PICKS, bytes::multiples};

/// A token for one way to apply byte maps.
///
/// [`crate::Simd`] and [`crate::ByteArithmetic`] explain the operations.
pub trait ByteEngine<R: Registers>: Copy {
    const IS_GFNI: bool;
    const MAP_WORDS: usize;
    type Bytes: Copy;
    type Factor: Copy;

    fn tabulate(self, registers: R, images: R::Vector, tables: &mut [u64]);
    fn prepare(self, registers: R, vector: R::Vector) -> Self::Bytes;
    /// See [`crate::Simd::prepare_nibble_pairs`]. `swapped` is `vectors` after
    /// [`crate::Simd::swap_nibbles`], and an engine starts from whichever is cheaper for it.
    fn prepare_pairs(
        self,
        registers: R,
        vectors: [R::Vector; 2],
        swapped: [R::Vector; 2],
    ) -> [Self::Bytes; 2];
    fn map(self, registers: R, table: &[u64], bytes: &Self::Bytes) -> R::Vector;
    /// [`crate::Simd::map_bytes_to_words`], if the engine has a short way to it.
    #[inline(always)]
    fn map_to_words(self, _: R, _tables: &[u64], _bytes: &[u8]) -> Option<[R::Vector; 8]> {
        None
    }
    fn factor(self, registers: R, factor: u8) -> Self::Factor;
    fn scale(self, registers: R, bytes: R::Vector, factor: &Self::Factor) -> R::Vector;
    fn multiply(self, registers: R, a: R::Vector, b: R::Vector) -> R::Vector;

    /// The inverse of each byte, if the engine has an instruction for that.
    #[inline(always)]
    fn invert(self, _: R, _bytes: R::Vector) -> Option<R::Vector> {
        None
    }
}

/// Byte maps by table look-up. A map is two tables of 16 bytes, one for each nibble.
///
/// A byte shuffle does the look-up inside a register, so no memory address depends on the data.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shuffles(pub(super) ());

impl Shuffles {
    /// Writes the two tables of the map that sends bit `i` to byte `i` of `images`.
    #[inline(always)]
    fn tabulate_one<R: Registers>(registers: R, images: u64, table: &mut [u64]) {
        for word in (0..4).step_by(R::LANES) {
            let mut sum = registers.splat(0);
            for picks in &NIBBLE_PICKS {
                sum ^= registers.splat(images).shuffle(registers.load_bytes(&picks[8 * word..]));
            }
            sum.store(&mut table[word..]);
        }
    }
}

impl<R: Registers> ByteEngine<R> for Shuffles {
    const IS_GFNI: bool = false;
    const MAP_WORDS: usize = 4;
    /// The low and the high nibbles.
    type Bytes = [R::Vector; 2];
    /// The factor's products with each low nibble, and with each high nibble.
    type Factor = [u64; 4];

    #[inline(always)]
    fn tabulate(self, registers: R, images: R::Vector, tables: &mut [u64]) {
        let mut lanes = [0; MAX_LANES];
        images.store(&mut lanes);
        for (lane, table) in lanes.into_iter().zip(tables[..4 * R::LANES].chunks_exact_mut(4)) {
            Self::tabulate_one(registers, lane, table);
        }
    }

    #[inline(always)]
    fn prepare(self, registers: R, vector: R::Vector) -> Self::Bytes {
        registers.nibbles(vector)
    }

    /// This engine splits bytes into nibbles anyway, so it swaps them at no cost by reordering the
    /// parts.
    #[inline(always)]
    fn prepare_pairs(
        self,
        registers: R,
        [a, b]: [R::Vector; 2],
        _: [R::Vector; 2],
    ) -> [Self::Bytes; 2] {
        let (a, b) = (registers.nibbles(a), registers.nibbles(b));
        [[a[0], b[0]], [a[1], b[1]]]
    }

    #[inline(always)]
    fn map(self, registers: R, table: &[u64], &[low, high]: &Self::Bytes) -> R::Vector {
        let table = table[..4].split_at(2);
        registers.repeat(table.0).shuffle(low) ^ registers.repeat(table.1).shuffle(high)
    }

    #[inline(always)]
    fn factor(self, registers: R, factor: u8) -> [u64; 4] {
        let mut table = [0; 4];
        Self::tabulate_one(registers, multiples(factor), &mut table);
        table
    }

    #[inline(always)]
    fn scale(self, registers: R, bytes: R::Vector, factor: &[u64; 4]) -> R::Vector {
        self.map(registers, factor, &registers.nibbles(bytes))
    }

    /// Horner's rule on the bits of `b`. A shuffle gives zero where an index has its top bit set,
    /// which turns that bit into a mask.
    #[inline(always)]
    fn multiply(self, registers: R, a: R::Vector, mut b: R::Vector) -> R::Vector {
        let (ones, modulus) = (registers.splat(!0), registers.splat_16(0x1b1b));
        let mut product = registers.splat(0);
        for _ in 0..8 {
            let carry = modulus.shuffle(product) ^ modulus;
            let term = (ones.shuffle(b) & a) ^ a;
            product = product.add_8(product) ^ term ^ carry;
            b = b.add_8(b);
        }
        product
    }
}

/// Byte maps by GFNI. A map is an 8 × 8 bit matrix, which one instruction applies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gfni(pub(super) ());

impl<R: Registers> ByteEngine<R> for Gfni {
    const IS_GFNI: bool = true;
    const MAP_WORDS: usize = 1;
    type Bytes = R::Vector;
    /// The factor four times, which a load can broadcast without a shuffle.
    type Factor = u32;

    /// GFNI wants the matrix by output: output bit `i` is the parity of the input ANDed with byte
    /// `7 - i`. The images give it by input, so they must be transposed. The same instruction does
    /// that, if it takes the images as its matrix and unit vectors as its input.
    #[inline(always)]
    fn tabulate(self, registers: R, images: R::Vector, tables: &mut [u64]) {
        let backwards = registers.repeat(&[0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f]);
        let units = registers.splat(0x0102_0408_1020_4080);
        // SAFETY: `self` proves GFNI.
        unsafe { units.affine(images.shuffle(backwards)) }.store(tables);
    }

    #[inline(always)]
    fn prepare(self, _: R, vector: R::Vector) -> R::Vector {
        vector
    }

    #[inline(always)]
    fn prepare_pairs(self, _: R, _: [R::Vector; 2], swapped: [R::Vector; 2]) -> [R::Vector; 2] {
        swapped
    }

    #[inline(always)]
    fn map(self, registers: R, table: &[u64], bytes: &R::Vector) -> R::Vector {
        // SAFETY: `self` proves GFNI.
        unsafe { bytes.affine(registers.splat(table[0])) }
    }

    /// Each lane has a matrix of its own. So with eight lanes, one instruction applies all eight maps to
    /// eight bytes. Three moves transpose the result, and with VBMI the compiler joins them into one.
    #[inline(always)]
    fn map_to_words(self, registers: R, tables: &[u64], bytes: &[u8]) -> Option<[R::Vector; 8]> {
        if R::LANES != 8 {
            return None;
        }
        let pair_lanes = registers.repeat(&[0x0b03_0a02_0901_0800, 0x0f07_0e06_0d05_0c04]);
        let across_blocks = [0, 8, 1, 9, 2, 10, 3, 11].map(|first| first | (first + 4) << 32);
        let part_lanes = registers.repeat(&[0x0d0c_0908_0504_0100, 0x0f0e_0b0a_0706_0302]);
        let mut rows = [registers.splat(0); 8];
        for (row, &eight) in rows.iter_mut().zip(bytes[..64].as_chunks().0) {
            let eight = registers.splat(u64::from_le_bytes(eight));
            // SAFETY: `self` proves GFNI.
            let by_map = unsafe { eight.affine(registers.load(tables)) };
            let by_block = by_map.shuffle(pair_lanes).pick_quarters(registers.load(&across_blocks));
            *row = by_block.shuffle(part_lanes);
        }
        Some(rows)
    }

    #[inline(always)]
    fn factor(self, _: R, factor: u8) -> u32 {
        u32::from_ne_bytes([factor; 4])
    }

    #[inline(always)]
    fn scale(self, registers: R, bytes: R::Vector, &factor: &u32) -> R::Vector {
        self.multiply(registers, bytes, registers.splat_32(factor))
    }

    #[inline(always)]
    fn multiply(self, _: R, a: R::Vector, b: R::Vector) -> R::Vector {
        // SAFETY: `self` proves GFNI.
        unsafe { a.mul_gf256(b) }
    }

    #[inline(always)]
    fn invert(self, registers: R, bytes: R::Vector) -> Option<R::Vector> {
        let identity = registers.splat(0x0102_0408_1020_4080);
        // SAFETY: `self` proves GFNI.
        Some(unsafe { bytes.affine_of_inverse(identity) })
    }
}
