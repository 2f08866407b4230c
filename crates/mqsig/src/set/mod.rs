//! A parameter set: as data, as a type, and as a definition.

#[cfg(feature = "alloc")]
mod custom;
pub mod family;
#[cfg(all(feature = "alloc", feature = "gemss"))]
mod limits;
pub mod marker;

use core::{
    fmt,
    hash::{Hash, Hasher},
};

pub use family::Family;
use scheme::{Profile, Status};

use crate::{
    error::{Error, Kind},
    name::Name,
};

#[cfg(feature = "alloc")]
const TOO_SLOW: scheme::DefinitionError = scheme::DefinitionError::TooCostly(
    "signing would take too long; lower the degree, n, the iterations or the projection",
);

/// A parameter set, which is one choice of a scheme's numbers. It is plain data: a name, a [`Family`], and what
/// follows from those.
///
/// ```
/// let set: &mqsig::Set = "Red-GeMSS_128".parse()?;
/// assert_eq!((set.name(), set.signature_len()), ("redgemss128", 36));
/// # Ok::<(), mqsig::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Set {
    pub(crate) name: Name,
    family: Family,
    claimed_level: usize,
    /// This and `signs` are copied out of `family`, so that reading them links no scheme.
    pub(crate) profile: Profile,
    signs: bool,
    /// Only a named set has one.
    pub(crate) description: Option<&'static str>,
    pub(crate) ring_size: Option<usize>,
    /// The bytes that a secret and a public key had in GeMSS's older format, whose secret keys were not seeds.
    pub(crate) older_key_lens: Option<[usize; 2]>,
    /// False for a set from a text that is past the limit on signing.
    may_sign: bool,
}

impl Set {
    /// A custom set.
    pub(crate) const fn new(name: Name, family: Family, claimed_level: usize) -> Self {
        Self {
            name,
            family,
            claimed_level,
            profile: family.profile(),
            signs: family.signs(),
            description: None,
            ring_size: None,
            older_key_lens: None,
            may_sign: true,
        }
    }

    /// The name, in lower case.
    ///
    /// A custom set that is made at run time cannot pass for a named one. If it was given the name `mayo1`, its
    /// name here is `custom-mayo1`. Either spelling defines it, and its files hold the first.
    pub const fn name(&self) -> &str {
        self.name.as_str()
    }

    /// What sets it apart, in a few words.
    pub fn description(&self) -> &'static str {
        self.description.unwrap_or("custom")
    }

    /// Whether this is a custom set, and not one of the named sets in [`Self::all_with_kem`].
    pub const fn is_custom(&self) -> bool {
        self.description.is_none()
    }

    /// Its scheme, with its numbers.
    pub const fn family(&self) -> &Family {
        &self.family
    }

    /// The name of its family of schemes, such as `gemss` or `rainbow`.
    pub const fn family_name(&self) -> &'static str {
        self.profile.standing.family
    }

    /// What is known of its security.
    pub const fn status(&self) -> Status {
        self.profile.standing.status
    }

    /// The reason for the status, in a few words.
    pub const fn attack(&self) -> &'static str {
        self.profile.standing.attack
    }

    /// The strength that the set was designed for, as the base-2 logarithm of an attack's cost. This is only the
    /// designers' claim, and [`Self::status`] says whether it still stands.
    pub const fn claimed_level(&self) -> usize {
        self.claimed_level
    }

    /// The number of ring members that it was designed for, if it was designed for rings.
    pub const fn ring_size(&self) -> Option<usize> {
        self.ring_size
    }

    /// The bytes of a secret key, which is a seed.
    pub const fn seed_len(&self) -> usize {
        self.profile.seed_len
    }

    /// The bytes of [an expanded secret key](crate::SigningKey::to_expanded), if the scheme has that form.
    pub const fn expanded_key_len(&self) -> Option<usize> {
        self.profile.expanded_key_len
    }

    /// The bytes of a public key.
    pub const fn public_key_len(&self) -> usize {
        self.profile.public_key_len
    }

    /// The bytes of a signature. It is zero in a set for key encapsulation.
    pub const fn signature_len(&self) -> usize {
        if self.signs { self.output_len() } else { 0 }
    }

    /// What it makes besides keys: a signature or a ciphertext.
    pub const fn output_kind(&self) -> Kind {
        if self.signs { Kind::Signature } else { Kind::Ciphertext }
    }

    /// The bytes of a signature or a ciphertext.
    pub const fn output_len(&self) -> usize {
        self.profile.output_len
    }

    /// Whether the message comes before the signature in a *signed message*, which is how NIST's API joins the
    /// two in one string of bytes. This is true only of UOV.
    pub const fn puts_message_first(&self) -> bool {
        self.profile.puts_message_first
    }

    /// Whether it is for signatures, and not for key encapsulation.
    pub const fn is_for_signatures(&self) -> bool {
        self.signs
    }

    /// Refuses any set but this one.
    pub fn check_is(&self, found: &Self) -> Result<(), Error> {
        if self == found { Ok(()) } else { Err(self.wrong_set(found.name)) }
    }

    pub(crate) fn wrong_set(&self, found: Name) -> Error {
        Error::WrongSet { expected: self.name, found }
    }

    /// Refuses a key, a signature or a ciphertext of the wrong length.
    pub(crate) fn check_len(&self, kind: Kind, found: usize) -> Result<(), Error> {
        let (expected, older) = match kind {
            Kind::SecretKey => (self.seed_len(), self.older_key_lens.map(|[secret, _]| secret)),
            Kind::PublicKey => {
                (self.public_key_len(), self.older_key_lens.map(|[_, public]| public))
            }
            _ => (self.output_len(), None),
        };
        match found {
            _ if found == expected => Ok(()),
            _ if Some(found) == older => Err(Error::OlderFormat { set: self.name, kind }),
            _ => Err(Error::Length { set: self.name, kind, expected, found }),
        }
    }
}

/// A named set equals only itself. Custom sets are equal if their names and their definitions are.
impl PartialEq for Set {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        if !self.is_custom() {
            return !other.is_custom() && self.name == other.name;
        }
        other.is_custom()
            && (self.name.stored(), self.claimed_level)
                == (other.name.stored(), other.claimed_level)
            && self.family == other.family
    }
}

impl Eq for Set {}

impl From<&Set> for Name {
    fn from(set: &Set) -> Self {
        set.name
    }
}

impl Hash for Set {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.stored().hash(state);
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
