//! Short names for public keys.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, sync::Arc};
use core::fmt;

#[cfg(feature = "alloc")]
use once_cell::race::OnceBox;
use scheme::Describe;
use sha2::{Digest, Sha256};

use crate::set::marker::SetChoice;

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
        Self::after(Sha256::new_with_prefix(definition), encoding)
    }

    /// The same, with the definition written straight into the hash.
    pub(super) fn of<S: SetChoice>(set: &S, encoding: &[u8]) -> Self {
        struct Text(Sha256);

        impl fmt::Write for Text {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.update(text);
                Ok(())
            }
        }

        let mut text = Text(Sha256::new());
        set.scheme().write(set.set().claimed_level(), &mut text).expect("a hash takes any text");
        Self::after(text.0, encoding)
    }

    fn after(definition: Sha256, encoding: &[u8]) -> Self {
        Self(definition.chain_update("\n").chain_update(encoding).finalize().into())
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
#[cfg(feature = "alloc")]
#[derive(Clone, Default)]
pub struct Cached(Arc<OnceBox<Fingerprint>>);

#[cfg(feature = "alloc")]
impl Cached {
    pub fn get(&self, compute: impl FnOnce() -> Fingerprint) -> Fingerprint {
        *self.0.get_or_init(|| Box::new(compute()))
    }
}
