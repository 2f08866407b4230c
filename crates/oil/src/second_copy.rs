//! The copy of a secret key that only the fault check reads.

use alloc::boxed::Box;

use once_cell::race::OnceBox;
use simd::{Buffer, secret};

use crate::{OilSpace, Shape, kernels::differing_bits};

/// A second copy of a seed, and the oil space that is computed from that copy.
///
/// If a signer and its check read the same memory, a fault there makes both wrong in the same way, and the
/// check passes. So the check starts from this copy.
///
/// This joins mqsig's own crates, and is not part of the API.
pub struct SecondCopy {
    shape: Shape,
    /// The seed with every bit inverted, so that the two copies disagree even if both are set to zero.
    complement: Buffer<u8>,
    derive: fn(Shape, &[u8]) -> OilSpace,
    space: OnceBox<OilSpace>,
}

impl SecondCopy {
    /// `derive` is the scheme's way from a seed to its oil space.
    pub fn new(shape: Shape, seed: &[u8], derive: fn(Shape, &[u8]) -> OilSpace) -> Self {
        Self { shape, complement: inverted(seed), derive, space: OnceBox::new() }
    }

    /// The seed, with its bits inverted again.
    pub fn seed(&self) -> Buffer<u8> {
        inverted(&self.complement)
    }

    /// Whether the signer's `seed` is still this one. Only that verdict is public.
    pub fn has_seed(&self, seed: &[u8]) -> bool {
        !secret::reveal(differing_bits(&self.seed(), seed).into())
    }

    /// The oil space, which is computed on first use.
    pub fn space(&self) -> &OilSpace {
        self.space.get_or_init(|| Box::new((self.derive)(self.shape, &self.seed())))
    }
}

fn inverted(bytes: &[u8]) -> Buffer<u8> {
    let mut inverted = Buffer::<u8>::zeroed(bytes.len());
    inverted.iter_mut().zip(bytes).for_each(|(out, byte)| *out = !byte);
    inverted
}
