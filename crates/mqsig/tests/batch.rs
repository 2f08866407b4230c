//! Prepared keys and batches give the verdicts of plain verification.

use mqsig::{
    AnySignature, AnySigningKey, Backend, Set,
    signature::{Keypair, Signer, Verifier},
};
use mqsig_kat::tiers::is_chosen_to_repeat;
use rand::{RngExt, SeedableRng, rngs::StdRng};

fn key(set: &'static Set) -> AnySigningKey {
    AnySigningKey::from_bytes(set, &vec![3; set.seed_len()]).unwrap()
}

/// Valid items, and items with another message, a flipped bit, or a signature of another set.
fn mixed_items(key: &AnySigningKey, count: usize) -> Vec<(Vec<u8>, AnySignature)> {
    let mut rng = StdRng::seed_from_u64(1);
    let valid = [vec![], vec![7; 150]].map(|message| (message.clone(), key.sign(&message)));
    let other = Set::all().iter().find(|&&set| set != key.set()).unwrap();
    let item = |_| {
        let (mut message, signature) = valid[rng.random_range(0..2)].clone();
        let (mut set, mut bytes) = (key.set(), signature.as_ref().to_vec());
        match rng.random_range(0..6) {
            0 => message.push(0),
            1 => bytes[rng.random_range(0..set.signature_len() - 1)] ^= 1 << rng.random_range(0..8),
            2 => (set, bytes) = (other, vec![0; other.signature_len()]),
            _ => {}
        }
        // A flip can turn an element of GF(31) into 31.
        (message, AnySignature::from_bytes(set, &bytes).unwrap_or(signature))
    };
    (0..count).map(item).collect()
}

#[test]
fn verdicts_agree() {
    for &set in Set::all().iter().filter(|set| is_chosen_to_repeat(set.name())) {
        let key = key(set);
        let count = if set.name() == "redgemss128" { 2100 } else { 100 };
        let (public, items) = (key.verifying_key(), mixed_items(&key, count));
        let expected: Vec<bool> = items.iter().map(|(m, s)| public.verify(m, s).is_ok()).collect();
        assert!(expected.contains(&true) && expected.contains(&false));
        for backend in Backend::available() {
            let plain = public.clone().with_backend(backend);
            let prepared = plain.prepare();
            assert!(prepared == plain && prepared.backend() == backend);
            for ((message, signature), &valid) in items.iter().zip(&expected).take(40) {
                assert_eq!(prepared.verify(message, signature).is_ok(), valid, "{set} {backend}");
            }
            assert_eq!(prepared.verify_batch(&items), expected, "{set} {backend}");
            for len in
                [0, 1, 19, 49, 79, 1023, 1024, 1025, 2049].into_iter().filter(|&len| len < count)
            {
                assert_eq!(plain.verify_batch(&items[..len]), expected[..len], "{set} {backend}");
            }
        }
    }
}

#[test]
#[cfg(feature = "rayon")]
fn threads_agree_with_one() {
    let key = key(Set::find("redgemss128").unwrap());
    let (public, items) = (key.verifying_key(), mixed_items(&key, 700));
    assert_eq!(public.par_verify_batch(&items), public.verify_batch(&items));
    let messages: Vec<[u8; 1]> = (0..20).map(|byte| [byte]).collect();
    let expected: Vec<_> = messages.iter().map(|message| key.sign(message)).collect();
    assert_eq!(key.par_sign_batch(&messages).unwrap(), expected);
}
