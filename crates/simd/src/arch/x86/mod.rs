//! The x86-64 back ends: one implementation, put together from three parts.
//!
//! | Part | Choices |
//! |---|---|
//! | [`Registers`] | 128, 256 or 512 bits |
//! | [`Multiplier`], for carry-less products | As wide as the registers, or half as wide |
//! | [`ByteEngine`], for linear maps on bytes | Byte shuffles, or GFNI |
//!
//! Each part is a token. It proves that the CPU has that part's instructions, at the width of the back
//! end's registers. Only `back_ends!` makes these tokens, and it hands them out only after asking the
//! CPU.

#[cfg(feature = "alloc")]
mod aes;
mod byte_engines;
mod bytes;
mod cores;
#[cfg(mqsig_model_avx512)]
mod model;
mod multipliers;
mod registers;

#[cfg(not(mqsig_model_avx512))]
use core::arch::x86_64 as wide;
use core::arch::x86_64::*;

#[cfg(feature = "alloc")]
pub use aes::AesRounds;
use byte_engines::{ByteEngine, Gfni, Shuffles};
pub use cores::{fast_cache_bytes, favours_byte_maps};
#[cfg(mqsig_model_avx512)]
use model as wide;
use multipliers::{FullWidth, HalfWidth, Multiplier};
use registers::{Bits128, Bits256, Bits512, Register, Registers};

use crate::{Kernel, Simd};

/// A back end, by its registers, its multiplier and its byte engine.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct X86<R, M, B> {
    registers: R,
    multiplier: M,
    engine: B,
}

/// Declares each back end from its parts, a name for its module, and its list of CPU features.
///
/// Under `--cfg mqsig_model_avx512`, the features after `modelled` are not required. The module `model`
/// then replaces their instructions by software.
macro_rules! back_ends {
    ($($name:ident($registers:ident, $multiplier:ident, $engine:ident) in $module:ident:
        [$($feature:tt),+] $(modelled [$($modelled:tt),+])?;)+) => {$(
        pub type $name = X86<$registers, $multiplier, $engine>;

        impl $name {
            const ASSUMED: Self =
                Self { registers: $registers(()), multiplier: $multiplier(()), engine: $engine(()) };
        }

        #[cfg(not(mqsig_model_avx512))]
        token!(impl $name in $module = Self::ASSUMED; $($feature),+ $($(, $modelled)+)?);
        #[cfg(mqsig_model_avx512)]
        token!(impl $name in $module = Self::ASSUMED; $($feature),+);
    )+};
}

back_ends! {
    Pclmul(Bits128, FullWidth, Shuffles) in pclmul: ["ssse3", "sse4.1", "popcnt", "pclmulqdq"];
    Avx2(Bits256, HalfWidth, Shuffles) in avx2: ["avx2", "bmi1", "bmi2", "popcnt", "pclmulqdq"];
    Avx2Vpclmul(Bits256, FullWidth, Shuffles) in avx2_vpclmul: ["avx2", "bmi1", "bmi2", "popcnt", "pclmulqdq"]
        modelled ["vpclmulqdq"];
    Avx2Gfni(Bits256, FullWidth, Gfni) in avx2_gfni: ["avx2", "bmi1", "bmi2", "popcnt", "pclmulqdq"]
        modelled ["vpclmulqdq", "gfni"];
    Avx512(Bits512, FullWidth, Gfni) in avx512: ["avx2", "bmi1", "bmi2", "popcnt", "pclmulqdq"]
        modelled ["avx512f", "avx512bw", "avx512vl", "avx512vbmi", "avx512vbmi2", "vpclmulqdq", "gfni"];
}

// A kernel that does not use a back end's newest instructions runs on the next older back end, whose
// features the newer one includes. The conditions are constants, so both share one compiled copy of it.

impl Avx2Vpclmul {
    #[inline]
    pub fn run_shared<K: Kernel>(self, kernel: K) -> K::Output {
        if K::MULTIPLIES { self.run(kernel) } else { Avx2::ASSUMED.run(kernel) }
    }
}

impl Avx2Gfni {
    #[inline]
    pub fn run_shared<K: Kernel>(self, kernel: K) -> K::Output {
        if K::MAPS_BYTES { self.run(kernel) } else { Avx2Vpclmul::ASSUMED.run_shared(kernel) }
    }
}

impl<R: Registers, M: Multiplier<R>, B: ByteEngine<R>> Simd for X86<R, M, B> {
    const LANES: usize = R::LANES;
    const PRODUCTS_IN_REGISTERS: usize = M::PRODUCTS_IN_REGISTERS;
    const PAIRS_TERMS: bool = M::PAIRS_TERMS;
    const BYTE_MAP_WORDS: usize = B::MAP_WORDS;
    const HAS_GFNI: bool = B::IS_GFNI;

    type Vector = R::Vector;
    type Products = M::Products;
    type Bytes = B::Bytes;
    type Narrow = R::Narrow;

    #[inline(always)]
    fn narrow(self) -> R::Narrow {
        self.registers.narrow()
    }

    #[inline(always)]
    fn splat(self, word: u64) -> R::Vector {
        self.registers.splat(word)
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> R::Vector {
        self.registers.load(words)
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> R::Vector {
        self.registers.load_bytes(bytes)
    }

    /// Every unaligned load of 512 bits crosses a cache line, and Ice Lake needs over two cycles for
    /// that. A shift takes one. Narrower loads cross less often.
    #[inline(always)]
    fn load_window<const START: i32>(self, bytes: &[u8]) -> R::Vector {
        let bytes = &bytes[..16 + 8 * R::LANES];
        if R::LANES < 8 {
            return self.load_bytes(&bytes[START as usize..]);
        }
        self.load_bytes(bytes).shift_in::<START>(self.load_bytes(&bytes[16..]))
    }

    #[inline(always)]
    fn prefetch(self, byte: &u8) {
        // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(core::ptr::from_ref(byte).cast()) }
    }

    #[inline(always)]
    fn no_products(self) -> M::Products {
        self.multiplier.none(self.registers)
    }

    #[inline(always)]
    fn add_products(self, sums: M::Products, words: &[u64], factor: u64) -> M::Products {
        self.multiplier.add(self.registers, sums, words, factor)
    }

    #[inline(always)]
    fn add_offset_products(
        self,
        sums: M::Products,
        words: [&[u64]; 2],
        offsets: [u64; 2],
    ) -> M::Products {
        self.multiplier.add_offset(self.registers, sums, words, offsets)
    }

    #[inline(always)]
    fn split_products(self, sums: M::Products) -> [R::Vector; 2] {
        let [even, odd] = self.multiplier.even_and_odd(sums);
        even.interleave_words(odd)
    }

    #[inline(always)]
    fn first_product(self, sums: M::Products) -> M::Products {
        self.multiplier.first(sums)
    }

    #[inline(always)]
    fn multiply(self, a: R::Vector, b: R::Vector) -> [R::Vector; 2] {
        self.split_products(self.multiplier.multiply(a, b))
    }

    /// A square only moves bit `i` to bit `2i`. A byte shuffle does that for each nibble, with a third
    /// of the multiplier's latency. With 512-bit registers the shuffles compete for one execution port,
    /// and the multiplier is quicker.
    #[inline(always)]
    fn square(self, a: R::Vector) -> [R::Vector; 2] {
        if R::LANES == 8 {
            return self.multiply(a, a);
        }
        let spread = self.registers.repeat(&[0x1514_1110_0504_0100, 0x5554_5150_4544_4140]);
        let [low, high] = self.registers.nibbles(a);
        let [even, odd] = spread.shuffle(low).interleave_bytes(spread.shuffle(high));
        even.interleave_words(odd)
    }

    #[inline(always)]
    fn multiply_words(self, a: u64, b: u64) -> u128 {
        // SAFETY: every multiplier proves PCLMULQDQ, and any 16 bytes are a `u128`.
        unsafe {
            let (a, b) = (_mm_cvtsi64_si128(a as i64), _mm_cvtsi64_si128(b as i64));
            core::mem::transmute::<__m128i, u128>(_mm_clmulepi64_si128::<0>(a, b))
        }
    }

    #[inline(always)]
    fn byte_maps(self, images: R::Vector, tables: &mut [u64]) {
        self.engine.tabulate(self.registers, images, tables);
    }

    #[inline(always)]
    fn prepare_bytes(self, vector: R::Vector) -> B::Bytes {
        self.engine.prepare(self.registers, vector)
    }

    #[inline(always)]
    fn map_bytes(self, table: &[u64], bytes: &B::Bytes) -> R::Vector {
        self.engine.map(self.registers, table, bytes)
    }

    #[inline(always)]
    fn swap_nibbles(self, [a, b]: [R::Vector; 2]) -> [R::Vector; 2] {
        let (low, [down, up]) = (self.splat(0x0f0f_0f0f_0f0f_0f0f), a.move_nibbles(b));
        [up ^ ((up ^ a) & low), b ^ ((b ^ down) & low)]
    }

    #[inline(always)]
    fn prepare_nibble_pairs(self, vectors: [R::Vector; 2]) -> [B::Bytes; 2] {
        self.engine.prepare_pairs(self.registers, vectors, self.swap_nibbles(vectors))
    }

    #[inline(always)]
    fn repeat_block(self, bytes: &[u8]) -> R::Vector {
        self.registers.repeat_bytes(bytes)
    }

    #[inline(always)]
    fn add_bytes(self, a: R::Vector, b: R::Vector) -> R::Vector {
        a.add_8(b)
    }

    #[inline(always)]
    fn min_bytes(self, a: R::Vector, b: R::Vector) -> R::Vector {
        a.min_8(b)
    }

    #[inline(always)]
    fn look_up(self, table: R::Vector, indices: R::Vector) -> R::Vector {
        table.shuffle(indices)
    }

    /// Interleaving bytes three times gathers each column in a word. Interleaving words then sorts
    /// them.
    #[inline(always)]
    fn transpose_lane_bytes(self, mut rows: [R::Vector; 8]) -> [R::Vector; 8] {
        for _ in 0..3 {
            let before = rows;
            for i in 0..4 {
                [rows[2 * i], rows[2 * i + 1]] = before[i].interleave_bytes(before[i + 4]);
            }
        }
        let before = rows;
        for i in 0..4 {
            [rows[2 * i], rows[2 * i + 1]] = before[i].interleave_words(before[i + 4]);
        }
        rows
    }

    #[inline(always)]
    fn unzip_bytes(self, [low, high]: [R::Vector; 2]) -> [R::Vector; 2] {
        let even_first = self.registers.repeat(&[0x0e0c_0a08_0604_0200, 0x0f0d_0b09_0705_0301]);
        let [even, odd] = low.shuffle(even_first).interleave_words(high.shuffle(even_first));
        [even.even_lanes_first(), odd.even_lanes_first()]
    }

    /// Interleaving works within blocks, so each block first gets one lane from each half.
    #[inline(always)]
    fn zip_bytes(self, [even, odd]: [R::Vector; 2]) -> [R::Vector; 2] {
        let mut order = [0; crate::MAX_LANES];
        for (lane, quarters) in (0..).zip(&mut order[..R::LANES]) {
            let first = lane % 2 * R::LANES as u64 + lane / 2 * 2;
            *quarters = first | (first + 1) << 32;
        }
        let order = self.load(&order);
        even.pick_quarters(order).interleave_bytes(odd.pick_quarters(order))
    }

    #[inline(always)]
    fn map_bytes_to_words(self, tables: &[u64], bytes: &[u8]) -> [R::Vector; 8] {
        match self.engine.map_to_words(self.registers, tables, bytes) {
            Some(words) => words,
            None => crate::vector::map_and_transpose(self, tables, bytes),
        }
    }
}
