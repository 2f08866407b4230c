//! Public keys.

use alloc::{sync::Arc, vec::Vec};
use core::{
    borrow::Borrow,
    fmt,
    hash::{Hash, Hasher},
};

#[cfg(feature = "rayon")]
use rayon::prelude::*;
use scheme::{Malformed, Message, Verify};
use simd::Backend;

use super::{
    erased::downcast,
    fingerprint::{Cached, Fingerprint},
    hasher::MessageHasher,
    signature::{Signature, check, to_verify},
};
#[cfg(feature = "pem")]
use crate::files::pem::{self, Claim, File};
use crate::{
    error::{Error, Kind},
    set::{
        Set,
        marker::{ParameterSet, SetChoice},
    },
};

/// The most signatures that a scheme verifies in one call. No scheme gains from more.
const BATCH: usize = 1024;

type PublicKey<S> = <<S as SetChoice>::Scheme as Verify>::PublicKey;

/// A public key. Clones share its memory.
///
/// ```
/// use mqsig::signature::{Keypair, Signer, Verifier};
/// use mqsig::{Mayo1, SigningKey, VerifyingKey};
///
/// let key = SigningKey::<Mayo1>::from_seed(&[7; 24])?;
/// let bytes = key.verifying_key().to_vec();
/// assert_eq!(bytes.len(), Mayo1::PUBLIC_KEY_LEN);
///
/// let public = VerifyingKey::<Mayo1>::try_from(&bytes[..])?;
/// public.verify(b"message", &key.sign(b"message"))?;
/// assert!(public.fingerprint().to_string().starts_with("sha256:"));
/// # Ok::<(), mqsig::signature::Error>(())
/// ```
pub struct VerifyingKey<S: SetChoice> {
    pub(crate) set: S,
    backend: Backend,
    pub(crate) key: Arc<PublicKey<S>>,
    fingerprint: Cached,
}

impl<S: SetChoice> VerifyingKey<S> {
    /// The parameter set.
    pub fn set(&self) -> &Set {
        self.set.set()
    }

    /// The back end in use, which is the CPU's fastest unless another was forced.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Forces a back end, for this key and the keys made from it.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The raw encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.set.scheme().encode_public_key(&self.key)
    }

    /// The raw encoding as [PEM](crate::pem), which names the set.
    #[cfg(feature = "pem")]
    pub fn to_pem(&self) -> alloc::string::String {
        pem::encode(&Claim::of(self.set(), self.set.scheme()), Kind::PublicKey, &self.to_vec())
    }

    /// Reads [`Self::to_pem`]'s text. With a run-time type, the text chooses the set. But it cannot choose a
    /// custom set, which could be a toy: name that with `from_pem_with_set`.
    #[cfg(feature = "pem")]
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_pem(None, text.as_ref())
    }

    /// The hash that names this key.
    ///
    /// The first call reads the whole key. Later calls take a time that does not depend on the key's size, and
    /// so do `==` and `Hash`, which use the fingerprint.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint.get(|| Fingerprint::of(&self.set, &self.to_vec()))
    }

    /// The public polynomials, if they are over GF(2). A key of the dual mode gives `None`, because it holds
    /// only hashes of them.
    #[cfg(feature = "gemss")]
    pub fn quadratic_map(&self) -> Option<&mq::QuadraticMap> {
        downcast::<hfev::PublicKey>(&*self.key)?.map()
    }

    /// The public polynomials of Rainbow, TTS, HiMQ-3, HMFEv or 3IC-p.
    #[cfg(feature = "small-fields")]
    pub fn small_field_map(&self) -> Option<&mq::small::QuadraticMap> {
        downcast(&*self.key)
    }

    /// The public polynomials of UOV or MAYO. For MAYO they are the stored map, before it is *whipped* into
    /// the larger map that signatures solve.
    #[cfg(feature = "oil-and-vinegar")]
    pub fn oil_map(&self) -> Option<oil::PublicMap<'_>> {
        downcast(&*self.key).map(oil::PublicKey::map)
    }

    /// The public matrices of SNOVA.
    #[cfg(feature = "snova")]
    pub fn snova_map(&self) -> Option<&snova::PublicKey> {
        downcast(&*self.key)
    }

    /// Precomputes a form of this key that verifies single signatures faster. The result equals this key, and
    /// this one can be dropped.
    ///
    /// A prepared key over GF(2) takes up to three times the memory of its encoding. A prepared key of MAYO,
    /// SNOVA or UOV is a little larger than a full key, also if it was compact. Other keys stay as they are.
    #[must_use]
    pub fn prepare(&self) -> Self {
        let prepared = self.set.scheme().prepare(self.backend, &self.key);
        Self { key: prepared.map_or_else(|| Arc::clone(&self.key), Arc::new), ..self.clone() }
    }

    /// Verifies a signature of a message that was given to a [`MessageHasher`] in pieces.
    pub fn verify_stream(
        &self,
        message: &MessageHasher,
        signature: &Signature<S>,
    ) -> signature::Result<()> {
        self.verify_message(message.message_for(self.set())?, signature)
    }

    /// Verifies a signature that is given as raw bytes, without copying them.
    ///
    /// If the encoding is malformed, the error's source says why.
    pub fn verify_encoded(&self, message: &[u8], signature: &[u8]) -> signature::Result<()> {
        check(&self.set, signature)?;
        let valid = self.set.scheme().verify(
            self.backend,
            &self.key,
            Message::Parts(&[message]),
            to_verify(signature),
        );
        valid.then_some(()).ok_or_else(signature::Error::new)
    }

    /// Whether each pair of a message and a signature is valid, exactly as `verify` would say.
    ///
    /// From a few dozen items on this is faster than `verify`, and it reaches full speed at 1,024.
    ///
    /// ```
    /// use mqsig::signature::{Keypair, Signer};
    /// use mqsig::{Generate, RedGemss128, SigningKey};
    ///
    /// let key = SigningKey::<RedGemss128>::generate();
    /// let signature = key.sign(b"signed");
    /// let items = [("signed", &signature), ("not signed", &signature)];
    /// assert_eq!(key.verifying_key().verify_batch(&items), [true, false]);
    /// ```
    #[must_use]
    pub fn verify_batch<M, B>(&self, items: &[(M, B)]) -> Vec<bool>
    where
        M: AsRef<[u8]>,
        B: Borrow<Signature<S>>,
    {
        self.verify_accepted(items, |signature| {
            let signature = signature.borrow();
            (signature.set == self.set).then(|| signature.as_ref())
        })
    }

    /// [`Self::verify_batch`] for signatures in their raw encoding. One that is malformed is not valid.
    #[must_use]
    pub fn verify_encoded_batch<M, B>(&self, items: &[(M, B)]) -> Vec<bool>
    where
        M: AsRef<[u8]>,
        B: AsRef<[u8]>,
    {
        self.verify_accepted(items, |bytes| {
            Some(bytes.as_ref()).filter(|bytes| check(&self.set, bytes).is_ok())
        })
    }

    /// [`Self::verify_batch`] on Rayon's threads.
    #[cfg(feature = "rayon")]
    #[must_use]
    pub fn par_verify_batch<M, B>(&self, items: &[(M, B)]) -> Vec<bool>
    where
        M: AsRef<[u8]> + Sync,
        B: Borrow<Signature<S>> + Sync,
    {
        // With smaller shares, each thread would spend most of its time building tables from the key.
        let share = items.len().div_ceil(rayon::current_num_threads()).clamp(128, BATCH);
        items.par_chunks(share).flat_map_iter(|items| self.verify_batch(items)).collect()
    }

    /// Verifies the items whose signature `accept` turns into a raw encoding of this key's set.
    fn verify_accepted<'a, M: AsRef<[u8]>, B>(
        &self,
        items: &'a [(M, B)],
        accept: impl Fn(&'a B) -> Option<&'a [u8]>,
    ) -> Vec<bool> {
        let mut verdicts = Vec::with_capacity(items.len());
        for items in items.chunks(BATCH) {
            let (mut messages, mut signatures) =
                (Vec::with_capacity(items.len()), Vec::with_capacity(items.len()));
            let first = verdicts.len();
            for (message, signature) in items {
                let signature = accept(signature);
                verdicts.push(signature.is_some());
                messages.extend(signature.map(|_| message.as_ref()));
                signatures.extend(signature.map(to_verify));
            }
            let accepted = verdicts[first..].iter_mut().filter(|verdict| **verdict);
            let mut valid = self
                .set
                .scheme()
                .verify_batch(self.backend, &self.key, &messages, &signatures)
                .into_iter();
            accepted.for_each(|verdict| *verdict = valid.next() == Some(true));
        }
        verdicts
    }

    pub(super) fn verify_message(
        &self,
        message: Message<'_>,
        signature: &Signature<S>,
    ) -> signature::Result<()> {
        let Self { set, backend, key, .. } = self;
        signature.verify_by(set, |bytes| set.scheme().verify(*backend, key, message, bytes))
    }

    #[cfg(feature = "pem")]
    pub(crate) fn read_pem(expected: Option<&Set>, text: &[u8]) -> Result<Self, Error> {
        let file = File::public_key(text, S::fixed().as_ref().map(S::set).or(expected))?;
        let set: S = file.claim()?.choose(file.kind, expected)?;
        let (len, mut found) = (set.set().public_key_len(), Ok(0));
        if file.max_len() < len {
            return file.with_bytes(|bytes| Self::decode(set, bytes));
        }
        // The Base64 decoder writes into the key's own memory.
        let key =
            set.scheme().public_key_from_writer(len, &mut |out| found = file.write_public(out));
        set.set().check_len(Kind::PublicKey, found?)?;
        Self::new(set, key)
    }

    pub(crate) fn decode(set: S, bytes: &[u8]) -> Result<Self, Error> {
        set.set().check_len(Kind::PublicKey, bytes.len())?;
        let key = set.scheme().decode_public_key(bytes);
        Self::new(set, key)
    }

    fn new(set: S, key: Result<PublicKey<S>, Malformed>) -> Result<Self, Error> {
        let key = key.map_err(|cause| Error::malformed(Kind::PublicKey, cause))?;
        Ok(Self::of_key(set, Backend::detect(), key))
    }

    pub(super) fn of_key(set: S, backend: Backend, key: PublicKey<S>) -> Self {
        Self { set, backend, key: Arc::new(key), fingerprint: Cached::default() }
    }

    /// The same key with another type parameter for its set.
    pub(crate) fn convert<T: SetChoice>(
        self,
        set: T,
        convert: impl FnOnce(Arc<PublicKey<S>>) -> Arc<PublicKey<T>>,
    ) -> VerifyingKey<T> {
        let Self { backend, key, fingerprint, .. } = self;
        VerifyingKey { set, backend, key: convert(key), fingerprint }
    }
}

impl<S: ParameterSet> TryFrom<&[u8]> for VerifyingKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(S::default(), bytes)
    }
}

impl<S: SetChoice> Clone for VerifyingKey<S> {
    fn clone(&self) -> Self {
        let (key, fingerprint) = (Arc::clone(&self.key), self.fingerprint.clone());
        Self { set: self.set.clone(), backend: self.backend, key, fingerprint }
    }
}

impl<S: SetChoice> PartialEq for VerifyingKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.set == other.set && self.fingerprint() == other.fingerprint()
    }
}

impl<S: SetChoice> Eq for VerifyingKey<S> {}

impl<S: SetChoice> Hash for VerifyingKey<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint().hash(state);
    }
}

impl<S: SetChoice> fmt::Debug for VerifyingKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VerifyingKey").field("set", self.set()).finish_non_exhaustive()
    }
}
