//! Messages that arrive in pieces.

use mqsig::{AnySignature, MessageHasher};

use crate::{
    Failure, MQSIG_NULL_POINTER, NamedSet, SigningKey, Status, VerifyingKey,
    boundary::{Output, call, create, free, input, object},
};

/// The part of a message that has arrived so far. It has a fixed size, however long the message is.
pub struct Stream(MessageHasher);

/// Starts an empty message, for the keys of one set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_stream_new(
    set: *const NamedSet,
    stream: *mut *mut Stream,
) -> Status {
    // SAFETY: the contract covers both pointers.
    unsafe { create(stream, || Ok(Stream(object(set)?.set.hasher()))) }
}

/// Adds the next piece of the message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_stream_update(
    stream: *mut Stream,
    piece: *const u8,
    piece_len: usize,
) -> Status {
    // SAFETY: the contract covers both pointers, and says that no other thread uses the stream.
    call(|| unsafe {
        let Stream(hasher) = stream.as_mut().ok_or(Failure(MQSIG_NULL_POINTER))?;
        hasher.update(input(piece, piece_len)?);
        Ok(())
    })
}

/// Frees a stream. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_stream_free(stream: *mut Stream) {
    // SAFETY: the contract covers `stream`.
    unsafe { free(stream) }
}

/// Signs the message so far, as `mqsig_sign` does. The stream stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_sign_stream(
    key: *const SigningKey,
    stream: *const Stream,
    signature: *mut u8,
    signature_len: usize,
) -> Status {
    // SAFETY: the contract covers each pointer.
    call(|| unsafe {
        let (SigningKey(key), Stream(hasher)) = (object(key)?, object(stream)?);
        let out = Output::new(signature, signature_len, key.set().signature_len())?;
        out.fill(key.sign_stream(hasher)?.as_ref());
        Ok(())
    })
}

/// What `mqsig_verify` says of the message so far. The stream stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_verify_stream(
    key: *const VerifyingKey,
    stream: *const Stream,
    signature: *const u8,
    signature_len: usize,
) -> Status {
    // SAFETY: the contract covers each pointer.
    call(|| unsafe {
        let (VerifyingKey(key), Stream(hasher)) = (object(key)?, object(stream)?);
        let signature = AnySignature::from_bytes(key.set(), input(signature, signature_len)?)?;
        Ok(key.verify_stream(hasher, &signature)?)
    })
}
