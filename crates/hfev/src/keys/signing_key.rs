//! Secret keys.

use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};
use core::{fmt, marker::PhantomData};

use rand_core::TryRng;
use scheme::{
    Fuse, Generator, SignError,
    wipe::{Depth, wiping_stack},
};
use simd::Backend;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{Signature, VerifyingKey};
use crate::{DecodeError, ParameterSet, PublicMap, SecretKey, modes::feistel};

/// A secret key of the set `P`: a seed and its expansion, which are wiped on drop.
///
/// ```
/// use hfev::{Hfev, SigningKey};
/// # let mut rng = <rand::rngs::StdRng as rand::SeedableRng>::seed_from_u64(1);
///
/// // Small enough to attack.
/// type Toy = Hfev<128, 17, 31, 4, 4, 2>;
///
/// let key = SigningKey::<Toy>::from_seed(&[7; 16])?;
/// assert!(key.verifying_key().verify(b"message", &key.sign(b"message", &mut rng)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SigningKey<P: ParameterSet> {
    seed: Zeroizing<Vec<u8>>,
    pub(crate) trapdoor: Box<SecretKey>,
    fuse: Arc<Fuse>,
    backend: Backend,
    set: PhantomData<fn() -> P>,
}

impl<P: ParameterSet> SigningKey<P> {
    /// The bytes of a seed.
    pub const SEED_LEN: usize = P::PARAMETERS.level().seed_len();

    /// The key with this seed. Every seed of [`Self::SEED_LEN`] bytes is valid.
    pub fn from_seed(seed: &[u8]) -> Result<Self, DecodeError> {
        DecodeError::check_len(Self::SEED_LEN, seed)?;
        let backend = Backend::detect();
        let expand = || Box::new(SecretKey::expand(P::PARAMETERS, seed, backend));
        let trapdoor = wiping_stack(Depth::Any, expand);
        Ok(Self {
            seed: seed.to_vec().into(),
            trapdoor,
            fuse: Arc::default(),
            backend,
            set: PhantomData,
        })
    }

    /// The seed, which is the key's whole encoding.
    pub fn to_seed(&self) -> Zeroizing<Vec<u8>> {
        self.seed.clone()
    }

    /// Forces a back end, for this key and the public keys made from it.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Computes the public key, anew on each call (Algorithm 1 of the paper).
    pub fn verifying_key(&self) -> VerifyingKey<P> {
        let map = wiping_stack(Depth::Any, || self.trapdoor.public_map(self.backend));
        let map = PublicMap::new(map).expect("the key has the set's parameters");
        VerifyingKey::from(map).with_backend(self.backend)
    }

    /// Signs `message` (Algorithm 4 of the paper). It asks `rng` for bytes in the same order and amounts
    /// as the set's other implementations, so the same random bytes give the same signature.
    ///
    /// Any generator is accepted, so that experiments can be repeated. But whoever can predict its output
    /// learns the vinegar, which must stay secret.
    pub fn sign<R: TryRng + ?Sized>(
        &self,
        message: &[u8],
        rng: &mut R,
    ) -> Result<Signature<P>, SignError> {
        let (digest, mut bytes) =
            (P::PARAMETERS.level().hash(&[message]), vec![0; Signature::<P>::LEN]);
        let sign = || {
            feistel::sign(&self.trapdoor, self.backend, &digest, &mut Generator(rng), &mut bytes)
        };
        self.fuse.guard(|| wiping_stack(Depth::Any, sign))?;
        Ok(Signature::from_checked(bytes))
    }
}

impl<P: ParameterSet> Clone for SigningKey<P> {
    fn clone(&self) -> Self {
        Self {
            seed: self.seed.clone(),
            trapdoor: self.trapdoor.clone(),
            fuse: self.fuse.clone(),
            ..*self
        }
    }
}

impl<P: ParameterSet> ZeroizeOnDrop for SigningKey<P> {}

impl<P: ParameterSet> fmt::Debug for SigningKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").finish_non_exhaustive()
    }
}
