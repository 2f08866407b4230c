//! Verification accepts a signed message, and nothing that differs from it.

#![no_main]

use std::sync::OnceLock;

use libfuzzer_sys::fuzz_target;
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Backend, Set,
    signature::{Keypair, Signer, Verifier},
};
use mqsig_fuzz::pick_set;

fn signed(choice: u8) -> &'static (AnyVerifyingKey, AnySignature) {
    static CACHE: [OnceLock<(AnyVerifyingKey, AnySignature)>; 256] =
        [const { OnceLock::new() }; 256];
    CACHE[usize::from(choice) % Set::all().len()].get_or_init(|| {
        let set = pick_set(choice);
        let key = AnySigningKey::from_bytes(set, &vec![1; set.seed_len()]).unwrap();
        (key.verifying_key(), key.sign(b""))
    })
}

fuzz_target!(|input: (u8, Vec<(u16, u8)>, &[u8])| {
    let (choice, changes, message) = input;
    let (public, valid) = signed(choice);
    let mut bytes = valid.as_ref().to_vec();
    for (position, change) in changes {
        bytes[usize::from(position) % valid.as_ref().len()] ^= change;
    }
    if let Ok(signature) = AnySignature::from_bytes(public.set(), &bytes) {
        for backend in Backend::available() {
            let verdict = public.clone().with_backend(backend).verify(message, &signature);
            assert_eq!(verdict.is_ok(), message.is_empty() && signature == *valid);
        }
    }
});
