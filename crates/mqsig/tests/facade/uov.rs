//! What is particular to UOV in the facade.

use mqsig::{
    AnySigningKey, AnyVerifyingKey, AnyVerifyingKeyRef, Error, Set, SigningKey, Status, UovIp,
    UovIs,
    ring::AnyRing,
    signature::{
        Keypair, Signer, Verifier,
        hazmat::{PrehashSigner, PrehashVerifier},
    },
};

fn key(name: &str) -> AnySigningKey {
    AnySigningKey::from_seed(Set::find(name).unwrap(), &[7; 32]).unwrap().deterministic()
}

#[test]
fn only_round_3_is_a_candidate() {
    let sets = Vec::from_iter(Set::all().iter().filter(|set| set.family_name() == "uov"));
    assert_eq!(sets.len(), 14);
    for set in sets {
        let superseded = set.name().ends_with("-r2");
        assert_eq!(set.status(), if superseded { Status::Attacked } else { Status::Candidate });
        assert!(set.attack().contains("category") && set.attack().contains("second-hand"), "{set}");
        assert_eq!(set.attack().contains("unaudited"), !superseded, "{set}");
    }
}

#[test]
fn other_spellings_find_the_set() {
    for (spelling, name) in
        [("uov_Ip", "uov-ip"), ("UOV-V-pkc-skc", "uov-v-pkc"), ("uov-is-pkc-r2", "uov-is-pkc")]
    {
        assert_eq!(Set::find(spelling).unwrap().name(), name);
    }
}

#[test]
fn files_carry_the_set() {
    let key = key("uov-ip-pkc-r2");
    assert_eq!(AnySigningKey::from_pem(key.to_pem()).unwrap(), key);
    let public = key.verifying_key();
    assert_eq!(AnyVerifyingKey::from_pem(public.prepare().to_pem()).unwrap(), public);
    assert!(matches!(SigningKey::<UovIp>::from_pem(key.to_pem()), Err(Error::WrongSet { .. })));
}

#[test]
fn an_expanded_key_must_agree_with_its_seed() {
    let key = SigningKey::<UovIs>::from_seed(&[7; 32]).unwrap();
    let bytes = key.to_expanded().unwrap();
    let read = SigningKey::<UovIs>::try_from(&bytes[..]).unwrap();
    assert_eq!(
        (read.to_seed(), read.deterministic().sign(b"")),
        (key.to_seed(), key.deterministic().sign(b""))
    );
    assert!(SigningKey::<UovIs>::from_seed(&bytes).is_err());
    // The seed, O, P1 and S.
    for place in [0, 32, 4000, bytes.len() - 1] {
        let mut damaged = bytes.to_vec();
        damaged[place] ^= 1;
        let refusal = SigningKey::<UovIs>::try_from(&damaged[..]).unwrap_err();
        assert_eq!(refusal, Error::InconsistentKey(crate::name("uov-is")));
    }
}

#[test]
fn a_signature_is_the_same_before_and_after_a_key_expands() {
    let key = key("uov-is");
    let first = key.sign(b"message");
    assert!((0..20).all(|_| key.sign(b"message") == first));
    assert_eq!(key.without_fault_check().sign(b"message"), first);
}

#[test]
fn a_message_can_be_streamed_but_not_prehashed() {
    let key = key("uov-ip-pkc");
    let (public, mut stream) = (key.verifying_key(), key.set().hasher());
    stream.update(b"mes");
    stream.update(b"sage");
    let signature = key.sign_stream(&stream).unwrap();
    assert_eq!(signature, key.sign(b"message"));
    public.verify_stream(&stream, &signature).unwrap();
    let bytes = public.to_vec();
    let borrowed = AnyVerifyingKeyRef::from_bytes(key.set(), &bytes).unwrap();
    assert!(
        borrowed.verify(b"message", &signature).is_ok()
            && borrowed.verify(b"", &signature).is_err()
    );

    let digest = stream.finalize();
    let refusals =
        [key.sign_prehash(&digest).map(drop), public.verify_prehash(&digest, &signature)];
    for refusal in refusals {
        let cause = format!("{:?}", refusal.unwrap_err());
        assert!(cause.contains("prehash") || !cfg!(feature = "std"), "{cause}");
    }
}

#[test]
fn a_ring_is_refused() {
    let refusal = AnyRing::new([key("uov-is").verifying_key()]).unwrap_err().to_string();
    assert!(refusal.contains("uov-is") && refusal.contains("ring"), "{refusal}");
}
