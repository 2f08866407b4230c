//! Ciphertexts.

use alloc::vec::Vec;
use core::fmt;

use super::set::{Chosen, Kem, KemChoice};
use crate::{
    any::AnySet,
    error::{Error, Kind},
    set::Set,
};

/// An encapsulated key, in its one valid encoding. `as_ref` gives the bytes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Ciphertext<K: KemChoice> {
    pub(super) set: Chosen<K>,
    pub(super) bytes: Vec<u8>,
}

impl<K: KemChoice> Ciphertext<K> {
    /// The parameter set.
    pub fn set(&self) -> &Set {
        self.set.set()
    }

    /// The raw encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.bytes.clone()
    }

    /// The raw encoding as [PEM](crate::pem), which names the set.
    #[cfg(feature = "pem")]
    pub fn to_pem(&self) -> alloc::string::String {
        self.set.write_pem(Kind::Ciphertext, &self.bytes)
    }

    /// Reads [`Self::to_pem`]'s text, by the rules of the keys for signatures.
    #[cfg(feature = "pem")]
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Chosen::<K>::read_pem(Kind::Ciphertext, None, text.as_ref(), Self::decode)
    }

    fn decode(set: &Set, bytes: &[u8]) -> Result<Self, Error> {
        let set = Chosen::new(set)?;
        set.set().check_len(Kind::Ciphertext, bytes.len())?;
        let checked = set.scheme().check_ciphertext(bytes);
        checked.map_err(|cause| Error::malformed(Kind::Ciphertext, cause))?;
        Ok(Self { set, bytes: bytes.into() })
    }

    fn convert<T: KemChoice>(self) -> Result<Ciphertext<T>, Error> {
        Ok(Ciphertext { set: Chosen::new(self.set())?, bytes: self.bytes })
    }
}

impl Ciphertext<AnySet> {
    /// Reads the raw encoding.
    pub fn from_bytes(set: &Set, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(set, bytes)
    }

    /// Reads [`Self::to_pem`]'s text, which must be of `set`.
    #[cfg(feature = "pem")]
    pub fn from_pem_with_set(set: &Set, text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Chosen::<AnySet>::read_pem(Kind::Ciphertext, Some(set), text.as_ref(), Self::decode)
    }
}

impl<K: Kem> TryFrom<&[u8]> for Ciphertext<K> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(K::SET, bytes)
    }
}

impl<K: Kem> From<Ciphertext<K>> for Ciphertext<AnySet> {
    fn from(typed: Ciphertext<K>) -> Self {
        typed.convert().expect("any set will do")
    }
}

impl<K: Kem> TryFrom<Ciphertext<AnySet>> for Ciphertext<K> {
    type Error = Error;

    fn try_from(any: Ciphertext<AnySet>) -> Result<Self, Error> {
        any.convert()
    }
}

impl<K: KemChoice> AsRef<[u8]> for Ciphertext<K> {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl<K: KemChoice> fmt::LowerHex for Ciphertext<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", base16ct::HexDisplay(&self.bytes))
    }
}

impl<K: KemChoice> fmt::Debug for Ciphertext<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ciphertext").field("set", self.set()).finish_non_exhaustive()
    }
}
