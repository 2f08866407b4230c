//! Heap memory for secrets.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

/// An array of words or bytes on the heap. It starts on a cache line, and is wiped on drop.
pub struct Buffer<T: Copy + Default = u64> {
    items: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Buffer<T> {
    /// `len` zeros.
    #[inline]
    pub fn zeroed(len: usize) -> Self {
        // Not `vec!`: allocators keep their quickest path for memory that they need not zero.
        let mut items = Vec::<T>::with_capacity(len + CACHE_LINE / size_of::<T>());
        let start = items.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        items.resize(start + len, T::default());
        Self { items, start }
    }

    /// Frees a buffer that holds nothing secret, without wiping it.
    #[inline]
    pub fn discard_public(mut self) {
        self.items.clear();
    }
}

impl<T: Copy + Default> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[self.start..]
    }
}

impl<T: Copy + Default> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..]
    }
}

impl<T: Copy + Default> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl<T: Copy + Default> Drop for Buffer<T> {
    #[inline]
    fn drop(&mut self) {
        // Several times faster than volatile stores, and the barrier keeps it from being removed.
        self.items.fill(T::default());
        zeroize::optimization_barrier(&*self.items);
    }
}
