//! MAYO, and standard key files, in the program.

use mqsig::{
    AnySigningKey,
    pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding},
    signature::Keypair,
};

use crate::folder::Folder;

#[test]
fn keygen_makes_a_mayo1_key_by_default_and_says_so() {
    let folder = Folder::new();
    let notes = String::from_utf8(folder.piped("keygen --out a", b"").stderr).unwrap();
    assert!(notes.contains("no --scheme") && notes.contains("mayo1: candidate"), "{notes}");
    assert!(folder.read("a.pub").starts_with(b"-----BEGIN MQSIG MAYO1 PUBLIC KEY-----"));
}

#[test]
fn standard_key_files_work_wherever_a_key_is_taken() {
    let folder = Folder::new();
    let key = AnySigningKey::from_seed("mayo3-r2".parse().unwrap(), &[7; 32]).unwrap();
    folder.write(
        "a.key",
        format!("Bag Attributes\r\n{}", *key.to_pkcs8_pem(LineEnding::CRLF).unwrap()),
    );
    folder.write("a.pub", key.verifying_key().to_public_key_pem(LineEnding::LF).unwrap());
    folder.write("m", "message");
    folder.ok("sign --key a.key m");
    folder.ok("verify --pub a.pub m");
    assert_eq!(folder.ok("pubkey --key a.key --out -"), key.verifying_key().to_pem());
    assert!(
        ["a.key", "a.pub"]
            .iter()
            .all(|file| folder.ok(&format!("inspect {file}")).contains("mayo3-r2"))
    );
    folder.fails("verify --scheme mayo3 --pub a.pub m", 2, "expected mayo3, found mayo3-r2");
    folder.fails("verify --pub a.key m", 2, "expected a public key, found a secret key");
    folder.fails("sign --key a.key --out a.pub m", 2, "a.pub");

    let ed25519 = "MCowBQYDK2VwAyEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=";
    folder.write(
        "b.pub",
        format!("-----BEGIN PUBLIC KEY-----\n{ed25519}\n-----END PUBLIC KEY-----\n"),
    );
    folder.fails("verify --pub b.pub m", 2, "1.3.101.112");
}

#[test]
fn a_standard_key_in_place_of_a_file_s_name_is_not_repeated() {
    for set in ["mayo1", "uov-is-pkc"] {
        let set: &mqsig::Set = set.parse().unwrap();
        let key = AnySigningKey::from_seed(set, &vec![7; set.seed_len()]).unwrap();
        let text = key.to_pkcs8_pem(LineEnding::LF).unwrap();
        let body: String = text.lines().filter(|line| !line.starts_with('-')).take(30).collect();
        Folder::new().fails(&format!("sign --key {body} m"), 2, "not shown");
    }
}

#[test]
fn estimate_takes_mayo_s_numbers() {
    let folder = Folder::new();
    assert!(
        folder.ok("estimate --family mayo --n 81 --m 64 --oil 17 --vectors 4").contains("2^112.6")
    );
    folder.fails("estimate --family mayo --n 81 --m 64 --oil 2 --vectors 4", 2, "at least m");
}
