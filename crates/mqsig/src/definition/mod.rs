//! A set's *definition*: its family and its numbers, as one line of text.
//!
//! A custom set's PEM files carry its definition, which is how they can be read with no other help.

mod limits;
mod table;
mod text;

use alloc::string::String;

#[cfg(feature = "multihfe")]
use crate::kem::KemSet;
use crate::{DesignError, Error, Set, scheme};

/// Why a text defines no set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DefinitionError {
    /// The text has more than [`Set::MAX_DEFINITION_LEN`] bytes.
    #[error("a set's parameters take at most {} bytes", Set::MAX_DEFINITION_LEN)]
    TooLong,

    /// The first word is not the name of a family, or that family's Cargo feature is off.
    #[error("unknown family {}", crate::names::quoted(.0))]
    Family(String),

    /// The family needs this parameter.
    #[error("this family needs the parameter {0}")]
    Missing(&'static str),

    /// The family has no parameter of this name, or it was given twice.
    #[error("the parameter {} is repeated, or is not one of this family's", crate::names::quoted(.0))]
    Unexpected(String),

    /// This parameter's value is of the wrong kind.
    #[error("the parameter {name} must be {expected}")]
    Value {
        /// The parameter.
        name: &'static str,
        /// What it must be.
        expected: &'static str,
    },

    /// The name or the numbers make no set. The value says why.
    #[error("{0}")]
    Invalid(&'static str),

    /// The set would take too long to use. The value says which limit it is past.
    #[error("these parameters ask for too much work: {0}")]
    TooCostly(&'static str),

    /// [`Set::MAX_DEFINED`] other sets were defined already.
    #[error("too many custom sets: one process can define {}", Set::MAX_DEFINED)]
    TableFull,

    /// The family is for key encapsulation, and a signature scheme was needed.
    #[error("this family is for key encapsulation, not for signatures")]
    NotForSignatures,

    /// The family is a signature scheme, and key encapsulation was needed.
    #[error("this family is for signatures, not for key encapsulation")]
    NotForEncapsulation,
}

impl From<DesignError> for DefinitionError {
    fn from(error: DesignError) -> Self {
        Self::Invalid(error.message())
    }
}

/// A definition whose numbers make sense.
#[derive(Clone, PartialEq)]
#[allow(
    clippy::large_enum_variant,
    reason = "it is made once for a file, and then kept on the heap"
)]
enum Checked {
    Hfev(scheme::Gemss),
    #[cfg(feature = "layered")]
    Layered(scheme::SmallField<layered::Parameters>),
    #[cfg(feature = "multihfe")]
    Multihfe(scheme::SmallField<multihfe::Parameters>),
    #[cfg(feature = "multihfe")]
    Kem {
        parameters: multihfe::Parameters,
        level: usize,
    },
    #[cfg(feature = "mayo")]
    Mayo(scheme::Mayo),
    #[cfg(feature = "uov")]
    Uov(scheme::Uov),
}

impl Set {
    /// How many different sets [`Self::define`] and the PEM readers can make in one process.
    pub const MAX_DEFINED: usize = 4096;

    /// The most bytes of a definition.
    pub const MAX_DEFINITION_LEN: usize = 1024;

    /// Makes a custom set from a name and a *definition*, which is a line of text with its family and
    /// numbers.
    ///
    /// The text may come from an untrusted source, because the limits below bound its cost.
    ///
    /// ```
    /// use mqsig::Set;
    ///
    /// let set = Set::define("toy", "hfev degree=17 n=23 delta=3 vinegar=4 iterations=1")?;
    /// assert_eq!(set.signature_len(), 4);
    /// assert_eq!(set.definition(), "hfev level=128 degree=17 n=23 delta=3 vinegar=4 iterations=1");
    /// assert!(core::ptr::eq(set, Set::define("toy", &set.definition())?));
    /// # Ok::<(), mqsig::DefinitionError>(())
    /// ```
    ///
    /// A definition is a family, and then parameters as `name=value` in any order. Every family
    /// also takes `level`, which is 128 unless given.
    ///
    /// | Family | Needs | May have |
    /// |---|---|---|
    /// | `hfev` | `degree`, `n`, `delta`, `vinegar` | `iterations` (4), and the options of [`Design`](crate::Design): `modulus=7,2,1`, `sparse`, `projection`, `dual-mode`, `salted=true`, `separated=true`, `round2=true` |
    /// | `rainbow`, `tts`, `himq3`, `himq3f` | `field`, `vinegar`, `layers=4,4` | |
    /// | `hmfev` | `field`, `unknowns`, `degree`, `vinegar` | |
    /// | `3icp` | `degree` | |
    /// | `uov` | `field`, `n`, `m` | `compact=true` |
    /// | `mayo` | `n`, `m`, `oil`, `vectors` | `round` (3) |
    ///
    /// # Limits
    ///
    /// Each different set stays in memory until the process ends. There is room for [`Self::MAX_DEFINED`]
    /// sets, of about a kilobyte each. Defining the same set again takes no more room.
    ///
    /// No definition gives a public key of more than 14 MB. Signing with HFEv- could still take hours, so
    /// that family has two more limits:
    ///
    /// - Its degree D may be at most 2049.
    /// - The work of one signature may be at most 2^50, which is about 1.5 times that of the slowest named set.
    ///   The work is counted as (D + 64)² · (n + 128)³ for each time that the signer looks for roots. A set
    ///   past that limit [cannot sign](Self::check_may_sign). It is still defined, so that its stored files
    ///   open and verify, if its work times n / (n + 128) is within the limit.
    ///
    /// [`Self::custom`] has no such limits.
    pub fn define(name: &str, definition: &str) -> Result<&'static Self, DefinitionError> {
        let checked = text::parse(definition)?;
        #[cfg(feature = "multihfe")]
        if matches!(checked, Checked::Kem { .. }) {
            return Err(DefinitionError::NotForSignatures);
        }
        Ok(table::intern(name, &checked)?.signature_set())
    }

    /// Refuses a set from [`Self::define`] that is past the limit on signing. Its keys would give the same
    /// error for every message, so ask before you make one.
    pub fn check_may_sign(&self) -> Result<(), Error> {
        self.may_sign.then_some(()).ok_or(limits::TOO_SLOW.into())
    }

    /// Its family and numbers, in the form that [`Self::define`] reads. This text never changes, because
    /// [fingerprints](crate::Fingerprint) are hashed from it.
    pub fn definition(&self) -> String {
        text::of_numbers(self.scheme.numbers(), self.claimed_level())
    }
}

#[cfg(feature = "multihfe")]
impl KemSet {
    /// Makes a custom set for key encapsulation from a name and a definition, as [`Set::define`] does for
    /// signatures. The only family is `multihfe`, which needs `unknowns` and `degree`.
    pub fn define(name: &str, definition: &str) -> Result<&'static Self, DefinitionError> {
        let checked @ Checked::Kem { parameters, level } = text::parse(definition)? else {
            return Err(DefinitionError::NotForEncapsulation);
        };
        Ok(table::intern(name, &checked)?.kem_set(parameters, level))
    }

    /// Its family and numbers, in the form that [`Self::define`] reads.
    pub fn definition(&self) -> String {
        text::of_multihfe(self.parameters(), self.claimed_level())
    }
}

impl From<DefinitionError> for Error {
    fn from(error: DefinitionError) -> Self {
        Self::Definition(error)
    }
}
