//! The raw decoders: what they accept encodes back to the same bytes, and can be used.

#![no_main]

use libfuzzer_sys::fuzz_target;
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey,
    signature::{Signer, Verifier},
};
use mqsig_fuzz::{pick_set, stretch};

fuzz_target!(|input: (u8, u8, u8, i8, &[u8])| {
    let (kind, set, fill, excess, tail) = input;
    let set = pick_set(set);
    let bytes = |len: usize| stretch(tail, fill, len.saturating_add_signed((excess / 32).into()));
    match kind {
        // Signing is slow, so it gets few of the inputs.
        0 => {
            let seed = bytes(set.seed_len());
            if let Ok(key) = AnySigningKey::from_bytes(set, &seed) {
                assert_eq!(*key.to_seed(), seed);
                assert!(AnySignature::from_bytes(set, key.sign(tail).as_ref()).is_ok());
            }
        }
        1..64 => {
            let bytes = bytes(set.public_key_len());
            if let Ok(key) = AnyVerifyingKey::from_bytes(set, &bytes) {
                assert!(key.to_vec() == bytes);
                if let Ok(signature) =
                    AnySignature::from_bytes(set, &stretch(tail, 0, set.signature_len()))
                {
                    assert!(key.verify(b"", &signature).is_err());
                }
            }
        }
        _ => {
            let bytes = bytes(set.signature_len());
            if let Ok(signature) = AnySignature::from_bytes(set, &bytes) {
                assert_eq!(signature.as_ref(), bytes);
            }
        }
    }
});
