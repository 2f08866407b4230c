//! The reader of a custom set's parameters, on any text. What it accepts has one spelling, and a small
//! set that it accepts can be used without a panic.

#![no_main]

use libfuzzer_sys::fuzz_target;
use mqsig::{
    AnySigningKey, AnyVerifyingKey, Family, Set,
    kem::AnyDecapsulationKey,
    signature::{Keypair, Signer, Verifier},
};
use mqsig_kat::NistDrbg;

fn is_slow(scheme: &hfev::Scheme) -> bool {
    let numbers = scheme.parameters();
    scheme.dual_mode().is_some() || numbers.degree() > 17 || numbers.projection() > 2
}

fuzz_target!(|text: &str| {
    let set = match Set::define("fuzzed", text) {
        Ok(set) => set,
        Err(error) => return assert!(!error.to_string().contains('\n')),
    };
    assert_eq!(Set::define("fuzzed", &set.definition()), Ok(set));
    assert!(set.public_key_len() < 14_000_000);

    let seed = vec![7; set.seed_len()];
    match set.family() {
        _ if set.public_key_len() > 4096 => {}
        Family::Hfev(scheme) if is_slow(scheme) => {}
        _ if set.is_for_signatures() => {
            let key = AnySigningKey::from_seed(&set, &seed).unwrap();
            let public =
                AnyVerifyingKey::from_pem_with_set(key.set(), key.verifying_key().to_pem())
                    .unwrap();
            if let Ok(signature) = key.try_sign(b"message") {
                public.verify(b"message", &signature).unwrap();
            }
        }
        _ => {
            let key = AnyDecapsulationKey::from_seed(&set, &seed).unwrap();
            let (ciphertext, sent) =
                key.encapsulation_key().encapsulate_with_rng(&mut NistDrbg::default());
            // A tiny set can fail to decapsulate, but it must not give another key.
            assert!(key.try_decapsulate(&ciphertext).ok().is_none_or(|found| found == sent));
        }
    }
});
