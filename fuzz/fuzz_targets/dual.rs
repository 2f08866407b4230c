//! The dual mode accepts a signature and no edit of it. It has no toy size, and its key takes long
//! to build, so the key and the signature of the empty message are stored.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mqsig::{DualModeFgemss128, Signature, VerifyingKey, signature::Verifier};
use mqsig_fuzz::{Change, edit, pick_backend};

const VALID: &[u8] = include_bytes!("../dual/signature");

static KEY: LazyLock<VerifyingKey<DualModeFgemss128>> =
    LazyLock::new(|| include_bytes!("../dual/public-key")[..].try_into().unwrap());

fuzz_target!(|input: (u8, Vec<Change>, &[u8])| {
    let (backend, changes, message) = input;
    let (key, bytes) = (KEY.clone().with_backend(pick_backend(backend)), edit(VALID, &changes));
    let verdict = Signature::try_from(&bytes[..])
        .is_ok_and(|signature| key.verify(message, &signature).is_ok());
    assert_eq!(verdict, message.is_empty() && bytes == VALID);
});
