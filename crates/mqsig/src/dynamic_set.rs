//! A set for signatures or for key encapsulation, for programs that take whichever their user names.

use alloc::string::String;
use core::fmt;

use crate::{DefinitionError, Error, Kind, Set, Status, kem::KemSet};

/// A set for signatures or one for key encapsulation.
///
/// ```
/// use mqsig::{DynamicSet, Kind};
///
/// let set = DynamicSet::find("multihfe3")?;
/// assert_eq!(set.output_kind(), Kind::Ciphertext);
/// assert!(set.for_signatures().is_err());
/// # Ok::<(), mqsig::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DynamicSet {
    /// A set for signatures.
    Signature(&'static Set),
    /// A set for key encapsulation.
    Kem(&'static KemSet),
}

/// The methods that both kinds of set have.
macro_rules! forward {
    ($($method:ident -> $type:ty),+) => {
        $(#[doc = concat!("See [`Set::", stringify!($method), "`].")]
        pub fn $method(self) -> $type {
            match self {
                Self::Signature(set) => set.$method(),
                Self::Kem(set) => set.$method(),
            }
        })+
    };
}

impl DynamicSet {
    forward!(
        name -> &'static str, family -> &'static str, description -> &'static str,
        status -> Status, attack -> &'static str, claimed_level -> usize,
        seed_len -> usize, public_key_len -> usize, is_custom -> bool, definition -> String
    );

    /// All named sets. Those for signatures come first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        let signatures = Set::all().iter().copied().map(Self::Signature);
        signatures.chain(KemSet::all().iter().copied().map(Self::Kem))
    }

    /// The named set, whether it is for signatures or for key encapsulation. [`Set::find`] lists the
    /// spellings.
    pub fn find(name: &str) -> Result<Self, Error> {
        KemSet::find(name).map(Self::Kem).or_else(|_| Set::find(name).map(Self::Signature))
    }

    /// Makes a custom set by [`Set::define`] or [`KemSet::define`], whichever the definition's family needs.
    pub fn define(name: &str, definition: &str) -> Result<Self, DefinitionError> {
        match Set::define(name, definition) {
            Err(DefinitionError::NotForSignatures) => {
                KemSet::define(name, definition).map(Self::Kem)
            }
            result => result.map(Self::Signature),
        }
    }

    /// The signature set, or an error if this is a set for key encapsulation.
    pub fn for_signatures(self) -> Result<&'static Set, Error> {
        match self {
            Self::Signature(set) => Ok(set),
            Self::Kem(set) => Err(Error::NotForSignatures(set.name())),
        }
    }

    /// The set for key encapsulation, or an error if this is a signature set.
    pub fn for_encapsulation(self) -> Result<&'static KemSet, Error> {
        match self {
            Self::Signature(set) => Err(Error::NotForEncapsulation(set.name())),
            Self::Kem(set) => Ok(set),
        }
    }

    /// What it makes besides keys: a signature or a ciphertext.
    pub fn output_kind(self) -> Kind {
        match self {
            Self::Signature(_) => Kind::Signature,
            Self::Kem(_) => Kind::Ciphertext,
        }
    }

    /// The bytes of a signature or a ciphertext.
    pub fn output_len(self) -> usize {
        match self {
            Self::Signature(set) => set.signature_len(),
            Self::Kem(set) => set.ciphertext_len(),
        }
    }

    /// Refuses a set that [may not sign](Set::check_may_sign), because a new key of it would be of no use.
    pub fn check_may_have_new_keys(self) -> Result<(), Error> {
        self.for_signatures().map_or(Ok(()), Set::check_may_sign)
    }

    /// See [`Set::expanded_key_len`].
    pub fn expanded_key_len(self) -> Option<usize> {
        self.for_signatures().ok()?.expanded_key_len()
    }
}

impl From<&'static Set> for DynamicSet {
    fn from(set: &'static Set) -> Self {
        Self::Signature(set)
    }
}

impl From<&'static KemSet> for DynamicSet {
    fn from(set: &'static KemSet) -> Self {
        Self::Kem(set)
    }
}

impl fmt::Display for DynamicSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
