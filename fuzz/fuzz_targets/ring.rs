//! Any list of keys gives a ring or an error, and a ring accepts its signature and no edit of it.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mqsig::{
    AnySigningKey, AnyVerifyingKey, Design, Set,
    layered::{Parameters, Scheme},
    ring::{AnyRing, AnyRingSignature, Construction},
    signature::{Keypair, RandomizedSigner, Verifier},
};
use mqsig_kat::Replay;

/// Eight key pairs of each of two sets, which are small, but too large for an edit to be lucky.
static KEYS: LazyLock<Vec<(AnySigningKey, AnyVerifyingKey)>> = LazyLock::new(|| {
    let rainbow = Parameters::new(Scheme::Rainbow, 31, 10, &[7, 8]).unwrap();
    let binary = Set::custom("binary", Design::new(128, 17, 71, 3, 3, 1).projection(1));
    let pair = |set: &'static Set, byte: u8| {
        let key = AnySigningKey::from_bytes(set, &vec![byte; set.seed_len()]).unwrap();
        (key.clone(), key.verifying_key())
    };
    let sets = [binary.unwrap(), Set::custom_layered("odd", 1, rainbow).unwrap()];
    sets.into_iter().flat_map(|set| (0..8).map(move |byte| pair(set, byte))).collect()
});

fuzz_target!(|input: (Vec<u8>, u8, bool, [u8; 32], Vec<(u8, u8)>, i8, &[u8])| {
    let (members, signer, sum, coins, changes, excess, message) = input;
    let pair = |choice: u8| &KEYS[usize::from(choice) % KEYS.len()];
    let construction = if sum { Construction::Sum } else { Construction::Chain };
    let ring = AnyRing::new(members.iter().map(|&choice| pair(choice).1.clone()));
    let Ok(ring) = ring.and_then(|ring| ring.with_construction(construction)) else { return };
    let (key, public) = pair(signer);
    let Ok(signer) = ring.signer(key) else { return assert!(!ring.members().contains(public)) };

    let valid = signer.try_sign_with_rng(&mut Replay::new(&coins), message).unwrap();
    let mut bytes = valid.as_ref().to_vec();
    for (position, change) in changes {
        bytes[usize::from(position) % ring.signature_len()] ^= change;
    }
    bytes.resize(bytes.len().saturating_add_signed((excess / 4).into()), 0);
    match AnyRingSignature::from_bytes(ring.set(), construction, &bytes) {
        Ok(signature) => assert_eq!(ring.verify(message, &signature).is_ok(), signature == valid),
        Err(_) => assert_ne!(bytes, valid.as_ref()),
    }
});
