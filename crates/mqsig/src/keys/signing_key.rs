//! Secret keys.

use alloc::{sync::Arc, vec, vec::Vec};
use core::fmt;

use crypto_common::{Generate, Key, KeyExport, KeyInit, KeySizeUser};
use ctutils::{Choice, CtEq};
#[cfg(feature = "rayon")]
use rayon::prelude::*;
use scheme::{
    Entropy, Generator, Message, Progress, Random, Request, Sign, SignError,
    wipe::{Depth, wiping_stack},
};
use signature::{Keypair, rand_core::TryCryptoRng};
use simd::{Backend, secret};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{hasher::MessageHasher, seed::Seed, signature::Signature, verifying_key::VerifyingKey};
#[cfg(feature = "pem")]
use crate::files::pem::{self, Claim, File};
use crate::{
    error::{Error, Kind},
    set::{
        Set,
        marker::{ParameterSet, SetChoice, SignatureBytes},
    },
};

/// The most messages that a scheme signs in one call.
const SHARE: usize = 256;
/// The most bytes of signatures that one such call makes, unless a single signature is longer.
const SCRATCH_BYTES: usize = 64 << 10;

type SecretKey<S> = <<S as SetChoice>::Scheme as Sign>::SecretKey;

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
/// With MAYO, SNOVA and UOV, `Signer` gives another signature each time, unless the key is
/// [`deterministic`](Self::deterministic). With the other families it always gives the same one.
/// `RandomizedSigner` draws bytes from its generator exactly as the set's other implementations do, so it
/// reproduces their test vectors.
///
/// Once a signature has failed the [fault check](Self::without_fault_check), the key and its clones sign no
/// more. Load the key again from its file.
pub struct SigningKey<S: SetChoice> {
    pub(crate) set: S,
    backend: Backend,
    checks_faults: bool,
    is_deterministic: bool,
    seed: Seed<SecretKey<S>>,
}

impl<S: ParameterSet> SigningKey<S> {
    /// The key with this seed. Every seed of the right length is valid.
    ///
    /// **A seed must serve one set only.** In the published sets, one seed gives related keys.
    pub fn from_seed(seed: &[u8]) -> Result<Self, Error> {
        Ok(Self::load(S::default(), Seed::new(S::SET, seed)?))
    }
}

impl<S: SetChoice> SigningKey<S> {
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

    /// Makes `Signer` and its siblings give the same signature each time that they sign one message.
    ///
    /// By default, MAYO, SNOVA and UOV also hash fresh bytes from the operating system into each signature. A faulty
    /// signature then has no correct twin that an attacker could compare it with. Without those bytes the
    /// fault check must do more, so signing is slower. The other families are always deterministic, and so is
    /// every key without the feature `getrandom`.
    #[must_use]
    pub fn deterministic(self) -> Self {
        Self { is_deterministic: true, ..self }
    }

    /// Turns off the *fault check*, in which the signer tests each signature before it returns it.
    ///
    /// The check guards against hardware faults, because one faulty signature can give the key away. Without
    /// it, MAYO, SNOVA, UOV and the small-field schemes sign faster, and behave as their other implementations do.
    /// HFEv- sets always keep the check, which costs them little.
    #[must_use]
    pub fn without_fault_check(self) -> Self {
        Self { checks_faults: false, ..self }
    }

    /// The seed, which is the key's raw encoding.
    pub fn to_seed(&self) -> Zeroizing<Vec<u8>> {
        self.seed.bytes().to_vec().into()
    }

    /// The seed and its expansion, as the authors of UOV and SNOVA store them. `None` for the other families.
    ///
    /// `from_bytes` and `try_from` read this too, and refuse it if it disagrees with its own seed.
    pub fn to_expanded(&self) -> Option<Zeroizing<Vec<u8>>> {
        self.with_secret(|scheme, key| scheme.encode_expanded(self.backend, key))
    }

    /// The seed as [PEM](crate::pem), which names the set. It is not encrypted.
    #[cfg(feature = "pem")]
    pub fn to_pem(&self) -> Zeroizing<alloc::string::String> {
        let claim = Claim::of(self.set(), self.set.scheme());
        pem::encode(&claim, Kind::SecretKey, self.seed.bytes()).into()
    }

    /// Reads [`Self::to_pem`]'s text. With a run-time type, the text chooses the set.
    #[cfg(feature = "pem")]
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_pem(None, text.as_ref())
    }

    /// Expands the seed now instead of on first use. Where that takes long, as in the dual mode, `progress`
    /// is called with the number of steps done and the total.
    ///
    /// A key of MAYO or UOV would otherwise make its first signatures straight from the seed, which is
    /// quicker for a few signatures and needs little memory.
    pub fn expand(&self, mut progress: impl FnMut(usize, usize)) {
        wiping_stack(Depth::Any, || {
            self.set.scheme().precompute(self.backend, self.secret(&mut progress));
        });
    }

    /// Computes the public key's raw encoding into `out`, which must have exactly its length.
    ///
    /// For GeMSS and UOV this needs no other buffer of the key's size.
    pub fn write_verifying_key(&self, out: &mut [u8]) -> Result<(), Error> {
        let (set, expected, found) = (self.set().name, self.set().public_key_len(), out.len());
        if found != expected {
            return Err(Error::Length { set, kind: Kind::PublicKey, expected, found });
        }
        self.with_secret(|scheme, key| scheme.write_public_key(self.backend, key, out));
        Ok(())
    }

    /// Signs a message that was given to a [`MessageHasher`] in pieces, as `Signer` does.
    pub fn sign_stream(&self, message: &MessageHasher) -> signature::Result<Signature<S>> {
        self.sign_message(message.message_for(self.set())?, None)
    }

    /// Signs a message that was given to a [`MessageHasher`] in pieces, as `RandomizedSigner` does.
    pub fn sign_stream_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &MessageHasher,
    ) -> signature::Result<Signature<S>> {
        self.sign_message(message.message_for(self.set())?, Some(&mut Generator(rng)))
    }

    /// Signs each message as `Signer` does. If any message cannot be signed, the whole call fails.
    ///
    /// With RedGeMSS and MagentaGeMSS this is faster than signing one by one, because the messages
    /// share vector registers and inversions. Every signature passes the same fault check.
    ///
    /// ```
    /// use mqsig::signature::Signer;
    /// use mqsig::{Generate, RedGemss128, SigningKey};
    ///
    /// let key = SigningKey::<RedGemss128>::generate();
    /// let signatures = key.sign_batch(&["first", "second"])?;
    /// assert_eq!(signatures, [key.sign(b"first"), key.sign(b"second")]);
    /// # Ok::<(), mqsig::signature::Error>(())
    /// ```
    pub fn sign_batch<M: AsRef<[u8]>>(
        &self,
        messages: &[M],
    ) -> signature::Result<Vec<Signature<S>>> {
        let (len, mut signatures) =
            (self.set().signature_len(), Vec::with_capacity(messages.len()));
        // Bounds the scratch memory, also where signatures are as long as the dual mode's.
        for messages in messages.chunks((SCRATCH_BYTES / len).clamp(1, SHARE)) {
            let messages = Vec::from_iter(messages.iter().map(M::as_ref));
            let mut bytes = vec![0; messages.len() * len];
            self.guarded(Depth::Any, None, |request, key| {
                self.set.scheme().sign_batch(request, key, &messages, &mut bytes)
            })?;
            let each = bytes.chunks_exact(len);
            signatures.extend(each.map(|bytes| Signature::from_checked(self.set.clone(), bytes)));
        }
        Ok(signatures)
    }

    /// [`Self::sign_batch`] on Rayon's threads.
    #[cfg(feature = "rayon")]
    pub fn par_sign_batch<M: AsRef<[u8]> + Sync>(
        &self,
        messages: &[M],
    ) -> signature::Result<Vec<Signature<S>>> {
        // The time of a signature varies widely, so each thread gets several shares to even that out.
        let share = (messages.len() / (4 * rayon::current_num_threads())).clamp(1, SHARE);
        let shares = messages.par_chunks(share).map(|messages| self.sign_batch(messages));
        Ok(shares.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    pub(super) fn sign_message(
        &self,
        message: Message<'_>,
        generator: Option<&mut dyn Random>,
    ) -> signature::Result<Signature<S>> {
        let mut bytes = S::SignatureBytes::zeroed(self.set().signature_len());
        let depth =
            if self.seed.is_expanded() { self.set().profile.signing_depth } else { Depth::Any };
        self.guarded(depth, generator, |request, key| {
            self.set.scheme().sign(request, key, message, bytes.as_mut())
        })?;
        Ok(Signature { set: self.set.clone(), bytes })
    }

    /// Runs `sign` unless the key has met a fault, and then wipes the stack. All signing goes through this.
    pub(crate) fn guarded(
        &self,
        depth: Depth,
        generator: Option<&mut dyn Random>,
        sign: impl FnOnce(&mut Request<'_>, &SecretKey<S>) -> Result<(), SignError>,
    ) -> signature::Result<()> {
        self.set().check_may_sign()?;
        #[cfg(feature = "getrandom")]
        let system = &mut Generator(&mut crypto_common::getrandom::SysRng);
        let entropy = match generator {
            Some(generator) => Entropy::Caller(generator),
            #[cfg(feature = "getrandom")]
            None if !self.is_deterministic => Entropy::System(system),
            None => Entropy::Absent,
        };
        let Self { backend, checks_faults, .. } = *self;
        let request =
            &mut Request { seed: self.seed.named(self.set()), backend, checks_faults, entropy };
        let sign = || wiping_stack(depth, || sign(request, self.secret(&mut |_, _| {})));
        self.seed.fuse().guard(sign).map_err(|error| {
            // Boxing an `Error` copies its unused bytes to the heap, and they hold whatever was on the stack. So
            // it is made in a frame that has just been wiped.
            wiping_stack(Depth::Shallow, || ());
            wiping_stack(Depth::Shallow, || Error::from(error).into())
        })
    }

    /// Lets `work` read the expanded seed, and then wipes the stack.
    pub(crate) fn with_secret<'a, T>(
        &'a self,
        work: impl FnOnce(&S::Scheme, &'a SecretKey<S>) -> T,
    ) -> T {
        wiping_stack(Depth::Any, || work(self.set.scheme(), self.secret(&mut |_, _| {})))
    }

    fn secret(&self, progress: Progress<'_>) -> &SecretKey<S> {
        let Self { set, backend, seed, .. } = self;
        seed.expanded(|| set.scheme().secret_key(*backend, seed.named(set.set()), progress))
    }

    #[cfg(feature = "pem")]
    pub(crate) fn read_pem(expected: Option<&Set>, text: &[u8]) -> Result<Self, Error> {
        let file = File::open(text, Kind::SecretKey)?;
        #[cfg(feature = "pkcs8")]
        if file.claim.is_none() {
            return file
                .with_bytes(|der| Self::from_info(&crate::files::standard::parse(der)?, expected));
        }
        let set = file.claim()?.choose(file.kind, expected)?;
        file.with_bytes(|bytes| Self::decode(set, bytes))
    }

    /// Reads a seed, or an expanded key that must be just what its own seed gives.
    pub(crate) fn decode(set: S, bytes: &[u8]) -> Result<Self, Error> {
        let is_expanded = set.set().expanded_key_len() == Some(bytes.len());
        let seed =
            Seed::new(set.set(), if is_expanded { &bytes[..set.set().seed_len()] } else { bytes })?;
        let key = Self::load(set, seed);
        // Public: the caller learns the verdict anyway.
        let agrees = |own: Zeroizing<Vec<u8>>| secret::reveal(own.ct_eq(bytes).to_u8().into());
        if is_expanded && !wiping_stack(Depth::Any, || key.to_expanded().is_some_and(agrees)) {
            return Err(Error::InconsistentKey(key.set().name));
        }
        Ok(key)
    }

    pub(crate) fn load(set: S, seed: Seed<SecretKey<S>>) -> Self {
        let backend = Backend::detect();
        let key = Self { set, backend, checks_faults: true, is_deterministic: false, seed };
        if key.set().profile.expands_when_loaded {
            wiping_stack(Depth::Shallow, || _ = key.secret(&mut |_, _| {}));
        }
        key
    }

    /// The same key with another type parameter for its set.
    pub(crate) fn convert<T: SetChoice>(
        self,
        set: T,
        convert: impl FnOnce(Arc<SecretKey<S>>) -> Arc<SecretKey<T>>,
    ) -> SigningKey<T> {
        let Self { backend, checks_faults, is_deterministic, seed, .. } = self;
        SigningKey { set, backend, checks_faults, is_deterministic, seed: seed.convert(convert) }
    }
}

impl<S: SetChoice> Keypair for SigningKey<S> {
    type VerifyingKey = VerifyingKey<S>;

    /// Computes the public key, anew on each call. A key of MAYO, SNOVA or UOV panics if it finds that a hardware fault
    /// has damaged it.
    fn verifying_key(&self) -> VerifyingKey<S> {
        let key = self.with_secret(|scheme, key| scheme.public_key(self.backend, key));
        VerifyingKey::of_key(self.set.clone(), self.backend, key)
    }
}

impl<S: ParameterSet> Generate for SigningKey<S> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Ok(Self::load(S::default(), Seed::draw(S::SET, rng)?))
    }
}

impl<S: ParameterSet> TryFrom<&[u8]> for SigningKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(S::default(), bytes)
    }
}

impl<S: ParameterSet> KeySizeUser for SigningKey<S> {
    type KeySize = S::SeedSize;
}

impl<S: ParameterSet> KeyInit for SigningKey<S> {
    fn new(seed: &Key<Self>) -> Self {
        Self::from_seed(seed).expect("it has a seed's length")
    }
}

impl<S: ParameterSet> KeyExport for SigningKey<S> {
    fn to_bytes(&self) -> Key<Self> {
        Key::<Self>::from_fn(|index| self.seed.bytes()[index])
    }
}

impl<S: SetChoice> Clone for SigningKey<S> {
    fn clone(&self) -> Self {
        Self { set: self.set.clone(), seed: self.seed.clone(), ..*self }
    }
}

impl<S: SetChoice> CtEq for SigningKey<S> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.seed.ct_eq(&other.seed, self.set == other.set)
    }
}

impl<S: SetChoice> PartialEq for SigningKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<S: SetChoice> Eq for SigningKey<S> {}

impl<S: SetChoice> ZeroizeOnDrop for SigningKey<S> {}

impl<S: SetChoice> fmt::Debug for SigningKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("set", self.set()).finish_non_exhaustive()
    }
}
