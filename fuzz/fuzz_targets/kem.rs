//! A ciphertext gives its key, and no edit of it does. Any public key can be encapsulated to.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mqsig::{
    AnySet, Backend,
    kem::{Ciphertext, DecapsulationKey, EncapsulationKey},
};
use mqsig_fuzz::{Change, edit, one_in, pick, pick_backend, stretch};
use mqsig_kat::Replay;

static KEYS: LazyLock<Vec<(DecapsulationKey<AnySet>, EncapsulationKey<AnySet>)>> =
    LazyLock::new(|| {
        let keys =
            mqsig::kem::SETS.iter().map(|set| DecapsulationKey::from_bytes(set, &[1; 32]).unwrap());
        keys.map(|key| (key.clone(), key.encapsulation_key())).collect()
    });

fuzz_target!(|input: (u8, u8, [u8; 32], Vec<Change>, &[u8])| {
    let (choice, backend, coins, ref changes, tail) = input;
    // There are no toy sets here, so most inputs take the smallest set and the fastest back end.
    let is_free = one_in(16, &input);
    let (key, public) = pick(&KEYS, if is_free { choice } else { 0 });
    let key =
        key.clone().with_backend(if is_free { pick_backend(backend) } else { Backend::detect() });
    let encapsulate = |to: &EncapsulationKey<AnySet>| {
        to.try_encapsulate_with_rng(&mut Replay::new(&coins)).unwrap()
    };
    let (set, (valid, sent)) = (key.set(), encapsulate(public));
    if let Ok(ciphertext) = Ciphertext::from_bytes(set, &edit(valid.as_ref(), changes)) {
        assert_eq!(key.decapsulate(&ciphertext) == sent, ciphertext == valid);
    }
    if is_free
        && let Ok(foreign) =
            EncapsulationKey::from_bytes(set, &stretch(tail, 0, set.public_key_len()))
    {
        assert!(key.try_decapsulate(&encapsulate(&foreign).0).is_err());
    }
});
