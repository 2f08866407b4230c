//! The copy of a secret key that only the fault check reads.

use alloc::boxed::Box;

use once_cell::race::OnceBox;
use simd::{Buffer, secret};

use crate::{OilSpace, Shape, kernels::differing_bits};

/// A second copy of a seed. Every bit is inverted, so that the two copies disagree even if both are set to zero.
///
/// If a signer and its check read the same memory, a fault there makes both wrong in the same way, and the
/// check passes. So the check starts from this copy.
///
/// This joins mqsig's own crates, and is not part of the API.
pub struct SecondSeed(Buffer<u8>);

impl SecondSeed {
    /// Copies `seed`.
    pub fn new(seed: &[u8]) -> Self {
        Self(inverted(seed))
    }

    /// The seed, with its bits inverted again.
    pub fn bytes(&self) -> Buffer<u8> {
        inverted(&self.0)
    }

    /// Whether the signer's `seed` is still this one. Only that verdict is public.
    pub fn is(&self, seed: &[u8]) -> bool {
        !secret::reveal(differing_bits(&self.bytes(), seed).into())
    }
}

/// Such a seed, and the oil space that is computed from it.
pub struct SecondCopy {
    /// The seed.
    pub seed: SecondSeed,
    shape: Shape,
    derive: fn(Shape, &[u8]) -> OilSpace,
    space: OnceBox<OilSpace>,
}

impl SecondCopy {
    /// `derive` is the scheme's way from a seed to its oil space.
    pub fn new(shape: Shape, seed: &[u8], derive: fn(Shape, &[u8]) -> OilSpace) -> Self {
        Self { seed: SecondSeed::new(seed), shape, derive, space: OnceBox::new() }
    }

    /// The oil space, which is computed on first use.
    pub fn space(&self) -> &OilSpace {
        self.space.get_or_init(|| Box::new((self.derive)(self.shape, &self.seed.bytes())))
    }
}

fn inverted(bytes: &[u8]) -> Buffer<u8> {
    let mut inverted = Buffer::<u8>::zeroed(bytes.len());
    inverted.iter_mut().zip(bytes).for_each(|(out, byte)| *out = !byte);
    inverted
}
