//! The AES stream that a public seed expands to.

use aes::{
    Aes128Enc, Block,
    cipher::{BlockCipherEncrypt, KeyInit},
};
use simd::{AesCounter, Backend, Run};

/// A stream of AES-128 output. Block c is the encryption of `start` XOR c, with c as a big-endian number.
///
/// When `start` is zero, this is AES in counter mode.
pub struct Stream(Cipher);

/// Our own AES kernel if the back end has one. Otherwise it is the `aes` crate's cipher, with `start`.
#[allow(clippy::large_enum_variant, reason = "a stream lives on the stack, for one operation")]
enum Cipher {
    Simd(AesCounter),
    AesCrate(Aes128Enc, u128),
}

impl Stream {
    pub(super) const CHUNK: usize = AesCounter::CHUNK;

    /// The stream, of which at most `len` bytes will be read.
    pub fn new(backend: Backend, key: &[u8; 16], start: &[u8; 16], len: usize) -> Self {
        Self(AesCounter::new(backend, key, start, len).map_or_else(
            || Cipher::AesCrate(Aes128Enc::new(key.into()), u128::from_be_bytes(*start)),
            Cipher::Simd,
        ))
    }

    /// Fills `out` with the first bytes of the stream.
    pub fn write(&self, out: &mut [u8]) {
        let (whole, rest) = out.split_at_mut(out.len() / Self::CHUNK * Self::CHUNK);
        self.fill(0, whole);
        if !rest.is_empty() {
            let mut last = [0; Self::CHUNK];
            self.fill(whole.len(), &mut last);
            rest.copy_from_slice(&last[..rest.len()]);
        }
    }

    /// Writes whole chunks of the stream, from byte `position` on.
    pub(super) fn fill(&self, position: usize, out: &mut [u8]) {
        self.fill_runs(&[Run { position, at: 0, len: out.len() }], out);
    }

    pub(super) fn fill_runs(&self, runs: &[Run], out: &mut [u8]) {
        let (cipher, start) = match &self.0 {
            Cipher::Simd(counter) => return counter.fill(runs, out),
            Cipher::AesCrate(cipher, start) => (cipher, start),
        };
        for &Run { position, at, len } in runs {
            let blocks = out[at..][..len].as_chunks_mut().0;
            for (counter, block) in (position as u128 / 16..).zip(blocks.iter_mut()) {
                *block = (start ^ counter).to_be_bytes();
            }
            cipher.encrypt_blocks(Block::cast_slice_from_core_mut(blocks));
        }
    }
}
