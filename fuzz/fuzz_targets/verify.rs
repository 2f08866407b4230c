//! Plain, prepared and batch verification accept a signed message, and nothing that differs from it.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Set,
    signature::{Keypair, Signer, Verifier},
};
use mqsig_fuzz::{Change, SETS, edit, one_in, pick, pick_backend};

/// A plain and a prepared key, and a signature of the empty message.
static SIGNED: LazyLock<Vec<([AnyVerifyingKey; 2], AnySignature)>> = LazyLock::new(|| {
    let signed = |&set: &&'static Set| {
        let key = AnySigningKey::from_bytes(set, &vec![1; set.seed_len()]).unwrap();
        let public = key.verifying_key();
        ([public.prepare(), public], key.sign(b""))
    };
    SETS.iter().map(signed).collect()
});

fuzz_target!(|input: ([u8; 4], u64, Vec<Change>, &[u8])| {
    let ([choice, form, backend, count], pattern, ref changes, message) = input;
    let (keys, valid) = pick(&SIGNED, choice);
    let Ok(signature) = AnySignature::from_bytes(valid.set(), &edit(valid.as_ref(), changes))
    else {
        return;
    };
    let accepted = message.is_empty() && signature == *valid;
    let key = pick(keys, form).clone().with_backend(pick_backend(backend));
    assert_eq!(key.verify(message, &signature).is_ok(), accepted);

    if one_in(64, &input) {
        // The pattern's bits choose which items of the batch are the valid one.
        let item = |index: u8| match pattern.rotate_right(index.into()) & 1 {
            0 => ((&b""[..], valid), true),
            _ => ((message, &signature), accepted),
        };
        let (items, expected): (Vec<_>, Vec<bool>) = (0..count % 80).map(item).unzip();
        assert_eq!(key.verify_batch(&items), expected);
    }
});
