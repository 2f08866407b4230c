//! A ciphertext gives its key, and no edit of it does. Any public key can be encapsulated to.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mqsig::{
    AnySet,
    kem::{Ciphertext, DecapsulationKey, EncapsulationKey, KemSet},
};
use mqsig_fuzz::stretch;
use mqsig_kat::Replay;

static KEYS: LazyLock<Vec<(DecapsulationKey<AnySet>, EncapsulationKey<AnySet>)>> =
    LazyLock::new(|| {
        let keys =
            KemSet::all().iter().map(|set| DecapsulationKey::from_bytes(set, &[1; 32]).unwrap());
        keys.map(|key| (key.clone(), key.encapsulation_key())).collect()
    });

fuzz_target!(|input: (u8, [u8; 32], Vec<(u8, u8)>, &[u8])| {
    let (choice, coins, changes, tail) = input;
    let (key, public) = &KEYS[usize::from(choice) % KEYS.len()];
    let encapsulate = |to: &EncapsulationKey<AnySet>| {
        to.try_encapsulate_with_rng(&mut Replay::new(&coins)).unwrap()
    };
    let (set, (valid, sent)) = (key.set(), encapsulate(public));
    let mut bytes = valid.as_ref().to_vec();
    for (position, change) in changes {
        bytes[usize::from(position) % set.ciphertext_len()] ^= change;
    }
    if let Ok(ciphertext) = Ciphertext::from_bytes(set, &bytes) {
        assert_eq!(key.decapsulate(&ciphertext) == sent, ciphertext == valid);
    }
    if let Ok(foreign) = EncapsulationKey::from_bytes(set, &stretch(tail, 0, set.public_key_len()))
    {
        assert!(key.try_decapsulate(&encapsulate(&foreign).0).is_err());
    }
});
