//! Signatures.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::fmt;

use scheme::VerifyInPlace;
use simd::secret::Public;

#[cfg(feature = "pem")]
use crate::files::pem::{self, Claim, File};
use crate::{
    error::{Error, Kind},
    set::{
        Set,
        marker::{ParameterSet, SetChoice, SignatureBytes},
    },
};

/// A signature, without its message. It has exactly one valid encoding, whose bytes `as_ref` gives.
///
/// With a typed set it is an array, and needs no heap. Only the dual mode's 32 kB are boxed.
///
/// ```
/// use mqsig::signature::Signer;
/// use mqsig::{RedGemss128, Signature, SigningKey};
///
/// let signature = SigningKey::<RedGemss128>::from_seed(&[7; 16])?.sign(b"message");
/// let bytes: [u8; RedGemss128::SIGNATURE_LEN] = signature.to_array();
/// assert_eq!(Signature::try_from(&bytes[..])?, signature);
/// assert_eq!(format!("{signature:x}").len(), 2 * 36);
/// # Ok::<(), mqsig::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature<S: SetChoice> {
    pub(crate) set: S,
    pub(crate) bytes: S::SignatureBytes,
}

impl<S: SetChoice> Signature<S> {
    /// The parameter set.
    pub fn set(&self) -> &Set {
        self.set.set()
    }

    /// The raw encoding as [PEM](crate::pem), which names the set.
    #[cfg(feature = "pem")]
    pub fn to_pem(&self) -> alloc::string::String {
        pem::encode(&Claim::of(self.set(), self.set.scheme()), Kind::Signature, self.as_ref())
    }

    /// Reads [`Self::to_pem`]'s text. With a run-time type, the text chooses the set.
    #[cfg(feature = "pem")]
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_pem(None, text.as_ref())
    }

    #[cfg(feature = "pem")]
    pub(crate) fn read_pem(expected: Option<&Set>, text: &[u8]) -> Result<Self, Error> {
        let file = File::open(text, Kind::Signature)?;
        let set = file.claim()?.choose(file.kind, expected)?;
        file.with_bytes(|bytes| Self::decode(set, bytes))
    }

    pub(crate) fn decode(set: S, bytes: &[u8]) -> Result<Self, Error> {
        check(&set, bytes).map(|()| Self::from_checked(set, bytes))
    }

    pub(crate) fn from_checked(set: S, checked: &[u8]) -> Self {
        let mut bytes = S::SignatureBytes::zeroed(checked.len());
        bytes.as_mut().copy_from_slice(checked);
        Self { set, bytes }
    }

    /// Gives the bytes to `verify`, unless the key is of another set than `of_key`.
    pub(super) fn verify_by(
        &self,
        of_key: &S,
        verify: impl FnOnce(Public<'_>) -> bool,
    ) -> signature::Result<()> {
        if self.set != *of_key {
            return Err(of_key.set().wrong_set(self.set().name).into());
        }
        verify(to_verify(self.as_ref())).then_some(()).ok_or_else(signature::Error::new)
    }
}

/// A signature that the caller wants verified is public. No signer's check comes through here.
#[allow(clippy::disallowed_methods)]
pub(super) fn to_verify(signature: &[u8]) -> Public<'_> {
    Public::declare(signature)
}

/// Refuses bytes that are not the raw encoding of a signature.
pub(super) fn check<S: SetChoice>(set: &S, bytes: &[u8]) -> Result<(), Error> {
    set.set().check_len(Kind::Signature, bytes.len())?;
    set.scheme().check_signature(bytes).map_err(|cause| Error::malformed(Kind::Signature, cause))
}

impl<S: ParameterSet> Signature<S> {
    /// The raw encoding, as `[u8; S::SIGNATURE_LEN]`.
    pub fn to_array(&self) -> S::SignatureArray {
        let mut array = S::SignatureArray::zeroed(S::SIGNATURE_LEN);
        array.as_mut().copy_from_slice(self.as_ref());
        array
    }
}

impl<S: ParameterSet> TryFrom<&[u8]> for Signature<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(S::default(), bytes)
    }
}

impl<S: SetChoice> AsRef<[u8]> for Signature<S> {
    fn as_ref(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

#[cfg(feature = "alloc")]
impl<S: ParameterSet> signature::SignatureEncoding for Signature<S> {
    type Repr = Box<[u8]>;
}

#[cfg(feature = "alloc")]
impl<S: SetChoice> From<Signature<S>> for Box<[u8]> {
    fn from(signature: Signature<S>) -> Self {
        signature.bytes.into_box()
    }
}

impl<S: SetChoice> fmt::LowerHex for Signature<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", base16ct::HexDisplay(self.as_ref()))
    }
}

impl<S: SetChoice> fmt::UpperHex for Signature<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:X}", base16ct::HexDisplay(self.as_ref()))
    }
}

impl<S: SetChoice> fmt::Debug for Signature<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({}, {:02x?})", self.set(), self.as_ref())
    }
}
