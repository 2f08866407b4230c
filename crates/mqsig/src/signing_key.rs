//! Secret keys.

use alloc::{boxed::Box, string::ToString, sync::Arc, vec, vec::Vec};
use core::{fmt, marker::PhantomData};

use crypto_common::{Generate, Key, KeyExport, KeyInit, KeySizeUser};
use ctutils::{Choice, CtEq};
use once_cell::race::OnceBox;
use signature::{Keypair, rand_core::TryCryptoRng};
use trapdoor::{Digest, Level, Random, Xof};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{
    AnySet, Backend, Error, Kind, ParameterSet, Set, SetChoice, SignError, Signature, VerifyingKey,
    scheme::{Progress, Secret},
    wipe::{Depth, wiping_stack},
};

/// A secret key: a seed, which is expanded on first use and wiped when its last clone is dropped.
///
/// `Signer` is deterministic. `RandomizedSigner` makes the same requests of its generator as the
/// set's other implementations. Signing builds the public key only in the dual mode.
pub struct SigningKey<S: SetChoice> {
    set: &'static Set,
    backend: Backend,
    checks_faults: bool,
    shared: Arc<Shared>,
    marker: PhantomData<fn() -> S>,
}

/// A [`SigningKey`] whose set is chosen at run time.
pub type AnySigningKey = SigningKey<AnySet>;

struct Shared {
    seed: Zeroizing<Vec<u8>>,
    expanded: OnceBox<Box<dyn Secret>>,
}

impl AnySigningKey {
    /// The key with this seed. Every seed of the right length is valid.
    pub fn from_bytes(set: &'static Set, seed: &[u8]) -> Result<Self, Error> {
        Self::decode(set, seed)
    }

    /// A new key, from the operating system's generator.
    #[cfg(feature = "getrandom")]
    pub fn random(set: &'static Set) -> Result<Self, crypto_common::getrandom::Error> {
        Self::draw(set, &mut crypto_common::getrandom::SysRng)
    }

    /// A new key, from one request to `rng`.
    pub fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(
        set: &'static Set,
        rng: &mut R,
    ) -> Result<Self, R::Error> {
        Self::draw(set, rng)
    }
}

impl<S: SetChoice> SigningKey<S> {
    /// The parameter set.
    pub fn set(&self) -> &'static Set {
        self.set
    }

    /// The raw encoding.
    pub fn to_seed(&self) -> Zeroizing<Vec<u8>> {
        self.shared.seed.clone()
    }

    /// The back end in use, which is the CPU's fastest unless another was forced.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Forces a back end, for this key and the public keys made from it.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Lets the small-field schemes sign without verifying their own signatures, as their other
    /// implementations do. A signature that a fault has damaged can give the key away. HFEv- sets
    /// keep the check, which costs them little.
    #[must_use]
    pub fn without_fault_check(self) -> Self {
        Self { checks_faults: false, ..self }
    }

    /// Expands the seed now instead of on first use. Where that takes long, as in the dual mode,
    /// `progress` hears how many of how many steps are done.
    pub fn expand(&self, mut progress: impl FnMut(usize, usize)) {
        wiping_stack(Depth::Any, || _ = self.secret(&mut progress));
    }

    pub(crate) fn decode(set: &'static Set, seed: &[u8]) -> Result<Self, Error> {
        set.check_key_len(Kind::SecretKey, set.seed_len(), seed.len())?;
        Ok(Self::from_owned(set, Zeroizing::new(seed.to_vec())))
    }

    fn draw<R: TryCryptoRng + ?Sized>(set: &'static Set, rng: &mut R) -> Result<Self, R::Error> {
        let mut seed = Zeroizing::new(vec![0; set.seed_len()]);
        rng.try_fill_bytes(&mut seed)?;
        Ok(Self::from_owned(set, seed))
    }

    fn from_owned(set: &'static Set, seed: Zeroizing<Vec<u8>>) -> Self {
        let shared = Arc::new(Shared { seed, expanded: OnceBox::new() });
        Self { set, backend: Backend::detect(), checks_faults: true, shared, marker: PhantomData }
    }

    fn cast<T: SetChoice>(self) -> SigningKey<T> {
        let Self { set, backend, checks_faults, shared, .. } = self;
        SigningKey { set, backend, checks_faults, shared, marker: PhantomData }
    }

    fn secret(&self, progress: Progress<'_>) -> &dyn Secret {
        let (set, seed) = (self.set, &self.shared.seed[..]);
        let expand = || {
            let parts = [b"mqsig key\0", set.name.as_bytes(), b"\0", seed];
            let stream = set.level().xof(if set.is_separated() { &parts } else { &parts[3..] });
            Box::new(set.scheme.expand(stream, self.backend, progress))
        };
        self.shared.expanded.get_or_init(expand).as_ref()
    }

    /// Runs `work` on the expanded key, with a stream of the seed, `context` and 32 bytes of `random`.
    pub(crate) fn with_ring_stream(
        &self,
        context: [&[u8]; 3],
        random: &mut dyn Random,
        work: impl FnOnce(&dyn Secret, &mut Xof) -> Result<(), Error>,
    ) -> Result<(), Error> {
        wiping_stack(Depth::Any, || {
            let ([label, ring, digest], mut hedge) = (context, [0; 32]);
            random.fill(&mut hedge)?;
            let parts =
                [b"mqsig ring sign\0", label, b"\0", &self.shared.seed, ring, digest, &hedge];
            work(self.secret(&mut |_, _| {}), &mut Level::L256.xof(&parts))
        })
    }

    /// A published set takes the caller's random bytes as they are. Otherwise they come from a
    /// stream of the seed, the digest and any bytes of the caller's.
    pub(crate) fn sign_hashed(
        &self,
        digest: &Digest,
        random: Option<&mut dyn Random>,
    ) -> Result<Signature<S>, Error> {
        let mut bytes = vec![0; self.set.signature_len()];
        let depth = self.shared.expanded.get().map_or(Depth::Any, |key| key.signing_depth());
        wiping_stack(depth, || {
            let secret = self.secret(&mut |_, _| {});
            let mut hedge = [0; 32];
            let hedge: &[u8] = match random {
                Some(random) if !self.set.is_separated() => {
                    return secret.sign(self.backend, digest, random, &mut bytes);
                }
                Some(random) => random.fill(&mut hedge).map(|()| &hedge)?,
                None => &[],
            };
            let (name, seed) = (self.set.name.as_bytes(), &self.shared.seed);
            let mut stream = Level::L256.xof(&[b"mqsig sign\0", name, b"\0", seed, digest, hedge]);
            let sign = if self.checks_faults { Secret::sign } else { Secret::sign_unchecked };
            sign(secret, self.backend, digest, &mut stream, &mut bytes)
        })?;
        Ok(Signature::from_checked(self.set, bytes))
    }
}

/// The caller's generator, with its errors kept as text because they need not be `Send`.
pub(crate) struct Generator<'a, R: ?Sized>(pub &'a mut R);

impl<R: TryCryptoRng + ?Sized> Random for Generator<'_, R> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        self.0.try_fill_bytes(bytes).map_err(|error| SignError::Random(error.to_string()))
    }
}

impl<S: SetChoice> Keypair for SigningKey<S> {
    type VerifyingKey = VerifyingKey<S>;

    /// Computes the public key, anew on each call.
    fn verifying_key(&self) -> VerifyingKey<S> {
        let public = wiping_stack(Depth::Any, || self.secret(&mut |_, _| {}).public(self.backend));
        VerifyingKey::new(self.set, public).with_backend(self.backend)
    }
}

impl<S: ParameterSet> Generate for SigningKey<S> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::draw(S::SET, rng)
    }
}

impl<S: ParameterSet> TryFrom<&[u8]> for SigningKey<S> {
    type Error = Error;

    fn try_from(seed: &[u8]) -> Result<Self, Error> {
        Self::decode(S::SET, seed)
    }
}

impl<S: ParameterSet> KeySizeUser for SigningKey<S> {
    type KeySize = S::SeedSize;
}

impl<S: ParameterSet> KeyInit for SigningKey<S> {
    fn new(seed: &Key<Self>) -> Self {
        Self::from_owned(S::SET, Zeroizing::new(seed.to_vec()))
    }
}

impl<S: ParameterSet> KeyExport for SigningKey<S> {
    fn to_bytes(&self) -> Key<Self> {
        Key::<Self>::from_fn(|index| self.shared.seed[index])
    }
}

impl<S: ParameterSet> From<SigningKey<S>> for AnySigningKey {
    fn from(key: SigningKey<S>) -> Self {
        key.cast()
    }
}

impl<S: ParameterSet> TryFrom<AnySigningKey> for SigningKey<S> {
    type Error = Error;

    fn try_from(key: AnySigningKey) -> Result<Self, Error> {
        key.set.check_is(S::FIXED).map(|()| key.cast())
    }
}

impl<S: SetChoice> Clone for SigningKey<S> {
    fn clone(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), ..*self }
    }
}

impl<S: SetChoice> CtEq for SigningKey<S> {
    fn ct_eq(&self, other: &Self) -> Choice {
        let same_seed = self.shared.seed[..].ct_eq(&other.shared.seed[..]);
        same_seed & Choice::from(u8::from(self.set == other.set))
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
        f.debug_struct("SigningKey").field("set", self.set).finish_non_exhaustive()
    }
}
