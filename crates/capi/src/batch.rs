//! Many messages under one key.

use crate::{
    Failure, MQSIG_INVALID_SIGNATURE, SigningKey, Status, VerifyingKey,
    boundary::{Output, Result, call, input, object},
};

/// A buffer and its length.
#[repr(C)]
pub struct Bytes {
    /// The first byte.
    pub data: *const u8,
    /// The number of bytes.
    pub len: usize,
}

unsafe fn inputs<'a>(list: *const Bytes, count: usize) -> Result<Vec<&'a [u8]>> {
    // SAFETY: the contract covers the list, and each buffer in it.
    unsafe { input(list, count)?.iter().map(|item| input(item.data, item.len)).collect() }
}

/// Signs each of `count` messages as `mqsig_sign` does, and writes the signatures end to end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_sign_batch(
    key: *const SigningKey,
    messages: *const Bytes,
    count: usize,
    signatures: *mut u8,
    signatures_len: usize,
) -> Status {
    // SAFETY: the contract covers each pointer, and the messages are read before anything is written.
    call(|| unsafe {
        let SigningKey(key) = object(key)?;
        let len = key.set().signature_len();
        let out = Output::new(signatures, signatures_len, count.saturating_mul(len))?;
        let signatures = key.sign_batch(&inputs(messages, count)?)?;
        for (index, signature) in signatures.iter().enumerate() {
            out.copy(index * len, signature.as_ref().as_ptr(), len);
        }
        Ok(())
    })
}

/// Checks `count` signatures, each of the message with the same index. All three arrays have that length.
///
/// Returns `MQSIG_OK` if all are valid, and `MQSIG_INVALID_SIGNATURE` if not. `valid` says which are,
/// and is all false after any other error. A malformed signature is not valid.
///
/// From a few dozen on, this is faster than `mqsig_verify`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_verify_batch(
    key: *const VerifyingKey,
    messages: *const Bytes,
    signatures: *const Bytes,
    valid: *mut bool,
    count: usize,
) -> Status {
    // SAFETY: the contract covers each pointer, and the inputs are read before anything is written.
    call(|| unsafe {
        // Every count past this is a mistake, and no length of `valid`.
        let out = Output::new(valid, count, count.min(isize::MAX as usize / size_of::<Bytes>()))?;
        let verify = || {
            let items = inputs(messages, count)?.into_iter().zip(inputs(signatures, count)?);
            Ok(object(key)?.0.verify_encoded_batch(&Vec::from_iter(items)))
        };
        let verdicts = verify().inspect_err(|_: &Failure| out.fill(&vec![false; count]))?;
        out.fill(&verdicts);
        verdicts.iter().all(|&valid| valid).then_some(()).ok_or(Failure(MQSIG_INVALID_SIGNATURE))
    })
}
