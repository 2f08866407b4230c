//! Public keys that stay in the caller's memory.

use core::marker::PhantomData;

use signature::{Result, Verifier, hazmat::PrehashVerifier};

use crate::{
    AnySet, Backend, Error, Fingerprint, FixedSet, Kind, MessageHasher, Set, SetChoice, Signature,
    VerifyingKey,
    scheme::{InPlace, Message},
    shared::encodings::key,
};

/// A public key that borrows its encoding. It is the quickest way to verify one signature, or a few.
///
/// A key of GeMSS or UOV is read where it lies, with no copy. With GeMSS, each verification is somewhat
/// slower than with a [`VerifyingKey`]. Keys of the other families are decoded as usual.
///
/// ```
/// use mqsig::signature::{Keypair, Signer, Verifier};
/// use mqsig::{RedGemss128, SigningKey, VerifyingKeyRef};
///
/// let key = SigningKey::<RedGemss128>::from_seed(&[7; 16])?;
/// let (bytes, signature) = (key.verifying_key().to_vec(), key.sign(b"message"));
/// VerifyingKeyRef::try_from(&bytes[..])?.verify(b"message", &signature)?;
/// # Ok::<(), mqsig::signature::Error>(())
/// ```
pub struct VerifyingKeyRef<'a, S: SetChoice> {
    set: &'static Set,
    backend: Backend,
    form: Form<'a, S>,
    marker: PhantomData<fn() -> S>,
}

/// A [`VerifyingKeyRef`] whose set is chosen at run time.
pub type AnyVerifyingKeyRef<'a> = VerifyingKeyRef<'a, AnySet>;

enum Form<'a, S: SetChoice> {
    Borrowed(&'static dyn InPlace, &'a [u8]),
    Decoded(VerifyingKey<S>),
}

key!(VerifyingKeyRef<'_, SetChoice>);

impl<'a> AnyVerifyingKeyRef<'a> {
    /// Borrows a key of `set` in its raw encoding, after checking that it is well formed.
    pub fn from_bytes(set: &'static Set, bytes: &'a [u8]) -> core::result::Result<Self, Error> {
        Self::decode(set, bytes)
    }

    /// [`Self::from_pem_in_place`] for a text that must be of `set`, which may be a custom one.
    #[cfg(feature = "pem")]
    pub fn from_pem_in_place_with_set(
        set: &'static Set,
        text: &'a mut [u8],
    ) -> core::result::Result<Self, Error> {
        Self::read_pem(Some(set), text)
    }
}

impl<'a, S: FixedSet> TryFrom<&'a [u8]> for VerifyingKeyRef<'a, S> {
    type Error = Error;

    fn try_from(bytes: &'a [u8]) -> core::result::Result<Self, Error> {
        Self::decode(S::FIXED_SET, bytes)
    }
}

impl<'a, S: SetChoice> VerifyingKeyRef<'a, S> {
    /// Reads [`VerifyingKey::to_pem`]'s text, and **overwrites it** with the raw encoding.
    ///
    /// A text that is not labelled as a public key is left as it is.
    #[cfg(feature = "pem")]
    pub fn from_pem_in_place(text: &'a mut [u8]) -> core::result::Result<Self, Error> {
        Self::read_pem(S::FIXED, text)
    }

    /// The parameter set.
    pub fn set(&self) -> &'static Set {
        self.set
    }

    /// The hash that names this key. Each call may read the whole key.
    pub fn fingerprint(&self) -> Fingerprint {
        match &self.form {
            Form::Borrowed(_, bytes) => Fingerprint::new(&self.set.definition(), bytes),
            Form::Decoded(key) => key.fingerprint(),
        }
    }

    /// Copies this key into a [`VerifyingKey`], which is faster for many signatures.
    pub fn to_key(&self) -> VerifyingKey<S> {
        let key = match &self.form {
            Form::Borrowed(_, bytes) => {
                VerifyingKey::decode(self.set, bytes).expect("it was checked")
            }
            Form::Decoded(key) => key.clone(),
        };
        key.with_backend(self.backend)
    }

    /// Verifies a signature of a message that was given to a [`MessageHasher`] in pieces.
    pub fn verify_stream(&self, message: &MessageHasher, signature: &Signature<S>) -> Result<()> {
        self.verify_message(message.message_for(self.set)?, signature)
    }

    #[cfg(feature = "pem")]
    fn read_pem(
        expected: Option<&'static Set>,
        text: &'a mut [u8],
    ) -> core::result::Result<Self, Error> {
        let (claim, bytes) = crate::pem::open_in_place(text, expected)?;
        Self::decode(Set::of_block(&claim, Kind::PublicKey, expected)?, bytes)
    }

    fn decode(set: &'static Set, bytes: &'a [u8]) -> core::result::Result<Self, Error> {
        set.check_key_len(Kind::PublicKey, set.public_key_len(), bytes.len())?;
        let form = match set.scheme.in_place() {
            Some(scheme) => scheme.check_public(bytes).map(|()| Form::Borrowed(scheme, bytes))?,
            None => Form::Decoded(VerifyingKey::new(set, set.scheme.decode_public(bytes)?)),
        };
        Ok(Self { set, backend: Backend::detect(), form, marker: PhantomData })
    }

    fn verify_message(&self, message: Message<'_>, signature: &Signature<S>) -> Result<()> {
        signature.set().check_is(Some(self.set))?;
        let (backend, signature) = (self.backend, signature.as_ref());
        let valid = match &self.form {
            Form::Borrowed(scheme, bytes) => scheme.verify(backend, bytes, message, signature)?,
            Form::Decoded(key) => key.public.verify(backend, message, signature)?,
        };
        valid.then_some(()).ok_or_else(signature::Error::new)
    }
}

impl<S: SetChoice> Verifier<Signature<S>> for VerifyingKeyRef<'_, S> {
    fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<()> {
        self.verify_message(Message::Parts(&[message]), signature)
    }
}

impl<S: SetChoice> PrehashVerifier<Signature<S>> for VerifyingKeyRef<'_, S> {
    fn verify_prehash(&self, prehash: &[u8], signature: &Signature<S>) -> Result<()> {
        self.verify_message(Message::Prehash(prehash), signature)
    }
}
