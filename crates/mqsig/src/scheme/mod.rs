//! The traits through which this crate's public types, the *facade*, call a scheme. Each submodule named for
//! a scheme is its *adapter*, which implements them.
//!
//! The facade knows names, lengths and traits. A scheme owns everything else: the length of its
//! seed, how that is expanded, how a message is hashed, and how random bytes are used. An adapter
//! only forwards to the scheme's crate. Behind these traits nothing is generic over the set, so
//! every kernel is compiled once, in its own crate.

mod hfev;
#[cfg(feature = "layered")]
mod layered;
#[cfg(feature = "mayo")]
mod mayo;
mod message;
#[cfg(feature = "multihfe")]
mod multihfe;
#[cfg(feature = "oil-and-vinegar")]
mod randomness;
#[cfg(feature = "small-fields")]
pub mod small;
#[cfg(feature = "uov")]
mod uov;

use alloc::{boxed::Box, sync::Arc, vec::Vec};

pub use message::Message;
use simd::Backend;
#[cfg(feature = "small-fields")]
pub use small::SmallField;
use trapdoor::{
    Absorber, Level, NamedSeed, Random,
    ring::{MemberShape, Sampler},
    wipe::Depth,
};
use zeroize::Zeroizing;

pub use self::hfev::{Gemss, older_len};
#[cfg(feature = "mayo")]
pub use self::mayo::Mayo;
#[cfg(feature = "uov")]
pub use self::uov::Uov;
use crate::{Error, hazmat::Challenge, shared::facts::Standing};

/// What is known of a custom set of an unbroken family.
#[cfg(any(feature = "mayo", feature = "uov"))]
const NOT_STUDIED: &str = "these numbers are not a published set, and mqsig has not studied them";

/// A callback for a long computation. It gets the number of steps done, and the total.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// A signature scheme with its parameters. Callers check all lengths first.
pub trait Scheme: Sync {
    fn standing(&self) -> Standing;

    fn numbers(&'static self) -> Numbers;

    /// The answer of [`crate::Set::is_separated`]. No other code depends on it.
    fn is_separated(&self) -> bool;

    /// A fresh hash state, which takes a message in pieces.
    fn absorber(&self) -> Absorber;

    /// If its keys can form rings: the size of their maps, and the level that hashes the message.
    fn ring(&self) -> Option<(MemberShape, Level)> {
        None
    }

    fn expand(
        &'static self,
        seed: NamedSeed<'_>,
        backend: Backend,
        progress: Progress<'_>,
    ) -> Box<dyn Secret>;

    /// Whether a key expands its seed as soon as it is loaded. A fault in a seed that waits to be expanded
    /// would reach both the signer and its check.
    fn expands_when_loaded(&self) -> bool {
        false
    }

    /// The length of a second encoding of the secret key, which is the seed and then its expansion.
    fn expanded_len(&self) -> Option<usize> {
        None
    }

    /// Reads an expanded secret key. `None` if it is not what its own seed expands to.
    fn decode_expanded(&'static self, _backend: Backend, _bytes: &[u8]) -> Option<Box<dyn Secret>> {
        None
    }

    /// How much stack signing uses once the key is expanded, and so how much must be wiped.
    fn signing_depth(&self) -> Depth {
        Depth::Any
    }

    fn decode_public(&'static self, bytes: &[u8]) -> Result<Arc<dyn Public>, Error>;

    /// Like [`Self::decode_public`], but `write` supplies the `len` bytes. A scheme can let it write straight
    /// into the key's own memory.
    fn public_from_writer(
        &'static self,
        len: usize,
        write: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Arc<dyn Public>, Error> {
        let mut bytes = alloc::vec![0; len];
        write(&mut bytes);
        self.decode_public(&bytes)
    }

    /// This scheme as an [`InPlace`], if it can verify with a public key that is not decoded.
    fn in_place(&'static self) -> Option<&'static dyn InPlace> {
        None
    }

    /// Refuses bytes that are not the one valid encoding of a signature.
    fn check_signature(&self, bytes: &[u8]) -> Result<(), Error>;

    /// The value that a signature of this message must give. A scheme with a salt reads it from `signature`.
    fn challenge(
        &self,
        _: Message<'_>,
        _signature: Option<&[u8]>,
    ) -> Result<Challenge, NoChallenge> {
        Err(NoChallenge::NoSingleSystem)
    }
}

/// Why a message has no [`Challenge`].
pub enum NoChallenge {
    NoSingleSystem,
    NoSalt,
    Other(Error),
}

impl From<Error> for NoChallenge {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// A secret key's settings.
#[derive(Clone, Copy)]
pub struct Settings {
    pub backend: Backend,
    /// If this is off, a scheme whose fault check takes a real share of the time leaves it out.
    pub checks_faults: bool,
    /// If this is off, MAYO and UOV take fresh bytes from the operating system when they get no generator.
    pub is_deterministic: bool,
}

/// The inputs of one signing operation.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub seed: NamedSeed<'a>,
    pub message: Message<'a>,
    pub settings: Settings,
}

/// The inputs for signing many messages without a generator.
#[derive(Clone, Copy)]
pub struct BatchRequest<'a> {
    pub seed: NamedSeed<'a>,
    /// There is at least one.
    pub messages: &'a [&'a [u8]],
    pub settings: Settings,
}

/// An expanded seed, wiped on drop.
pub trait Secret: Send + Sync {
    /// Does the precomputation that the key would otherwise put off until it has made several signatures.
    fn prepare(&self, _backend: Backend) {}

    /// See [`Scheme::expanded_len`].
    fn encode_expanded(&self, _backend: Backend) -> Option<Zeroizing<Vec<u8>>> {
        None
    }

    fn public(&self, backend: Backend) -> Arc<dyn Public>;

    /// Writes the public key's encoding.
    fn write_public(&self, backend: Backend, out: &mut [u8]) {
        out.copy_from_slice(&self.public(backend).encode());
    }

    /// Writes a signature. The scheme decides what it does without a generator.
    fn sign(
        &self,
        request: Request<'_>,
        random: Option<&mut dyn Random>,
        signature: &mut [u8],
    ) -> Result<(), Error>;

    /// Signs each message without a generator, and writes the signatures end to end.
    fn sign_batch(&self, request: BatchRequest<'_>, signatures: &mut [u8]) -> Result<(), Error> {
        let BatchRequest { seed, messages, settings } = request;
        let len = signatures.len() / messages.len();
        for (parts, signature) in messages.chunks(1).zip(signatures.chunks_exact_mut(len)) {
            let message = Message::Parts(parts);
            self.sign(Request { seed, message, settings }, None, signature)?;
        }
        Ok(())
    }

    fn trapdoor(&self) -> Option<Trapdoor<'_>>;

    /// The trapdoor in the form that ring signing needs, if the scheme has [rings](Scheme::ring).
    fn sampler(&self) -> Option<&dyn Sampler> {
        None
    }
}

/// A decoded public key.
pub trait Public: Send + Sync {
    fn encode(&self) -> Vec<u8>;

    /// The quadratic map, if the key is one.
    fn map(&self) -> Option<Map<'_>>;

    fn verify(
        &self,
        backend: Backend,
        message: Message<'_>,
        signature: &[u8],
    ) -> Result<bool, Error>;

    fn verify_batch(&self, backend: Backend, messages: &[&[u8]], signatures: &[&[u8]])
    -> Vec<bool>;

    /// The same key in a form that verifies faster, if there is one.
    fn prepare(&self, _backend: Backend) -> Option<Arc<dyn Public>> {
        None
    }
}

/// Verification straight from a public key's encoding.
pub trait InPlace: Sync {
    /// Refuses bytes that are not the one valid encoding of a key.
    fn check_public(&self, bytes: &[u8]) -> Result<(), Error>;

    fn verify(
        &self,
        backend: Backend,
        key: &[u8],
        message: Message<'_>,
        signature: &[u8],
    ) -> Result<bool, Error>;
}

/// A set's parameters, as its scheme's crate has them.
#[derive(PartialEq)]
pub enum Numbers {
    Hfev(&'static ::hfev::scheme::Scheme),
    #[cfg(feature = "layered")]
    Layered(&'static ::layered::Parameters),
    #[cfg(feature = "multihfe")]
    Multihfe(&'static ::multihfe::Parameters),
    #[cfg(feature = "mayo")]
    Mayo(&'static ::mayo::Parameters),
    #[cfg(feature = "uov")]
    Uov(&'static ::uov::Parameters),
}

/// A public map, by the form in which it is stored.
pub enum Map<'a> {
    Binary(&'a mq::QuadraticMap),
    #[cfg(feature = "small-fields")]
    SmallField(&'a mq::small::QuadraticMap),
    #[cfg(feature = "oil-and-vinegar")]
    Oil(oil::PublicMap<'a>),
}

/// The secret maps, by their kind.
pub enum Trapdoor<'a> {
    Hfev(::hfev::hazmat::SecretMaps<'a>),
    #[cfg(feature = "small-fields")]
    SmallField(trapdoor::small::hazmat::SecretMaps<'a>),
    #[cfg(feature = "oil-and-vinegar")]
    Oil(&'a oil::OilSpace),
}
