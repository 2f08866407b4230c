//! The matrices that a secret key computes and keeps once it has signed often. Making them is called
//! *expanding* the key.
//!
//! This joins mqsig's own crates, and is not part of the API.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use once_cell::race::OnceBox;
use simd::{Backend, Buffer};

use crate::{
    OilSpace, Shape,
    kernels::{Stream, output},
};

/// What a signer reads: the block P1 of the public map, and the matrix S = (P1 + P1ᵀ)·O + P2.
pub struct Matrices {
    shape: Shape,
    /// P1, and then S.
    bytes: Buffer<u8>,
}

impl Matrices {
    pub fn new(backend: Backend, space: &OilSpace) -> Self {
        let shape = space.shape();
        let (p1_len, p2_len) = (shape.p1().len(), shape.p2().len());
        let (mut bytes, mut polar) = (output(p1_len + p2_len), output(p2_len));
        Stream::new(backend, space.public_seed(), &[0; 16]).write(&mut bytes[..p1_len + p2_len]);
        space.write_polar(backend, &bytes, &mut polar);
        bytes[p1_len..].copy_from_slice(&polar);
        Self { shape, bytes }
    }

    pub fn p1(&self) -> &[u8] {
        &self.bytes[..self.shape.p1().len()]
    }

    /// The matrix S. It is named after the *polar form* P(a + b) − P(a) − P(b), whose matrix it is when a is
    /// a vinegar vector and b lies in the oil space.
    pub fn polar(&self) -> &[u8] {
        &self.bytes[self.shape.p1().len()..][..self.shape.p2().len()]
    }
}

/// A value that is made only when it has been wanted often enough to repay its cost.
pub struct Deferred<T> {
    requests: AtomicUsize,
    value: OnceBox<T>,
}

impl<T> Default for Deferred<T> {
    fn default() -> Self {
        Self { requests: AtomicUsize::new(0), value: OnceBox::new() }
    }
}

impl<T> Deferred<T> {
    /// Returns the value, and calls `make` first if it does not exist yet.
    pub fn force(&self, make: impl FnOnce() -> T) -> &T {
        self.value.get_or_init(|| Box::new(make()))
    }

    /// Counts one request. Returns the value if it exists, or makes it if this is request number `first`.
    ///
    /// Only one thread gets that number. While it makes the value, other threads do without.
    pub fn request(&self, first: usize, make: impl FnOnce() -> T) -> Option<&T> {
        let is_due = || self.requests.fetch_add(1, Relaxed) + 1 == first;
        self.value.get().or_else(|| is_due().then(|| self.force(make)))
    }
}
