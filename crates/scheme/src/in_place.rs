//! Verifying with a public key where it lies.

use simd::{Backend, secret::Public};

use crate::{Malformed, Message};

/// A scheme's verifier. The caller has checked every length against the [`Profile`](crate::Profile), and gives it
/// only keys and signatures that passed the checks here.
pub trait VerifyInPlace {
    /// Refuses bytes that are not the one valid encoding of a signature.
    fn check_signature(&self, _signature: &[u8]) -> Result<(), Malformed> {
        Ok(())
    }

    /// The same for a public key.
    fn check_public_key(&self, _key: &[u8]) -> Result<(), Malformed> {
        Ok(())
    }

    /// Whether `signature` signs `message`.
    fn verify_in_place(
        &self,
        backend: Backend,
        key: &[u8],
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool;
}
