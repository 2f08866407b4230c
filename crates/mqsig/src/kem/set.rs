//! The sets for key encapsulation, as types.

use core::{hash::Hash, marker::PhantomData};

use crate::{
    any::AnySet,
    error::Error,
    set::{Family, Set, marker::SetChoice},
    sets::multihfe::{MULTIHFE_3, MULTIHFE_4},
};

/// A type that names a set for key encapsulation.
pub trait Kem: Clone + Eq + Hash + 'static {
    /// The set as data.
    const SET: &'static Set;
}

/// The type parameter of keys and ciphertexts: a [`Kem`], or [`AnySet`].
pub trait KemChoice: Clone + Eq + Hash + 'static {
    /// The set, if the type fixes it.
    const FIXED: Option<&'static Set>;
}

impl<K: Kem> KemChoice for K {
    const FIXED: Option<&'static Set> = Some(K::SET);
}

impl KemChoice for AnySet {
    const FIXED: Option<&'static Set> = None;
}

/// The set `multihfe3`. **Broken**: [`Set::attack`] says what is known of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MultiHfe3;

impl Kem for MultiHfe3 {
    const SET: &'static Set = &MULTIHFE_3;
}

/// The set `multihfe4`. **Broken**: [`Set::attack`] says what is known of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MultiHfe4;

impl Kem for MultiHfe4 {
    const SET: &'static Set = &MULTIHFE_4;
}

/// The set that a key or a ciphertext holds. There is only one scheme, so a typed one holds it as data too.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Chosen<K>(AnySet, PhantomData<fn() -> K>);

impl<K: KemChoice> Chosen<K> {
    pub fn new(set: &Set) -> Result<Self, Error> {
        K::FIXED.map_or(Ok(()), |own| own.check_is(set))?;
        if set.is_for_signatures() {
            return Err(Error::NotForEncapsulation(set.name));
        }
        Ok(Self(AnySet::hold(set), PhantomData))
    }

    pub fn set(&self) -> &Set {
        self.0.set()
    }

    pub fn scheme(&self) -> &multihfe::kem::Kem {
        let Family::Kem(scheme) = self.set().family() else { unreachable!("it was checked") };
        scheme
    }

    #[cfg(feature = "pem")]
    pub fn write_pem(&self, kind: crate::Kind, bytes: &[u8]) -> alloc::string::String {
        use crate::files::pem::{Claim, encode};
        encode(&Claim::of(self.set(), self.scheme()), kind, bytes)
    }

    /// Gives the set and the raw encoding of a text to `decode`.
    #[cfg(feature = "pem")]
    pub fn read_pem<T>(
        kind: crate::Kind,
        expected: Option<&Set>,
        text: &[u8],
        decode: impl FnOnce(&Set, &[u8]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let file = crate::files::pem::File::open(text, kind)?;
        let set = file.claim()?.resolve(kind, K::FIXED.or(expected))?;
        file.with_bytes(|bytes| decode(&set, bytes))
    }
}
