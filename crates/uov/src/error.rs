//! Why bytes are refused.

/// Why bytes are not a key or a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The encoding is too short or too long.
    #[error("wrong length: expected {expected} bytes, not {found}")]
    Length {
        /// The right length.
        expected: usize,
        /// Its length.
        found: usize,
    },
    /// An expanded secret key is not what its first 32 bytes expand to.
    #[error("the expanded secret key disagrees with its own seed")]
    Inconsistent,
}

impl DecodeError {
    pub(crate) fn check_len(expected: usize, bytes: &[u8]) -> Result<(), Self> {
        let found = bytes.len();
        (found == expected).then_some(()).ok_or(Self::Length { expected, found })
    }
}
