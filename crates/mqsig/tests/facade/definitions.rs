//! Sets as text, and the files that carry them.

use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, AnyVerifyingKeyRef, DefinitionError, Design,
    Error, Gemss128, ParameterSet, Set, SigningKey,
    signature::{Keypair, Signer, Verifier},
};

mqsig::hfev_set! {
    Toy { name: "toy", level: 128, degree: 17, n: 31, delta: 4, vinegar: 4, iterations: 2, modulus: [6], sparse: 1 }
}
mqsig::hfev_set! { Costly { name: "costly", level: 128, degree: 8193, n: 31, delta: 4, vinegar: 4, iterations: 2 } }

#[test]
fn every_named_set_is_within_the_limits_and_defines_its_own_numbers() {
    for &named in Set::all_with_kem() {
        let set = Set::define(&named.name().replace('-', ""), &named.definition()).unwrap();
        assert!(set != *named && set.is_custom() && !named.is_custom());
        let facts = |set: &Set| (*set.family(), set.output_len(), set.claimed_level());
        assert_eq!(facts(&set), facts(named));
    }
}

#[test]
fn files_lead_back_to_their_set() {
    let key = SigningKey::<Toy>::from_seed(&[7; 16]).unwrap();
    let (public, signature) = (key.verifying_key().to_pem(), key.sign(b"message").to_pem());
    let signature = AnySignature::from_pem(signature).unwrap();
    AnyVerifyingKey::from_pem_with_set(Toy::SET, &public)
        .unwrap()
        .verify(b"message", &signature)
        .unwrap();
    AnyVerifyingKeyRef::from_pem_in_place_with_set(Toy::SET, &mut public.into_bytes())
        .unwrap()
        .verify(b"message", &signature)
        .unwrap();
    assert_eq!(AnySigningKey::from_pem(key.to_pem()).unwrap().try_into(), Ok(key.clone()));

    // Format version 1 had no header.
    let old = "-----BEGIN MQSIG TOY PRIVATE KEY-----\nBwcHBwcHBwcHBwcHBwcHBw==\n-----END MQSIG TOY PRIVATE KEY-----\n";
    assert_eq!(SigningKey::<Toy>::from_pem(old), Ok(key.clone()));
    let other = key.to_pem().replace("vinegar=4", "vinegar=5");
    assert!(matches!(SigningKey::<Toy>::from_pem(other), Err(Error::WrongSet { .. })));

    let costly = SigningKey::<Costly>::from_seed(&[7; 16]).unwrap();
    assert_eq!(SigningKey::from_pem(costly.to_pem()), Ok(costly.clone()));
    let refusal = AnySigningKey::from_pem(costly.to_pem());
    assert!(matches!(refusal, Err(Error::Definition(DefinitionError::TooCostly(_)))));
}

#[test]
fn a_custom_set_is_never_read_as_a_named_one() {
    let impostor = Set::custom("gemss128", Design::new(128, 17, 31, 4, 4, 2)).unwrap();
    let text = AnySigningKey::from_seed(&impostor, &[7; 16]).unwrap().to_pem();
    let set = *AnySigningKey::from_pem(&text).unwrap().set();
    assert!(set == impostor && set != *Gemss128::SET);
    assert!(matches!(SigningKey::<Gemss128>::from_pem(&text), Err(Error::WrongSet { .. })));
}

#[test]
fn a_process_reads_any_number_of_custom_sets_and_keeps_none() {
    let text = SigningKey::<Toy>::from_seed(&[7; 16]).unwrap().to_pem();
    let kept = allocation_counter::measure(|| {
        for index in 0..5000 {
            let renamed = text.replace("TOY", &format!("SET{index}"));
            assert_eq!(
                AnySigningKey::from_pem(&renamed).unwrap().set().name(),
                format!("set{index}")
            );
            assert!(SigningKey::<Toy>::from_pem(&renamed).is_err());
        }
    });
    assert_eq!(kept.bytes_current, 0);
}
