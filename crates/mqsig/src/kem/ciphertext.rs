//! Ciphertexts, and the keys that they carry.

use alloc::{boxed::Box, vec};
use core::{fmt, marker::PhantomData, ops::Deref};

use ctutils::CtEq;
use gfq::Elements;
use simd::secret;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{KemChoice, KemSet, set::LEN};
use crate::{Error, Kind, scheme::small::refused};

/// An encapsulated key, in its one valid encoding. `as_ref` gives the bytes.
pub struct Ciphertext<K: KemChoice> {
    set: &'static KemSet,
    bytes: Box<[u8]>,
    marker: PhantomData<fn() -> K>,
}

impl<K: KemChoice> Ciphertext<K> {
    pub(super) fn new(set: &'static KemSet, value: &[u8], confirmation: &[u8; LEN]) -> Self {
        let mut bytes = vec![0; set.ciphertext_len()];
        let (packed, tail) = bytes.split_at_mut(set.ciphertext_len() - LEN);
        set.parameters().shape().field().pack(value, packed);
        tail.copy_from_slice(confirmation);
        // Public: it is the ciphertext.
        secret::declassify(&mut bytes);
        Self { set, bytes: bytes.into(), marker: PhantomData }
    }

    fn decode(set: &'static KemSet, bytes: &[u8]) -> Result<Self, Error> {
        Kind::Ciphertext.check_len(set.name(), set.ciphertext_len(), bytes.len())?;
        let ciphertext = Self { set, bytes: bytes.into(), marker: PhantomData };
        ciphertext.parts()?;
        Ok(ciphertext)
    }

    /// The public map's value, and the confirmation.
    pub(super) fn parts(&self) -> Result<(Elements, &[u8]), Error> {
        let shape = self.set.parameters().shape();
        let (packed, confirmation) = self.bytes.split_at(self.bytes.len() - LEN);
        let mut value = Elements::zero(shape.equations());
        shape.field().unpack(packed, &mut value).map_err(refused(Kind::Ciphertext))?;
        Ok((value, confirmation))
    }
}

super::encodings!(Ciphertext, Ciphertext, Self::as_ref, alloc::string::String);

impl<K: KemChoice> AsRef<[u8]> for Ciphertext<K> {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl<K: KemChoice> Clone for Ciphertext<K> {
    fn clone(&self) -> Self {
        Self { bytes: self.bytes.clone(), ..*self }
    }
}

impl<K: KemChoice> PartialEq for Ciphertext<K> {
    fn eq(&self, other: &Self) -> bool {
        self.set == other.set && self.bytes == other.bytes
    }
}

impl<K: KemChoice> Eq for Ciphertext<K> {}

/// The 32 bytes that both sides end up with. They are compared in constant time, and wiped on drop.
#[derive(Clone)]
pub struct SharedKey(pub(super) Zeroizing<[u8; LEN]>);

impl SharedKey {
    /// The key that a plaintext stands for, and its confirmation.
    pub(super) fn derive(set: &KemSet, plaintext: &[u8], value: &[u8]) -> (Self, [u8; LEN]) {
        let mut stream = set.stream("mqsig kem", [plaintext, value]);
        let (mut key, mut confirmation) = (Self(Zeroizing::default()), [0; LEN]);
        stream.read(&mut *key.0);
        stream.read(&mut confirmation);
        (key, confirmation)
    }
}

impl Deref for SharedKey {
    type Target = [u8; LEN];

    fn deref(&self) -> &[u8; LEN] {
        &self.0
    }
}

impl PartialEq for SharedKey {
    fn eq(&self, other: &Self) -> bool {
        self[..].ct_eq(&other[..]).into()
    }
}

impl Eq for SharedKey {}

impl ZeroizeOnDrop for SharedKey {}

impl fmt::Debug for SharedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedKey").finish_non_exhaustive()
    }
}
