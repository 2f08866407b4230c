//! Ring signatures in PEM and in serde, which both name the construction beside the bytes.

#[cfg(feature = "pem")]
mod pem {
    use alloc::string::String;

    use crate::{
        Error, Kind, Set, SetChoice, pem,
        ring::{RingError, RingSignature},
    };

    impl<S: SetChoice> RingSignature<S> {
        /// The signature as PEM, whose label names the construction.
        pub fn to_pem(&self) -> String {
            pem::encode(
                &self.set().claim(),
                Kind::RingSignature(self.construction()),
                self.as_ref(),
            )
        }

        /// Reads [`Self::to_pem`]'s text.
        pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
            let kind = pem::identify(&text)?.0;
            let Kind::RingSignature(construction) = kind else {
                return Err(RingError::NotARingSignature(kind).into());
            };
            let (claim, contents) = pem::open(text.as_ref(), kind, None)?;
            let set = Set::of_block(&claim, kind, S::FIXED)?;
            contents.with_bytes(|bytes| Self::decode(set, construction, bytes))
        }
    }
}

#[cfg(feature = "serde")]
mod serde {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use crate::{
        Set, SetChoice,
        ring::{Construction, RingSignature},
        shared::serde::Raw,
    };

    /// An alias, because serde's derive would otherwise try to borrow the set from the input.
    type SetReference = &'static Set;

    #[derive(Serialize, Deserialize)]
    struct Stored {
        /// Nothing if the type fixes it.
        set: Option<SetReference>,
        construction: alloc::string::String,
        bytes: Raw,
    }

    impl<S: SetChoice> Serialize for RingSignature<S> {
        fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
            let set = S::FIXED.is_none().then(|| self.set());
            let (construction, bytes) = (self.construction().name().into(), self.to_vec().into());
            Stored { set, construction, bytes: Raw(bytes) }.serialize(serializer)
        }
    }

    impl<'de, S: SetChoice> Deserialize<'de> for RingSignature<S> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            let Stored { set, construction, bytes } = Stored::deserialize(input)?;
            let set = set.or(S::FIXED).ok_or(Error::missing_field("set"))?;
            let known = Construction::ALL.iter().find(|known| known.name() == construction);
            let &construction =
                known.ok_or(Error::custom("the construction is not chain or sum"))?;
            set.check_is(S::FIXED)
                .and_then(|()| Self::decode(set, construction, &bytes.0))
                .map_err(Error::custom)
        }
    }
}
