//! The kernel of [`crate::AesCounter`]. AES-NI encrypts one block at a time, and VAES two or four.

use core::arch::x86_64::*;

use super::wide;
use crate::{AesCounter, Backend, Buffer, Run, window_mut};

cpufeatures::new!(has_aes, "aes", "ssse3");
cpufeatures::new!(has_vaes, "vaes");

/// Four blocks.
type Chunk = [u8; AesCounter::CHUNK];

/// The chunks in which the counter's last byte takes all its values.
const PERIOD: usize = 256 / 4;

/// Runs the last eight rounds for each block of `runs`.
type LastRounds = unsafe fn(rounds: &AesRounds, runs: &[Run], out: &mut [u8]);

/// The expanded key, and the tables that replace the first two rounds.
///
/// A value proves that the CPU has AES-NI, and the instructions of `last_rounds`.
pub struct AesRounds {
    keys: [__m128i; 11],
    /// The states of the first 256 blocks after two rounds. Then, for each period, what it adds to those.
    tables: Buffer<u8>,
    last_rounds: LastRounds,
}

impl AesRounds {
    pub fn new(backend: Backend, key: &[u8; 16], start: &[u8; 16], chunks: usize) -> Option<Self> {
        let vaes = cfg!(mqsig_model_avx512) || has_vaes::get();
        let last_rounds: LastRounds = match backend.name() {
            "portable" => return None,
            "avx512" if vaes => last_rounds_512,
            "avx2-vpclmul" | "avx2-gfni" if vaes => last_rounds_256,
            _ => last_rounds_128,
        };
        // SAFETY: the CPU has just been asked for AES-NI. A back end proves its registers, so it also
        // has the instructions of `last_rounds`.
        has_aes::get().then(|| unsafe { Self::tabulate(key, start, chunks, last_rounds) })
    }

    #[target_feature(enable = "aes,ssse3")]
    fn tabulate(key: &[u8; 16], start: &[u8; 16], chunks: usize, last_rounds: LastRounds) -> Self {
        let mut keys = [from_bytes(*key); 11];
        for (round, constant) in [1, 2, 4, 8, 16, 32, 64, 128, 27, 54].into_iter().enumerate() {
            // The key schedule. With four equal columns, ShiftRows does nothing, so a last round only
            // substitutes bytes and adds the round constant.
            let rotated = _mm_shuffle_epi8(keys[round], _mm_set1_epi32(0x0c0f_0e0d));
            let word = _mm_aesenclast_si128(rotated, _mm_set1_epi32(constant));
            let pairs = _mm_xor_si128(keys[round], _mm_slli_si128::<4>(keys[round]));
            keys[round + 1] = _mm_xor_si128(_mm_xor_si128(pairs, _mm_slli_si128::<8>(pairs)), word);
        }
        let start = _mm_xor_si128(from_bytes(*start), keys[0]);
        let periods =
            u32::try_from(chunks.div_ceil(PERIOD) * 256).expect("the counter has 32 bits") / 256;
        let mut tables = Buffer::zeroed((256 + periods as usize) * 16);
        let (states, offsets) = tables.as_chunks_mut().0.split_at_mut(256);
        let (mut counter, one) = (_mm_setzero_si128(), _mm_set_epi32(1 << 24, 0, 0, 0));
        for state in states {
            *state = to_bytes(two_rounds(&keys, _mm_xor_si128(start, counter), 0));
            counter = _mm_add_epi8(counter, one);
        }
        let first = two_rounds(&keys, start, 0);
        for (period, offset) in (0..).zip(offsets) {
            *offset = to_bytes(_mm_xor_si128(two_rounds(&keys, start, 256 * period), first));
        }
        Self { keys, tables, last_rounds }
    }

    #[inline]
    pub fn fill(&self, runs: &[Run], out: &mut [u8]) {
        // SAFETY: `self` proves the instructions of `last_rounds`.
        unsafe { (self.last_rounds)(self, runs, out) }
    }
}

#[inline]
#[target_feature(enable = "aes")]
fn two_rounds(keys: &[__m128i; 11], start: __m128i, counter: u32) -> __m128i {
    let block = _mm_xor_si128(start, _mm_set_epi32(counter.swap_bytes() as i32, 0, 0, 0));
    _mm_aesenc_si128(_mm_aesenc_si128(block, keys[1]), keys[2])
}

#[inline(always)]
fn from_bytes(bytes: [u8; 16]) -> __m128i {
    // SAFETY: any 16 bytes are a vector.
    unsafe { core::mem::transmute::<[u8; 16], __m128i>(bytes) }
}

#[inline(always)]
fn to_bytes(vector: __m128i) -> [u8; 16] {
    // SAFETY: a vector is 16 bytes.
    unsafe { core::mem::transmute::<__m128i, [u8; 16]>(vector) }
}

/// Defines a [`LastRounds`] for one width. The CPU overlaps the rounds of successive chunks, which hides their
/// latency.
macro_rules! last_rounds {
    ($name:ident, $width:literal, $features:literal, modelled $modelled:literal,
        $repeat:path, $load:path, $store:path, $xor:path, $round:path, $last:path) => {
        #[cfg_attr(not(mqsig_model_avx512), target_feature(enable = $features))]
        #[cfg_attr(mqsig_model_avx512, target_feature(enable = $modelled))]
        fn $name(AesRounds { keys, tables, .. }: &AesRounds, runs: &[Run], out: &mut [u8]) {
            let (states, offsets) = tables.split_at(PERIOD * size_of::<Chunk>());
            let (states, offsets): (&[Chunk], _) = (states.as_chunks().0, offsets.as_chunks().0);
            let keys = *keys;
            let encrypt = |state: &Chunk, offset, out: &mut Chunk| {
                let mut blocks = [offset; size_of::<Chunk>() / $width];
                for (block, state) in blocks.iter_mut().zip(state.chunks_exact($width)) {
                    // SAFETY: `state` is as long as a register.
                    *block = $xor(unsafe { $load(state.as_ptr().cast()) }, offset);
                }
                for &key in &keys[3..10] {
                    for block in &mut blocks {
                        *block = $round(*block, $repeat(key));
                    }
                }
                for (block, out) in blocks.into_iter().zip(out.chunks_exact_mut($width)) {
                    let block = $last(block, $repeat(keys[10]));
                    // SAFETY: `out` is as long as a register.
                    unsafe { $store(out.as_mut_ptr().cast(), block) };
                }
            };
            for &Run { position, at, len } in runs {
                debug_assert!((position | len).is_multiple_of(size_of::<Chunk>()));
                let (mut number, mut out) =
                    (position / size_of::<Chunk>(), window_mut(out, at, len).as_chunks_mut().0);
                while !out.is_empty() {
                    let (offset, states) =
                        ($repeat(from_bytes(offsets[number / PERIOD])), &states[number % PERIOD..]);
                    let count = if states.len() >= 4 && out.len() >= 4 {
                        for index in 0..4 {
                            encrypt(&states[index], offset, &mut out[index]);
                        }
                        4
                    } else {
                        encrypt(&states[0], offset, &mut out[0]);
                        1
                    };
                    (number, out) = (number + count, &mut out[count..]);
                }
            }
        }
    };
}

last_rounds!(last_rounds_128, 16, "aes", modelled "aes",
    core::convert::identity, _mm_loadu_si128, _mm_storeu_si128,
    _mm_xor_si128, _mm_aesenc_si128, _mm_aesenclast_si128);
last_rounds!(last_rounds_256, 32, "avx2,vaes", modelled "avx2,aes",
    _mm256_broadcastsi128_si256, _mm256_loadu_si256, _mm256_storeu_si256,
    _mm256_xor_si256, wide::_mm256_aesenc_epi128, wide::_mm256_aesenclast_epi128);
last_rounds!(last_rounds_512, 64, "avx512f,vaes", modelled "avx2,aes,pclmulqdq",
    wide::_mm512_broadcast_i32x4, wide::_mm512_loadu_si512, wide::_mm512_storeu_si512,
    wide::_mm512_xor_si512, wide::_mm512_aesenc_epi128, wide::_mm512_aesenclast_epi128);
