//! Key encapsulation as a user meets it.

use mqsig::{
    AnySigningKey, Error, Generate, Kind, Set,
    kem::{Ciphertext, DecapsulationKey, EncapsulationKey, MultiHfe3, MultiHfe4},
};
use rand::{SeedableRng, rngs::StdRng};

#[test]
fn values_survive_their_encodings() {
    let mut rng = StdRng::seed_from_u64(1);
    let key = DecapsulationKey::<MultiHfe4>::generate_from_rng(&mut rng);
    let public = EncapsulationKey::<MultiHfe4>::from_pem(key.encapsulation_key().to_pem()).unwrap();
    assert_eq!(EncapsulationKey::try_from(&public.to_vec()[..]).as_ref(), Ok(&public));
    let key = DecapsulationKey::<MultiHfe4>::from_pem(key.to_pem()).unwrap();
    // Enough for some ciphertexts to have several plaintexts.
    for _ in 0..300 {
        let (ciphertext, sent) = public.encapsulate_with_rng(&mut rng);
        assert_eq!(
            key.try_decapsulate(&Ciphertext::from_pem(ciphertext.to_pem()).unwrap()),
            Ok(sent)
        );
    }
}

#[test]
fn a_changed_ciphertext_never_gives_the_key() {
    for &set in mqsig::kem::SETS {
        let key = DecapsulationKey::from_bytes(set, &[1; 32]).unwrap();
        let mut rng = StdRng::seed_from_u64(1);
        let (ciphertext, sent) = key.encapsulation_key().encapsulate_with_rng(&mut rng);
        let mut keys = vec![sent];
        for bit in 0..8 * set.output_len() {
            let mut bytes = ciphertext.as_ref().to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            match Ciphertext::from_bytes(set, &bytes) {
                Ok(changed) => {
                    assert_eq!(key.try_decapsulate(&changed), Err(Error::Decapsulation));
                    let rejected = key.decapsulate(&changed);
                    assert!(!keys.contains(&rejected));
                    keys.push(rejected);
                }
                Err(error) => assert!(matches!(error, Error::Range(_) | Error::Padding(_))),
            }
        }
        assert!(keys.len() > 7 * set.output_len());
    }
}

#[test]
fn mixed_up_values_are_refused() {
    let [three, four] =
        [0, 1].map(|i| DecapsulationKey::from_bytes(mqsig::kem::SETS[i], &[1; 32]).unwrap());
    let (ciphertext, sent) = three.encapsulation_key().encapsulate();
    let wrong = |expected, found| {
        Some(Error::WrongSet { expected: crate::name(expected), found: crate::name(found) })
    };
    assert_eq!(four.try_decapsulate(&ciphertext).err(), wrong("multihfe4", "multihfe3"));
    assert_ne!(four.decapsulate(&ciphertext), sent);
    assert_eq!(
        DecapsulationKey::<MultiHfe3>::from_pem(four.to_pem()).err(),
        wrong("multihfe3", "multihfe4")
    );
    assert_eq!(
        AnySigningKey::from_pem(three.to_pem()),
        Err(Error::NotForSignatures(crate::name("multihfe3")))
    );
    assert_eq!(
        AnySigningKey::from_seed(Set::find("Multi-HFE4").unwrap(), &[1; 32]),
        Err(Error::NotForSignatures(crate::name("multihfe4")))
    );
    assert_eq!(
        DecapsulationKey::from_bytes(Set::find("3icp").unwrap(), &[1; 32]),
        Err(Error::NotForEncapsulation(crate::name("3icp")))
    );
    let error = Error::Length {
        set: crate::name("multihfe3"),
        kind: Kind::Ciphertext,
        expected: 49,
        found: 1,
    };
    assert_eq!(Ciphertext::<MultiHfe3>::try_from(&[0][..]), Err(error));
}
