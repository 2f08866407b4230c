//! Plain, prepared and batch verification accept a signed message, and nothing that differs from it.

#![no_main]

use std::sync::OnceLock;

use libfuzzer_sys::fuzz_target;
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Backend, Set,
    signature::{Keypair, Signer, Verifier},
};
use mqsig_fuzz::pick_set;

/// A plain and a prepared key, and a signature of the empty message.
type Signed = ([AnyVerifyingKey; 2], AnySignature);

fn signed(choice: u8) -> &'static Signed {
    static CACHE: [OnceLock<Signed>; 256] = [const { OnceLock::new() }; 256];
    CACHE[usize::from(choice) % Set::all().len()].get_or_init(|| {
        let set = pick_set(choice);
        let key = AnySigningKey::from_bytes(set, &vec![1; set.seed_len()]).unwrap();
        let public = key.verifying_key();
        ([public.prepare(), public], key.sign(b""))
    })
}

fuzz_target!(|input: (u8, u8, u64, Vec<(u16, u8)>, &[u8])| {
    let (choice, count, pattern, changes, message) = input;
    let (keys, valid) = signed(choice);
    let mut bytes = valid.as_ref().to_vec();
    for (position, change) in changes {
        bytes[usize::from(position) % valid.as_ref().len()] ^= change;
    }
    let Ok(signature) = AnySignature::from_bytes(valid.set(), &bytes) else { return };
    let accepted = message.is_empty() && signature == *valid;
    for (key, backend) in keys.iter().flat_map(|key| Backend::available().map(move |b| (key, b))) {
        let verdict = key.clone().with_backend(backend).verify(message, &signature);
        assert_eq!(verdict.is_ok(), accepted);
    }

    // The pattern's bits choose the key and back end, and which items of the batch are the valid one.
    let backends: Vec<Backend> = Backend::available().collect();
    let key = keys[pattern as usize % 2]
        .clone()
        .with_backend(backends[pattern as usize / 2 % backends.len()]);
    let item = |index: u8| match pattern.rotate_right(index.into()) & 1 {
        0 => ((&b""[..], valid), true),
        _ => ((message, &signature), accepted),
    };
    let (items, expected): (Vec<_>, Vec<bool>) = (0..count % 80).map(item).unzip();
    assert_eq!(key.verify_batch(&items), expected);
});
