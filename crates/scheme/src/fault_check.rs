//! The last step of signing: a signature is let out only if it has passed the signer's own check.

use core::sync::atomic::{AtomicBool, Ordering::SeqCst};

use simd::secret;
use zeroize::Zeroize;

use crate::SignError;

/// Marks `signature` as public if it passed the fault check, and wipes it otherwise.
///
/// `wrong_bits` is the OR of all bits in which the check found a difference, so zero means that it
/// passed. If signing failed before the check, it is that error instead.
pub fn release(wrong_bits: Result<u64, SignError>, signature: &mut [u8]) -> Result<(), SignError> {
    // Public: no bit is wrong unless the machine is faulty, and the caller learns of that.
    let result = wrong_bits.and_then(|wrong_bits| {
        secret::reveal(secret::zero_mask(wrong_bits)).then_some(()).ok_or(SignError::Fault)
    });
    match result {
        // Public: it is the signature.
        Ok(()) => secret::declassify(signature),
        Err(_) => signature.zeroize(),
    }
    result
}

/// Stops a key from signing once one of its signatures has failed the fault check.
///
/// A fault in a key's memory lasts. The few signatures that still pass the check are those on which the fault
/// has no effect, as when it is multiplied by a zero of the vinegar. Each of them shows where that zero is,
/// which is an equation in the secret key.
#[derive(Debug, Default)]
pub struct Fuse {
    is_blown: AtomicBool,
}

impl Fuse {
    /// Runs `sign`, unless it has ever given [`SignError::Fault`]. After an error, the caller must drop
    /// whatever `sign` wrote.
    pub fn guard(&self, sign: impl FnOnce() -> Result<(), SignError>) -> Result<(), SignError> {
        self.check()?;
        let result = sign();
        if result == Err(SignError::Fault) {
            self.is_blown.store(true, SeqCst);
        }
        // Another thread may have met the fault meanwhile.
        result.and(self.check())
    }

    fn check(&self) -> Result<(), SignError> {
        if self.is_blown.load(SeqCst) { Err(SignError::Fault) } else { Ok(()) }
    }
}
