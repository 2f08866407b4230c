//! The typed API, and the `signature` traits.

use std::{collections::HashSet, error::Error as _};

use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, BlueGemss192, DigestSet, Error, Generate,
    KeyExport, KeyInit, ParameterSet, RedGemss128, RedGemss192, RedGemss256, SignError, Signature,
    SigningKey, VerifyingKey,
    signature::{digest::Update, hazmat::*, *},
};
use mqsig_kat::Replay;
use rand::{SeedableRng, rngs::StdRng};

fn rng() -> StdRng {
    StdRng::seed_from_u64(1)
}

fn cause(error: &mqsig::signature::Error) -> &Error {
    error.source().unwrap().downcast_ref().unwrap()
}

fn all_forms_agree<S: DigestSet>() {
    let key = SigningKey::<S>::generate_from_rng(&mut rng());
    let parts: &[&[u8]] = &[b"mes", b"", b"sage"];
    let feed = |hash: &mut S::Hash| parts.iter().for_each(|part| hash.update(part));
    let mut hasher = S::SET.hasher();
    hasher.update(b"message");
    let prehash = hasher.finalize();

    let plain = key.sign(b"message");
    assert_eq!(key.multipart_sign(parts), plain);
    assert_eq!(key.sign_digest(feed), plain);
    assert_eq!(key.sign_prehash(&prehash).unwrap(), plain);

    let randomized = RandomizedSigner::sign_with_rng(&key, &mut rng(), b"message");
    assert_ne!(randomized, plain);
    assert_eq!(
        RandomizedMultipartSigner::multipart_sign_with_rng(&key, &mut rng(), parts),
        randomized
    );
    assert_eq!(key.sign_digest_with_rng(&mut rng(), feed), randomized);
    assert_eq!(key.sign_prehash_with_rng(&mut rng(), &prehash).unwrap(), randomized);

    let public = VerifyingKey::<S>::try_from(&key.verifying_key().to_vec()[..]).unwrap();
    let other = key.sign(b"other");
    for (signature, valid) in [(plain, true), (randomized, true), (other, false)] {
        let signature = Signature::<S>::try_from(&signature.to_bytes()[..]).unwrap();
        let try_feed = |hash: &mut S::Hash| {
            feed(hash);
            Ok(())
        };
        assert_eq!(public.verify(b"message", &signature).is_ok(), valid);
        assert_eq!(public.multipart_verify(parts, &signature).is_ok(), valid);
        assert_eq!(public.verify_digest(try_feed, &signature).is_ok(), valid);
        assert_eq!(public.verify_prehash(&prehash, &signature).is_ok(), valid);
    }
    assert_eq!(SigningKey::<S>::new(&key.to_bytes()), key);
    assert_eq!(SigningKey::<S>::try_from(&key.to_seed()[..]), Ok(key));
}

#[test]
fn one_shot_multipart_digest_and_prehash_agree() {
    all_forms_agree::<RedGemss128>();
    all_forms_agree::<BlueGemss192>();
    all_forms_agree::<RedGemss256>();
}

#[test]
fn a_failing_generator_s_error_is_returned() {
    assert!(SigningKey::<RedGemss128>::try_generate_from_rng(&mut Replay::new(&[0; 15])).is_err());
    let key = SigningKey::<RedGemss128>::generate_from_rng(&mut rng());
    let error =
        RandomizedSigner::try_sign_with_rng(&key, &mut Replay::new(&[1; 9]), b"").unwrap_err();
    assert_eq!(*cause(&error), SignError::Random("failed to fill whole buffer".into()).into());
}

#[test]
fn a_prehash_of_the_wrong_length_is_refused() {
    let key = SigningKey::<RedGemss128>::generate_from_rng(&mut rng());
    let error = key.sign_prehash(&[0; 48]).unwrap_err();
    assert_eq!(*cause(&error), Error::DigestLength { expected: 32, found: 48 });
    assert!(key.verifying_key().verify_prehash(&[], &key.sign(b"")).is_err());
}

#[test]
fn typed_and_run_time_values_convert_only_within_a_set() {
    let key = SigningKey::<RedGemss128>::generate_from_rng(&mut rng());
    let any = AnySigningKey::from(key.clone());
    assert_eq!(any.sign(b""), AnySignature::from(key.sign(b"")));
    assert_eq!(any.verifying_key(), AnyVerifyingKey::from(key.verifying_key()));
    assert_eq!(any.verifying_key().try_into(), Ok(key.verifying_key()));

    let wrong =
        Error::WrongSet { expected: crate::name("redgemss192"), found: crate::name("redgemss128") };
    assert_eq!(Signature::<RedGemss192>::try_from(any.sign(b"")), Err(wrong.clone()));
    assert_eq!(VerifyingKey::<RedGemss192>::try_from(any.verifying_key()), Err(wrong.clone()));
    let other = AnySigningKey::from(SigningKey::<RedGemss192>::generate_from_rng(&mut rng()));
    assert_eq!(*cause(&other.verifying_key().verify(b"", &any.sign(b"")).unwrap_err()), wrong);
    assert_eq!(SigningKey::<RedGemss192>::try_from(any), Err(wrong));
}

#[test]
#[cfg(feature = "getrandom")]
fn generated_keys_differ() {
    let keys = [(); 2].map(|()| SigningKey::<RedGemss128>::generate());
    assert_ne!(keys[0], keys[1]);
    let public = [0, 1, 0].map(|i| keys[i].verifying_key());
    assert_eq!(HashSet::from(public).len(), 2);
}

#[test]
#[cfg(all(feature = "layered", feature = "mayo", feature = "multihfe", feature = "uov"))]
fn generic_code_takes_every_family_and_agrees_with_run_time_keys() {
    fn check<S: ParameterSet>() {
        let seed = vec![7; S::SEED_LEN];
        let typed = SigningKey::<S>::from_seed(&seed).unwrap().deterministic();
        let any = AnySigningKey::from_seed(S::SET, &seed).unwrap().deterministic();
        let (public, signature) = (typed.verifying_key().to_vec(), typed.sign(b"message"));
        assert!(
            public == any.verifying_key().to_vec()
                && signature.as_ref() == any.sign(b"message").as_ref()
        );
        let borrowed = mqsig::VerifyingKeyRef::<S>::try_from(&public[..]).unwrap();
        assert!(
            borrowed.verify(b"message", &signature).is_ok()
                && borrowed.verify(b"", &signature).is_err()
        );
        assert_eq!(size_of_val(&signature), S::SIGNATURE_LEN, "a typed signature is its bytes");
    }
    check::<RedGemss128>();
    check::<mqsig::Himq3>();
    check::<mqsig::Mayo1>();
    check::<mqsig::UovIs>();
    #[cfg(feature = "snova")]
    check::<mqsig::SnovaIK>();
}
