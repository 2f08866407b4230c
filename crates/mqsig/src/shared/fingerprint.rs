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

/// A public key's contents, which its clones share, and its fingerprint once that is known.
pub struct WithFingerprint<T>(Arc<(T, OnceBox<Fingerprint>)>);

impl<T> WithFingerprint<T> {
    pub fn new(contents: T) -> Self {
        Self(Arc::new((contents, OnceBox::new())))
    }

    /// Wraps another form of the same key, and keeps the fingerprint if it is known.
    pub fn with(&self, contents: T) -> Self {
        Self(Arc::new((contents, self.0.1.clone())))
    }

    pub fn fingerprint(&self, compute: impl FnOnce() -> Fingerprint) -> Fingerprint {
        *self.0.1.get_or_init(|| Box::new(compute()))
    }
}

impl<T> Clone for WithFingerprint<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> core::ops::Deref for WithFingerprint<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

/// Implements `fingerprint`, `Eq` and `Hash`, given `to_vec` and the fields `set` and `$contents`.
macro_rules! fingerprinted {
    ($type:ident<$choice:ident>, $contents:ident) => {
        impl<S: $choice> $type<S> {
            /// The hash that names this key.
            ///
            /// The first call reads the whole key. Later calls take a time that does not depend on
            /// the key's size, and so do `==` and `Hash`, which use the fingerprint.
            pub fn fingerprint(&self) -> crate::Fingerprint {
                self.$contents
                    .fingerprint(|| crate::Fingerprint::new(&self.set.definition(), &self.to_vec()))
            }
        }

        impl<S: $choice> PartialEq for $type<S> {
            fn eq(&self, other: &Self) -> bool {
                self.set == other.set && self.fingerprint() == other.fingerprint()
            }
        }

        impl<S: $choice> Eq for $type<S> {}

        impl<S: $choice> core::hash::Hash for $type<S> {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.fingerprint().hash(state);
            }
        }
    };
}
pub(crate) use fingerprinted;
