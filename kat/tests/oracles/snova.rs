//! SNOVA against the textbook.

use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKeyRef, Backend, Family, Set,
    signature::{Keypair, RandomizedSigner, Signer, Verifier},
};
use mqsig_kat::{Replay, snova as textbook};
use proptest::{prelude::*, test_runner::RngSeed};

pub fn numbers(set: &Set) -> textbook::Parameters {
    let Family::Snova(it) = set.family() else { panic!("{set} is not SNOVA") };
    textbook::Parameters {
        n: it.n(),
        m: it.matrices(),
        o: it.oil(),
        l: it.block(),
        r: it.vectors(),
    }
}

/// Returns the highest counter that a signature took.
fn compare(set: &Set, seed: &[u8], messages: u8) -> u8 {
    let oracle = textbook::Key::new(numbers(set), seed);
    let salt = |message: u8| oracle.hedged_salt(&[0; 32], &[message]);
    let expected = Vec::from_iter((0..messages).map(|i| oracle.sign(&[i], &salt(i))));
    for backend in Backend::available() {
        let (key, case) =
            (AnySigningKey::from_seed(set, seed).unwrap().with_backend(backend), set.definition());
        let (public, bytes) = (key.verifying_key(), oracle.public_key());
        assert!(public.to_vec() == bytes, "{case} on {backend}");
        let borrowed = AnyVerifyingKeyRef::from_bytes(set, &bytes).unwrap().with_backend(backend);
        for (message, (signature, _)) in (0..).zip(&expected) {
            let signature = AnySignature::from_bytes(set, signature).unwrap();
            let ours = key.try_sign_with_rng(&mut Replay::new(&salt(message)), &[message]);
            assert_eq!(ours.unwrap(), signature, "{case} on {backend}");
            assert_eq!(
                key.clone().deterministic().sign(&[message]),
                signature,
                "{case} on {backend}"
            );
            for key in [&public as &dyn Verifier<_>, &public.prepare(), &borrowed] {
                key.verify(&[message], &signature).unwrap();
                assert!(key.verify(&[!message], &signature).is_err(), "{case} on {backend}");
            }
        }
    }
    expected.iter().map(|signed| signed.1).max().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn toy_sets(l in 2..6usize, r in 2..9usize, m in 2..9usize, o in 2..5usize, extra in 0..4usize, seed: [[u8; 24]; 2]) {
        let even = |number: usize| number.next_multiple_of(1 + l % 2);
        let (r, n) = (r.max(l), o + even(o + 2 + extra));
        let r = if o % 2 == 1 { even(r) } else { r };
        let set = Set::define("toy", &format!("snova n={n} m={} oil={o} block={l} vectors={r}", even(m)));
        compare(&set.unwrap(), seed.as_flattened(), 1);
    }
}

#[test]
fn a_named_set() {
    compare(
        Set::find("snova-i-s").unwrap(),
        &std::array::from_fn::<_, 48, _>(|i| 37 * (i as u8 % 7)),
        1,
    );
}

#[test]
fn singular_systems_are_retried() {
    let set = Set::define("toy", "snova n=8 m=3 oil=2 block=2 vectors=3").unwrap();
    assert!(compare(&set, &[1; 48], 100) > 1);
}
