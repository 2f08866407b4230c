//! Secret keys.

use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};
use core::marker::PhantomData;

use crypto_common::Generate;
use multihfe::DecryptionKey;
use once_cell::race::OnceBox;
use signature::rand_core::TryCryptoRng;
use simd::secret;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{Ciphertext, EncapsulationKey, Kem, KemChoice, KemSet, SharedKey};
use crate::{
    AnySet, Backend, Error, Kind,
    wipe::{Depth, wiping_stack},
};

/// A secret key: a seed, which is expanded on first use and wiped when its last clone is dropped.
pub struct DecapsulationKey<K: KemChoice> {
    set: &'static KemSet,
    backend: Backend,
    shared: Arc<Shared>,
    marker: PhantomData<fn() -> K>,
}

struct Shared {
    seed: Zeroizing<Vec<u8>>,
    expanded: OnceBox<DecryptionKey>,
}

impl DecapsulationKey<AnySet> {
    /// A new key, from one request to `rng`.
    pub fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(
        set: &'static KemSet,
        rng: &mut R,
    ) -> Result<Self, R::Error> {
        Self::draw(set, rng)
    }
}

impl<K: KemChoice> DecapsulationKey<K> {
    /// The raw encoding.
    pub fn to_seed(&self) -> Zeroizing<Vec<u8>> {
        self.shared.seed.clone()
    }

    /// Forces a back end, for this key and the public keys made from it.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Computes the public key, anew on each call.
    pub fn encapsulation_key(&self) -> EncapsulationKey<K> {
        let map = wiping_stack(Depth::Any, || self.expanded().disguise.public_map(self.backend));
        EncapsulationKey::new(self.set, map).with_backend(self.backend)
    }

    /// The key in `ciphertext`. One that is not valid gives an unrelated key, and no error.
    pub fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> SharedKey {
        wiping_stack(Depth::Any, || {
            let mut key = SharedKey(Zeroizing::default());
            let parts = [&self.shared.seed, ciphertext.as_ref()];
            self.set.stream("mqsig reject", parts).read(&mut *key.0);
            // If there is no plaintext, the key stays as it is.
            let _ = self.open(ciphertext, &mut key);
            key
        })
    }

    /// The key in `ciphertext`, or an error if that was changed or made for another key.
    pub fn try_decapsulate(&self, ciphertext: &Ciphertext<K>) -> Result<SharedKey, Error> {
        wiping_stack(Depth::Any, || {
            let mut key = SharedKey(Zeroizing::default());
            // Public: the caller learns it.
            let found = secret::reveal(self.open(ciphertext, &mut key)?);
            found.then_some(key).ok_or(Error::Decapsulation)
        })
    }

    /// Overwrites `key` if a plaintext has the confirmation, and returns a mask that says so.
    fn open(&self, ciphertext: &Ciphertext<K>, key: &mut SharedKey) -> Result<u64, Error> {
        ciphertext.set().check_is(self.set)?;
        let (value, wanted) = ciphertext.parts()?;
        let mut found = 0;
        for candidate in self.expanded().candidates(self.backend, &value) {
            let (plaintext, last) = candidate.split_at(candidate.len() - 1);
            let (own, confirmation) = SharedKey::derive(self.set, plaintext, &value);
            let error = confirmation.iter().zip(wanted).fold(last[0], |any, (a, b)| any | a ^ b);
            let mask = !secret::nonzero_mask(error);
            key.0.iter_mut().zip(*own).for_each(|(byte, own)| *byte ^= (*byte ^ own) & mask as u8);
            found |= mask;
        }
        Ok(found)
    }

    fn expanded(&self) -> &DecryptionKey {
        self.shared.expanded.get_or_init(|| {
            let mut stream = self.set.stream("mqsig key", [&self.shared.seed, &[]]);
            Box::new(DecryptionKey::read(self.set.parameters(), &mut stream, self.backend))
        })
    }

    fn decode(set: &'static KemSet, seed: &[u8]) -> Result<Self, Error> {
        Kind::SecretKey.check_len(set.name(), set.seed_len(), seed.len())?;
        Ok(Self::from_owned(set, Zeroizing::new(seed.to_vec())))
    }

    fn draw<R: TryCryptoRng + ?Sized>(set: &'static KemSet, rng: &mut R) -> Result<Self, R::Error> {
        let mut seed = Zeroizing::new(vec![0; set.seed_len()]);
        rng.try_fill_bytes(&mut seed)?;
        Ok(Self::from_owned(set, seed))
    }

    fn from_owned(set: &'static KemSet, seed: Zeroizing<Vec<u8>>) -> Self {
        let shared = Arc::new(Shared { seed, expanded: OnceBox::new() });
        Self { set, backend: Backend::detect(), shared, marker: PhantomData }
    }
}

super::encodings!(DecapsulationKey, SecretKey, Self::to_seed, Zeroizing<alloc::string::String>);

impl<K: Kem> Generate for DecapsulationKey<K> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::draw(K::SET, rng)
    }
}

impl<K: KemChoice> Clone for DecapsulationKey<K> {
    fn clone(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), ..*self }
    }
}

impl<K: KemChoice> ZeroizeOnDrop for DecapsulationKey<K> {}
