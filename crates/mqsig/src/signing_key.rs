//! Secret keys.

use alloc::{boxed::Box, vec, vec::Vec};
use core::marker::PhantomData;

use crypto_common::{Key, KeyExport, KeyInit, KeySizeUser};
use signature::{Keypair, rand_core::TryCryptoRng};
use trapdoor::{
    Generator, NamedSeed, Random,
    ring::Sampler,
    wipe::{Depth, wiping_stack},
};
use zeroize::Zeroizing;

use crate::{
    AnySet, Backend, Error, FixedSet, Kind, MessageHasher, Set, SetChoice, SignError, Signature,
    VerifyingKey,
    ring::RingError,
    scheme::{BatchRequest, Message, Progress, Request, Secret, Settings, Trapdoor},
    shared::{
        encodings::{encodings, key},
        seed::{Seed, seeded},
    },
};

/// A secret key. It is stored as a *seed*, a short random string from which the whole key is computed.
///
/// That computation, called *expanding* the seed, is put off until it is needed. The key is wiped from memory
/// when its last clone is dropped.
///
/// ```
/// use mqsig::signature::{Keypair, Signer, Verifier};
/// use mqsig::{Generate, Mayo1, SigningKey};
///
/// let key = SigningKey::<Mayo1>::generate();
/// let signature = key.sign(b"message");
///
/// // The seed is all that needs storing.
/// let again = SigningKey::<Mayo1>::from_seed(&key.to_seed())?;
/// again.verifying_key().verify(b"message", &signature)?;
/// # Ok::<(), mqsig::signature::Error>(())
/// ```
///
/// With MAYO and UOV, `Signer` gives another signature each time, unless the key is
/// [`deterministic`](Self::deterministic). With the other families it always gives the same one.
/// `RandomizedSigner` draws bytes from its generator exactly as the set's other implementations do, so it
/// reproduces their test vectors.
///
/// Once a signature has failed the [fault check](Self::without_fault_check), the key and its clones sign no
/// more. Load the key again from its file.
pub struct SigningKey<S: SetChoice> {
    set: &'static Set,
    backend: Backend,
    checks_faults: bool,
    is_deterministic: bool,
    seed: Seed<Box<dyn Secret>>,
    marker: PhantomData<fn() -> S>,
}

/// A [`SigningKey`] whose set is chosen at run time.
pub type AnySigningKey = SigningKey<AnySet>;

seeded!(SigningKey<SetChoice, FixedSet::FIXED_SET> of Set);
key!(SigningKey<SetChoice>);
encodings!(
    SigningKey<SetChoice, FixedSet::FIXED_SET>: SecretKey of Set,
    to_seed, Zeroizing<alloc::string::String>
);

impl<S: SetChoice> SigningKey<S> {
    /// Makes `Signer` and its siblings give the same signature each time that they sign one message.
    ///
    /// By default, MAYO and UOV also hash fresh bytes from the operating system into each signature. A faulty
    /// signature then has no correct twin that an attacker could compare it with. Without those bytes the
    /// fault check must do more, so signing is slower. The other families are always deterministic, and so is
    /// every key without the feature `getrandom`.
    #[must_use]
    pub fn deterministic(self) -> Self {
        Self { is_deterministic: true, ..self }
    }

    /// Turns off the *fault check*, in which the signer verifies each signature before it returns it.
    ///
    /// The check guards against hardware faults, because one faulty signature can give the key away. Without
    /// it, MAYO, UOV and the small-field schemes sign faster, and behave as their other implementations do.
    /// HFEv- sets always keep the check, which costs them little.
    #[must_use]
    pub fn without_fault_check(self) -> Self {
        Self { checks_faults: false, ..self }
    }

    /// Expands the seed now instead of on first use. Where that takes long, as in the dual mode, `progress`
    /// is called with the number of steps done and the total.
    ///
    /// A key of MAYO or UOV would otherwise make its first signatures straight from the seed, which is
    /// quicker for a few signatures and needs little memory.
    pub fn expand(&self, mut progress: impl FnMut(usize, usize)) {
        wiping_stack(Depth::Any, || self.secret(&mut progress).prepare(self.backend));
    }

    /// The seed and its expansion, as UOV's authors store them. `None` for the other families.
    ///
    /// `from_bytes` and `try_from` read this too, and refuse it if it disagrees with its own seed.
    pub fn to_expanded(&self) -> Option<Zeroizing<Vec<u8>>> {
        wiping_stack(Depth::Any, || self.secret(&mut |_, _| {}).encode_expanded(self.backend))
    }

    /// Computes the public key's raw encoding into `out`, which must have exactly its length.
    ///
    /// For GeMSS and UOV this needs no other buffer of the key's size.
    pub fn write_verifying_key(&self, out: &mut [u8]) -> Result<(), Error> {
        Kind::PublicKey.check_len(self.set.name(), self.set.public_key_len(), out.len())?;
        wiping_stack(Depth::Any, || self.secret(&mut |_, _| {}).write_public(self.backend, out));
        Ok(())
    }

    /// Signs a message that was given to a [`MessageHasher`] in pieces, as `Signer` does.
    pub fn sign_stream(&self, message: &MessageHasher) -> signature::Result<Signature<S>> {
        self.sign_message(message.message_for(self.set)?, None)
    }

    /// Signs a message that was given to a [`MessageHasher`] in pieces, as `RandomizedSigner` does.
    pub fn sign_stream_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &MessageHasher,
    ) -> signature::Result<Signature<S>> {
        self.sign_message(message.message_for(self.set)?, Some(&mut Generator(rng)))
    }

    pub(crate) fn sign_message(
        &self,
        message: Message<'_>,
        random: Option<&mut dyn Random>,
    ) -> signature::Result<Signature<S>> {
        let request = Request { seed: self.named_seed(), message, settings: self.settings() };
        let mut bytes = vec![0; self.set.signature_len()];
        let depth =
            if self.seed.is_expanded() { self.set.scheme.signing_depth() } else { Depth::Any };
        self.guarded(depth, |secret| secret.sign(request, random, &mut bytes))?;
        Ok(Signature::from_checked(self.set, bytes))
    }

    /// What `Signer` gives for one or more messages, end to end.
    pub(crate) fn sign_messages(&self, messages: &[&[u8]]) -> Result<Vec<u8>, Error> {
        let request = BatchRequest { seed: self.named_seed(), messages, settings: self.settings() };
        let mut bytes = vec![0; messages.len() * self.set.signature_len()];
        self.guarded(Depth::Any, |secret| secret.sign_batch(request, &mut bytes))?;
        Ok(bytes)
    }

    /// Lets `sign` make a ring signature with the key's sampler and its seed.
    pub(crate) fn sign_for_ring(
        &self,
        sign: impl FnOnce(&dyn Sampler, &[u8]) -> Result<(), SignError>,
    ) -> Result<(), Error> {
        self.guarded(Depth::Any, |secret| {
            let sampler = secret.sampler().ok_or(RingError::Unsupported(self.set.name()))?;
            Ok(sign(sampler, self.seed.bytes())?)
        })
    }

    /// Runs `sign` unless the key has met a fault, and then wipes the stack.
    fn guarded(
        &self,
        depth: Depth,
        sign: impl FnOnce(&dyn Secret) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.set.check_may_sign()?;
        self.seed.fuse().guard(|| wiping_stack(depth, || sign(self.secret(&mut |_, _| {}))))
    }

    fn named_seed(&self) -> NamedSeed<'_> {
        NamedSeed { set: self.set.stored_name(), bytes: self.seed.bytes() }
    }

    fn settings(&self) -> Settings {
        let Self { backend, checks_faults, is_deterministic, .. } = *self;
        Settings { backend, checks_faults, is_deterministic }
    }

    pub(crate) fn trapdoor(&self) -> Option<Trapdoor<'_>> {
        wiping_stack(Depth::Any, || self.secret(&mut |_, _| {})).trapdoor()
    }

    fn secret(&self, progress: Progress<'_>) -> &dyn Secret {
        let expand = |_: &[u8]| self.set.scheme.expand(self.named_seed(), self.backend, progress);
        self.seed.expanded(expand).as_ref()
    }

    pub(crate) fn decode(set: &'static Set, bytes: &[u8]) -> Result<Self, Error> {
        if set.expanded_key_len() != Some(bytes.len()) {
            return Self::decode_seed(set, bytes);
        }
        let key = Self::unexpanded(set, Zeroizing::new(bytes[..set.seed_len()].to_vec()));
        let secret = wiping_stack(Depth::Any, || set.scheme.decode_expanded(key.backend, bytes));
        let secret = secret.ok_or(Error::InconsistentKey(set.name()))?;
        key.seed.expanded(|_| secret);
        Ok(key)
    }

    fn decode_seed(set: &'static Set, seed: &[u8]) -> Result<Self, Error> {
        set.check_key_len(Kind::SecretKey, set.seed_len(), seed.len())?;
        Ok(Self::from_owned(set, Zeroizing::new(seed.to_vec())))
    }

    fn from_owned(set: &'static Set, seed: Zeroizing<Vec<u8>>) -> Self {
        let key = Self::unexpanded(set, seed);
        if set.scheme.expands_when_loaded() {
            wiping_stack(Depth::Shallow, || _ = key.secret(&mut |_, _| {}));
        }
        key
    }

    fn unexpanded(set: &'static Set, seed: Zeroizing<Vec<u8>>) -> Self {
        let (seed, backend) = (Seed::new(seed), Backend::detect());
        Self {
            set,
            backend,
            checks_faults: true,
            is_deterministic: false,
            seed,
            marker: PhantomData,
        }
    }

    fn cast<T: SetChoice>(self) -> SigningKey<T> {
        let Self { set, backend, checks_faults, is_deterministic, seed, .. } = self;
        SigningKey { set, backend, checks_faults, is_deterministic, seed, marker: PhantomData }
    }
}

impl<S: SetChoice> Keypair for SigningKey<S> {
    type VerifyingKey = VerifyingKey<S>;

    /// Computes the public key, anew on each call. A key of MAYO or UOV panics if it finds that a hardware fault
    /// has damaged it.
    fn verifying_key(&self) -> VerifyingKey<S> {
        let public = wiping_stack(Depth::Any, || self.secret(&mut |_, _| {}).public(self.backend));
        VerifyingKey::new(self.set, public).with_backend(self.backend)
    }
}

impl<S: FixedSet> KeySizeUser for SigningKey<S> {
    type KeySize = S::FixedSeedSize;
}

impl<S: FixedSet> KeyInit for SigningKey<S> {
    fn new(seed: &Key<Self>) -> Self {
        Self::from_owned(S::FIXED_SET, Zeroizing::new(seed.to_vec()))
    }
}

impl<S: FixedSet> KeyExport for SigningKey<S> {
    fn to_bytes(&self) -> Key<Self> {
        Key::<Self>::from_fn(|index| self.seed.bytes()[index])
    }
}
