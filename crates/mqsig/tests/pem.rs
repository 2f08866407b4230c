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

/// The text with its base64 cut into pieces of these lengths in turn.
fn rewrap(text: &str, lengths: &[usize], separator: &str) -> String {
    let lines = Vec::from_iter(text.lines());
    let [begin, body @ .., end] = &lines[..] else { panic!("{text}") };
    let body = body.concat();
    let (mut rest, mut pieces) = (&body[..], Vec::new());
    for &len in lengths.iter().cycle() {
        let Some((piece, later)) = rest.split_at_checked(len) else { break };
        pieces.push(piece);
        rest = later;
    }
    format!("{begin}\n{}{separator}{rest}\n{end}\n", pieces.join(separator))
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let public = key().verifying_key();
    let edits: [fn(&str) -> String; 10] = [
        |text| rewrap(text, &[60, 4], "\n"),
        |text| rewrap(text, &[1, 7, 76], "\n"),
        |text| rewrap(text, &[4, 5], " \t\x0b"),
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

#[test]
fn damage_from_mail_and_editors_is_named_and_no_secret_is_quoted() {
    let long = "A".repeat(100_000);
    for (text, cause) in [
        (format!("> {}", STORED.replace('\n', "\n> ")), "quoted as in an e-mail"),
        (STORED.replace("AAEC", ">AAEC"), "quoted as in an e-mail"),
        (format!("key: {STORED}"), "text before"),
        (STORED.replace("AAEC", "Comment: mine\n\nAAEC"), "header"),
        (format!("{} thanks\n", STORED.trim_end()), "END line has text after"),
        (STORED.replace("-----\nAAEC", "-----AAEC"), "BEGIN line has text after"),
        (STORED.replace("END MQSIG RED", "END MQSIG "), "different labels"),
        (STORED.trim_end().trim_end_matches('-').into(), "five dashes"),
        (STORED.replace("AAECAwQFBgcICQoLDA0ODw==", ""), "nothing between"),
        (STORED.replace("RED", &long), "more than 100 characters"),
        (STORED.replace("MQSIG", &long), "more than 100 characters"),
    ] {
        let message = AnySigningKey::from_pem(text).unwrap_err().to_string();
        assert!(message.contains(cause) && message.len() < 200, "{cause}: {message}");
        assert!(!message.contains("AwQF"));
    }
    assert!(Set::find(&long).unwrap_err().to_string().len() < 200);
}

#[test]
fn a_label_with_another_implementation_s_name_is_not_a_named_set() {
    let text = STORED.replace("GEMSS128", "GEMSS128V2");
    assert_eq!(AnySigningKey::from_pem(text), Err(Error::UnknownSet("redgemss128v2".into())));
}
