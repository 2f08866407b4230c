//! The vector operations that every back end offers to kernels.

use core::ops::{BitAnd, BitXor, BitXorAssign, Shl, Shr};

use crate::ByteArithmetic;

/// The most 64-bit lanes that any back end has.
pub const MAX_LANES: usize = 8;

/// A register of 64-bit lanes. Shifts act on each lane, by fewer than 64 bits.
pub trait Vector:
    Copy
    + BitXor<Output = Self>
    + BitXorAssign
    + BitAnd<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Shifts each lane left by the matching lane of `counts`.
    fn shl_each(self, counts: Self) -> Self;

    /// Shifts each lane right by the matching lane of `counts`.
    fn shr_each(self, counts: Self) -> Self;

    /// Writes the lanes to the start of `words`.
    fn store(self, words: &mut [u64]);

    /// Writes the lanes to the start of `bytes`, little-endian.
    fn store_bytes(self, bytes: &mut [u8]);
}

/// The operations of one back end. A value of this type proves that the CPU has its instructions.
///
/// Every operation takes a time that does not depend on the values in it. Loads and stores touch
/// the start of a slice, and panic if it is shorter than a vector.
pub trait Simd: Copy + ByteArithmetic<Self::Vector> {
    /// The number of 64-bit lanes in a vector: a power of two up to [`MAX_LANES`].
    const LANES: usize;

    /// How many vectors the CPU's registers hold, as far as kernels should count on.
    const REGISTERS: usize = 16;

    /// How many [`Self::Products`] a loop can keep in registers.
    const PRODUCTS_IN_REGISTERS: usize;

    /// Whether two terms of a sum should share one product, by Winograd's identity
    /// a·x + b·y = (a + y)(b + x) + a·b + x·y.
    ///
    /// That saves multiplications, at the price of more loads and additions. It pays where the
    /// multiplier is narrow. The choice is measured for each back end.
    const PAIRS_TERMS: bool = true;

    /// Whether [`Self::map_bytes`] is a single instruction.
    const HAS_GFNI: bool = false;

    /// Whether [`Self::look_up`] is a single instruction.
    const HAS_SHUFFLES: bool = true;

    /// Whether [`Self::add_unreduced`] takes fewer instructions than [`Self::map_bytes_once`].
    const REDUCES_LATE: bool = false;

    /// The number of words in a table made by [`Self::byte_maps`].
    const BYTE_MAP_WORDS: usize;

    /// A register.
    type Vector: Vector;

    /// One running sum of 128-bit carry-less products for each lane.
    ///
    /// The layout is whatever suits the multiplier. [`Self::split_products`] reads the sums out.
    type Products: Copy;

    /// A vector made ready for [`Self::map_bytes`].
    type Bytes: Copy;

    /// The back end to use for short unaligned loads. A wider load would only cross more cache lines.
    type Narrow: Simd;

    /// See [`Self::Narrow`].
    fn narrow(self) -> Self::Narrow;

    /// `word` in every lane.
    fn splat(self, word: u64) -> Self::Vector;

    /// The first [`Self::LANES`] words.
    fn load(self, words: &[u64]) -> Self::Vector;

    /// The first [`Self::LANES`] little-endian words.
    fn load_bytes(self, bytes: &[u8]) -> Self::Vector;

    /// [`Self::load_bytes`] from byte `START` on, which is 16 at most. `bytes` must be 16 bytes longer
    /// than a vector.
    ///
    /// A back end may join the loads from bytes 0 and 16 instead. Calls with the same `bytes` share
    /// those, which saves loads that cross a cache line.
    #[inline(always)]
    fn load_window<const START: i32>(self, bytes: &[u8]) -> Self::Vector {
        self.load_bytes(&bytes[..16 + 8 * Self::LANES][START as usize..])
    }

    /// Hints that the cache line of `byte` will soon be read.
    #[inline(always)]
    fn prefetch(self, _byte: &u8) {}

    /// Running sums that are all zero.
    fn no_products(self) -> Self::Products;

    /// Adds the carry-less product of `factor` and `words[i]` to sum `i`.
    fn add_products(self, sums: Self::Products, words: &[u64], factor: u64) -> Self::Products;

    /// Adds the carry-less product of `words[0][i] ^ offsets[0]` and `words[1][i] ^ offsets[1]` to sum
    /// `i`.
    ///
    /// This is the shared product of [`Self::PAIRS_TERMS`].
    fn add_offset_products(
        self,
        sums: Self::Products,
        words: [&[u64]; 2],
        offsets: [u64; 2],
    ) -> Self::Products;

    /// The low and the high words of the sums.
    fn split_products(self, sums: Self::Products) -> [Self::Vector; 2];

    /// Keeps the sum of the first lane, and leaves junk in the other lanes.
    ///
    /// The compiler can then drop multiplications that only the other lanes needed.
    fn first_product(self, sums: Self::Products) -> Self::Products;

    /// The low and the high words of the lane-wise carry-less product.
    fn multiply(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// The same as `multiply(a, a)`, which some back ends can do faster.
    #[inline(always)]
    fn square(self, a: Self::Vector) -> [Self::Vector; 2] {
        self.multiply(a, a)
    }

    /// The carry-less product of two words.
    fn multiply_words(self, a: u64, b: u64) -> u128;

    /// Makes one byte map from each lane of `images`, in the form that [`Self::map_bytes`] takes.
    ///
    /// The map sends bit `i` to byte `i` of its lane. Each map takes [`Self::BYTE_MAP_WORDS`] words of
    /// `tables`, in the order of the lanes.
    fn byte_maps(self, images: Self::Vector, tables: &mut [u64]);

    /// Does the part of [`Self::map_bytes`] that is the same for every map.
    fn prepare_bytes(self, vector: Self::Vector) -> Self::Bytes;

    /// Applies one table of [`Self::byte_maps`] to every byte.
    fn map_bytes(self, table: &[u64], bytes: &Self::Bytes) -> Self::Vector;

    /// The same, for a vector that no other map needs.
    #[inline(always)]
    fn map_bytes_once(self, table: &[u64], vector: Self::Vector) -> Self::Vector {
        self.map_bytes(table, &self.prepare_bytes(vector))
    }

    /// Adds the products of `bytes` with one scalar of GF(256) to running sums, which start as zeros. `table` is the
    /// byte map that multiplies by that scalar.
    #[inline(always)]
    fn add_unreduced(
        self,
        [sum, unused]: [Self::Vector; 2],
        table: &[u64],
        bytes: Self::Vector,
    ) -> [Self::Vector; 2] {
        [sum ^ self.map_bytes_once(table, bytes), unused]
    }

    /// The elements of GF(256) that the sums of [`Self::add_unreduced`] stand for.
    #[inline(always)]
    fn reduce(self, [sum, _]: [Self::Vector; 2]) -> Self::Vector {
        sum
    }

    /// Swaps the high nibble of each byte of the first vector with the low nibble of the second.
    #[inline(always)]
    fn swap_nibbles(self, [a, b]: [Self::Vector; 2]) -> [Self::Vector; 2] {
        let difference = ((a >> 4) ^ b) & self.splat(0x0f0f_0f0f_0f0f_0f0f);
        [a ^ (difference << 4), b ^ difference]
    }

    /// [`Self::prepare_bytes`] of both results of [`Self::swap_nibbles`].
    #[inline(always)]
    fn prepare_nibble_pairs(self, vectors: [Self::Vector; 2]) -> [Self::Bytes; 2] {
        let [a, b] = self.swap_nibbles(vectors);
        [self.prepare_bytes(a), self.prepare_bytes(b)]
    }

    /// The first 16 bytes, in every block.
    fn repeat_block(self, bytes: &[u8]) -> Self::Vector;

    /// The sums of matching bytes, modulo 256.
    fn add_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The smaller of matching bytes.
    fn min_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Replaces each of `indices` by the byte that it names in the same block of `table`. An index must be
    /// below 16, or else at least 128, which gives zero.
    fn look_up(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;

    /// Copies one byte of each block to the whole block. `index` has the place of that byte in all its bytes,
    /// and the other bytes of `vector` must be zero.
    #[inline(always)]
    fn spread_in_blocks(self, vector: Self::Vector, index: Self::Vector) -> Self::Vector {
        self.look_up(vector, index)
    }

    /// Transposes an 8 × 8 matrix of bytes in each lane: byte `j` of row `i` becomes byte `i` of row `j`.
    #[inline(always)]
    fn transpose_lane_bytes(self, mut rows: [Self::Vector; 8]) -> [Self::Vector; 8] {
        for (distance, corner) in
            [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0x0000_0000_ffff_ffff)]
        {
            let bits = 8 * distance as u32;
            for i in (0..8).filter(|i| i & distance == 0) {
                let difference = ((rows[i] >> bits) ^ rows[i + distance]) & self.splat(corner);
                rows[i] ^= difference << bits;
                rows[i + distance] ^= difference;
            }
        }
        rows
    }

    /// Reads the two vectors as one row of bytes. Returns those at even places, and those at odd ones.
    #[inline(always)]
    fn unzip_bytes(self, [low, high]: [Self::Vector; 2]) -> [Self::Vector; 2] {
        let (mut row, mut halves) = ([0; 16 * MAX_LANES], [[0; 8 * MAX_LANES]; 2]);
        low.store_bytes(&mut row);
        high.store_bytes(&mut row[8 * Self::LANES..]);
        for (place, &byte) in row[..16 * Self::LANES].iter().enumerate() {
            halves[place % 2][place / 2] = byte;
        }
        [self.load_bytes(&halves[0]), self.load_bytes(&halves[1])]
    }

    /// Takes bytes from the two vectors in turn, starting with `even`. The results are the two halves of
    /// that row.
    #[inline(always)]
    fn zip_bytes(self, [even, odd]: [Self::Vector; 2]) -> [Self::Vector; 2] {
        let (mut halves, mut row) = ([[0; 8 * MAX_LANES]; 2], [0; 16 * MAX_LANES]);
        even.store_bytes(&mut halves[0]);
        odd.store_bytes(&mut halves[1]);
        for (place, byte) in row[..16 * Self::LANES].iter_mut().enumerate() {
            *byte = halves[place % 2][place / 2];
        }
        [self.load_bytes(&row), self.load_bytes(&row[8 * Self::LANES..])]
    }

    /// Applies eight adjacent tables of [`Self::byte_maps`] to each of the first 8·[`Self::LANES`] bytes.
    ///
    /// Read the results as one row of words. Byte `i` of word `j` is then map `i` of byte `j`.
    #[inline(always)]
    fn map_bytes_to_words(self, tables: &[u64], bytes: &[u8]) -> [Self::Vector; 8] {
        map_and_transpose(self, tables, bytes)
    }
}

/// [`Simd::map_bytes_to_words`] for any back end.
#[inline(always)]
pub(crate) fn map_and_transpose<S: Simd>(simd: S, tables: &[u64], bytes: &[u8]) -> [S::Vector; 8] {
    let bytes = simd.prepare_bytes(simd.load_bytes(bytes));
    let mut rows = [simd.splat(0); 8];
    for (i, row) in rows.iter_mut().enumerate() {
        *row = simd.map_bytes(&tables[i * S::BYTE_MAP_WORDS..], &bytes);
    }
    // The transposition leaves word j in lane j / 8 of row j % 8.
    let mut words = [[0; MAX_LANES]; 8];
    for (row, words) in simd.transpose_lane_bytes(rows).iter().zip(&mut words) {
        row.store(words);
    }
    for (i, row) in rows.iter_mut().enumerate() {
        let mut lanes = [0; MAX_LANES];
        for (j, lane) in (i * S::LANES..).zip(&mut lanes[..S::LANES]) {
            *lane = words[j % 8][j / 8];
        }
        *row = simd.load(&lanes);
    }
    rows
}
