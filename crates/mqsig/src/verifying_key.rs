//! Public keys.

use alloc::{sync::Arc, vec::Vec};
use core::marker::PhantomData;

use trapdoor::ring::Member;

use crate::{
    AnySet, Backend, Error, FixedSet, Kind, MessageHasher, Set, SetChoice, Signature,
    scheme::{Map, Message, Public},
    shared::{
        encodings::{encodings, key},
        fingerprint::{WithFingerprint, fingerprinted},
    },
};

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
    set: &'static Set,
    backend: Backend,
    pub(crate) public: WithFingerprint<Arc<dyn Public>>,
    marker: PhantomData<fn() -> S>,
}

/// A [`VerifyingKey`] whose set is chosen at run time.
pub type AnyVerifyingKey = VerifyingKey<AnySet>;

key!(VerifyingKey<SetChoice>);
fingerprinted!(VerifyingKey<SetChoice>, public);
encodings!(
    VerifyingKey<SetChoice, FixedSet::FIXED_SET>: PublicKey of Set,
    to_vec, alloc::string::String, decode_without_copy
);

impl<S: SetChoice> VerifyingKey<S> {
    /// The raw encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.public.encode()
    }

    /// The public polynomials, if they are over GF(2). A key of the dual mode gives `None`, because it holds
    /// only hashes of them.
    #[allow(irrefutable_let_patterns, reason = "the other families are features")]
    pub fn quadratic_map(&self) -> Option<&mq::QuadraticMap> {
        if let Map::Binary(map) = self.public.map()? { Some(map) } else { None }
    }

    /// The public polynomials of Rainbow, TTS, HiMQ-3, HMFEv or 3IC-p.
    #[cfg(feature = "small-fields")]
    pub fn small_field_map(&self) -> Option<&mq::small::QuadraticMap> {
        if let Map::SmallField(map) = self.public.map()? { Some(map) } else { None }
    }

    /// The public polynomials of UOV or MAYO. For MAYO they are the stored map, before it is *whipped* into
    /// the larger map that signatures solve.
    #[cfg(feature = "oil-and-vinegar")]
    pub fn oil_map(&self) -> Option<oil::PublicMap<'_>> {
        if let Map::Oil(map) = self.public.map()? { Some(map) } else { None }
    }

    /// Precomputes a form of this key that verifies single signatures faster. The result equals this key, and
    /// this one can be dropped.
    ///
    /// A prepared key over GF(2) takes up to three times the memory of its encoding. A prepared key of MAYO,
    /// or a compact one of UOV, stores the blocks P1 and P2 that it would otherwise compute from its public
    /// seed. Other keys stay as they are.
    #[must_use]
    pub fn prepare(&self) -> Self {
        let prepared = self.public.prepare(self.backend);
        prepared.map_or_else(
            || self.clone(),
            |public| Self { public: self.public.with(public), ..*self },
        )
    }

    /// Verifies a signature of a message that was given to a [`MessageHasher`] in pieces.
    pub fn verify_stream(
        &self,
        message: &MessageHasher,
        signature: &Signature<S>,
    ) -> signature::Result<()> {
        self.verify_message(message.message_for(self.set)?, signature)
    }

    /// Verifies a signature that is given as raw bytes, without copying them.
    ///
    /// If the encoding is malformed, the error's source says why.
    pub fn verify_encoded(&self, message: &[u8], signature: &[u8]) -> signature::Result<()> {
        self.set.check_signature(signature)?;
        let valid = self.public.verify(self.backend, Message::Parts(&[message]), signature)?;
        valid.then_some(()).ok_or_else(signature::Error::new)
    }

    pub(crate) fn verify_message(
        &self,
        message: Message<'_>,
        signature: &Signature<S>,
    ) -> signature::Result<()> {
        signature.set().check_is(Some(self.set))?;
        let valid = self.public.verify(self.backend, message, signature.as_ref())?;
        valid.then_some(()).ok_or_else(signature::Error::new)
    }

    /// The public map, if rings can take one of its kind.
    pub(crate) fn member(&self) -> Option<&dyn Member> {
        Some(match self.public.map()? {
            Map::Binary(map) => map,
            #[cfg(feature = "small-fields")]
            Map::SmallField(map) => map,
            #[cfg(feature = "oil-and-vinegar")]
            Map::Oil(_) => return None,
        })
    }

    pub(crate) fn new(set: &'static Set, public: Arc<dyn Public>) -> Self {
        let (backend, public) = (Backend::detect(), WithFingerprint::new(public));
        Self { set, backend, public, marker: PhantomData }
    }

    pub(crate) fn decode(set: &'static Set, bytes: &[u8]) -> Result<Self, Error> {
        set.check_key_len(Kind::PublicKey, set.public_key_len(), bytes.len())?;
        Ok(Self::new(set, set.scheme.decode_public(bytes)?))
    }

    /// Lets the base64 decoder write into the key's own memory, unless the text is too short for a key.
    #[cfg(feature = "pem")]
    fn decode_without_copy(
        set: &'static Set,
        contents: &crate::pem::Contents<'_>,
    ) -> Option<Result<Self, Error>> {
        let (len, mut found) = (set.public_key_len(), Ok(0));
        (contents.max_len() >= len).then(|| {
            let public =
                set.scheme.public_from_writer(len, &mut |out| found = contents.write_public(out));
            set.check_key_len(Kind::PublicKey, len, found?)?;
            Ok(Self::new(set, public?))
        })
    }

    fn cast<T: SetChoice>(self) -> VerifyingKey<T> {
        let Self { set, backend, public, .. } = self;
        VerifyingKey { set, backend, public, marker: PhantomData }
    }
}

impl<S: SetChoice> Clone for VerifyingKey<S> {
    fn clone(&self) -> Self {
        Self { public: self.public.clone(), ..*self }
    }
}
