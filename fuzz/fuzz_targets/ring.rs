//! Any list of keys gives a ring or an error, and a ring accepts its signature and no edit of it.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mqsig::{
    AnySigningKey, AnyVerifyingKey, Set,
    ring::{AnyRing, AnyRingSignature, Construction},
    signature::{Keypair, RandomizedSigner, Verifier},
};
use mqsig_fuzz::{Change, edit, one_in, pick, pick_backend, toy};
use mqsig_kat::Replay;

/// One more than a sum can hold.
const KEYS_PER_SET: u8 = 6;

/// Key pairs over each field.
static KEYS: LazyLock<Vec<(AnySigningKey, AnyVerifyingKey)>> = LazyLock::new(|| {
    let pair = |set: &'static Set, byte: u8| {
        let key = AnySigningKey::from_bytes(set, &vec![byte; set.seed_len()]).unwrap();
        (key.clone(), key.verifying_key())
    };
    let sets = ["projected", "rainbowq16", "rainbowq31", "rainbowq256"].map(toy);
    sets.into_iter().flat_map(|set| (0..KEYS_PER_SET).map(move |byte| pair(set, byte))).collect()
});

/// A ring of two for each set and construction, and its signature of the empty message.
static SIGNED: LazyLock<Vec<(AnyRing, AnyRingSignature)>> = LazyLock::new(|| {
    let firsts = (0..KEYS.len() as u8).step_by(KEYS_PER_SET.into());
    let cases = firsts.flat_map(|first| Construction::ALL.iter().map(move |&each| (first, each)));
    cases.map(|(first, each)| sign(&[first, first + 1], first, each, &[1; 32]).unwrap()).collect()
});

fn sign(
    members: &[u8],
    signer: u8,
    construction: Construction,
    coins: &[u8; 32],
) -> Option<(AnyRing, AnyRingSignature)> {
    let ring = AnyRing::new(members.iter().map(|&choice| pick(&KEYS, choice).1.clone()));
    let ring = ring.and_then(|ring| ring.with_construction(construction)).ok()?;
    let (key, public) = pick(&KEYS, signer);
    let signer = ring.signer(key);
    assert_eq!(signer.is_ok(), ring.members().contains(public));
    let signature = signer.ok()?.try_sign_with_rng(&mut Replay::new(coins), b"").unwrap();
    ring.verify(b"", &signature).unwrap();
    Some((ring, signature))
}

type Input<'a> = ([u8; 3], i8, [u8; 32], Vec<u8>, Vec<Change>, &'a [u8]);

fuzz_target!(|input: Input<'_>| {
    let ([choice, signer, backend], excess, coins, ref members, ref changes, message) = input;
    let fresh = one_in(16, &input)
        .then(|| sign(members, signer, *pick(Construction::ALL, choice), &coins))
        .flatten();
    let (ring, valid) = fresh.as_ref().unwrap_or_else(|| pick(&SIGNED, choice));
    let ring = ring.clone().with_backend(pick_backend(backend));

    let mut bytes = edit(valid.as_ref(), changes);
    bytes.resize(bytes.len().saturating_add_signed((excess / 4).into()), 0);
    let verdict = AnyRingSignature::from_bytes(ring.set(), valid.construction(), &bytes)
        .is_ok_and(|signature| ring.verify(message, &signature).is_ok());
    assert_eq!(verdict, message.is_empty() && bytes == valid.as_ref());
});
