//! Finding the named sets, for signatures and for key encapsulation.

use alloc::string::String;
use core::str::FromStr;

#[cfg(feature = "multihfe")]
use crate::kem::KemSet;
use crate::{DesignError, Error, Set, names, sets};

impl Set {
    /// All named signature sets of the enabled features.
    pub fn all() -> &'static [&'static Self] {
        &sets::ALL
    }

    /// The number of ring members that it was designed for, if it was designed for rings.
    pub fn ring_size(&self) -> Option<usize> {
        sets::RING_SIZES.iter().find(|(set, _)| *set == self).map(|&(_, size)| size)
    }
}

/// The name under which a custom set is shown. It is never one that finds a named set.
pub(crate) fn custom_name(given: &str) -> Result<String, DesignError> {
    let is_taken = |name: &str| !matches!(Set::find(name), Err(Error::UnknownSet(_)));
    names::shown(given, is_taken).ok_or(DesignError::Name)
}

/// The error for a failed look-up of the name `given`, whose normalised form is `plain`. It says so if the
/// name belongs to the other kind of set: signatures or key encapsulation.
fn missing(given: &str, plain: &str) -> Error {
    #[cfg(feature = "multihfe")]
    if let Some(set) = KemSet::named(plain) {
        return Error::NotForSignatures(set.name());
    }
    Set::named(plain).map_or_else(
        || Error::UnknownSet(given.into()),
        |set| Error::NotForEncapsulation(set.name()),
    )
}

macro_rules! lookup {
    ($set:ident) => {
        impl $set {
            /// The named set. Letter case, `-` and `_` do not matter. The names that PQClean,
            /// SUPERCOP and BouncyCastle use work too, and `himq3p` finds `himq3f`.
            ///
            /// A set of a family whose Cargo feature is off is unknown. `str::parse` does the same.
            pub fn find(name: &str) -> Result<&'static Self, Error> {
                let plain = names::translated(name);
                Self::named(&plain).ok_or_else(|| missing(name, &plain))
            }

            /// The set that a stored value names, which must be `fixed` if there is one.
            ///
            /// Other implementations' names are not translated here. We store a named set under our own name,
            /// so such a name can only be a custom set's.
            #[cfg(any(feature = "pem", feature = "serde"))]
            pub(crate) fn stored(
                name: &str,
                fixed: Option<&'static Self>,
            ) -> Result<&'static Self, Error> {
                // A custom set is missing from the list of named ones.
                let (own, plain) = (fixed.filter(|set| set.name() == name), names::plain(name));
                let set = own.or(Self::named(&plain)).ok_or_else(|| missing(name, &plain))?;
                set.check_is(fixed).map(|()| set)
            }

            /// The set of a PEM block, which must be `fixed` if there is one.
            #[cfg(feature = "pem")]
            pub(crate) fn of_block(
                claim: &crate::pem::Claim,
                kind: crate::Kind,
                fixed: Option<&'static Self>,
            ) -> Result<&'static Self, Error> {
                let Some(definition) = &claim.definition else {
                    return Self::stored(&claim.name, fixed);
                };
                // Whoever can replace a public key's file could choose numbers that accept forgeries.
                if kind == crate::Kind::PublicKey && fixed.is_none() {
                    return Err(Error::CustomSet);
                }
                // If this is the set that the caller expects, skip `define`: it would use up a slot in its table,
                // and its limits might refuse the set.
                let is_own = |set: &&Self| {
                    set.is_custom()
                        && set.stored_name() == claim.name
                        && set.definition() == *definition
                };
                let set = match fixed.filter(is_own) {
                    Some(own) => own,
                    None => Self::define(&claim.name, definition)?,
                };
                set.check_is(fixed).map(|()| set)
            }

            /// What a PEM block says of this set.
            #[cfg(feature = "pem")]
            pub(crate) fn claim(&self) -> crate::pem::Claim {
                let definition = self.is_custom().then(|| self.definition());
                crate::pem::Claim { name: self.stored_name().into(), definition }
            }

            fn named(plain: &str) -> Option<&'static Self> {
                Self::all().iter().copied().find(|set| names::matches(set.name(), plain))
            }
        }

        impl FromStr for &'static $set {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                $set::find(name)
            }
        }

        /// A set is serialized as its name. A custom set is refused, because it could not be found by that
        /// name.
        #[cfg(feature = "serde")]
        impl serde::Serialize for $set {
            fn serialize<Z: serde::Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
                if Self::named(&names::plain(self.name())) != Some(self) {
                    return Err(serde::ser::Error::custom(format_args!(
                        "{self} is a custom set, which could not be read back by its name"
                    )));
                }
                serializer.serialize_str(self.name())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for &'static $set {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let name = String::deserialize(input)?;
                $set::stored(&name, None).map_err(serde::de::Error::custom)
            }
        }
    };
}

lookup!(Set);
#[cfg(feature = "multihfe")]
lookup!(KemSet);
