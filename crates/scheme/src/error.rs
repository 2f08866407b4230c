//! The errors that all schemes share.

#[cfg(feature = "alloc")]
use alloc::string::String;

/// Why signing gave no signature.
#[cfg(feature = "alloc")]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SignError {
    /// The caller's generator returned an error, whose text this is.
    #[error("the random generator failed: {0}")]
    Random(String),
    /// This many random attempts in a row failed. In a custom set that leaves the signer only a
    /// few guesses, the message has no signature. In any other set the generator is stuck.
    #[error(
        "signing made no progress in {0} attempts; a set with too few vinegar variables and \
         dropped equations has no signature for some messages, and with any other set the random \
         generator may be stuck"
    )]
    Attempts(usize),
    /// This signature or an earlier one failed the signer's own check, so memory or the processor is faulty.
    #[error("a hardware fault was detected, so this key signs nothing until it is loaded again")]
    Fault,
}

/// Why bytes of the right length are not the one valid encoding of a key, a signature or a ciphertext.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    /// An unused bit is not zero.
    Padding,
    /// A number is no element of the field.
    Range,
}
