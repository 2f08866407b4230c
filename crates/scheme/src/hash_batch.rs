//! SHA-3 of many short messages at once.
//!
//! Vector instructions run SHA-3's permutation, Keccak, on several states side by side. A message of less
//! than one block needs one permutation, so each gets one of those states. Longer ones are hashed alone.

use alloc::{vec, vec::Vec};

use keccak::{Backend, BackendClosure, Keccak, ParState1600};

use crate::{Digest, Level};

impl Level {
    /// The digest of each message.
    pub fn hash_batch(self, messages: &[&[u8]]) -> Vec<Digest> {
        let mut digests = vec![Digest::zero(self); messages.len()];
        Keccak::new().with_backend(HashBatch { level: self, messages, digests: &mut digests });
        digests
    }
}

struct HashBatch<'a> {
    level: Level,
    messages: &'a [&'a [u8]],
    digests: &'a mut [Digest],
}

impl BackendClosure for HashBatch<'_> {
    fn call_once<B: Backend>(self) {
        let rate = 200 - 2 * self.level.digest_len();
        let lanes = ParState1600::<B>::default().len();
        for (messages, digests) in self.messages.chunks(lanes).zip(self.digests.chunks_mut(lanes)) {
            let mut states = ParState1600::<B>::default();
            for (state, message) in states.iter_mut().zip(messages) {
                if message.len() < rate {
                    absorb_padded(state, message, rate);
                }
            }
            B::get_par_f1600()(&mut states);
            for ((state, message), digest) in states.iter().zip(messages).zip(digests) {
                *digest = if message.len() < rate {
                    Digest::from_state(self.level, state)
                } else {
                    self.level.hash(&[message])
                };
            }
        }
    }
}

/// Puts a message of less than one block, with SHA-3's padding, into a zero state.
fn absorb_padded(state: &mut [u64; 25], message: &[u8], rate: usize) {
    let (words, rest) = message.as_chunks();
    state.iter_mut().zip(words).for_each(|(lane, &word)| *lane = u64::from_le_bytes(word));
    state[words.len()] = rest.iter().rev().fold(0x06, |lane, &byte| lane << 8 | u64::from(byte));
    state[rate / 8 - 1] ^= 1 << 63;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_agrees_with_sha3() {
        let bytes: Vec<u8> = (1..=200).collect();
        let messages: Vec<&[u8]> = (0..=bytes.len()).map(|len| &bytes[..len]).collect();
        for level in [Level::L128, Level::L192, Level::L256] {
            let expected: Vec<Digest> =
                messages.iter().map(|&message| level.hash(&[message])).collect();
            assert_eq!(level.hash_batch(&messages), expected);
        }
    }
}
