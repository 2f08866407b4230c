//! Any seed gives a key whose signatures verify, with the same bytes on every back end.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Set,
    signature::{Keypair, Signer, Verifier},
};
use mqsig_fuzz::{SETS, edit, on_some_backends, one_in, pick, stretch};

fn pair(set: &'static Set, seed: &[u8]) -> (AnySigningKey, AnyVerifyingKey) {
    let key = || {
        AnySigningKey::from_bytes(set, &stretch(seed, 0, set.seed_len())).unwrap().deterministic()
    };
    if let Some(expanded) = key().to_expanded() {
        assert_eq!(
            AnySigningKey::from_bytes(set, &expanded).unwrap().deterministic().sign(seed),
            key().sign(seed)
        );
        let damaged = edit(&expanded, &[((97 * seed.len()) as u16, 1)]);
        assert!(AnySigningKey::from_bytes(set, &damaged).is_err());
    }
    (key(), on_some_backends(seed, |backend| key().with_backend(backend).verifying_key()))
}

static PAIRS: LazyLock<Vec<(AnySigningKey, AnyVerifyingKey)>> =
    LazyLock::new(|| SETS.iter().map(|set| pair(set, &[1])).collect());

fuzz_target!(|input: (u8, &[u8])| {
    let (choice, message) = input;
    let set = *pick(&SETS, choice);
    let (key, public) = match one_in(32, input) {
        true => pair(set, message),
        false => pick(&PAIRS, choice).clone(),
    };
    let signature =
        on_some_backends(input, |backend| key.clone().with_backend(backend).sign(message));
    let decoded = AnySignature::from_bytes(key.set(), signature.as_ref()).unwrap();
    public.verify(message, &decoded).unwrap();
});
