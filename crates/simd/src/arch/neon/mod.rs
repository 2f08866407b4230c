//! The back ends for AArch64. They differ only in which optional instructions they use.

#[cfg(feature = "alloc")]
mod aes;
mod bytes;
mod detection;
mod multipliers;
mod register;

#[cfg(feature = "alloc")]
pub use aes::AesRounds;
use multipliers::{Bytes, Multiplier, Words};
use register::Quad;

use crate::{Kernel, Simd, Vector};

/// A token. `EOR3` says whether the compiler may join two XORs into that instruction, which comes with those for
/// SHA-3.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Arm<M, const EOR3: bool = false>(M);

pub type NeonBasic = Arm<Bytes>;
pub type Neon = Arm<Words>;
pub type NeonSha3 = Arm<Words, true>;

// Rust's "aes" feature is AES and PMULL together.
token!(impl Neon in with_pmull = Self(Words(())); "aes"; or detection::system_reports_pmull);
token!(impl NeonSha3 in with_eor3 = Self(Words(())); "aes", "sha3");

impl NeonBasic {
    #[inline]
    pub fn detect() -> Option<Self> {
        Some(Self(Bytes))
    }

    #[inline(never)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

impl Neon {
    /// Like `run`, but a kernel that makes no carry-less product is compiled only once for this back end and the
    /// one below.
    #[inline]
    pub fn run_shared<K: Kernel>(self, kernel: K) -> K::Output {
        if const { K::MULTIPLIES } { self.run(kernel) } else { Arm(Bytes).run(kernel) }
    }
}

impl<M: Multiplier, const EOR3: bool> Simd for Arm<M, EOR3> {
    const LANES: usize = 2;
    const REGISTERS: usize = 32;
    const PRODUCTS_IN_REGISTERS: usize = M::PRODUCTS_IN_REGISTERS;
    const PAIRS_TERMS: bool = M::PAIRS_TERMS;
    const REDUCES_LATE: bool = true;
    const BYTE_MAP_WORDS: usize = 4;

    type Vector = Quad;
    type Products = M::Products;
    /// The low and the high nibbles.
    type Bytes = [Quad; 2];
    type Narrow = Self;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Quad {
        Quad::splat(word)
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Quad {
        Quad::from_words(words)
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Quad {
        Quad::from_bytes(bytes)
    }

    #[inline(always)]
    fn no_products(self) -> M::Products {
        self.0.none()
    }

    #[inline(always)]
    fn add_products(self, sums: M::Products, words: &[u64], factor: u64) -> M::Products {
        self.0.add(sums, self.load(words), self.splat(factor))
    }

    #[inline(always)]
    fn add_offset_products(
        self,
        sums: M::Products,
        [x, y]: [&[u64]; 2],
        [a, b]: [u64; 2],
    ) -> M::Products {
        self.0.add(sums, self.load(x) ^ self.splat(a), self.load(y) ^ self.splat(b))
    }

    #[inline(always)]
    fn first_product(self, sums: M::Products) -> M::Products {
        self.0.first(sums)
    }

    #[inline(always)]
    fn split_products(self, sums: M::Products) -> [Quad; 2] {
        self.0.split(sums)
    }

    #[inline(always)]
    fn multiply(self, a: Quad, b: Quad) -> [Quad; 2] {
        self.0.split(self.0.add(self.0.none(), a, b))
    }

    /// The square of a sum is the sum of the squares, so each byte is squared alone.
    #[inline(always)]
    fn square(self, a: Quad) -> [Quad; 2] {
        Quad::transpose_words(a.widening_products(a))
    }

    #[inline(always)]
    fn multiply_words(self, a: u64, b: u64) -> u128 {
        let (sums, mut words) = (self.0.add(self.0.none(), self.splat(a), self.splat(b)), [0; 4]);
        let [low, high] = self.0.split(self.0.first(sums));
        low.store(&mut words);
        high.store(&mut words[2..]);
        u128::from(words[2]) << 64 | u128::from(words[0])
    }

    #[inline(always)]
    fn byte_maps(self, images: Quad, tables: &mut [u64]) {
        for (index, table) in (0..).zip(tables[..8].chunks_exact_mut(2)) {
            let mut sum = self.splat(0);
            for picks in &super::NIBBLE_PICKS {
                sum ^= images.look_up(self.load_bytes(picks).add_8(Quad::splat_8(4 * index)));
            }
            sum.store(table);
        }
    }

    #[inline(always)]
    fn prepare_bytes(self, vector: Quad) -> [Quad; 2] {
        vector.nibbles()
    }

    #[inline(always)]
    fn map_bytes(self, table: &[u64], &[low, high]: &[Quad; 2]) -> Quad {
        self.load(table).look_up(low) ^ self.load(&table[2..]).look_up(high)
    }

    /// The two sums hold the 15-bit products of the two lanes. The scalar is the table's value at 1.
    #[inline(always)]
    fn add_unreduced(self, sums: [Quad; 2], table: &[u64], bytes: Quad) -> [Quad; 2] {
        let products = bytes.widening_products(Quad::splat_8(table[0].to_le_bytes()[1]));
        [sums[0] ^ products[0], sums[1] ^ products[1]]
    }

    #[inline(always)]
    fn reduce(self, sums: [Quad; 2]) -> Quad {
        Quad::reduce(sums)
    }

    #[inline(always)]
    fn swap_nibbles(self, [a, b]: [Quad; 2]) -> [Quad; 2] {
        [a.low_nibbles(b), b.high_nibbles(a)]
    }

    #[inline(always)]
    fn prepare_nibble_pairs(self, [a, b]: [Quad; 2]) -> [[Quad; 2]; 2] {
        let (a, b) = (a.nibbles(), b.nibbles());
        [[a[0], b[0]], [a[1], b[1]]]
    }

    #[inline(always)]
    fn repeat_block(self, bytes: &[u8]) -> Quad {
        self.load_bytes(bytes)
    }

    #[inline(always)]
    fn add_bytes(self, a: Quad, b: Quad) -> Quad {
        a.add_8(b)
    }

    #[inline(always)]
    fn min_bytes(self, a: Quad, b: Quad) -> Quad {
        a.min_8(b)
    }

    #[inline(always)]
    fn look_up(self, table: Quad, indices: Quad) -> Quad {
        table.look_up(indices)
    }

    #[inline(always)]
    fn transpose_lane_bytes(self, mut rows: [Quad; 8]) -> [Quad; 8] {
        for i in [0, 2, 4, 6] {
            let (a, b) = (rows[i], rows[i + 1]);
            (rows[i], rows[i + 1]) = (a.transpose_even_8(b), a.transpose_odd_8(b));
        }
        for i in [0, 1, 4, 5] {
            let (a, b) = (rows[i], rows[i + 2]);
            (rows[i], rows[i + 2]) = (a.transpose_even_16(b), a.transpose_odd_16(b));
        }
        for i in 0..4 {
            let (a, b) = (rows[i], rows[i + 4]);
            (rows[i], rows[i + 4]) = (a.transpose_even_32(b), a.transpose_odd_32(b));
        }
        rows
    }

    #[inline(always)]
    fn unzip_bytes(self, vectors: [Quad; 2]) -> [Quad; 2] {
        Quad::unzip(vectors)
    }

    #[inline(always)]
    fn zip_bytes(self, vectors: [Quad; 2]) -> [Quad; 2] {
        Quad::zip(vectors)
    }

    /// Three rounds of zipping interleave the eight results byte by byte.
    #[inline(always)]
    fn map_bytes_to_words(self, tables: &[u64], bytes: &[u8]) -> [Quad; 8] {
        let (bytes, mut rows) = (self.load_bytes(bytes).nibbles(), [self.splat(0); 8]);
        for (i, row) in rows.iter_mut().enumerate() {
            *row = self.map_bytes(&tables[i * Self::BYTE_MAP_WORDS..], &bytes);
        }
        for _ in 0..3 {
            let before = rows;
            for i in 0..4 {
                [rows[2 * i], rows[2 * i + 1]] = Quad::zip([before[i], before[i + 4]]);
            }
        }
        rows
    }
}
