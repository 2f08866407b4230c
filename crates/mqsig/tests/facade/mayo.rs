//! What is particular to MAYO in the facade.

use mqsig::{
    AnySignature, AnySigningKey, Mayo1, Mayo5, ParameterSet, Set, SigningKey, Status,
    ring::AnyRing,
    sha3::Digest,
    signature::{
        DigestSigner, DigestVerifier, Keypair, RandomizedSigner, Signer, Verifier,
        hazmat::{PrehashSigner, PrehashVerifier},
    },
};
use mqsig_kat::Replay;

mqsig::mayo_set! { Toy { name: "toy", level: 192, n: 20, m: 16, o: 4, k: 4, round: 2 } }

#[test]
fn only_round_3_is_a_candidate() {
    let sets = Vec::from_iter(Set::all().iter().filter(|set| set.family_name() == "mayo"));
    assert_eq!(sets.len(), 8);
    for set in sets {
        let superseded = set.name().ends_with("-r2");
        assert_eq!(set.status(), if superseded { Status::Attacked } else { Status::Candidate });
    }
    assert!(Set::find("MAYO-2").unwrap().attack().contains("ePrint 2026/2247, second-hand"));
    assert!(Set::find("mayo2-r2").unwrap().attack().contains("2^113"));
    assert_eq!(Toy::SET.status(), Status::Unassessed);
}

fn check_every_form<S: mqsig::DigestSet>() {
    let key = SigningKey::<S>::from_seed(&vec![7; S::SEED_LEN]).unwrap().deterministic();
    let (public, signature) = (key.verifying_key(), key.sign(b"message"));
    let mut zeros = Replay::new(&[0; 99]);
    assert_ne!(key.try_sign_with_rng(&mut zeros, b"message").unwrap(), signature);
    assert_eq!(zeros.requests, [S::SEED_LEN]);

    let feed = |hash: &mut S::Hash| Digest::update(hash, b"message");
    assert_eq!(key.sign_digest(feed), signature);
    let try_feed = |hash: &mut S::Hash| {
        feed(hash);
        Ok(())
    };
    public.verify_digest(try_feed, &signature).unwrap();

    let mut stream = S::SET.hasher();
    stream.update(b"message");
    assert_eq!(key.sign_stream(&stream).unwrap(), signature);
    let digest = stream.finalize();
    assert_eq!(key.sign_prehash(&digest).unwrap(), signature);
    public.verify_prehash(&digest, &signature).unwrap();
    assert!(
        key.sign_prehash(&digest[1..]).is_err() && public.verify_prehash(&[], &signature).is_err()
    );
}

#[test]
fn every_form_of_a_message_gives_one_signature() {
    check_every_form::<Mayo1>();
    check_every_form::<Mayo5>();
    check_every_form::<Toy>();
}

#[test]
fn the_rounds_share_keys_but_not_signatures() {
    let [new, old] = ["mayo3", "mayo3-r2"]
        .map(|name| AnySigningKey::from_seed(name.parse().unwrap(), &[7; 32]).unwrap());
    assert_eq!(new.verifying_key().to_vec(), old.verifying_key().to_vec());
    let relabelled = AnySignature::from_bytes(new.set(), old.sign(b"").as_ref()).unwrap();
    assert!(new.verifying_key().verify(b"", &relabelled).is_err());
    assert!(AnyRing::new([new.verifying_key()]).is_err());
}

#[test]
#[cfg(feature = "pem")]
fn a_declared_set_does_not_take_the_seed_of_a_named_one() {
    mqsig::mayo_set! { Impostor { name: "mayo1", level: 128, n: 20, m: 16, o: 4, k: 4 } }
    let real = SigningKey::<Mayo1>::from_seed(&[7; 24]).unwrap().to_pem();
    assert!(matches!(SigningKey::<Impostor>::from_pem(real), Err(mqsig::Error::WrongSet { .. })));
    let own = SigningKey::<Impostor>::from_seed(&[7; 24]).unwrap();
    assert_eq!(SigningKey::from_pem(own.to_pem()), Ok(own));
}
