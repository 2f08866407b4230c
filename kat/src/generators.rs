//! Predictable generators.

use core::convert::Infallible;
use std::io;

use aes::{
    Aes256,
    cipher::{BlockCipherEncrypt, KeyInit},
};
use rand_core::{TryCryptoRng, TryRng, utils};

/// The generator of NIST's known-answer tests: AES-256 in counter mode, rekeyed after each request.
#[derive(Clone, Default)]
pub struct NistDrbg {
    key: [u8; 32],
    counter: u128,
}

impl NistDrbg {
    /// The generator after `randombytes_init(seed)`.
    pub fn new(seed: &[u8; 48]) -> Self {
        let mut generator = Self::default();
        generator.update(seed);
        generator
    }

    fn key_stream(&mut self, bytes: &mut [u8]) {
        let cipher = Aes256::new(&self.key.into());
        for chunk in bytes.chunks_mut(16) {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            cipher.encrypt_block(&mut block);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
    }

    fn update(&mut self, input: &[u8; 48]) {
        let mut state = [0; 48];
        self.key_stream(&mut state);
        self.key = core::array::from_fn(|i| state[i] ^ input[i]);
        self.counter = u128::from_be_bytes(core::array::from_fn(|i| state[32 + i] ^ input[32 + i]));
    }
}

impl TryRng for NistDrbg {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.key_stream(bytes);
        self.update(&[0; 48]);
        Ok(())
    }
}

impl TryCryptoRng for NistDrbg {}

/// Hands out given bytes, notes the size of each request, and fails when they run out.
pub struct Replay<'a> {
    /// What is left.
    pub bytes: &'a [u8],
    /// The requests so far.
    pub requests: Vec<usize>,
}

impl<'a> Replay<'a> {
    /// A generator of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, requests: Vec::new() }
    }
}

impl TryRng for Replay<'_> {
    type Error = io::Error;

    fn try_next_u32(&mut self) -> io::Result<u32> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> io::Result<u64> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.requests.push(bytes.len());
        io::Read::read_exact(&mut self.bytes, bytes)
    }
}

impl TryCryptoRng for Replay<'_> {}
