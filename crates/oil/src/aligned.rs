//! Memory for a public key.

use alloc::{vec, vec::Vec};
use core::ops::Deref;

/// Bytes that start at a chosen place in a cache line. Otherwise the speed of a key depends, by up to a third, on
/// where the allocator put it. They are public, so unlike a [`simd::Buffer`] they are not wiped.
pub struct Aligned {
    padded: Vec<u8>,
    start: usize,
}

const CACHE_LINE: usize = 64;

fn next_line(bytes: &[u8]) -> usize {
    bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE
}

impl Aligned {
    pub fn copy_of(bytes: &[u8]) -> Self {
        Self::copy_at(0, bytes)
    }

    /// A copy that starts as far into a cache line as `bytes` does, which is quicker to make. That suits a key whose
    /// rows start anywhere in a line.
    pub fn copy_like(bytes: &[u8]) -> Self {
        Self::copy_at(bytes.as_ptr().addr(), bytes)
    }

    fn copy_at(offset: usize, bytes: &[u8]) -> Self {
        let mut padded = Vec::with_capacity(bytes.len() + CACHE_LINE);
        let start = next_line(&padded).wrapping_add(offset) % CACHE_LINE;
        padded.resize(start, 0);
        padded.extend_from_slice(bytes);
        Self { padded, start }
    }

    pub fn written(len: usize, write: impl FnOnce(&mut [u8])) -> Self {
        let mut padded = vec![0; len + CACHE_LINE];
        let start = next_line(&padded);
        padded.truncate(start + len);
        write(&mut padded[start..]);
        Self { padded, start }
    }
}

impl Clone for Aligned {
    fn clone(&self) -> Self {
        Self::copy_of(self)
    }
}

impl Deref for Aligned {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.padded[self.start..]
    }
}
