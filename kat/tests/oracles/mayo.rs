//! MAYO against the textbook, at toy sizes.

use mqsig::{
    AnySignature, AnySigningKey, Backend, Set,
    mayo::{Parameters, Round},
    signature::{Keypair, RandomizedSigner, Signer, Verifier},
};
use mqsig_kat::{Replay, mayo as textbook};
use proptest::{prelude::*, test_runner::RngSeed};

pub fn numbers(parameters: &Parameters) -> textbook::Parameters {
    let (shape, k) = (parameters.shape(), parameters.vectors());
    textbook::Parameters {
        n: shape.variables(),
        m: shape.equations(),
        o: shape.oil(),
        digest_len: parameters.digest_len(),
        tail: parameters.modulus_tail(),
        exponents: (0..k).map(|i| (0..k).map(|j| parameters.exponent(i, j)).collect()).collect(),
        is_linear: parameters.round() == Round::Three,
    }
}

/// Returns the most retries that a signature took.
fn compare(parameters: Parameters, byte: u8, messages: u8) -> u8 {
    let set = Set::custom_mayo("toy", parameters).unwrap();
    let seed = vec![byte; set.seed_len()];
    let oracle = textbook::Key::new(numbers(&parameters), &seed);
    let randomizer = |message: u8| oracle.hedged_randomizer(&[0; 32], &[message]);
    let expected = Vec::from_iter((0..messages).map(|i| oracle.sign(&[i], &randomizer(i))));

    for backend in Backend::available() {
        let key = || AnySigningKey::from_seed(&set, &seed).unwrap().with_backend(backend);
        let (public, expanded, mut batch) = (key().verifying_key(), key(), Vec::new());
        assert!(public.to_vec() == oracle.inner.public_key(true), "{parameters:?} on {backend}");
        expanded.expand(|_, _| {});
        for (message, (signature, _)) in (0..).zip(&expected) {
            let signature = AnySignature::from_bytes(&set, signature).unwrap();
            for key in [&key(), &expanded] {
                let ours =
                    key.try_sign_with_rng(&mut Replay::new(&randomizer(message)), &[message]);
                assert_eq!(
                    key.clone().deterministic().sign(&[message]),
                    signature,
                    "{parameters:?} on {backend}"
                );
                assert_eq!(ours.unwrap(), signature, "{parameters:?} on {backend}");
            }
            public.prepare().verify(&[message], &signature).unwrap();
            batch.extend([([message], signature.clone()), ([!message], signature)]);
        }
        // A toy accepts some wrong messages by luck, so the verdicts are only compared.
        let batch = Vec::from_iter(batch.iter().cycle().take(1 + usize::from(byte % 11)).cloned());
        let singly =
            batch.iter().map(|(message, signature)| public.verify(message, signature).is_ok());
        assert_eq!(
            public.verify_batch(&batch),
            Vec::from_iter(singly),
            "{parameters:?} on {backend}"
        );
    }
    expected.iter().map(|signed| signed.1).max().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn toy_sets(level in 2..5usize, k in 1..7usize, extra in 0..6usize, v in 0..12usize, spare in 0..2usize, old: bool, byte: u8) {
        let m = (k * (k + 1) / 2 + 3 + 2 * extra).next_multiple_of(2);
        let o = m.div_ceil(k) + spare;
        let n = (o + m.max(8) + v).next_multiple_of(1 + k % 2);
        let round = if old { Round::Two } else { Round::Three };
        compare(Parameters::new(64 * level, n, m, o, k).unwrap().with_round(round), byte, 1);
    }
}

#[test]
fn singular_systems_are_retried() {
    assert!(compare(Parameters::new(128, 14, 8, 4, 2).unwrap(), 1, 200) >= 1);
}
