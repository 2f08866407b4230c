//! Sets, keys, signatures and ciphertexts in serde.

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use zeroize::Zeroizing;

#[cfg(feature = "multihfe")]
use crate::kem::{Ciphertext, DecapsulationKey, EncapsulationKey, Kem};
use crate::{
    any::AnySet,
    keys::{Signature, SigningKey, VerifyingKey},
    set::{Set, marker::ParameterSet},
};

/// A set is serialized as its name. A custom set is refused, because it could not be found by that name.
impl Serialize for Set {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        if self.is_custom() {
            return Err(ser::Error::custom(format_args!(
                "{self} is a custom set, which could not be read back by its name"
            )));
        }
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for &'static Set {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Set::find_stored(&String::deserialize(input)?).map_err(de::Error::custom)
    }
}

/// A raw encoding: hexadecimal in a text format, and bytes in a binary one.
struct Raw(Zeroizing<Vec<u8>>);

impl Serialize for Raw {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        serdect::slice::serialize_hex_lower_or_bin(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        serdect::slice::deserialize_hex_or_bin_vec(input).map(|bytes| Self(bytes.into()))
    }
}

/// A value whose set is chosen at run time.
#[derive(Serialize, Deserialize)]
struct WithSet<Set> {
    set: Set,
    bytes: Raw,
}

/// Gives a type's two forms their serde: its raw encoding alone if the type fixes the set, and [`WithSet`] if not.
macro_rules! by_raw_encoding {
    ($type:ident<$typed:ident>, $to_raw:ident) => {
        impl<S: $typed> Serialize for $type<S> {
            fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
                Raw(self.$to_raw()[..].to_vec().into()).serialize(serializer)
            }
        }

        impl<'de, S: $typed> Deserialize<'de> for $type<S> {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                Self::try_from(&Raw::deserialize(input)?.0[..]).map_err(de::Error::custom)
            }
        }

        impl Serialize for $type<AnySet> {
            fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
                WithSet { set: self.set(), bytes: Raw(self.$to_raw()[..].to_vec().into()) }
                    .serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type<AnySet> {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let WithSet { set, bytes } = WithSet::<&'static Set>::deserialize(input)?;
                Self::from_bytes(set, &bytes.0).map_err(de::Error::custom)
            }
        }
    };
}

by_raw_encoding!(SigningKey<ParameterSet>, to_seed);
by_raw_encoding!(VerifyingKey<ParameterSet>, to_vec);
by_raw_encoding!(Signature<ParameterSet>, as_ref);
#[cfg(feature = "multihfe")]
by_raw_encoding!(DecapsulationKey<Kem>, to_seed);
#[cfg(feature = "multihfe")]
by_raw_encoding!(EncapsulationKey<Kem>, to_vec);
#[cfg(feature = "multihfe")]
by_raw_encoding!(Ciphertext<Kem>, to_vec);

#[cfg(feature = "rings")]
mod ring {
    use super::*;
    use crate::{
        ring::{Construction, RingSignature},
        set::marker::SetChoice,
    };

    #[derive(Serialize, Deserialize)]
    struct Stored<Set> {
        /// Nothing if the type fixes it.
        set: Option<Set>,
        construction: String,
        bytes: Raw,
    }

    impl<S: SetChoice> Serialize for RingSignature<S> {
        fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
            let set = S::fixed().is_none().then(|| self.set());
            let (construction, bytes) = (self.construction().name().into(), self.to_vec().into());
            Stored { set, construction, bytes: Raw(bytes) }.serialize(serializer)
        }
    }

    impl<'de, S: SetChoice> Deserialize<'de> for RingSignature<S> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            let Stored { set, construction, bytes } = Stored::<&'static Set>::deserialize(input)?;
            let set =
                set.map(S::choose).or(S::fixed().map(Ok)).ok_or(de::Error::missing_field("set"))?;
            let known = Construction::ALL.iter().find(|known| known.name() == construction);
            let &construction =
                known.ok_or(de::Error::custom("the construction is not chain or sum"))?;
            set.and_then(|set| Self::decode(set, construction, &bytes.0)).map_err(de::Error::custom)
        }
    }
}
