//! The public stream. Its piece k is the first 168 bytes of SHAKE128(public seed ‖ k), which take one permutation. So
//! vector instructions can make several pieces at once.

use keccak::{Backend, BackendClosure, Keccak, ParState1600};

use crate::{PUBLIC_SEED_LEN, elements::Reader};

pub const PIECE_LEN: usize = 168;

/// Writes the pieces from number `first` on.
pub fn fill(seed: &[u8; PUBLIC_SEED_LEN], first: usize, pieces: &mut [[u8; PIECE_LEN]]) {
    Keccak::new().with_backend(Fill { seed: u128::from_le_bytes(*seed), first, pieces });
}

/// The stream from element `start` on, which holds one piece at a time.
pub fn reader(seed: &[u8; PUBLIC_SEED_LEN], start: usize) -> Reader<impl Iterator<Item = u8>> {
    let mut reader = Reader::new((start / (2 * PIECE_LEN)..).flat_map(move |number| {
        let mut piece = [[0; PIECE_LEN]];
        fill(seed, number, &mut piece);
        piece[0]
    }));
    reader.skip(start % (2 * PIECE_LEN));
    reader
}

/// The state of a piece before its permutation. SHAKE's padding follows the input, and ends with the piece.
#[inline(always)]
pub fn first_state(seed: u128, number: u64) -> [u64; 25] {
    let mut state = [0; 25];
    state[..4].copy_from_slice(&[seed as u64, (seed >> 64) as u64, number, 0x1f]);
    state[PIECE_LEN / 8 - 1] = 1 << 63;
    state
}

struct Fill<'a> {
    seed: u128,
    first: usize,
    pieces: &'a mut [[u8; PIECE_LEN]],
}

impl BackendClosure for Fill<'_> {
    fn call_once<B: Backend>(self) {
        let mut states = ParState1600::<B>::default();
        let mut numbers = self.first as u64..;
        for pieces in self.pieces.chunks_mut(states.len()) {
            for (state, number) in states.iter_mut().zip(&mut numbers) {
                *state = first_state(self.seed, number);
            }
            match pieces {
                [_] => B::get_f1600()(&mut states[0]),
                _ => B::get_par_f1600()(&mut states),
            }
            for (piece, state) in pieces.iter_mut().zip(&states) {
                let words = piece.as_chunks_mut().0.iter_mut();
                words.zip(state).for_each(|(word, lane)| *word = lane.to_le_bytes());
            }
        }
    }
}
