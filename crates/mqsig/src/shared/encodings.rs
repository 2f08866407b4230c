//! The ways in and out of a key, a signature or a ciphertext.

/// Implements raw bytes, PEM, serde and the conversions between typed and run-time forms.
///
/// The type has the field `set`, and the methods `decode`, `cast` and `$to_raw`. A `$shortcut` is a
/// quicker way to read PEM, where it applies.
macro_rules! encodings {
    (
        $type:ident<$choice:ident, $fixed:ident::$constant:ident>: $kind:ident of $set:ident,
        $to_raw:ident, $text:ty $(, $shortcut:ident)?
    ) => {
        impl $type<crate::AnySet> {
            /// Reads the raw encoding.
            pub fn from_bytes(set: &'static $set, bytes: &[u8]) -> Result<Self, crate::Error> {
                Self::decode(set, bytes)
            }

            /// Reads [`Self::to_pem`]'s text, which must be of `set`.
            #[cfg(feature = "pem")]
            pub fn from_pem_with_set(set: &'static $set, text: impl AsRef<[u8]>) -> Result<Self, crate::Error> {
                Self::read_pem(Some(set), text.as_ref())
            }
        }

        impl<S: $choice> $type<S> {
            /// The parameter set.
            pub fn set(&self) -> &'static $set {
                self.set
            }

            /// The raw encoding as [PEM](crate::pem), which names the set. It is not encrypted.
            #[cfg(feature = "pem")]
            pub fn to_pem(&self) -> $text {
                crate::pem::encode(&self.set.claim(), crate::Kind::$kind, &self.$to_raw()).into()
            }

            /// Reads [`Self::to_pem`]'s text. With a run-time type, the text chooses the set. But a public key's
            /// text cannot choose a custom set, which could be a toy: name that with `from_pem_with_set`.
            #[cfg(feature = "pem")]
            pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, crate::Error> {
                Self::read_pem(S::FIXED, text.as_ref())
            }

            #[cfg(feature = "pem")]
            fn read_pem(expected: Option<&'static $set>, text: &[u8]) -> Result<Self, crate::Error> {
                // Only sets for signatures have standard key files.
                let signs = expected.and_then(|set| (set as &dyn core::any::Any).downcast_ref());
                let (claim, contents) = crate::pem::open(text, crate::Kind::$kind, signs)?;
                let set = $set::of_block(&claim, crate::Kind::$kind, expected)?;
                $(if let Some(result) = Self::$shortcut(set, &contents) {
                    return result;
                })?
                contents.with_bytes(|bytes| Self::decode(set, bytes))
            }
        }

        impl<S: $fixed> TryFrom<&[u8]> for $type<S> {
            type Error = crate::Error;

            fn try_from(bytes: &[u8]) -> Result<Self, crate::Error> {
                Self::decode(S::$constant, bytes)
            }
        }

        impl<S: $fixed> From<$type<S>> for $type<crate::AnySet> {
            fn from(value: $type<S>) -> Self {
                value.cast()
            }
        }

        impl<S: $fixed> TryFrom<$type<crate::AnySet>> for $type<S> {
            type Error = crate::Error;

            fn try_from(value: $type<crate::AnySet>) -> Result<Self, crate::Error> {
                value.set.check_is(Some(S::$constant)).map(|()| value.cast())
            }
        }

        #[cfg(feature = "serde")]
        impl<S: $choice> serde::Serialize for $type<S> {
            fn serialize<Z: serde::Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
                use crate::shared::serde::{Raw, WithSet};
                let bytes = Raw(self.$to_raw()[..].to_vec().into());
                match S::FIXED {
                    Some(_) => bytes.serialize(serializer),
                    None => WithSet { set: self.set, bytes }.serialize(serializer),
                }
            }
        }

        #[cfg(feature = "serde")]
        impl<'de, S: $choice> serde::Deserialize<'de> for $type<S> {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                use crate::shared::serde::{Raw, WithSet};
                let WithSet { set, bytes } = match S::FIXED {
                    Some(set) => WithSet { set, bytes: Raw::deserialize(input)? },
                    None => WithSet::deserialize(input)?,
                };
                Self::decode(set, &bytes.0).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use encodings;

/// Implements what every key has, given the fields `set` and `backend`.
macro_rules! key {
    ($type:ident<$($lifetime:lifetime,)? $choice:ident>) => {
        impl<S: $choice> $type<$($lifetime,)? S> {
            /// The back end in use, which is the CPU's fastest unless another was forced.
            pub fn backend(&self) -> crate::Backend {
                self.backend
            }

            /// Forces a back end, for this key and the keys made from it.
            #[must_use]
            pub fn with_backend(self, backend: crate::Backend) -> Self {
                Self { backend, ..self }
            }
        }

        impl<S: $choice> core::fmt::Debug for $type<$($lifetime,)? S> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($type)).field("set", self.set).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use key;
