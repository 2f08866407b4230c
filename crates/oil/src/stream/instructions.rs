//! AES by the CPU's instructions, through the `aes` crate.

use aes::{
    Aes128Enc, Block,
    cipher::{BlockCipherEncrypt, KeyInit},
};

pub struct CrateAes {
    cipher: Aes128Enc,
    start: u128,
}

impl CrateAes {
    /// `None` unless the CPU has those instructions. Without them, the crate is slower than tables.
    pub fn new(key: &[u8; 16], start: &[u8; 16]) -> Option<Self> {
        aes::hardware_accelerated().then(|| Self {
            cipher: Aes128Enc::new(key.into()),
            start: u128::from_be_bytes(*start),
        })
    }

    /// Writes the blocks from number `first` on.
    pub fn fill(&self, first: u32, blocks: &mut [[u8; 16]]) {
        for (counter, block) in (u128::from(first)..).zip(blocks.iter_mut()) {
            *block = (self.start ^ counter).to_be_bytes();
        }
        self.cipher.encrypt_blocks(Block::cast_slice_from_core_mut(blocks));
    }
}
