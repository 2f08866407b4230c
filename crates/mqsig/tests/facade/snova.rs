//! What is particular to SNOVA in the facade.

use mqsig::{
    DefinitionError, Error, ParameterSet, Set, SigningKey, SnovaIK, SnovaVB, Status,
    sha3::Digest,
    signature::{DigestSigner, Keypair, Signer, Verifier, hazmat::PrehashSigner},
};

mqsig::snova_set! { Toy { name: "toy", level: 16, n: 8, m: 3, o: 2, l: 2, r: 3 } }

#[test]
fn the_nine_sets_are_candidates_and_say_how_unsettled_they_are() {
    let sets = Vec::from_iter(Set::all().iter().filter(|set| set.family_name() == "snova"));
    assert_eq!(sets.len(), 9);
    assert!(
        sets.iter()
            .all(|set| set.status() == Status::Candidate && set.attack().contains("least settled"))
    );
    assert_eq!(Set::find("SNOVA_I_K").unwrap(), SnovaIK::SET);
    assert_eq!(Toy::SET.status(), Status::Unassessed);
}

#[test]
fn the_authors_96_bytes_are_read_only_if_their_digest_is_the_seed_s() {
    let key = SigningKey::<SnovaIK>::from_seed(&[7; 48]).unwrap();
    let bytes = key.to_expanded().unwrap();
    assert_eq!(SigningKey::try_from(&bytes[..]), Ok(key));
    for place in 0..96 {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1;
        let error = SigningKey::<SnovaIK>::try_from(&damaged[..]).unwrap_err();
        assert_eq!(error, Error::InconsistentKey(crate::name("snova-i-k")), "byte {place}");
    }
}

#[test]
fn every_form_of_a_message_gives_one_signature() {
    fn check<S: mqsig::DigestSet>() {
        let key = SigningKey::<S>::from_seed(&[7; 48]).unwrap().deterministic();
        let (signature, mut stream) = (key.sign(b"message"), S::SET.hasher());
        stream.update(b"message");
        assert_eq!(
            key.sign_digest(|hash: &mut S::Hash| Digest::update(hash, b"message")),
            signature
        );
        assert_eq!(key.sign_stream(&stream).unwrap(), signature);
        assert_eq!(key.sign_prehash(&stream.finalize()).unwrap(), signature);
    }
    check::<SnovaIK>();
    check::<SnovaVB>();
    check::<Toy>();
}

#[test]
fn the_largest_and_the_smallest_sets_sign_on_every_back_end() {
    for numbers in [
        "n=64 m=8 oil=6 block=4 vectors=8",
        "n=128 m=8 oil=48 block=2 vectors=2",
        "n=85 m=8 oil=1 block=3 vectors=8",
        "n=51 m=8 oil=5 block=5 vectors=6",
        "n=5 m=1 oil=1 block=2 vectors=2",
    ] {
        let set = Set::define("edge", &format!("snova {numbers}")).unwrap();
        for backend in mqsig::Backend::available() {
            let key =
                mqsig::AnySigningKey::from_seed(&set, &[7; 48]).unwrap().with_backend(backend);
            // Its o·l·r equations may be more than its terms can make independent.
            let Ok(signature) = key.try_sign(b"") else {
                assert!(numbers.contains("oil=48"), "{numbers}");
                continue;
            };
            let bytes = key.verifying_key().to_vec();
            let borrowed = mqsig::AnyVerifyingKeyRef::from_bytes(&set, &bytes).unwrap();
            borrowed.with_backend(backend).verify(b"", &signature).unwrap();
        }
    }
}

#[test]
fn numbers_that_make_no_set_are_refused_with_the_cause() {
    for (numbers, cause) in [
        ("n=8 m=3 oil=2 block=6 vectors=6", "block must"),
        ("n=8 m=3 oil=2 block=4 vectors=3", "vectors must"),
        ("n=8 m=0 oil=2 block=2 vectors=2", "m must"),
        ("n=65 m=3 oil=2 block=4 vectors=4", "at most 256"),
        ("n=8 m=3 oil=5 block=2 vectors=2", "oil must"),
        ("n=40 m=3 oil=7 block=4 vectors=8", "at most 192"),
        ("n=8 m=3 oil=2 block=3 vectors=3", "even"),
    ] {
        let error = Set::define("toy", &format!("snova {numbers}")).unwrap_err();
        assert!(matches!(error, DefinitionError::Invalid(text) if text.contains(cause)), "{error}");
    }
}
