//! Standard key files, against containers that are put together by hand.

use mqsig::{
    AnySigningKey, AnyVerifyingKey, AnyVerifyingKeyRef, Error, Mayo1, Mayo1R2, Set, SigningKey,
    VerifyingKey,
    pkcs8::{
        DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
        ObjectIdentifier,
        spki::{DynSignatureAlgorithmIdentifier, SignatureAlgorithmIdentifier},
    },
    signature::Keypair,
};

fn key(name: &str) -> AnySigningKey {
    let set = Set::find(name).unwrap();
    AnySigningKey::from_seed(set, &vec![7; set.seed_len()]).unwrap()
}

fn der(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let contents = parts.concat();
    let digits =
        Vec::from_iter(contents.len().to_be_bytes().into_iter().skip_while(|&digit| digit == 0));
    let prefix =
        if contents.len() < 128 { vec![tag] } else { vec![tag, 0x80 | digits.len() as u8] };
    [prefix, digits, contents].concat()
}

fn algorithm(identifier: &str) -> Vec<u8> {
    der(0x30, &[&der(6, &[ObjectIdentifier::new(identifier).unwrap().as_bytes()])])
}

fn private(identifier: &str, contents: &[u8]) -> Vec<u8> {
    der(0x30, &[&[2, 1, 0], &algorithm(identifier), &der(4, &[contents])])
}

fn public(identifier: &str, contents: &[u8]) -> Vec<u8> {
    der(0x30, &[&algorithm(identifier), &der(3, &[&[0], contents])])
}

#[test]
fn keys_are_written_as_oqs_provider_writes_them() {
    for (name, identifier) in [
        ("mayo1", "1.3.9999.8.1.5"),
        ("uov-is-pkc", "1.3.9999.9.9.1"),
        ("uov-ip-r2", "1.3.9999.9.2.1"),
        ("snova-i-k", "1.3.9999.10.1.3"),
        ("snova-v-s", "1.3.9999.10.9.3"),
    ] {
        let (key, bytes) = (key(name), key(name).verifying_key().to_vec());
        let is_seed = ["mayo1", "uov-is-pkc"].contains(&name);
        let secret = if is_seed { key.to_seed() } else { key.to_expanded().unwrap() };
        assert!(
            key.to_pkcs8_der().unwrap().as_bytes()
                == private(identifier, &der(4, &[&secret, &bytes]))
        );
        assert!(
            key.verifying_key().to_public_key_der().unwrap().as_bytes()
                == public(identifier, &bytes)
        );
        assert_eq!(key.signature_algorithm_identifier().unwrap().oid.to_string(), identifier);
    }
    assert_eq!(
        VerifyingKey::<Mayo1>::SIGNATURE_ALGORITHM_IDENTIFIER.oid.to_string(),
        "1.3.9999.8.1.5"
    );
}

#[test]
fn every_set_with_an_identifier_comes_back() {
    let sets = Vec::from_iter(Set::all().iter().filter(|set| set.object_identifier().is_ok()));
    assert_eq!(sets.len(), 31);
    for key in sets.iter().map(|set| key(set.name())) {
        let text = key.to_pkcs8_pem(LineEnding::CRLF).unwrap();
        assert_eq!(AnySigningKey::from_pkcs8_pem(&text).unwrap(), key);
        assert_eq!(AnySigningKey::from_pem(format!("\u{feff}Notes\n\n{}\n", *text)).unwrap(), key);
        let public = key.verifying_key();
        let text = public.to_public_key_pem(LineEnding::LF).unwrap();
        assert!(matches!(AnySigningKey::from_pem(&text), Err(Error::WrongKind { .. })));
        let der = public.to_spki().unwrap().into_vec();
        for mut file in [text.clone().into_bytes(), der] {
            assert_eq!(AnyVerifyingKey::from_pem_with_set(key.set(), &file).unwrap(), public);
            // Nothing in these two shows their round.
            if ["uov-iii-pkc-r2", "uov-v-pkc-r2"].contains(&key.set().name()) {
                assert!(matches!(
                    AnyVerifyingKey::from_pem(&file),
                    Err(Error::UnknownRound { .. })
                ));
                continue;
            }
            assert_eq!(AnyVerifyingKey::from_public_key_pem(&text).unwrap(), public);
            assert_eq!(AnyVerifyingKeyRef::from_pem_in_place(&mut file).unwrap().to_key(), public);
        }
    }
}

#[test]
fn the_other_containers_are_read() {
    let (mayo, uov, identifier) = (key("mayo1-r2"), key("uov-is-pkc"), "1.3.9999.8.1.3");
    for tag in [4, 0x80] {
        assert_eq!(
            AnySigningKey::from_pkcs8(&private(identifier, &der(tag, &[&[7; 24]]))).unwrap(),
            mayo
        );
    }
    let wrapped = public(identifier, &der(4, &[&mayo.verifying_key().to_vec()]));
    assert_eq!(AnyVerifyingKey::from_spki(&wrapped).unwrap(), mayo.verifying_key());
    for (last_arc, secret) in [(2, uov.to_expanded().unwrap()), (3, uov.to_seed())] {
        let file = private(&format!("1.3.6.1.4.1.22554.2.14.{last_arc}"), &secret);
        assert_eq!(AnySigningKey::from_pkcs8(&file).unwrap(), uov);
    }
}

#[test]
fn round_3_of_uov_is_written_as_bouncycastle_writes_it() {
    for (name, arcs) in [("uov-ip", "4.3"), ("uov-ip-pkc", "6.3"), ("uov-v-pkc", "12.3")] {
        let (key, identifier) = (key(name), format!("1.3.6.1.4.1.22554.2.14.{arcs}"));
        let secret = if name == "uov-ip" { key.to_expanded().unwrap() } else { key.to_seed() };
        assert!(key.to_pkcs8().unwrap().as_bytes() == private(&identifier, &secret));
        let public_key = key.verifying_key();
        assert!(
            public_key.to_spki().unwrap().as_bytes() == public(&identifier, &public_key.to_vec())
        );
    }
    for (arcs, name) in [
        ("9", "uov-iii-pkc-r2"),
        ("9.2", "uov-iii-pkc-r2"),
        ("9.3", "uov-iii-pkc"),
        ("3.3", "uov-is-pkc"),
    ] {
        let file = private(&format!("1.3.6.1.4.1.22554.2.14.{arcs}"), &[7; 32]);
        assert_eq!(AnySigningKey::from_pkcs8(&file).unwrap(), key(name));
    }
}

#[test]
fn a_round_is_never_guessed() {
    for (name, identifier) in
        [("uov-ip-pkc", "1.3.9999.9.10.1"), ("uov-iii-pkc", "1.3.9999.9.11.1")]
    {
        let seed_alone = private(identifier, &der(4, &[&[7; 32]]));
        let refusal = AnySigningKey::from_pkcs8(&seed_alone);
        assert!(matches!(refusal, Err(Error::UnknownRound { .. })));
        for key in [key(name), key(&format!("{name}-r2"))] {
            assert_eq!(AnySigningKey::from_pem_with_set(key.set(), &seed_alone).unwrap(), key);
            let bytes = key.verifying_key().to_vec();
            let pair = private(identifier, &der(4, &[&[7; 32], &bytes]));
            assert_eq!(AnySigningKey::from_pkcs8(&pair).unwrap(), key);
            // At level I, the public keys of the two rounds have different lengths.
            let public_key = AnyVerifyingKey::from_spki(&public(identifier, &bytes));
            assert_eq!(public_key.ok(), (name == "uov-ip-pkc").then(|| key.verifying_key()));
        }
        let other = AnySigningKey::from_pem_with_set(key("uov-is").set(), &seed_alone);
        assert!(matches!(other, Err(Error::WrongSet { .. })));
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let (seed, foreign) = (der(4, &[&[7; 24]]), key("mayo1-r2").verifying_key().to_vec());
    let with_parameters = der(0x30, &[&algorithm("1.3.9999.8.1.3")[2..], &[5, 0]]);
    for (file, cause) in [
        (private("1.3.9999.8.1.1", &seed), "1.3.9999.8.1.1"),
        (private("1.3.9999.8.1.3", &der(4, &[&[8; 24], &foreign])), "does not belong"),
        (private("1.3.9999.8.1.3", &der(4, &[&[7; 25]])), "24 bytes, not 25"),
        (private("1.3.9999.8.1.3", &der(4, &[&[7; 22]])), "24 bytes, not 22"),
        (private("1.3.9999.8.2.3", &der(0x80, &[&[7; 24]])), "pq-mayo"),
        (der(0x30, &[&[2, 1, 0], &with_parameters, &der(4, &[&seed])]), "parameters"),
        (seed.clone(), "bad key file"),
    ] {
        let refusal = AnySigningKey::from_pkcs8(&file).unwrap_err().to_string();
        assert!(
            refusal.contains(cause) && AnySigningKey::from_pkcs8_der(&file).is_err(),
            "{refusal}"
        );
    }
    let round_3 = private("1.3.9999.8.1.5", &seed);
    assert!(matches!(SigningKey::<Mayo1R2>::from_pkcs8(&round_3), Err(Error::WrongSet { .. })));
}

#[test]
fn no_identifier_is_invented() {
    let impostor =
        Set::custom_mayo("mayo1", mqsig::mayo::Parameters::new(128, 12, 8, 3, 3).unwrap());
    for key in [key("redgemss128"), AnySigningKey::from_seed(&impostor.unwrap(), &[7; 24]).unwrap()]
    {
        assert_eq!(key.to_pkcs8().unwrap_err(), Error::NoIdentifier(key.set().into()));
        assert!(key.to_pkcs8_der().is_err() && key.verifying_key().to_public_key_der().is_err());
    }
}
