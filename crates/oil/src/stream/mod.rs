//! The AES stream that a public seed expands to.

#[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
mod instructions;
mod tables;

use simd::{AesCounter, Backend, Run};
use tables::TableAes;

/// A stream of AES-128 output. Block c is the encryption of `start` XOR c, with c as a big-endian number.
///
/// When `start` is zero, this is AES in counter mode.
pub struct Stream(Cipher);

/// The fastest way to the stream, of these three.
#[allow(clippy::large_enum_variant, reason = "a stream lives on the stack, for one operation")]
enum Cipher {
    Simd(AesCounter),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
    Instructions(instructions::CrateAes),
    Tables(TableAes),
}

impl Stream {
    pub(crate) const CHUNK: usize = AesCounter::CHUNK;

    /// The stream, of which at most `len` bytes will be read.
    pub fn new(backend: Backend, key: &[u8; 16], start: &[u8; 16], len: usize) -> Self {
        if let Some(counter) = AesCounter::new(backend, key, start, len) {
            return Self(Cipher::Simd(counter));
        }
        #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
        if let Some(cipher) = instructions::CrateAes::new(key, start) {
            return Self(Cipher::Instructions(cipher));
        }
        Self(Cipher::Tables(TableAes::new(key, start)))
    }

    /// Zero unless streams come from tables, and a fault has damaged those. A signer and its fault check would then
    /// agree on a wrong public map, so the check must ask.
    pub fn damage() -> u64 {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
        if aes::hardware_accelerated() {
            return 0;
        }
        tables::damage().into()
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
    pub(crate) fn fill(&self, position: usize, out: &mut [u8]) {
        self.fill_runs(&[Run { position, at: 0, len: out.len() }], out);
    }

    pub(crate) fn fill_runs(&self, runs: &[Run], out: &mut [u8]) {
        if let Cipher::Simd(counter) = &self.0 {
            return counter.fill(runs, out);
        }
        for &Run { position, at, len } in runs {
            let (first, blocks) = (position / 16, out[at..][..len].as_chunks_mut().0);
            match &self.0 {
                #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
                Cipher::Instructions(cipher) => cipher.fill(first as u32, blocks),
                Cipher::Tables(cipher) => cipher.fill(first as u32, blocks),
                Cipher::Simd(_) => unreachable!(),
            }
        }
    }
}
