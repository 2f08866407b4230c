//! The matrices that a secret key computes and keeps once it has signed often. Making them is called
//! *expanding* the key.
//!
//! This joins mqsig's own crates, and is not part of the API.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use once_cell::race::OnceBox;
use simd::{Backend, Buffer};

use crate::{
    OilSpace,
    kernels::{Factors, Head, Rows},
    prepared_map::PreparedMap,
};

/// What a signer reads: the block P1 of the public map, and the matrix S = (P1 + P1ᵀ)·O + P2.
///
/// S is the matrix of the *polar form* P(a + b) − P(a) − P(b), when a is a vinegar vector and b lies in the oil
/// space.
pub struct Matrices(PreparedMap);

impl Matrices {
    pub fn new(backend: Backend, space: &OilSpace) -> Self {
        let mut bytes = Buffer::zeroed(space.shape().head_len());
        space.write_matrices(backend, &mut bytes);
        Self(PreparedMap::new(space.shape(), backend, Head::Stored(&bytes), &[]))
    }

    /// Computes a row for each vinegar vector u. It has uᵀ·P1, and from [`crate::Shape::oil_column`] on it has
    /// uᵀ·S.
    pub fn products(&self, vinegar: &Factors) -> Rows {
        self.0.products(vinegar)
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
