//! Files that released programs wrote. They must open for ever: never rewrite them.
//!
//! `released_files/SET/FORM` has format version 1, and `released_files/v2` has what version 2 adds. Public keys
//! are large, so only their SHA-256 is stored, and `pubkey` must rebuild those very bytes.

use std::{fs, path::Path};

use sha2::{Digest, Sha256};

use crate::folder::Folder;

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/released_files");

const RING_SETS: [&str; 3] = ["gemss128", "rainbowq256n42", "ttsq256n42"];
const OTHER_SIGNATURE_SETS: [&str; 3] = ["himq3f", "hmfevq256n39", "3icp"];
const KEM_SET: &str = "multihfe3";

/// A folder with a copy of the files in `place`, the `message` that they sign, and an `other` one.
fn copy_of(place: &str) -> Folder {
    let folder = Folder::new();
    fs::copy(Path::new(FILES).join("message"), folder.path("message")).unwrap();
    folder.write("other", "another message");
    for entry in fs::read_dir(Path::new(FILES).join(place)).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path("").join(entry.file_name())).unwrap();
    }
    folder
}

/// The same with the public keys, which are rebuilt with these `flags`.
pub fn with_public_keys(place: &str, flags: &str) -> Folder {
    let folder = copy_of(place);
    for line in folder.text("public-keys.sha256").lines() {
        let (digest, name) = line.split_once("  ").unwrap();
        folder.ok(&format!("pubkey --key {} --out {name}{flags}", name.replace("pub", "key")));
        assert_eq!(hex::encode(Sha256::digest(folder.read(name))), digest, "{place}/{name}");
    }
    folder
}

/// For each form, a folder with the set's files, and the flags that read them.
fn in_both_forms(version: &str, set: &str) -> [(Folder, String); 2] {
    [("pem", String::new()), ("raw", format!(" --raw --scheme {set}"))]
        .map(|(form, flags)| (with_public_keys(&format!("{version}{set}/{form}"), &flags), flags))
}

fn released(set: &str) -> [(Folder, String); 2] {
    in_both_forms("", set)
}

/// Checks the stored signature, and a new one by the stored key.
fn check_signatures(folder: &Folder, flags: &str) {
    let verify = format!("verify --pub a.pub --sig plain.sig{flags}");
    folder.ok(&format!("{verify} message"));
    folder.fails(&format!("{verify} other"), 1, "is not valid");
    folder.ok(&format!("sign --key a.key message{flags}"));
    folder.ok(&format!("verify --pub a.pub message{flags}"));
}

#[test]
fn signatures_verify_and_keys_sign_the_same() {
    for set in RING_SETS.into_iter().chain(OTHER_SIGNATURE_SETS) {
        for (folder, flags) in released(set) {
            check_signatures(&folder, &flags);
            assert_eq!(folder.read("message.sig"), folder.read("plain.sig"), "{set}{flags}");
        }
    }
}

#[test]
fn ring_signatures_verify() {
    for (folder, flags) in RING_SETS.into_iter().flat_map(released) {
        for construction in ["chain", "sum"] {
            let verify = format!(
                "ring verify --member a.pub --member b.pub --construction {construction} --sig {construction}.sig{flags}"
            );
            let verdict = folder.ok(&format!("{verify} message"));
            assert!(verdict.contains(&format!("is valid ({construction} of 2)")), "{verdict}");
            assert_eq!(folder.piped(&format!("{verify} other"), b"").status.code(), Some(1));
        }
    }
}

#[test]
fn ciphertexts_give_the_key_that_was_sent() {
    for (folder, flags) in released(KEM_SET) {
        let decapsulate = |file: &str| folder.ok(&format!("decapsulate --key a.key {file}{flags}"));
        assert_eq!(decapsulate("ciphertext").as_bytes(), folder.read("shared-key"));
        let sent = folder.ok(&format!("encapsulate --pub a.pub --out new{flags}"));
        assert_eq!(decapsulate("new"), sent);
    }
}

#[test]
fn mayo_and_uov_still_verify_and_sign() {
    for set in ["mayo1", "mayo2-r2", "uov-is", "uov-ip-pkc", "uov-iii-pkc-r2"] {
        in_both_forms("v2/", set)
            .iter()
            .for_each(|(folder, flags)| check_signatures(folder, flags));
    }
}

#[test]
fn custom_sets_open_even_if_they_took_a_built_in_name() {
    for set in ["hfev", "mayo", "uov", "rainbow-as-mayo1"] {
        let folder = with_public_keys(&format!("v2/custom-{set}/pem"), "");
        check_signatures(&folder, " --scheme @a.key");
        if !["mayo", "uov"].contains(&set) {
            assert_eq!(folder.read("message.sig"), folder.read("plain.sig"), "{set}");
        }
    }
    let folder = with_public_keys("v2/custom-rainbow-as-mayo1/pem", "");
    folder.ok("ring verify --scheme @a.key --member a.pub --member b.pub --sig chain.sig message");

    let folder = with_public_keys("v2/custom-multihfe-as-multihfe3/pem", "");
    assert_eq!(folder.ok("decapsulate --key a.key ciphertext"), folder.text("shared-key"));

    let folder = with_public_keys("v2/custom-slow/pem", "");
    folder.ok("verify --scheme @a.key --pub a.pub --sig plain.sig message");
    // It is past today's limit on signing.
    for line in
        ["sign --key a.key other", "keygen --scheme @a.key --out b", "speed --scheme @a.key"]
    {
        folder.fails(line, 2, "signing would take too long");
    }
}

#[test]
fn a_key_under_a_password_opens() {
    let folder = with_public_keys("v2/password", " --password-file password.txt");
    folder.ok("verify --pub a.pub --sig plain.sig message");
}

#[test]
fn standard_key_files_open_with_no_flag() {
    for set in ["mayo1", "uov-iii-pkc-r2"] {
        let (folder, own) =
            (copy_of(&format!("v2/{set}/pkcs8")), copy_of(&format!("v2/{set}/pem")));
        folder.write("plain.sig", own.read("plain.sig"));
        check_signatures(&folder, "");
        assert_eq!(folder.ok("convert --to pem a.key"), own.text("a.key"));
    }
}
