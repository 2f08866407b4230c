//! Small stacks, shared keys, stuck generators and extreme keys.

use std::{error::Error as _, thread};

use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Backend, Error, Family, Gemss256, ParameterSet,
    RedGemss128, Set, SignError, SigningKey, VerifyingKey,
    kem::Ciphertext,
    ring::{AnyRing, AnyRingSignature, Construction, RingSigner},
    signature::{Keypair, RandomizedSigner, Signer, Verifier},
};
use mqsig_checks::{kem_key, key, rings, sets};
use mqsig_kat::Replay;
use rand::{SeedableRng, rngs::StdRng};

fn every_operation(set: &Set, backend: Backend) {
    let key = AnySigningKey::from_pem(key(set, 1).clone().to_pem()).unwrap();
    let key = key.with_backend(backend).deterministic();
    let signature = AnySignature::from_pem(key.sign(b"message").to_pem()).unwrap();
    let public = AnyVerifyingKey::from_bytes(set, &key.verifying_key().to_vec()).unwrap();
    let public = AnyVerifyingKey::from_pem(public.to_pem()).unwrap().with_backend(backend);
    public.verify(b"message", &signature).unwrap();
    public.prepare().verify(b"message", &signature).unwrap();
    assert_eq!(public.verify_batch(&[(b"message", &signature); 40]), [true; 40]);
    if mqsig_checks::is_oil(set) {
        key.expand(|_, _| {});
        assert_eq!(key.sign(b"message"), signature);
    }
    if let Some(expanded) = key.to_expanded() {
        let key = AnySigningKey::from_bytes(set, &expanded).unwrap().with_backend(backend);
        assert_eq!(key.deterministic().sign(b"message"), signature);
    }
    if set.hfev_parameters().is_some_and(|numbers| numbers.degree() == 17) {
        assert_eq!(key.sign_batch(&["message", "two", "three"]).unwrap()[0], signature);
    }
}

#[test]
fn every_operation_runs_on_a_256_kib_stack() {
    for (set, backend) in mqsig_checks::cases() {
        let small =
            thread::Builder::new().name(format!("{set} on {backend}")).stack_size(256 << 10);
        small.spawn(move || every_operation(set, backend)).unwrap().join().unwrap();
    }
}

#[test]
fn rings_and_encapsulation_run_on_a_256_kib_stack() {
    let work = |backend: Backend| {
        for ring in rings().into_iter().map(|ring| ring.with_backend(backend)) {
            let signature =
                ring.signer(&key(ring.set(), 1).with_backend(backend)).unwrap().sign(b"");
            ring.verify(b"", &AnyRingSignature::from_pem(signature.to_pem()).unwrap()).unwrap();
        }
        for key in mqsig::kem::SETS.iter().map(|set| kem_key(set, 1).with_backend(backend)) {
            let (ciphertext, sent) = key.encapsulation_key().encapsulate();
            assert_eq!(key.decapsulate(&Ciphertext::from_pem(ciphertext.to_pem()).unwrap()), sent);
        }
    };
    for backend in Backend::available() {
        thread::Builder::new()
            .stack_size(256 << 10)
            .spawn(move || work(backend))
            .unwrap()
            .join()
            .unwrap();
    }
}

#[test]
fn keys_are_small_and_shareable() {
    fn check<T: Send + Sync>() {
        assert!(size_of::<T>() <= 6 * size_of::<u64>());
    }
    check::<SigningKey<Gemss256>>();
    check::<VerifyingKey<Gemss256>>();
    check::<AnySignature>();
    check::<AnySigningKey>();
    check::<AnyVerifyingKey>();
    check::<mqsig::kem::DecapsulationKey<mqsig::AnySet>>();
}

#[test]
fn rings_are_small_and_shareable() {
    fn words<T: Send + Sync>() -> usize {
        size_of::<T>().div_ceil(size_of::<u64>())
    }
    let (ring, signer) = (words::<AnyRing>(), words::<RingSigner<Gemss256>>());
    assert!(ring <= 8 && signer <= 16, "a ring has {ring} words, and a signer {signer}");

    let ring = mqsig_checks::ring(RedGemss128::SET, Construction::Chain, 2);
    assert!(std::ptr::eq(ring.clone().members(), ring.members()), "a clone copied the members");
}

#[test]
fn threads_that_share_keys_agree_with_one_thread() {
    let key = |set| key(set, 1).deterministic();
    let alone = |key: AnySigningKey| (key.verifying_key(), key.sign(b"message"));
    let expected: Vec<_> = sets().into_iter().map(|set| alone(key(set))).collect();
    // These are not expanded yet, so the threads race for that too.
    let shared: Vec<_> = sets().into_iter().map(key).collect();
    thread::scope(|scope| {
        for _ in 0..2 {
            let cases = shared.iter().zip(&expected);
            scope.spawn(move || {
                for (key, (public, signature)) in cases {
                    assert_eq!(key.sign(b"message"), *signature);
                    assert_eq!(key.verifying_key(), *public);
                    public.verify(b"message", signature).unwrap();
                }
            });
        }
    });
}

#[test]
fn a_stuck_generator_gives_an_error_unless_it_is_hedged() {
    let zeros = vec![0; 1 << 20];
    for set in sets() {
        let takes_raw_bytes =
            matches!(set.family(), Family::Hfev(scheme) if !scheme.is_separated());
        // Failing 128 times takes seconds at the higher degrees, in the same code.
        if takes_raw_bytes && set.hfev_parameters().unwrap().degree() > 17 {
            continue;
        }
        // A stuck generator is lucky with some messages.
        let key = key(set, 1);
        let sign = |message: u8| key.try_sign_with_rng(&mut Replay::new(&zeros), &[message]);
        if !takes_raw_bytes {
            // It takes only a hedge or a salt from the generator, so it needs no luck.
            assert!((0..3).all(|message| sign(message).is_ok()), "{set}");
            continue;
        }
        let error = (0..40).find_map(|message| sign(message).err()).unwrap();
        let cause = error.source().unwrap().downcast_ref::<Error>();
        assert_eq!(cause, Some(&SignError::Attempts(128).into()), "{set}");
    }
}

#[test]
fn keys_of_all_zeros_and_all_ones_are_usable() {
    for (set, byte) in sets().into_iter().flat_map(|set| [(set, 0), (set, 0xff)]) {
        let key = AnySigningKey::from_bytes(set, &vec![byte; set.seed_len()]).unwrap();
        let signature = key.sign(b"message");
        key.verifying_key().verify(b"message", &signature).unwrap();

        // Five ones in a row would be no element of GF(31).
        let byte = if set.hfev_parameters().is_some() { byte } else { byte & 0x77 };
        let mut bytes = vec![byte; set.public_key_len()];
        *bytes.last_mut().unwrap() = 0;
        let public = AnyVerifyingKey::from_bytes(set, &bytes).unwrap();
        assert!(public.verify(b"message", &signature).is_err() && public.to_vec() == bytes);
    }
}

#[test]
#[ignore = "takes minutes"]
fn soak() {
    const PER_KEY: u64 = 20;
    for set in sets() {
        let messages = match set.family_name() {
            "rainbow" | "tts" | "himq3" => 100_000,
            "gemss" if set.ring_size().is_some() => 100,
            "gemss" if !set.name().starts_with("red") => 1_000,
            _ => 10_000,
        };
        for number in 0..messages / PER_KEY {
            let key = key(set, number);
            let public = key.verifying_key();
            for message in (0..PER_KEY).map(u64::to_le_bytes) {
                let verdict = key
                    .try_sign(&message)
                    .and_then(|signature| public.verify(&message, &signature));
                assert!(verdict.is_ok(), "{set}, key {number}, message {message:?}: {verdict:?}");
            }
        }
        println!("{set}: {messages} signatures under {} keys", messages / PER_KEY);
    }
}

#[test]
#[ignore = "takes seconds"]
fn soak_of_encapsulation() {
    for &set in mqsig::kem::SETS {
        for number in 0..500 {
            let (key, mut rng) = (kem_key(set, number), StdRng::seed_from_u64(!number));
            let public = key.encapsulation_key();
            for (ciphertext, sent) in (0..20).map(|_| public.encapsulate_with_rng(&mut rng)) {
                assert_eq!(key.try_decapsulate(&ciphertext), Ok(sent), "{set}, key {number}");
            }
        }
        println!("{set}: 10000 encapsulations under 500 keys");
    }
}
