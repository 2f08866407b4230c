//! What a key keeps once it signs often. This joins mqsig's own crates, and is not part of the API.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use once_cell::race::OnceBox;
use simd::{Backend, Buffer};

use crate::{OilSpace, PublicMap, Shape, kernels::output};

/// The full public key and S.
pub struct Matrices {
    shape: Shape,
    /// Signing takes P1 from it, and the fault check all of it.
    public: Buffer<u8>,
    polar: Buffer<u8>,
}

impl Matrices {
    /// `witness` is the same space, expanded from the seed again. The public key comes from that, so
    /// it does not share a fault in `space`.
    pub fn new(backend: Backend, space: &OilSpace, witness: OilSpace) -> Self {
        let shape = space.shape();
        let (mut public, mut polar) = (Buffer::zeroed(shape.full_len()), output(shape.p2().len()));
        witness.write_public_key(backend, false, &mut public);
        space.write_polar(backend, &public, &mut polar);
        Self { shape, public, polar }
    }

    pub fn public_map(&self) -> PublicMap<'_> {
        PublicMap::full(self.shape, &self.public).expect("it has that length")
    }

    pub fn p1(&self) -> &[u8] {
        &self.public[..self.shape.p1().len()]
    }

    /// S.
    pub fn polar(&self) -> &[u8] {
        &self.polar[..self.shape.p2().len()]
    }
}

/// Matrices that are made once enough signatures have been made without them.
#[derive(Default)]
pub struct Deferred {
    signatures: AtomicUsize,
    matrices: OnceBox<Matrices>,
}

impl Deferred {
    /// The matrices, which are made now unless they exist.
    pub fn force(&self, make: impl FnOnce() -> Matrices) -> &Matrices {
        self.matrices.get_or_init(|| Box::new(make()))
    }

    /// Counts a signature, and returns the matrices from signature number `first` on. Only one thread
    /// sees that number. The others go on without them until it is done.
    pub fn count(&self, first: usize, make: impl FnOnce() -> Matrices) -> Option<&Matrices> {
        let is_due = || self.signatures.fetch_add(1, Relaxed) + 1 == first;
        self.matrices.get().or_else(|| is_due().then(|| self.force(make)))
    }
}
