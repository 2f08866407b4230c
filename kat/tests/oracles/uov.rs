//! UOV against the textbook, at sizes that put every edge of a vector somewhere in a row.

use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Backend, Set,
    signature::{Keypair, RandomizedSigner, Signer, Verifier},
    uov::Parameters,
};
use mqsig_kat::{Replay, small::Field, uov as textbook};
use proptest::{prelude::*, test_runner::RngSeed};

/// Returns the most retries that a signature took.
fn compare(set: &Set, seed: [u8; 32], messages: u8) -> u8 {
    let (shape, compact) = set.uov_parameters().map(|p| (p.shape(), p.has_compact_key())).unwrap();
    let (field, n, m) = (Field(shape.field().order()), shape.variables(), shape.equations());
    let oracle = textbook::Key::new(textbook::Parameters { field, n, m }, &seed);
    let salt = |message: u8| oracle.hedged_salt(compact, &[0; 32], &[message]);
    let expected = Vec::from_iter((0..messages).map(|i| oracle.sign(&[i], &salt(i))));
    let (encoding, point) = (oracle.public_key(compact), seed.map(|x| x % 16).repeat(12));

    for backend in Backend::available() {
        let key = || AnySigningKey::from_seed(set, &seed).unwrap().with_backend(backend);
        assert!(key().verifying_key().to_vec() == encoding, "{shape:?} on {backend}");
        let public = AnyVerifyingKey::from_bytes(set, &encoding).unwrap().with_backend(backend);
        let value = public.oil_map().unwrap().evaluate(backend, &point[..n]);
        assert_eq!(value, oracle.evaluate(&point[..n]), "{shape:?} on {backend}");

        let (expanded, mut batch) = (key(), Vec::new());
        expanded.expand(|_, _| {});
        for (message, (signature, _)) in (0..).zip(&expected) {
            let signature = AnySignature::from_bytes(set, signature).unwrap();
            assert_eq!(
                key().deterministic().sign(&[message]),
                signature,
                "{shape:?} streamed on {backend}"
            );
            let drawn = expanded.try_sign_with_rng(&mut Replay::new(&salt(message)), &[message]);
            assert_eq!(drawn.unwrap(), signature, "{shape:?} expanded on {backend}");
            public.prepare().verify(&[message], &signature).unwrap();
            batch.extend([([message], signature.clone()), ([!message], signature)]);
        }
        // A toy accepts some wrong messages by luck, so the verdicts are only compared.
        let batch =
            Vec::from_iter(batch.iter().cycle().take(1 + usize::from(seed[0] % 60)).cloned());
        let singly =
            batch.iter().map(|(message, signature)| public.verify(message, signature).is_ok());
        assert_eq!(public.verify_batch(&batch), Vec::from_iter(singly), "{shape:?} on {backend}");
    }
    expected.iter().map(|signed| signed.1).max().unwrap()
}

fn custom(q: usize, n: usize, m: usize, compact: bool) -> Set {
    Set::custom_uov("toy", 1, Parameters::new(q, n, m).unwrap().with_compact_key(compact)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn toy_sets(nibbles: bool, compact: bool, v in 2..40usize, m in 1..20usize, seed: [u8; 32]) {
        let (q, unit) = if nibbles { (16, 2) } else { (256, 1) };
        compare(&custom(q, unit * (v + m), unit * m, compact), seed, 2);
    }
}

#[test]
fn singular_systems_are_retried() {
    assert!((1..=8).any(|seed| compare(&custom(16, 10, 4, true), [seed; 32], 200) >= 2));
}

#[test]
fn published_and_extreme_sets() {
    compare(Set::find("uov-ip-pkc").unwrap(), [2; 32], 1);
    compare(&custom(256, 384, 2, true), [3; 32], 1);
    compare(&custom(256, 70, 66, false), [4; 32], 1);
}
