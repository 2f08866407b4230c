//! Signatures.

use alloc::{boxed::Box, vec::Vec};
use core::{fmt, marker::PhantomData};

use crate::{DecodeError, ParameterSet};

/// A signature of the set `P`, without its message. It has only one valid encoding, which `as_ref` gives.
///
/// ```
/// use hfev::{RedGemss128, Signature};
///
/// assert_eq!(Signature::<RedGemss128>::LEN, 36);
/// assert!(Signature::<RedGemss128>::from_bytes(&[0; 36]).is_ok());
/// // The last six bits are padding.
/// assert!(Signature::<RedGemss128>::from_bytes(&[255; 36]).is_err());
/// ```
pub struct Signature<P: ParameterSet>(Box<[u8]>, PhantomData<fn() -> P>);

impl<P: ParameterSet> Signature<P> {
    /// The bytes of the encoding.
    pub const LEN: usize = P::PARAMETERS.mode().signature_len();

    /// Reads the encoding.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        DecodeError::check_len(Self::LEN, bytes)?;
        let is_padded = P::PARAMETERS.mode().padding_is_zero(bytes);
        is_padded.then(|| Self::from_checked(bytes.to_vec())).ok_or(DecodeError::Padding)
    }

    /// The encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.0.to_vec()
    }

    pub(crate) fn from_checked(bytes: Vec<u8>) -> Self {
        Self(bytes.into(), PhantomData)
    }
}

impl<P: ParameterSet> AsRef<[u8]> for Signature<P> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<P: ParameterSet> TryFrom<&[u8]> for Signature<P> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::from_bytes(bytes)
    }
}

impl<P: ParameterSet> Clone for Signature<P> {
    fn clone(&self) -> Self {
        Self::from_checked(self.to_vec())
    }
}

impl<P: ParameterSet> PartialEq for Signature<P> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<P: ParameterSet> Eq for Signature<P> {}

impl<P: ParameterSet> fmt::Debug for Signature<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({:02x?})", self.0)
    }
}
