//! Signatures.

use crate::{DecodeError, ParameterSet};

trapdoor::tagged_signature! {
    /// A detached signature of the set `P`. Every string of the right length is one. `as_ref` gives the bytes.
    ///
    /// ```
    /// use uov::{Signature, UovIs};
    ///
    /// assert_eq!(Signature::<UovIs>::LEN, 96);
    /// assert!(Signature::<UovIs>::from_bytes(&[0; 95]).is_err());
    /// ```
    Signature<P: ParameterSet>, DecodeError,
    len: P::PARAMETERS.signature_len(),
    check: |bytes| DecodeError::check_len(Self::LEN, bytes)
}
