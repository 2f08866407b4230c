//! The key that a ciphertext carries.

use core::{fmt, ops::Deref};

use ctutils::CtEq;
use zeroize::ZeroizeOnDrop;

/// The secret of 32 bytes that sender and receiver share. It is compared in constant time, and wiped on drop.
#[derive(Clone)]
pub struct SharedKey(pub(super) multihfe::kem::SharedKey);

impl Deref for SharedKey {
    type Target = [u8; 32];

    fn deref(&self) -> &[u8; 32] {
        &self.0
    }
}

impl PartialEq for SharedKey {
    fn eq(&self, other: &Self) -> bool {
        self[..].ct_eq(&other[..]).into()
    }
}

impl Eq for SharedKey {}

impl ZeroizeOnDrop for SharedKey {}

impl fmt::Debug for SharedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedKey").finish_non_exhaustive()
    }
}
