//! What the schemes' crates share in their typed keys.

/// Declares a scheme's signature: checked bytes, tagged with a parameter set.
///
/// This joins mqsig's own crates, and is not part of the API.
#[doc(hidden)]
#[macro_export]
macro_rules! tagged_signature {
    ($(#[$attribute:meta])* $name:ident<$set:ident: $bound:ident>, $error:ty,
        len: $len:expr, check: |$bytes:ident| $check:expr) => {
        $(#[$attribute])*
        pub struct $name<$set: $bound>(alloc::boxed::Box<[u8]>, core::marker::PhantomData<fn() -> $set>);

        impl<$set: $bound> $name<$set> {
            /// The bytes of the encoding.
            pub const LEN: usize = $len;

            /// Reads the encoding.
            pub fn from_bytes($bytes: &[u8]) -> Result<Self, $error> {
                $check.map(|()| Self::from_checked($bytes.to_vec()))
            }

            /// The encoding.
            pub fn to_vec(&self) -> alloc::vec::Vec<u8> {
                self.0.to_vec()
            }

            pub(crate) fn from_checked(bytes: alloc::vec::Vec<u8>) -> Self {
                Self(bytes.into(), core::marker::PhantomData)
            }
        }

        impl<$set: $bound> AsRef<[u8]> for $name<$set> {
            fn as_ref(&self) -> &[u8] {
                &self.0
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
                Self::from_checked(self.to_vec())
            }
        }

        impl<$set: $bound> PartialEq for $name<$set> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<$set: $bound> Eq for $name<$set> {}

        impl<$set: $bound> core::fmt::Debug for $name<$set> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "Signature({:02x?})", self.0)
            }
        }
    };
}
