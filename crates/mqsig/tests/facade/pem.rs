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
        Err(Error::WrongSet {
            expected: crate::name("gemss128"),
            found: crate::name("redgemss128")
        })
    );
}

#[test]
fn damage_from_mail_and_editors_is_named_and_no_secret_is_quoted() {
    let long = "A".repeat(100_000);
    for (text, cause) in [
        (format!("> {}", STORED.replace('\n', "\n> ")), "quoted as in an e-mail"),
        (STORED.replace("AAEC", ">AAEC"), "quoted as in an e-mail"),
        (STORED.replace("AAEC", "AA\u{a0}EC"), "no-break space"),
        (STORED.replace('=', "=3D"), "e-mail's source"),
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

#[test]
fn public_text_of_any_length_is_what_the_constant_time_encoder_writes() {
    use mqsig::ring::{AnyRingSignature, Construction};
    // A member's part has 24 bytes, so these lengths fall on and around the ends of lines and chunks.
    for members in (1..8).chain(126..131).chain([255, 256]) {
        let bytes = Vec::from_iter((0..24 * members).map(|index| (index * 7) as u8));
        let value =
            AnyRingSignature::from_bytes(RedGemss128::SET, Construction::Sum, &bytes).unwrap();
        let label = "MQSIG REDGEMSS128 SUM RING SIGNATURE";
        let expected = pem_rfc7468::encode_string(label, Default::default(), &bytes).unwrap();
        assert_eq!(value.to_pem(), expected.replace('\r', ""));
        assert_eq!(AnyRingSignature::from_pem(expected), Ok(value));
    }
}

#[test]
fn damage_to_a_public_key_is_named_too() {
    let text = key().verifying_key().to_pem();
    let lines = Vec::from_iter(text.lines());
    let with_line = |index: usize, line: &str| {
        let edited = [&lines[..index], &[line], &lines[index + 1..]].concat().join("\n");
        AnyVerifyingKey::from_pem(edited).unwrap_err().to_string()
    };
    assert!(with_line(1, &format!("Comment: mine\n{}", lines[1])).contains("header"));
    assert!(with_line(900, &format!("> {}", lines[900])).contains("e-mail"));
    assert!(with_line(900, &format!("é{}", &lines[900][2..])).contains("Base64"));
    assert!(with_line(900, "").contains("wrong length"));
    // Line 64 ends a chunk.
    assert!(with_line(64, &format!("{}AA==", &lines[64][4..])).contains("Base64"));
}

#[test]
fn a_borrowed_key_gives_the_verdicts_of_a_decoded_one() {
    use mqsig::{
        AnyVerifyingKeyRef, Backend,
        signature::{Signer, Verifier},
    };
    for name in ["redgemss128", "magentagemss256", "saltedfgemss128", "dualmodefgemss128", "himq3"]
    {
        let Ok(set) = Set::find(name) else { continue };
        let key = AnySigningKey::from_seed(set, &vec![3; set.seed_len()]).unwrap();
        let (mut text, signature) = (key.verifying_key().to_pem().into_bytes(), key.sign(b"yes"));
        let mut public = AnyVerifyingKeyRef::from_pem_in_place(&mut text).unwrap();
        for backend in Backend::available() {
            public = public.with_backend(backend);
            assert!(public.verify(b"yes", &signature).is_ok(), "{set} on {backend}");
            assert!(public.verify(b"no", &signature).is_err(), "{set} on {backend}");
        }
    }
    let padded = vec![0xff; RedGemss128::PUBLIC_KEY_LEN];
    let refusal = AnyVerifyingKeyRef::from_bytes(RedGemss128::SET, &padded).err();
    assert_eq!(refusal, Some(Error::Padding(Kind::PublicKey)));
    let mut secret = Vec::from(STORED);
    assert!(
        AnyVerifyingKeyRef::from_pem_in_place(&mut secret).is_err() && secret == STORED.as_bytes()
    );
}
