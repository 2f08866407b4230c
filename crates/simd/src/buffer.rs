//! Heap memory for secrets.

use alloc::{boxed::Box, vec};
use core::ops::{Deref, DerefMut};

use crate::MAX_LANES;

/// Words on the heap that start on a cache line and are wiped on drop.
pub struct Buffer {
    words: Box<[u64]>,
    start: usize,
}

impl Buffer {
    /// `len` zero words.
    pub fn zeroed(len: usize) -> Self {
        let words = vec![0; len + MAX_LANES].into_boxed_slice();
        let start = words.as_ptr().addr().wrapping_neg() / 8 % MAX_LANES;
        Self { words, start }
    }
}

impl Deref for Buffer {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.words[self.start..self.start + self.words.len() - MAX_LANES]
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        let end = self.start + self.words.len() - MAX_LANES;
        &mut self.words[self.start..end]
    }
}

impl Clone for Buffer {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // Several times faster than volatile stores, and the barrier keeps it from being removed.
        self.words.fill(0);
        zeroize::optimization_barrier(&*self.words);
    }
}
