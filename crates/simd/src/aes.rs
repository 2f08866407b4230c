//! AES-128 in counter mode, for expanding public seeds.

use crate::{Backend, arch::AesRounds};

/// AES-128 in counter mode. **The key must be public**: it is not wiped.
///
/// Block c of the stream is the encryption of `start` XOR c, with c big-endian in the last four bytes.
///
/// A block costs eight rounds instead of ten, because the first two come from tables. After one round,
/// the counter's last byte has reached only one column of the state, and its other bytes only the other
/// columns. The second round is linear once it has substituted each byte. So the state after two rounds
/// is A(c mod 256) XOR B(c div 256). Both are tables.
pub struct AesCounter(AesRounds);

impl AesCounter {
    /// The stream comes in multiples of this many bytes.
    pub const CHUNK: usize = 64;

    /// The stream's first `len` bytes, rounded up to whole chunks. Returns `None` unless `backend` has a
    /// kernel for AES, and the CPU has its instructions.
    pub fn new(backend: Backend, key: &[u8; 16], start: &[u8; 16], len: usize) -> Option<Self> {
        AesRounds::new(backend, key, start, len.div_ceil(Self::CHUNK)).map(Self)
    }

    /// Writes each of `runs` to its place in `out`.
    #[inline]
    pub fn fill(&self, runs: &[Run], out: &mut [u8]) {
        self.0.fill(runs, out);
    }
}

/// A piece of a stream, and where to write it. Its position and its length must be whole chunks.
#[derive(Clone, Copy)]
pub struct Run {
    /// Its offset in the stream.
    pub position: usize,
    /// Its offset in the output.
    pub at: usize,
    /// Its length in bytes.
    pub len: usize,
}
