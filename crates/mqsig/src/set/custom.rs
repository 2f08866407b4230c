//! Sets that are made at run time, and their *definitions*.
//!
//! A custom set's PEM files carry its definition, which is how they can be read with no other help.

use alloc::string::String;

use scheme::{Define, DefinitionError, Words};

use super::{Family, Set};
use crate::{error::Error, name::Name};

impl Set {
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
    /// assert_eq!(set, Set::define("toy", &set.definition())?);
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
    /// | `multihfe`, for key encapsulation | `unknowns`, `degree` | |
    /// | `uov` | `field`, `n`, `m` | `compact=true` |
    /// | `mayo` | `n`, `m`, `oil`, `vectors` | `round` (3) |
    /// | `snova` | `n`, `m`, `oil`, `block`, `vectors` | |
    ///
    /// # Limits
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
    pub fn define(name: &str, definition: &str) -> Result<Self, DefinitionError> {
        let (family, level) = Words::parse(definition, Family::read)?;
        let may_sign = match family {
            #[cfg(feature = "gemss")]
            Family::Hfev(scheme) => super::limits::may_sign(&scheme)?,
            #[allow(unreachable_patterns, reason = "the other families are features")]
            _ => true,
        };
        Ok(Self { may_sign, ..Self::of_family(name, family, level)? })
    }

    /// Refuses a set from [`Self::define`] that is past the limit on signing. Its keys would give the same
    /// error for every message, so ask before you make one.
    pub fn check_may_sign(&self) -> Result<(), Error> {
        if self.may_sign { Ok(()) } else { Err(super::TOO_SLOW.into()) }
    }

    /// Its family and numbers, in the form that [`Self::define`] reads. This text never changes, because
    /// [fingerprints](crate::Fingerprint) are hashed from it.
    pub fn definition(&self) -> String {
        self.definition_by(&self.family)
    }

    /// The same, from its own `scheme`. With a typed set, that links no other family.
    pub(crate) fn definition_by(&self, scheme: &impl Define) -> String {
        let mut text = String::new();
        scheme.write(self.claimed_level, &mut text).expect("a string takes any text");
        text
    }

    pub(crate) fn of_family(
        name: &str,
        family: Family,
        claimed_level: usize,
    ) -> Result<Self, DefinitionError> {
        let name = Name::custom(name, |name| Self::find(name).is_ok());
        Ok(Self::new(name.ok_or(DefinitionError::Invalid(Name::RULE))?, family, claimed_level))
    }
}
