//! Secret keys.

use alloc::vec::Vec;
use core::fmt;

use crypto_common::Generate;
use ctutils::{Choice, CtEq};
use multihfe::{DecryptionKey, hazmat::SecretMaps};
use scheme::wipe::{Depth, wiping_stack};
use signature::rand_core::TryCryptoRng;
use simd::Backend;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::set::{Chosen, Kem, KemChoice};
use super::{ciphertext::Ciphertext, encapsulation::EncapsulationKey, shared_key::SharedKey};
use crate::{any::AnySet, error::Error, keys::seed::Seed, set::Set};

/// A secret key: a seed, which is expanded on first use and wiped when its last clone is dropped.
#[derive(Clone)]
pub struct DecapsulationKey<K: KemChoice> {
    set: Chosen<K>,
    backend: Backend,
    seed: Seed<DecryptionKey>,
}

impl<K: Kem> DecapsulationKey<K> {
    /// The key with this seed. Every seed of the right length is valid.
    pub fn from_seed(seed: &[u8]) -> Result<Self, Error> {
        Self::decode(K::SET, seed)
    }
}

impl<K: KemChoice> DecapsulationKey<K> {
    /// The parameter set.
    pub fn set(&self) -> &Set {
        self.set.set()
    }

    /// Forces a back end, for this key and the keys made from it.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The seed, which is the key's raw encoding.
    pub fn to_seed(&self) -> Zeroizing<Vec<u8>> {
        self.seed.bytes().to_vec().into()
    }

    /// The raw encoding as [PEM](crate::pem), which names the set. It is not encrypted.
    #[cfg(feature = "pem")]
    pub fn to_pem(&self) -> Zeroizing<alloc::string::String> {
        self.set.write_pem(crate::Kind::SecretKey, self.seed.bytes()).into()
    }

    /// Reads [`Self::to_pem`]'s text, by the rules of the keys for signatures.
    #[cfg(feature = "pem")]
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Chosen::<K>::read_pem(crate::Kind::SecretKey, None, text.as_ref(), Self::decode)
    }

    /// Computes the public key, anew on each call.
    pub fn encapsulation_key(&self) -> EncapsulationKey<K> {
        let map = wiping_stack(Depth::Any, || self.expanded().disguise.public_map(self.backend));
        EncapsulationKey::new(self.set.clone(), self.backend, map)
    }

    /// Recovers the shared key from `ciphertext`. An invalid ciphertext gives an unrelated key, and no error.
    pub fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> SharedKey {
        let (scheme, seed, bytes) =
            (self.set.scheme(), self.seed.named(self.set()), ciphertext.as_ref());
        wiping_stack(Depth::Any, || {
            SharedKey(match ciphertext.set == self.set {
                true => scheme.decapsulate(self.backend, seed, self.expanded(), bytes),
                false => scheme.rejection_key(seed, bytes),
            })
        })
    }

    /// Recovers the shared key from `ciphertext`. Fails if the ciphertext was changed, or made for another key.
    pub fn try_decapsulate(&self, ciphertext: &Ciphertext<K>) -> Result<SharedKey, Error> {
        self.set().check_is(ciphertext.set())?;
        let (scheme, name) = (self.set.scheme(), self.set().name.stored());
        let open =
            || scheme.try_decapsulate(self.backend, name, self.expanded(), ciphertext.as_ref());
        wiping_stack(Depth::Any, || open().map(SharedKey).ok_or(Error::Decapsulation))
    }

    pub(crate) fn trapdoor(&self) -> SecretMaps<'_> {
        SecretMaps::of(&wiping_stack(Depth::Any, || self.expanded()).disguise)
    }

    fn expanded(&self) -> &DecryptionKey {
        self.seed.expanded(|| self.set.scheme().expand(self.backend, self.seed.named(self.set())))
    }

    fn decode(set: &Set, seed: &[u8]) -> Result<Self, Error> {
        Ok(Self::load(Chosen::new(set)?, Seed::new(set, seed)?))
    }

    fn load(set: Chosen<K>, seed: Seed<DecryptionKey>) -> Self {
        Self { set, backend: Backend::detect(), seed }
    }

    fn convert<T: KemChoice>(self) -> Result<DecapsulationKey<T>, Error> {
        Ok(DecapsulationKey {
            set: Chosen::new(self.set())?,
            backend: self.backend,
            seed: self.seed,
        })
    }
}

impl DecapsulationKey<AnySet> {
    /// The key of `set` with this seed. Every seed of the right length is valid.
    pub fn from_seed(set: &Set, seed: &[u8]) -> Result<Self, Error> {
        Self::decode(set, seed)
    }

    /// A new key, from the operating system's generator.
    #[cfg(feature = "getrandom")]
    pub fn random(set: &Set) -> Result<Self, Error> {
        Self::try_generate_from_rng(set, &mut crypto_common::getrandom::SysRng)
    }

    /// A new key, from one request to `rng`.
    pub fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(
        set: &Set,
        rng: &mut R,
    ) -> Result<Self, Error> {
        Ok(Self::load(Chosen::new(set)?, Seed::draw(set, rng).map_err(Error::of_generator)?))
    }

    /// Reads the raw encoding.
    pub fn from_bytes(set: &Set, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(set, bytes)
    }

    /// Reads [`Self::to_pem`]'s text, which must be of `set`.
    #[cfg(feature = "pem")]
    pub fn from_pem_with_set(set: &Set, text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Chosen::<AnySet>::read_pem(crate::Kind::SecretKey, Some(set), text.as_ref(), Self::decode)
    }
}

impl<K: Kem> TryFrom<&[u8]> for DecapsulationKey<K> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(K::SET, bytes)
    }
}

impl<K: Kem> From<DecapsulationKey<K>> for DecapsulationKey<AnySet> {
    fn from(typed: DecapsulationKey<K>) -> Self {
        typed.convert().expect("any set will do")
    }
}

impl<K: Kem> TryFrom<DecapsulationKey<AnySet>> for DecapsulationKey<K> {
    type Error = Error;

    fn try_from(any: DecapsulationKey<AnySet>) -> Result<Self, Error> {
        any.convert()
    }
}

impl<K: Kem> Generate for DecapsulationKey<K> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Ok(Self::load(Chosen::new(K::SET).expect("it is the type's set"), Seed::draw(K::SET, rng)?))
    }
}

impl<K: KemChoice> CtEq for DecapsulationKey<K> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.seed.ct_eq(&other.seed, self.set == other.set)
    }
}

impl<K: KemChoice> PartialEq for DecapsulationKey<K> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<K: KemChoice> Eq for DecapsulationKey<K> {}

impl<K: KemChoice> ZeroizeOnDrop for DecapsulationKey<K> {}

impl<K: KemChoice> fmt::Debug for DecapsulationKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DecapsulationKey").field("set", self.set()).finish_non_exhaustive()
    }
}
