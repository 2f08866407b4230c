//! Text files: as they are written, as people save them, and wrong.

use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Error, Gemss128, Kind, ParameterSet, RedGemss128,
    Set, SigningKey, signature::Keypair,
};

const STORED: &str = "-----BEGIN MQSIG REDGEMSS128 PRIVATE KEY-----
AAECAwQFBgcICQoLDA0ODw==
-----END MQSIG REDGEMSS128 PRIVATE KEY-----
";

fn key() -> AnySigningKey {
    AnySigningKey::from_bytes(RedGemss128::SET, &Vec::from_iter(0..16)).unwrap()
}

#[test]
fn the_stored_form_never_changes() {
    assert_eq!(*key().to_pem(), STORED);
}

#[test]
fn every_set_round_trips() {
    for &set in Set::all() {
        let key = AnySigningKey::from_bytes(set, &vec![3; set.seed_len()]).unwrap();
        let public = AnyVerifyingKey::from_bytes(set, &vec![0; set.public_key_len()]).unwrap();
        let signature = AnySignature::from_bytes(set, &vec![0; set.signature_len()]).unwrap();
        assert_eq!(AnySigningKey::from_pem(key.to_pem()), Ok(key));
        assert_eq!(
            mqsig::pem::identify(signature.to_pem()),
            Ok((Kind::Signature, set.to_string()))
        );
        assert_eq!(AnySignature::from_pem(signature.to_pem()), Ok(signature));
        assert_eq!(AnyVerifyingKey::from_pem(public.to_pem()), Ok(public));
    }
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let public = key().verifying_key();
    let edits: [fn(&str) -> String; 7] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \n\n\t"),
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{text}"),
        |text| format!("Dear Zoë,\n\nmy key:\n{text}\nRegards\n"),
        |text| {
            text.replace('\n', "")
                .replace("KEY-----", "KEY-----\n")
                .replace("-----END", "\n-----END")
        },
    ];
    for edit in edits {
        assert_eq!(AnyVerifyingKey::from_pem(edit(&public.to_pem())).as_ref(), Ok(&public));
        assert_eq!(AnySigningKey::from_pem(edit(STORED)), Ok(key()));
    }
}

#[test]
fn errors_name_the_cause() {
    let message = |text: &str| AnySigningKey::from_pem(text).unwrap_err().to_string();
    assert!(message("").contains("not a PEM file"));
    assert!(message(&STORED[..60]).contains("cut off"));
    assert!(message(&STORED.repeat(2)).contains("more than one block"));
    assert!(message(&STORED.replace("MQSIG REDGEMSS128 ", "")).contains("not one of mqsig's"));
    assert!(message(&STORED.replace("RED", "PINK")).contains("unknown parameter set"));
    assert!(message(&STORED.replace("AAEC", "AA*C")).contains("Base64"));
    assert!(message(&STORED.replace("AAEC", "")).contains("has 16 bytes, not 13"));
    assert_eq!(
        AnyVerifyingKey::from_pem(STORED),
        Err(Error::WrongKind { expected: Kind::PublicKey, found: Kind::SecretKey })
    );
    assert_eq!(
        SigningKey::<Gemss128>::from_pem(STORED),
        Err(Error::WrongSet { expected: "gemss128", found: "redgemss128" })
    );
}
