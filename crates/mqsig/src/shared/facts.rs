//! What is known of any parameter set.

use core::fmt;

/// What is known of a set's security. Any set but a [candidate](Self::Candidate) is for study only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A published attack costs far less than the claimed level.
    Broken,
    /// It is a special case of a broken scheme, and the published attack on that should carry over.
    PresumedBroken,
    /// An attack is published, which leaves the claimed level unsupported.
    Attacked,
    /// It modifies a broken scheme, and no analysis of the modification is known.
    ParentBroken,
    /// A custom set whose attacks have not been studied here.
    Unassessed,
    /// In the third round of NIST's selection of additional signatures, as of December 2026. It is not
    /// a standard, its numbers may still change, and this code has had no audit.
    Candidate,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Broken => "broken",
            Self::PresumedBroken => "presumed broken",
            Self::Attacked => "attacked",
            Self::ParentBroken => "parent broken",
            Self::Unassessed => "unassessed",
            Self::Candidate => "candidate",
        })
    }
}

/// The description of every custom set, which is how one is recognised. The macros that declare sets repeat
/// this string as a literal.
pub const CUSTOM: &str = "custom";

/// A set's family, and how it stands against attacks.
#[derive(Clone, Copy)]
pub struct Standing {
    pub family: &'static str,
    pub status: Status,
    pub attack: &'static str,
    pub claimed_level: usize,
}

/// The bytes of a set's encodings.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sizes {
    pub seed: usize,
    pub public_key: usize,
    /// A signature or a ciphertext.
    pub output: usize,
}

/// The methods of a set that has the fields `name`, `description` and `sizes`, and the method `standing`.
macro_rules! facts {
    ($set:ident) => {
        impl $set {
            /// The name, in lower case.
            ///
            /// A custom set that is made at run time cannot pass for a named one. If it was given the name
            /// `mayo1`, its name here is `custom-mayo1`. Either spelling defines it, and its files hold the
            /// first.
            pub const fn name(&self) -> &'static str {
                self.name
            }

            /// What sets it apart, in a few words.
            pub const fn description(&self) -> &'static str {
                self.description
            }

            /// Whether this is a custom set, and not one of the named sets in [`Self::all`].
            pub fn is_custom(&self) -> bool {
                self.description == crate::shared::facts::CUSTOM
            }

            /// The family of schemes, such as `gemss`.
            pub fn family(&self) -> &'static str {
                self.standing().family
            }

            /// What is known of its security.
            pub fn status(&self) -> crate::Status {
                self.standing().status
            }

            /// The reason for the status, in a few words.
            pub fn attack(&self) -> &'static str {
                self.standing().attack
            }

            /// The strength that the set was designed for, as the base-2 logarithm of an attack's cost. This
            /// is only the designers' claim, and [`Self::status`] says whether it still stands.
            pub fn claimed_level(&self) -> usize {
                self.standing().claimed_level
            }

            /// The bytes of a secret key, which is a seed.
            pub const fn seed_len(&self) -> usize {
                self.sizes.seed
            }

            /// The bytes of a public key.
            pub const fn public_key_len(&self) -> usize {
                self.sizes.public_key
            }

            /// The name that files hold and that keys are derived from.
            #[cfg_attr(
                not(feature = "pem"),
                allow(dead_code, reason = "no key for encapsulation is derived from it")
            )]
            pub(crate) fn stored_name(&self) -> &'static str {
                crate::names::stored(self.name)
            }

            /// Refuses this set where another is expected.
            pub(crate) fn check_is(&self, expected: Option<&Self>) -> Result<(), crate::Error> {
                match expected {
                    Some(expected) if expected != self => {
                        Err(crate::Error::WrongSet { expected: expected.name, found: self.name })
                    }
                    _ => Ok(()),
                }
            }
        }

        impl core::fmt::Display for $set {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name)
            }
        }

        impl core::fmt::Debug for $set {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name)
            }
        }
    };
}
pub(crate) use facts;
