//! Macros that declare what the crates of UOV and MAYO have in common: the typed keys and their error.
//!
//! Each crate must own these types, so that it can add methods and variants of its own.

/// Declares a scheme's error for bytes that it cannot read: the variant `Length`, and any others given.
///
/// The calling crate must depend on `thiserror`. This joins mqsig's own crates, and is not part of the API.
#[doc(hidden)]
#[macro_export]
macro_rules! decode_error {
    ($name:ident { $($(#[$attribute:meta])* $variant:ident,)* }) => {
        /// The reason why some bytes are not a key or a signature.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
        #[non_exhaustive]
        pub enum $name {
            /// The encoding is too short or too long.
            #[error("wrong length: expected {expected} bytes, not {found}")]
            Length {
                /// The length that it should have.
                expected: usize,
                /// The length that it has.
                found: usize,
            },
            $($(#[$attribute])* $variant,)*
        }

        impl $name {
            pub(crate) fn check_len(expected: usize, bytes: &[u8]) -> Result<(), Self> {
                let found = bytes.len();
                (found == expected).then_some(()).ok_or(Self::Length { expected, found })
            }
        }
    };
}

/// Declares a scheme's secret key: its run-time key `$secret`, with a parameter set in its type. The scheme
/// adds `from_seed` and `sign`. `expands_at` is an ordinal such as "fourth", for the documentation.
///
/// The calling crate must depend on `trapdoor` and `zeroize`. This joins mqsig's own crates, and is not part
/// of the API.
#[doc(hidden)]
#[macro_export]
macro_rules! tagged_signing_key {
    ($(#[$attribute:meta])* $name:ident<$set:ident: $bound:ident>, $secret:ident, $verifying_key:ident,
        $error:ident, expands_at: $ordinal:literal) => {
        $(#[$attribute])*
        pub struct $name<$set: $bound> {
            pub(crate) secret: alloc::sync::Arc<$secret>,
            fuse: alloc::sync::Arc<trapdoor::Fuse>,
            backend: $crate::Backend,
            set: core::marker::PhantomData<fn() -> $set>,
        }

        impl<$set: $bound> $name<$set> {
            /// The seed, which determines the whole key.
            pub fn to_seed(&self) -> zeroize::Zeroizing<alloc::vec::Vec<u8>> {
                self.secret.seed().to_vec().into()
            }

            /// Uses this back end in place of the one that was detected. So do the public keys made from it.
            #[must_use]
            pub fn with_backend(self, backend: $crate::Backend) -> Self {
                Self { backend, ..self }
            }

            /// Computes and keeps the matrices that make signing faster.
            ///
            #[doc = concat!("Otherwise the key does that at its ", $ordinal, " signature.")]
            #[doc = concat!("[`", stringify!($secret), "`] says how much memory they take.")]
            pub fn expand(&self) {
                Self::wiping_stack(|| self.secret.expand(self.backend));
            }

            /// Computes the public key, anew on each call.
            pub fn verifying_key(&self) -> $verifying_key<$set> {
                let key = Self::wiping_stack(|| self.secret.public_key(self.backend));
                $verifying_key::new(key, self.backend)
            }

            /// `make` runs before the stack is wiped, because it leaves secrets there.
            fn new(make: impl FnOnce() -> Result<$secret, $error>) -> Result<Self, $error> {
                let secret = Self::wiping_stack(|| make().map(alloc::sync::Arc::new))?;
                let (fuse, backend) = (Default::default(), $crate::Backend::detect());
                Ok(Self { secret, fuse, backend, set: core::marker::PhantomData })
            }

            fn wiping_stack<T>(work: impl FnOnce() -> T) -> T {
                trapdoor::wipe::wiping_stack(trapdoor::wipe::Depth::Any, work)
            }
        }

        impl<$set: $bound> Clone for $name<$set> {
            fn clone(&self) -> Self {
                Self { secret: self.secret.clone(), fuse: self.fuse.clone(), ..*self }
            }
        }

        impl<$set: $bound> zeroize::ZeroizeOnDrop for $name<$set> {}

        impl<$set: $bound> core::fmt::Debug for $name<$set> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Debug::fmt(&self.secret, f)
            }
        }
    };
}

/// Declares a scheme's public key: a [`PublicKey`](crate::PublicKey) with a parameter set in its type.
///
/// This joins mqsig's own crates, and is not part of the API.
#[doc(hidden)]
#[macro_export]
macro_rules! tagged_verifying_key {
    ($(#[$attribute:meta])* $name:ident<$set:ident: $bound:ident>, $signature:ident, $error:ident,
        compact: $compact:expr, verify: $verify:path, verify_batch: $verify_batch:path) => {
        $(#[$attribute])*
        pub struct $name<$set: $bound> {
            key: $crate::PublicKey,
            backend: $crate::Backend,
            set: core::marker::PhantomData<fn() -> $set>,
        }

        impl<$set: $bound> $name<$set> {
            /// The length of the encoding in bytes.
            pub const LEN: usize = $set::PARAMETERS.public_key_len();

            /// Reads an encoded key. Every byte string of the right length is valid.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, $error> {
                let key =
                    $crate::PublicKey::from_bytes($set::PARAMETERS.shape(), $compact, bytes);
                let error = $error::Length { expected: Self::LEN, found: bytes.len() };
                Ok(Self::new(key.ok_or(error)?, $crate::Backend::detect()))
            }

            /// The encoding.
            pub fn to_vec(&self) -> alloc::vec::Vec<u8> {
                self.key.to_vec()
            }

            /// The public map.
            pub fn map(&self) -> $crate::PublicMap<'_> {
                self.key.map()
            }

            /// Uses this back end in place of the one that was detected.
            #[must_use]
            pub fn with_backend(self, backend: $crate::Backend) -> Self {
                Self { backend, ..self }
            }

            /// Expands a compact key's matrices P1 and P2 once, so that it verifies as fast as a full key.
            /// The result is equal to this key, and has the same encoding.
            #[must_use]
            pub fn prepare(&self) -> Self {
                self.key
                    .prepare(self.backend)
                    .map_or_else(|| self.clone(), |key| Self::new(key, self.backend))
            }

            /// Whether `signature` signs `message`.
            #[must_use]
            pub fn verify(&self, message: &[u8], signature: &$signature<$set>) -> bool {
                $verify($set::PARAMETERS, self.backend, self.map(), message, signature.as_ref())
            }

            /// Verifies each pair of a message and a signature, and returns one verdict for each. For many
            /// pairs, this is faster than calling [`Self::verify`] on each.
            #[must_use]
            pub fn verify_batch<M: AsRef<[u8]>, S: core::borrow::Borrow<$signature<$set>>>(
                &self,
                items: &[(M, S)],
            ) -> alloc::vec::Vec<bool> {
                let messages = alloc::vec::Vec::from_iter(items.iter().map(|item| item.0.as_ref()));
                let signatures = alloc::vec::Vec::from_iter(items.iter().map(|item| item.1.borrow().as_ref()));
                $verify_batch($set::PARAMETERS, self.backend, self.map(), &messages, &signatures)
            }

            pub(crate) fn new(key: $crate::PublicKey, backend: $crate::Backend) -> Self {
                Self { key, backend, set: core::marker::PhantomData }
            }
        }

        impl<$set: $bound> TryFrom<&[u8]> for $name<$set> {
            type Error = $error;

            fn try_from(bytes: &[u8]) -> Result<Self, $error> {
                Self::from_bytes(bytes)
            }
        }

        impl<$set: $bound> Clone for $name<$set> {
            fn clone(&self) -> Self {
                Self::new(self.key.clone(), self.backend)
            }
        }

        impl<$set: $bound> PartialEq for $name<$set> {
            fn eq(&self, other: &Self) -> bool {
                self.to_vec() == other.to_vec()
            }
        }

        impl<$set: $bound> Eq for $name<$set> {}

        impl<$set: $bound> core::fmt::Debug for $name<$set> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.key.fmt(f)
            }
        }
    };
}
