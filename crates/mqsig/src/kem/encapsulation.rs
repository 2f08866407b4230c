//! Public keys.

use alloc::{sync::Arc, vec::Vec};
use core::marker::PhantomData;

use gfq::Elements;
use mq::small::QuadraticMap;
use signature::rand_core::{CryptoRng, TryCryptoRng};

use super::{Ciphertext, KemChoice, KemSet, SharedKey, set::LEN};
use crate::{
    Backend, Error, Kind,
    scheme::small::refused,
    wipe::{Depth, wiping_stack},
};

/// A public key. Clones share its memory.
pub struct EncapsulationKey<K: KemChoice> {
    set: &'static KemSet,
    backend: Backend,
    map: Arc<QuadraticMap>,
    marker: PhantomData<fn() -> K>,
}

impl<K: KemChoice> EncapsulationKey<K> {
    pub(super) fn new(set: &'static KemSet, map: QuadraticMap) -> Self {
        Self { set, backend: Backend::detect(), map: map.into(), marker: PhantomData }
    }

    fn decode(set: &'static KemSet, bytes: &[u8]) -> Result<Self, Error> {
        Kind::PublicKey.check_len(set.name(), set.public_key_len(), bytes.len())?;
        let map = QuadraticMap::decode(set.parameters().shape(), bytes);
        Ok(Self::new(set, map.map_err(refused(Kind::PublicKey))?))
    }

    /// The raw encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.map.encode()
    }

    /// The public polynomials.
    pub fn small_field_map(&self) -> &QuadraticMap {
        &self.map
    }

    /// Forces a back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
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

    /// The same from one request of 32 bytes to `rng`.
    pub fn encapsulate_with_rng<R: CryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> (Ciphertext<K>, SharedKey) {
        let Ok(pair) = self.try_encapsulate_with_rng(rng);
        pair
    }

    /// The same with a generator that can fail.
    pub fn try_encapsulate_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Ciphertext<K>, SharedKey), R::Error> {
        wiping_stack(Depth::Shallow, || {
            let mut coins = [0; LEN];
            rng.try_fill_bytes(&mut coins).map(|()| self.encapsulate_from(&coins))
        })
    }

    fn encapsulate_from(&self, coins: &[u8]) -> (Ciphertext<K>, SharedKey) {
        let shape = self.map.shape();
        let mut plaintext = Elements::zero(shape.variables());
        let mut stream = self.set.stream("mqsig plaintext", [coins, &[]]);
        stream.read_elements(shape.field(), &mut plaintext);
        let value = self.map.evaluate(self.backend, &plaintext);
        let (key, confirmation) = SharedKey::derive(self.set, &plaintext, &value);
        (Ciphertext::new(self.set, &value, &confirmation), key)
    }
}

super::encodings!(EncapsulationKey, PublicKey, Self::to_vec, alloc::string::String);

impl<K: KemChoice> Clone for EncapsulationKey<K> {
    fn clone(&self) -> Self {
        Self { map: Arc::clone(&self.map), ..*self }
    }
}

impl<K: KemChoice> PartialEq for EncapsulationKey<K> {
    fn eq(&self, other: &Self) -> bool {
        self.set == other.set && self.to_vec() == other.to_vec()
    }
}

impl<K: KemChoice> Eq for EncapsulationKey<K> {}
