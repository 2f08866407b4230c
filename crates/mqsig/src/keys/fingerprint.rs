//! Short names for public keys.

use alloc::{boxed::Box, sync::Arc};
use core::fmt;

use once_cell::race::OnceBox;
use sha2::{Digest, Sha256};

/// The hash that names a public key. It prints as `mqsig inspect` prints it: `sha256:` and 64 hexadecimal
/// digits. `{:x}` gives the digits alone, and `as_ref` the bytes.
///
/// It is the SHA-256 of the set's [definition](crate::Set::definition), a line feed, and the key's raw
/// encoding. The same bytes can be a key of several sets, of which some accept forgeries. Each of those keys
/// has its own fingerprint.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    /// The fingerprint of a raw `encoding`, in the set with this `definition`.
    pub fn new(definition: &str, encoding: &[u8]) -> Self {
        Self(
            Sha256::new_with_prefix(definition)
                .chain_update("\n")
                .chain_update(encoding)
                .finalize()
                .into(),
        )
    }

    /// The 32 bytes.
    pub fn to_array(self) -> [u8; 32] {
        self.0
    }
}

impl AsRef<[u8]> for Fingerprint {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::LowerHex for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", base16ct::HexDisplay(&self.0))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sha256:{self:x}")
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A key's fingerprint once it is known. Every clone and form of the key shares it.
#[derive(Clone, Default)]
pub struct Cached(Arc<OnceBox<Fingerprint>>);

impl Cached {
    pub fn get(&self, compute: impl FnOnce() -> Fingerprint) -> Fingerprint {
        *self.0.get_or_init(|| Box::new(compute()))
    }
}
