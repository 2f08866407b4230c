//! The kernel of [`crate::AesCounter`], for CPUs with Arm's AES instructions.
//!
//! AESE adds a round key first, and then substitutes and shifts. So what a period adds to a state can be part of the
//! third round's key, and costs nothing.

use core::arch::aarch64::*;

use super::register::Quad;
use crate::{AesCounter, Backend, Buffer, Run, Vector, window_mut};

/// Four blocks.
type Chunk = [[u8; 16]; AesCounter::CHUNK / 16];

/// The chunks in which the counter's last byte takes all its values.
const PERIOD: usize = 256 / 4;

/// The expanded key, and the tables that replace the first two rounds. A value proves that the CPU has AES
/// instructions.
pub struct AesRounds {
    keys: [Quad; 11],
    /// The states of the first 256 blocks after two rounds. Then, for each period, the key that follows those.
    tables: Buffer<u8>,
}

impl AesRounds {
    pub fn new(backend: Backend, key: &[u8; 16], start: &[u8; 16], chunks: usize) -> Option<Self> {
        // SAFETY: both of these back ends prove the AES instructions.
        matches!(backend.name(), "neon" | "neon-sha3")
            .then(|| unsafe { Self::tabulate(key, start, chunks) })
    }

    #[target_feature(enable = "aes")]
    fn tabulate(key: &[u8; 16], start: &[u8; 16], chunks: usize) -> Self {
        let (mut keys, zero) = ([Quad::from_bytes(key); 11], Quad::splat(0));
        for (round, constant) in [1, 2, 4, 8, 16, 32, 64, 128, 27, 54].into_iter().enumerate() {
            // The key schedule. With four equal columns, ShiftRows does nothing, so AESE only substitutes bytes.
            let rotated = keys[round].look_up(Quad::splat(0x0c0f_0e0d_0c0f_0e0d));
            let word = substitute(rotated, zero) ^ Quad::splat(constant << 32 | constant);
            let pairs = keys[round] ^ quad(vextq_u8::<12>(zero.bytes(), keys[round].bytes()));
            keys[round + 1] = pairs ^ quad(vextq_u8::<8>(zero.bytes(), pairs.bytes())) ^ word;
        }
        let periods =
            u32::try_from(chunks.div_ceil(PERIOD) * 256).expect("the counter has 32 bits") / 256;
        let mut tables = Buffer::zeroed((256 + periods as usize) * 16);
        let (states, third_keys) = tables.as_chunks_mut::<16>().0.split_at_mut(256);
        let start = Quad::from_bytes(start) ^ keys[0];
        let two_rounds = |counter: u32| {
            let counter = Quad::from_bytes(&u128::from(counter).to_be_bytes());
            round(round(counter, start), keys[1])
        };
        (0..).zip(states).for_each(|(counter, state)| two_rounds(counter).store_bytes(state));
        for (period, key) in (0..).zip(third_keys) {
            (two_rounds(256 * period) ^ two_rounds(0) ^ keys[2]).store_bytes(key);
        }
        Self { keys, tables }
    }

    #[inline]
    pub fn fill(&self, runs: &[Run], out: &mut [u8]) {
        // SAFETY: `self` proves the AES instructions.
        unsafe { self.last_rounds(runs, out) }
    }

    #[target_feature(enable = "aes")]
    fn last_rounds(&self, runs: &[Run], out: &mut [u8]) {
        let (states, third_keys) = self.tables.as_chunks::<16>().0.split_at(256);
        let (states, keys): (&[Chunk], _) = (states.as_chunks().0, self.keys);
        for &Run { position, at, len } in runs {
            let mut number = position / size_of::<Chunk>();
            let mut out: &mut [Chunk] =
                window_mut(out, at, len).as_chunks_mut().0.as_chunks_mut().0;
            while !out.is_empty() {
                let (third, states) =
                    (Quad::from_bytes(&third_keys[number / PERIOD]), &states[number % PERIOD..]);
                for (state, out) in states.iter().zip(&mut *out) {
                    let mut blocks = state.map(|block| round(Quad::from_bytes(&block), third));
                    for &key in &keys[3..9] {
                        blocks = blocks.map(|block| round(block, key));
                    }
                    for (block, out) in blocks.into_iter().zip(out) {
                        (substitute(block, keys[9]) ^ keys[10]).store_bytes(out);
                    }
                }
                let count = states.len().min(out.len());
                (number, out) = (number + count, &mut out[count..]);
            }
        }
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn quad(bytes: uint8x16_t) -> Quad {
    Quad(vreinterpretq_u64_u8(bytes))
}

/// A round without MixColumns.
#[inline]
#[target_feature(enable = "aes")]
fn substitute(state: Quad, key: Quad) -> Quad {
    quad(vaeseq_u8(state.bytes(), key.bytes()))
}

#[inline]
#[target_feature(enable = "aes")]
fn round(state: Quad, key: Quad) -> Quad {
    quad(vaesmcq_u8(substitute(state, key).bytes()))
}
