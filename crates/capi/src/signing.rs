//! Secret keys, and signing whole messages.

use std::ffi::c_void;

use mqsig::{AnySigningKey, signature::Signer};

use crate::{
    Failure, MQSIG_WRONG_SET, NamedSet, RandomFunction, Status,
    boundary::{Output, call, create, free, input, object},
    random,
};

/// A secret key. It expands its seed once, and keeps the result until it is freed.
pub struct SigningKey(pub(crate) AnySigningKey);

/// Makes a new key, from the operating system's random generator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_signing_key_generate(
    set: *const NamedSet,
    key: *mut *mut SigningKey,
) -> Status {
    // SAFETY: the contract covers both pointers.
    unsafe { create(key, || Ok(SigningKey(AnySigningKey::random(object(set)?.set)?))) }
}

/// Makes the key with this seed. For UOV and SNOVA, `bytes` may be an expanded key instead.
///
/// A seed must serve one set only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_signing_key_from_bytes(
    set: *const NamedSet,
    bytes: *const u8,
    bytes_len: usize,
    key: *mut *mut SigningKey,
) -> Status {
    // SAFETY: the contract covers each pointer.
    unsafe {
        create(key, || {
            Ok(SigningKey(AnySigningKey::from_bytes(object(set)?.set, input(bytes, bytes_len)?)?))
        })
    }
}

/// Makes an equal key with which `mqsig_sign`, `mqsig_sign_stream` and `mqsig_sign_batch` use no random
/// bytes. A message then always gets the same signature. Free both keys, in any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_signing_key_deterministic(
    key: *const SigningKey,
    deterministic: *mut *mut SigningKey,
) -> Status {
    // SAFETY: the contract covers both pointers.
    unsafe { create(deterministic, || Ok(SigningKey(object(key)?.0.clone().deterministic()))) }
}

/// Writes the key's seed, which is all that needs storing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_signing_key_to_bytes(
    key: *const SigningKey,
    out: *mut u8,
    out_len: usize,
) -> Status {
    // SAFETY: the contract covers each pointer.
    call(|| unsafe {
        let seed = object(key)?.0.to_seed();
        Output::new(out, out_len, seed.len())?.fill(&seed);
        Ok(())
    })
}

/// Writes a key of UOV or SNOVA in the expanded form of its authors. Any other key gives `MQSIG_WRONG_SET`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_signing_key_to_expanded_bytes(
    key: *const SigningKey,
    out: *mut u8,
    out_len: usize,
) -> Status {
    // SAFETY: the contract covers each pointer.
    call(|| unsafe {
        let bytes = object(key)?.0.to_expanded().ok_or(Failure(MQSIG_WRONG_SET))?;
        Output::new(out, out_len, bytes.len())?.fill(&bytes);
        Ok(())
    })
}

/// Computes the public key, and writes its bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_signing_key_to_public_bytes(
    key: *const SigningKey,
    out: *mut u8,
    out_len: usize,
) -> Status {
    // SAFETY: the contract covers each pointer, and there is no input that `out` could overlap.
    call(|| unsafe {
        let SigningKey(key) = object(key)?;
        let out = Output::new(out, out_len, key.set().public_key_len())?;
        Ok(key.write_verifying_key(out.zeroed())?)
    })
}

/// Expands the key now, so that its first signatures are as quick as the later ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_signing_key_expand(key: *const SigningKey) -> Status {
    // SAFETY: the contract covers `key`.
    call(|| unsafe { object(key) }.map(|SigningKey(key)| key.expand(|_, _| {})))
}

/// Wipes and frees a key. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_signing_key_free(key: *mut SigningKey) {
    // SAFETY: the contract covers `key`.
    unsafe { free(key) }
}

/// Signs a message. MAYO, SNOVA and UOV hash in fresh bytes from the operating system, so each signature is
/// different. The other families always give the same one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_sign(
    key: *const SigningKey,
    message: *const u8,
    message_len: usize,
    signature: *mut u8,
    signature_len: usize,
) -> Status {
    // SAFETY: the contract covers each pointer, and the message is read before anything is written.
    call(|| unsafe {
        let SigningKey(key) = object(key)?;
        let out = Output::new(signature, signature_len, key.set().signature_len())?;
        out.fill(key.try_sign(input(message, message_len)?)?.as_ref());
        Ok(())
    })
}

/// Signs a message with bytes from `random`, which is given `context` and must not unwind.
///
/// It makes the same requests of the generator as the code of the set's authors does, and uses the bytes as
/// they do. So those must be fresh for each signature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_sign_with_random(
    key: *const SigningKey,
    random: RandomFunction,
    context: *mut c_void,
    message: *const u8,
    message_len: usize,
    signature: *mut u8,
    signature_len: usize,
) -> Status {
    // SAFETY: the contract covers each pointer, and the message is read before anything is written.
    call(|| unsafe {
        let SigningKey(key) = object(key)?;
        let out = Output::new(signature, signature_len, key.set().signature_len())?;
        out.fill(random::sign(key, input(message, message_len)?, random, context)?.as_ref());
        Ok(())
    })
}
