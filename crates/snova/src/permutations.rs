//! Keccak on eight states at once, one in each lane. The `keccak` crate takes at most four.

use simd::{Kernel, MAX_LANES, Simd, Vector};

use crate::stream::{PIECE_LEN, first_state};

/// Bit 2ʲ − 1 of each constant is the next output of a shift register, as FIPS 202 defines it.
const ROUND_CONSTANTS: [u64; 24] = {
    let (mut constants, mut register, mut step) = ([0; 24], 1u8, 0);
    while step < 7 * 24 {
        constants[step / 7] |= (register as u64 & 1) << ((1 << (step % 7)) - 1);
        (register, step) = ((register << 1) ^ (register / 128 * 0x71), step + 1);
    }
    constants
};

/// Writes the pieces of a public stream, from its start.
pub struct FillWide<'a> {
    pub seed: u128,
    pub pieces: &'a mut [[u8; PIECE_LEN]],
}

impl Kernel for FillWide<'_> {
    /// Whether this back end is wide enough. If not, nothing is written.
    type Output = bool;
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> bool {
        if const { S::LANES < MAX_LANES } {
            return false;
        }
        let start = first_state(self.seed, 0);
        for (pieces, first) in self.pieces.chunks_mut(MAX_LANES).zip((0..).step_by(MAX_LANES)) {
            let (mut state, mut words) = ([simd.splat(0); 25], [[0; MAX_LANES]; PIECE_LEN / 8]);
            for (lane, &word) in state.iter_mut().zip(&start) {
                *lane = simd.splat(word);
            }
            state[2] = simd.splat(first) ^ simd.load(&[0, 1, 2, 3, 4, 5, 6, 7]);
            for constant in ROUND_CONSTANTS {
                state = round(simd, state, constant);
            }
            for (lane, words) in state.iter().zip(&mut words) {
                lane.store(words);
            }
            for (index, piece) in pieces.iter_mut().enumerate() {
                for (out, words) in piece.as_chunks_mut().0.iter_mut().zip(&words) {
                    *out = words[index].to_le_bytes();
                }
            }
        }
        true
    }
}

/// One round of FIPS 202. The word (x, y) is at index x + 5y.
#[inline(always)]
fn round<S: Simd>(simd: S, state: [S::Vector; 25], constant: u64) -> [S::Vector; 25] {
    let (mut sums, mut next, ones) = ([simd.splat(0); 5], state, simd.splat(!0));
    for x in 0..5 {
        sums[x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
    }
    // Each row of the next state takes five words, which the steps θ, ρ and π bring from these indices by these turns.
    macro_rules! rows {
        ($($y:literal: $($index:literal by $turn:literal),+;)+) => {$(
            let row = [$(
                turned(state[$index] ^ sums[($index + 4) % 5] ^ turned(sums[($index + 1) % 5], 1), $turn)
            ),+];
            for x in 0..5 {
                next[x + 5 * $y] = row[x] ^ ((row[(x + 1) % 5] ^ ones) & row[(x + 2) % 5]);
            }
        )+};
    }
    rows! {
        0: 0 by 0, 6 by 44, 12 by 43, 18 by 21, 24 by 14;
        1: 3 by 28, 9 by 20, 10 by 3, 16 by 45, 22 by 61;
        2: 1 by 1, 7 by 6, 13 by 25, 19 by 8, 20 by 18;
        3: 4 by 27, 5 by 36, 11 by 10, 17 by 15, 23 by 56;
        4: 2 by 62, 8 by 55, 14 by 39, 15 by 41, 21 by 2;
    }
    next[0] ^= simd.splat(constant);
    next
}

#[inline(always)]
fn turned<V: Vector>(word: V, bits: u32) -> V {
    if bits == 0 { word } else { (word << bits) ^ (word >> (64 - bits)) }
}
