//! The standard signatures, from the fastest crates that we know.

use std::hint::black_box;

use aws_lc_rs::signature::{self as aws, KeyPair as _};
use fn_dsa::{DOMAIN_NONE, HASH_ID_RAW, KeyPairGenerator as _, SigningKey as _, VerifyingKey as _};
use mqsig::signature::{Keypair, SignatureEncoding, Signer, Verifier};
use rand::{SeedableRng, rngs::StdRng};
use rand_core_06::OsRng;

use crate::Entry;

pub fn all() -> [Entry; 8] {
    [
        ml_dsa("ML-DSA-44", &aws::ML_DSA_44_SIGNING, &aws::ML_DSA_44),
        ml_dsa("ML-DSA-65", &aws::ML_DSA_65_SIGNING, &aws::ML_DSA_65),
        ml_dsa("ML-DSA-87", &aws::ML_DSA_87_SIGNING, &aws::ML_DSA_87),
        fn_dsa("FN-DSA-512", fn_dsa::FN_DSA_LOGN_512),
        fn_dsa("FN-DSA-1024", fn_dsa::FN_DSA_LOGN_1024),
        slh_dsa::<slh_dsa::Sha2_128s>("SLH-DSA-SHA2-128s"),
        slh_dsa::<slh_dsa::Sha2_128f>("SLH-DSA-SHA2-128f"),
        ed25519(),
    ]
}

/// libcrux has ML-DSA too, but was slower in all three operations.
fn ml_dsa(
    name: &'static str,
    signing: &'static aws::PqdsaSigningAlgorithm,
    verification: &'static aws::PqdsaVerificationAlgorithm,
) -> Entry {
    let generate = move |number| aws::PqdsaKeyPair::from_seed(signing, &[number; 32]).unwrap();
    let key = generate(0);
    let public = aws::ParsedPublicKey::new(verification, key.public_key()).unwrap();
    Entry::new(
        (name, "standard"),
        [signing.public_key_len(), signing.signature_len()],
        move |number| _ = black_box(generate(number)),
        move |message| {
            let mut signature = vec![0; signing.signature_len()];
            key.sign(message, &mut signature).unwrap();
            signature
        },
        move |message, signature| public.verify_sig(message, signature).is_ok(),
    )
}

fn fn_dsa(name: &'static str, log_degree: u32) -> Entry {
    let sizes = [fn_dsa::vrfy_key_size(log_degree), fn_dsa::signature_size(log_degree)];
    let generate = move || {
        let (mut secret, mut public) =
            (vec![0; fn_dsa::sign_key_size(log_degree)], vec![0; sizes[0]]);
        fn_dsa::KeyPairGeneratorStandard::default().keygen(
            log_degree,
            &mut OsRng,
            &mut secret,
            &mut public,
        );
        (secret, public)
    };
    let (secret, public) = generate();
    let mut key = fn_dsa::SigningKeyStandard::decode(&secret).unwrap();
    let public = fn_dsa::VerifyingKeyStandard::decode(&public).unwrap();
    Entry::new(
        (name, "draft standard"),
        sizes,
        move |_| _ = black_box(generate()),
        move |message| {
            let mut signature = vec![0; sizes[1]];
            key.sign(&mut OsRng, &DOMAIN_NONE, &HASH_ID_RAW, message, &mut signature).unwrap();
            signature
        },
        move |message, signature| public.verify(signature, &DOMAIN_NONE, &HASH_ID_RAW, message),
    )
}

fn slh_dsa<P: slh_dsa::ParameterSet + 'static>(name: &'static str) -> Entry {
    let generate =
        |number: u8| slh_dsa::SigningKey::<P>::new(&mut StdRng::seed_from_u64(number.into()));
    with_traits((name, "standard"), generate(0).verifying_key().to_bytes().len(), generate)
}

fn ed25519() -> Entry {
    let generate = |number| ed25519_dalek::SigningKey::from_bytes(&[number; 32]);
    with_traits(
        ("Ed25519", "standard, not post-quantum"),
        ed25519_dalek::PUBLIC_KEY_LENGTH,
        generate,
    )
}

/// A scheme that has the traits of the crate `signature`.
fn with_traits<K, S>(
    label: (&'static str, &str),
    public_key_len: usize,
    generate: fn(u8) -> K,
) -> Entry
where
    K: Keypair<VerifyingKey: Verifier<S>> + Signer<S> + 'static,
    S: SignatureEncoding + 'static,
{
    let key = generate(0);
    let public = key.verifying_key();
    Entry::new(
        label,
        [public_key_len, key.sign(b"").encoded_len()],
        move |number| _ = black_box(generate(number).verifying_key()),
        move |message| key.sign(message),
        move |message, signature| public.verify(message, signature).is_ok(),
    )
}
