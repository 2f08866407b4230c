//! Public keys.

use alloc::{sync::Arc, vec::Vec};
use core::{
    fmt,
    hash::{Hash, Hasher},
};

use mq::small::QuadraticMap;
use scheme::wipe::{Depth, wiping_stack};
use signature::rand_core::{CryptoRng, TryCryptoRng};
use simd::Backend;
use trapdoor::small::malformed;

use super::set::{Chosen, Kem, KemChoice};
use super::{ciphertext::Ciphertext, shared_key::SharedKey};
use crate::{
    any::AnySet,
    error::{Error, Kind},
    keys::fingerprint::{Cached, Fingerprint},
    set::Set,
};

/// A public key. Clones share its memory.
#[derive(Clone)]
pub struct EncapsulationKey<K: KemChoice> {
    set: Chosen<K>,
    backend: Backend,
    map: Arc<QuadraticMap>,
    fingerprint: Cached,
}

impl<K: KemChoice> EncapsulationKey<K> {
    /// The parameter set.
    pub fn set(&self) -> &Set {
        self.set.set()
    }

    /// Forces a back end, for this key and the keys made from it.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The raw encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.map.encode()
    }

    /// The raw encoding as [PEM](crate::pem), which names the set.
    #[cfg(feature = "pem")]
    pub fn to_pem(&self) -> alloc::string::String {
        self.set.write_pem(Kind::PublicKey, &self.to_vec())
    }

    /// Reads [`Self::to_pem`]'s text, by the rules of the keys for signatures.
    #[cfg(feature = "pem")]
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Chosen::<K>::read_pem(Kind::PublicKey, None, text.as_ref(), Self::decode)
    }

    /// The hash that names this key. `==` and `Hash` use it, and it is computed once.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint.get(|| Fingerprint::new(&self.set().definition(), &self.to_vec()))
    }

    /// The public polynomials.
    pub fn small_field_map(&self) -> &QuadraticMap {
        &self.map
    }

    /// A new shared key and its ciphertext, from the operating system's generator.
    ///
    /// # Panics
    ///
    /// If that generator fails.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self) -> (Ciphertext<K>, SharedKey) {
        let result = self.try_encapsulate_with_rng(&mut crypto_common::getrandom::SysRng);
        result.expect("the system's random generator failed")
    }

    /// A new shared key and its ciphertext, from one request of 32 bytes to `rng`.
    pub fn encapsulate_with_rng<R: CryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> (Ciphertext<K>, SharedKey) {
        let Ok(pair) = self.try_encapsulate_with_rng(rng);
        pair
    }

    /// [`Self::encapsulate_with_rng`] for a generator that can fail.
    pub fn try_encapsulate_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Ciphertext<K>, SharedKey), R::Error> {
        wiping_stack(Depth::Shallow, || {
            let mut coins = [0; _];
            rng.try_fill_bytes(&mut coins)?;
            let name = self.set().name.stored();
            let (bytes, key) = self.set.scheme().encapsulate(self.backend, name, &self.map, &coins);
            Ok((Ciphertext { set: self.set.clone(), bytes }, SharedKey(key)))
        })
    }

    pub(super) fn new(set: Chosen<K>, backend: Backend, map: QuadraticMap) -> Self {
        Self { set, backend, map: Arc::new(map), fingerprint: Cached::default() }
    }

    fn decode(set: &Set, bytes: &[u8]) -> Result<Self, Error> {
        let set = Chosen::new(set)?;
        set.set().check_len(Kind::PublicKey, bytes.len())?;
        let map = QuadraticMap::decode(set.scheme().parameters().shape(), bytes);
        let map = map.map_err(|error| Error::malformed(Kind::PublicKey, malformed(error)))?;
        Ok(Self::new(set, Backend::detect(), map))
    }

    fn convert<T: KemChoice>(self) -> Result<EncapsulationKey<T>, Error> {
        let Self { set, backend, map, fingerprint } = self;
        Ok(EncapsulationKey { set: Chosen::new(set.set())?, backend, map, fingerprint })
    }
}

impl EncapsulationKey<AnySet> {
    /// Reads the raw encoding.
    pub fn from_bytes(set: &Set, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(set, bytes)
    }

    /// Reads [`Self::to_pem`]'s text, which must be of `set`.
    #[cfg(feature = "pem")]
    pub fn from_pem_with_set(set: &Set, text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Chosen::<AnySet>::read_pem(Kind::PublicKey, Some(set), text.as_ref(), Self::decode)
    }
}

impl<K: Kem> TryFrom<&[u8]> for EncapsulationKey<K> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(K::SET, bytes)
    }
}

impl<K: Kem> From<EncapsulationKey<K>> for EncapsulationKey<AnySet> {
    fn from(typed: EncapsulationKey<K>) -> Self {
        typed.convert().expect("any set will do")
    }
}

impl<K: Kem> TryFrom<EncapsulationKey<AnySet>> for EncapsulationKey<K> {
    type Error = Error;

    fn try_from(any: EncapsulationKey<AnySet>) -> Result<Self, Error> {
        any.convert()
    }
}

impl<K: KemChoice> PartialEq for EncapsulationKey<K> {
    fn eq(&self, other: &Self) -> bool {
        self.set == other.set && self.fingerprint() == other.fingerprint()
    }
}

impl<K: KemChoice> Eq for EncapsulationKey<K> {}

impl<K: KemChoice> Hash for EncapsulationKey<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint().hash(state);
    }
}

impl<K: KemChoice> fmt::Debug for EncapsulationKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EncapsulationKey").field("set", self.set()).finish_non_exhaustive()
    }
}
