//! What can go wrong, in words that name the cause.

mod kind;
#[cfg(all(feature = "alloc", feature = "rings"))]
mod ring;

#[cfg(feature = "alloc")]
use alloc::string::String;

pub use kind::Kind;
#[cfg(all(feature = "alloc", feature = "rings"))]
pub use ring::RingError;
use scheme::Malformed;
#[cfg(feature = "alloc")]
use scheme::SignError;

use crate::name::Name;

/// Why input was refused, or signing failed.
///
/// The `signature` traits return their own opaque error, whose `source` is one of these. A
/// signature that is merely invalid has no source.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No set has this name, or its family's Cargo feature is off.
    #[error("unknown parameter set {}", scheme::Quoted(.0))]
    #[cfg(feature = "alloc")]
    UnknownSet(String),

    /// The set is for key encapsulation, and a signature scheme was needed.
    #[error("{0} is for key encapsulation, not for signatures")]
    NotForSignatures(Name),

    /// The set is a signature scheme, and key encapsulation was needed.
    #[error("{0} is for signatures, not for key encapsulation")]
    NotForEncapsulation(Name),

    /// The parameters in a file define no set.
    #[error("bad parameters: {0}")]
    #[cfg(feature = "alloc")]
    Definition(scheme::DefinitionError),

    /// An encoding is too short or too long.
    #[error("wrong length: a {set} {kind} has {expected} bytes, not {found}")]
    Length {
        /// The set that it was read as.
        set: Name,
        /// What it was read as.
        kind: Kind,
        /// The right length.
        expected: usize,
        /// Its length.
        found: usize,
    },

    /// A key has the length that it had in GeMSS's format before April 2020, which is not supported. Secret
    /// keys were not seeds in that format.
    #[error(
        "this has the length of a {set} {kind} in the older, expanded format \
         (before April 2020), which is not supported"
    )]
    OlderFormat {
        /// The set that it was read as.
        set: Name,
        /// What it was read as.
        kind: Kind,
    },

    /// An expanded secret key is not what its own seed expands to.
    #[error(
        "this expanded {0} secret key disagrees with its own seed; it is damaged, or of another set"
    )]
    InconsistentKey(Name),

    /// An unused bit is not zero.
    #[error("a padding bit of the {0} is set")]
    Padding(Kind),

    /// Five bits that should be an element of GF(31) are all ones.
    #[error("the {0} holds the number 31, which is not an element of GF(31)")]
    Range(Kind),

    /// A key or signature belongs to another set.
    #[error("wrong parameter set: expected {expected}, found {found}{}", if .expected == .found { " with other parameters" } else { "" })]
    WrongSet {
        /// The set that was needed.
        expected: Name,
        /// The set that was given.
        found: Name,
    },

    /// A public key's file is of a custom set, and the caller did not name that set.
    #[error(
        "this public key is of a custom set, which may be weak enough to accept forgeries; \
         it is read only if you name its set"
    )]
    CustomSet,

    /// A file holds something else than was asked for.
    #[error("wrong kind of file: expected a {expected}, found a {found}")]
    WrongKind {
        /// What was needed.
        expected: Kind,
        /// What was given.
        found: Kind,
    },

    /// Text has no line that begins a PEM block.
    #[error("not a PEM file: it has no \"-----BEGIN\" line")]
    NotPem,

    /// Text is not one well-formed PEM block of ours. The value says why.
    #[error("bad PEM: {0}")]
    #[cfg(feature = "alloc")]
    Pem(String),

    /// Nobody has given this set an object identifier, so it has no standard key files.
    #[error("{0} has no object identifier, so it has no PKCS#8 or SubjectPublicKeyInfo form")]
    NoIdentifier(Name),

    /// A standard key file is for an algorithm that mqsig does not have.
    #[error("the key's algorithm {0} is not one of mqsig's")]
    #[cfg(feature = "alloc")]
    UnknownIdentifier(String),

    /// A standard key file fits two sets that share an identifier, and the caller did not name one.
    #[error(
        "this {kind} is of {} or of {}, and its file does not say which; it is read only if you name its set",
        .sets[0], .sets[1]
    )]
    UnknownRound {
        /// What the file holds.
        kind: Kind,
        /// The sets that it fits.
        sets: [Name; 2],
    },

    /// A standard key file is damaged. The value says why.
    #[error("bad key file: {0}")]
    #[cfg(feature = "alloc")]
    KeyFile(String),

    /// A prehash does not have the length of the set's hash.
    #[error("wrong length: the message digest must have {expected} bytes, not {found}")]
    DigestLength {
        /// The right length.
        expected: usize,
        /// Its length.
        found: usize,
    },

    /// The scheme hashes the whole message together with other data, so a digest is of no use to it.
    #[error("this scheme has no prehash form; give it the message, whole or as a stream")]
    NoPrehash,

    /// Signatures of this set are not the solutions of one system of equations.
    #[error(
        "a signature of {0} solves no single system: that needs one iteration, and no dual mode"
    )]
    NoSingleSystem(Name),

    /// The equations for a message depend on a signature's salt, and no signature was given.
    #[error("the equations of {0} depend on a salt, which must come from a signature")]
    NoSalt(Name),

    /// A ciphertext was changed, or made for another key.
    #[error("the ciphertext is not valid for this key")]
    Decapsulation,

    /// The keys cannot form a ring, or a signer or a signature does not belong to the ring.
    #[error(transparent)]
    #[cfg(all(feature = "alloc", feature = "rings"))]
    Ring(#[from] RingError),

    /// Signing failed, or the generator of a new key did.
    #[error(transparent)]
    #[cfg(feature = "alloc")]
    Sign(#[from] SignError),
}

impl Error {
    #[cfg(feature = "alloc")]
    pub(crate) fn of_generator(cause: impl core::fmt::Display) -> Self {
        SignError::Random(alloc::format!("{cause}")).into()
    }

    pub(crate) fn malformed(kind: Kind, cause: Malformed) -> Self {
        match cause {
            Malformed::Padding => Self::Padding(kind),
            Malformed::Range => Self::Range(kind),
        }
    }
}

#[cfg(feature = "alloc")]
impl From<scheme::DefinitionError> for Error {
    fn from(error: scheme::DefinitionError) -> Self {
        Self::Definition(error)
    }
}

/// Without `alloc`, the `signature` crate's error has no room for a source.
impl From<Error> for signature::Error {
    fn from(_error: Error) -> Self {
        #[cfg(feature = "alloc")]
        return Self::from_source(_error);
        #[cfg(not(feature = "alloc"))]
        Self::new()
    }
}
