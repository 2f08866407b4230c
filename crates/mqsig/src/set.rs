//! Parameter sets, as data and as types.

use alloc::boxed::Box;
use core::{
    fmt,
    hash::{Hash, Hasher},
};

use crypto_common::array::ArraySize;
use sha3::{Digest, digest::Update};
use trapdoor::Level;

use crate::{Design, DesignError, Error, Kind, MessageHasher, names, scheme::Scheme};

/// A type that names a parameter set, such as [`crate::Gemss128`].
pub trait ParameterSet: 'static {
    /// The set as data.
    const SET: &'static Set;

    /// The hash that is applied to messages, for the digest and prehash traits.
    type Hash: Digest + Update;

    /// The length of a seed.
    type SeedSize: ArraySize;
}

/// The type parameter of keys and signatures: a [`ParameterSet`], or [`AnySet`].
pub trait SetChoice: 'static {
    /// The set, if the type fixes it.
    const FIXED: Option<&'static Set>;
}

impl<S: ParameterSet> SetChoice for S {
    const FIXED: Option<&'static Set> = Some(S::SET);
}

/// Marks a key or signature whose [`Set`] is chosen at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnySet {}

impl SetChoice for AnySet {
    const FIXED: Option<&'static Set> = None;
}

/// What is known of a set's security. No set here should protect real data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A published attack costs far less than the claimed level.
    Broken,
    /// A published attack on the scheme that it is a special case of should carry over.
    PresumedBroken,
    /// An attack is published, which leaves the claimed level unsupported.
    Attacked,
    /// The scheme that it modifies is broken, and no analysis of the modification is known.
    ParentBroken,
    /// A custom set is really another scheme, whose attacks are not covered here.
    Unassessed,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Broken => "broken",
            Self::PresumedBroken => "presumed broken",
            Self::Attacked => "attacked",
            Self::ParentBroken => "parent broken",
            Self::Unassessed => "unassessed",
        })
    }
}

/// A parameter set as data: its name, sizes and status.
///
/// ```
/// let set = mqsig::Set::find("Red-GeMSS_128")?;
/// assert_eq!((set.name(), set.signature_len()), ("redgemss128", 36));
/// # Ok::<(), mqsig::Error>(())
/// ```
pub struct Set {
    pub(crate) name: &'static str,
    description: &'static str,
    pub(crate) scheme: &'static dyn Scheme,
}

impl Set {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        description: &'static str,
        scheme: &'static dyn Scheme,
    ) -> Self {
        assert!(is_valid_name(name), "{}", DesignError::Name.message());
        Self { name, description, scheme }
    }

    /// A set whose numbers are known only at run time. Its kilobyte of memory is never freed, and
    /// each call makes a set that equals no other.
    ///
    /// ```
    /// use mqsig::{Design, Set};
    ///
    /// let set = Set::custom("toy", Design::new(128, 17, 31, 4, 4, 2))?;
    /// assert_eq!(set.signature_len(), 6);
    /// assert!(Set::custom("toy", Design::new(128, 17, 31, 4, 4, 2).modulus([2])).is_err());
    /// # Ok::<(), mqsig::DesignError>(())
    /// ```
    pub fn custom(name: &str, design: Design) -> Result<&'static Self, DesignError> {
        Self::leak(name, design.check()?)
    }

    /// The same for Rainbow, TTS and HiMQ-3. The level is only a claim.
    #[cfg(feature = "layered")]
    pub fn custom_layered(
        name: &str,
        claimed_level: usize,
        parameters: layered::Parameters,
    ) -> Result<&'static Self, DesignError> {
        Self::leak(name, crate::scheme::small::SmallField { parameters, claimed_level })
    }

    /// The same for HMFEv and 3IC-p. The level is only a claim.
    #[cfg(feature = "multihfe")]
    pub fn custom_multihfe(
        name: &str,
        claimed_level: usize,
        parameters: multihfe::Parameters,
    ) -> Result<&'static Self, DesignError> {
        if parameters.scheme() == multihfe::Scheme::MultiHfe {
            return Err(DesignError::Encryption);
        }
        Self::leak(name, crate::scheme::small::SmallField { parameters, claimed_level })
    }

    fn leak(name: &str, scheme: impl Scheme + 'static) -> Result<&'static Self, DesignError> {
        if !is_valid_name(name) {
            return Err(DesignError::Name);
        }
        let (name, scheme) = (Box::leak(Box::<str>::from(name)), Box::leak(Box::new(scheme)));
        Ok(Box::leak(Box::new(Self::new(name, "custom", scheme))))
    }

    /// All named signature sets of the enabled features.
    pub fn all() -> &'static [&'static Self] {
        &crate::sets::ALL
    }

    /// The named set. Letter case, `-` and `_` do not matter. The names that PQClean, SUPERCOP and
    /// BouncyCastle use work too, and `himq3p` finds `himq3f`.
    ///
    /// A set of a family whose Cargo feature is off is unknown.
    pub fn find(name: &str) -> Result<&'static Self, Error> {
        Self::lookup(name, &names::translated(name))
    }

    /// The set in a file's label. Another implementation's name there belongs to a custom set.
    #[cfg(feature = "pem")]
    pub(crate) fn find_own(name: &str) -> Result<&'static Self, Error> {
        Self::lookup(name, &names::plain(name))
    }

    fn lookup(name: &str, plain: &str) -> Result<&'static Self, Error> {
        #[cfg(feature = "multihfe")]
        if let Some(set) = crate::kem::KemSet::all().iter().find(|set| set.name() == plain) {
            return Err(Error::NotForSignatures(set.name()));
        }
        let set = Self::all().iter().find(|set| set.name == plain);
        set.copied().ok_or_else(|| Error::UnknownSet(name.into()))
    }

    /// The name, in lower case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What sets it apart, in a few words.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Whether keys depend on the set's name, and signing mixes the seed and the message into the
    /// caller's random bytes. True of the sets that mqsig defines, and false of published ones.
    pub fn is_separated(&self) -> bool {
        self.scheme.is_separated()
    }

    /// The numbers of its trapdoor, if that is HFEv-.
    pub fn hfev_parameters(&self) -> Option<&'static hfev::Parameters> {
        self.scheme.parameters().downcast_ref()
    }

    /// The numbers of its trapdoor, if that is Rainbow, TTS or HiMQ-3.
    #[cfg(feature = "layered")]
    pub fn layered_parameters(&self) -> Option<&'static layered::Parameters> {
        self.scheme.parameters().downcast_ref()
    }

    /// The numbers of its trapdoor, if that is HMFEv or 3IC-p.
    #[cfg(feature = "multihfe")]
    pub fn multihfe_parameters(&self) -> Option<&'static multihfe::Parameters> {
        self.scheme.parameters().downcast_ref()
    }

    /// The number α of combined equations, if it has the dual mode.
    pub fn dual_mode(&self) -> Option<usize> {
        self.scheme.dual_mode().map(|mode| mode.combinations())
    }

    /// The number of ring members that it was designed for, if it was designed for rings.
    pub fn ring_size(&self) -> Option<usize> {
        crate::sets::RING_SIZES.iter().find(|(set, _)| *set == self).map(|&(_, size)| size)
    }

    /// The family of schemes, such as `gemss`.
    pub fn family(&self) -> &'static str {
        self.scheme.family().name
    }

    /// What is known of its security.
    pub fn status(&self) -> Status {
        self.scheme.family().status
    }

    /// The reason for the status, in a few words.
    pub fn attack(&self) -> &'static str {
        self.scheme.family().attack
    }

    /// The level in bits that the set was designed for, and does not reach.
    pub fn claimed_level(&self) -> usize {
        self.scheme.claimed_level()
    }

    /// The bytes of a secret key, which is a seed.
    pub fn seed_len(&self) -> usize {
        self.level().seed_len()
    }

    /// The bytes of a public key.
    pub fn public_key_len(&self) -> usize {
        self.scheme.public_key_len()
    }

    /// The bytes of a signature.
    pub fn signature_len(&self) -> usize {
        self.scheme.signature_len()
    }

    /// A hasher whose result suits the prehash traits, for messages that arrive in pieces.
    pub fn hasher(&self) -> MessageHasher {
        MessageHasher::new(self.level())
    }

    pub(crate) fn level(&self) -> Level {
        self.scheme.level()
    }

    /// Refuses a key of the wrong length.
    pub(crate) fn check_key_len(
        &self,
        kind: Kind,
        expected: usize,
        found: usize,
    ) -> Result<(), Error> {
        let is_older = crate::scheme::hfev::older_len(self.name, kind) == Some(found);
        let older = Error::OlderFormat { set: self.name, kind };
        kind.check_len(self.name, expected, found)
            .map_err(|error| if is_older { older } else { error })
    }

    /// Refuses this set where another is expected.
    pub(crate) fn check_is(&'static self, expected: Option<&'static Self>) -> Result<(), Error> {
        match expected {
            Some(expected) if expected != self => {
                Err(Error::WrongSet { expected: expected.name, found: self.name })
            }
            _ => Ok(()),
        }
    }
}

const fn is_valid_name(name: &str) -> bool {
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9', tail @ ..] = rest {
        rest = tail;
    }
    rest.is_empty() && !name.is_empty() && name.len() <= 40
}

impl PartialEq for Set {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other)
    }
}

impl Eq for Set {}

impl Hash for Set {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
