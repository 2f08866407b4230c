//! Prepared keys and batches give the results of plain verification and signing.

use std::error::Error as _;

use mqsig::{
    AnySignature, AnySigningKey, Backend, Design, Error, Set, SignError,
    signature::{Keypair, Signer, Verifier},
};
use mqsig_kat::tiers::is_chosen_for_costly_checks;
use rand::{RngExt, SeedableRng, rngs::StdRng};

fn key(set: &Set) -> AnySigningKey {
    AnySigningKey::from_bytes(set, &vec![3; set.seed_len()]).unwrap().deterministic()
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
    mqsig_kat::tiers::on_threads(
        Set::all().iter().filter(|set| is_chosen_for_costly_checks(set.name())),
        |&set| {
            let key = key(set);
            let count = if set.name() == "redgemss128" { 2100 } else { 100 };
            let (public, items) = (key.verifying_key(), mixed_items(&key, count));
            let expected: Vec<bool> =
                items.iter().map(|(m, s)| public.verify(m, s).is_ok()).collect();
            assert!(expected.contains(&true) && expected.contains(&false));
            let mut raw = Vec::from_iter(items.iter().map(|(m, s)| (m, s.as_ref())).take(40));
            raw[7].1 = b"too short";
            let one_by_one = raw.iter().map(|(m, bytes)| public.verify_encoded(m, bytes).is_ok());
            let wanted = Vec::from_iter((0..40).map(|index| expected[index] && index != 7));
            assert_eq!(Vec::from_iter(one_by_one), wanted, "{set}");
            assert_eq!(public.verify_encoded_batch(&raw), wanted, "{set}");
            for backend in Backend::available() {
                let plain = public.clone().with_backend(backend);
                let prepared = plain.prepare();
                assert!(prepared == plain && prepared.backend() == backend);
                for ((message, signature), &valid) in items.iter().zip(&expected).take(40) {
                    assert_eq!(
                        prepared.verify(message, signature).is_ok(),
                        valid,
                        "{set} {backend}"
                    );
                }
                assert_eq!(prepared.verify_batch(&items), expected, "{set} {backend}");
                for len in [0, 1, 19, 49, 79, 1023, 1024, 1025, 2049]
                    .into_iter()
                    .filter(|&len| len < count)
                {
                    assert_eq!(
                        plain.verify_batch(&items[..len]),
                        expected[..len],
                        "{set} {backend}"
                    );
                }
            }
        },
    );
}

fn assert_signs_as_one_by_one(key: &AnySigningKey, counts: &[usize]) {
    let messages = Vec::from_iter((0..counts[counts.len() - 1]).map(|i| vec![i as u8; i]));
    let expected = Vec::from_iter(messages.iter().map(|message| key.sign(message)));
    for &count in counts {
        let signatures = key.sign_batch(&messages[..count]).unwrap();
        assert_eq!(signatures, expected[..count], "{} {}", key.set(), key.backend());
    }
}

#[test]
fn every_set_signs_a_batch() {
    for &set in Set::all().iter().filter(|set| is_chosen_for_costly_checks(set.name())) {
        assert_signs_as_one_by_one(&key(set), &[0, 2]);
    }
}

#[test]
fn lanes_give_the_same_signatures() {
    let named = |name| key(Set::find(name).unwrap());
    // Past the lanes, and past what the scheme and the facade take at once.
    assert_signs_as_one_by_one(&named("redgemss128"), &[1, 3, 16, 17, 129, 257]);
    for name in ["magentagemss128", "redgemss192", "magentagemss256"] {
        for backend in Backend::available() {
            assert_signs_as_one_by_one(&named(name).with_backend(backend), &[5]);
        }
    }
    let design = Design::new(128, 17, 127, 4, 4, 1).sparse(1).projection(1).separated(true);
    for (name, design) in [("projected", design), ("salted", design.salted(true))] {
        assert_signs_as_one_by_one(&key(&Set::custom(name, design).unwrap()), &[20]);
    }
}

#[test]
fn a_message_without_a_signature_fails_its_batch() {
    // The signer has four guesses, and for some messages none of them has a root.
    let key = key(&Set::custom("fewguesses", Design::new(128, 17, 127, 1, 1, 1)).unwrap());
    let bad = (0..=255).find(|&byte| key.try_sign(&[byte]).is_err()).unwrap();
    let error = key.sign_batch(&Vec::from_iter((0..=bad.max(3)).map(|byte| [byte]))).unwrap_err();
    let cause = error.source().unwrap().downcast_ref::<Error>();
    assert_eq!(cause, Some(&SignError::Attempts(128).into()));
}

#[test]
#[cfg(feature = "rayon")]
fn threads_agree_with_one() {
    let key = key(Set::find("redgemss128").unwrap());
    let (public, items) = (key.verifying_key(), mixed_items(&key, 700));
    assert_eq!(public.par_verify_batch(&items), public.verify_batch(&items));
    let messages: Vec<[u8; 1]> = (0..70).map(|byte| [byte]).collect();
    let expected: Vec<_> = messages.iter().map(|message| key.sign(message)).collect();
    assert_eq!(key.par_sign_batch(&messages).unwrap(), expected);
}
