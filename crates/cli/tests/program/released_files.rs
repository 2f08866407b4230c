//! Files that the released program (commit e043285) wrote. They must open for ever: never rewrite them.
//!
//! `released_files/SET/FORM` has each family's smallest set, as PEM and raw. Public keys are large,
//! so only their SHA-256 is stored, and `pubkey` must rebuild those very bytes.

use std::{fs, path::Path};

use sha2::{Digest, Sha256};

use crate::folder::Folder;

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/released_files");

const RING_SETS: [&str; 3] = ["gemss128", "rainbowq256n42", "ttsq256n42"];
const OTHER_SIGNATURE_SETS: [&str; 3] = ["himq3f", "hmfevq256n39", "3icp"];
const KEM_SET: &str = "multihfe3";

/// For each form, a folder with the set's files and public keys, and the flags that read them.
fn released(set: &str) -> [(Folder, String); 2] {
    [("pem", String::new()), ("raw", format!(" --raw --scheme {set}"))].map(|(form, flags)| {
        let folder = Folder::new();
        fs::copy(Path::new(FILES).join("message"), folder.path("message")).unwrap();
        folder.write("other", "another message");
        for entry in fs::read_dir(Path::new(FILES).join(set).join(form)).unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), folder.path("").join(entry.file_name())).unwrap();
        }
        for line in String::from_utf8(folder.read("public-keys.sha256")).unwrap().lines() {
            let (digest, name) = line.split_once("  ").unwrap();
            folder.ok(&format!("pubkey --key {} --out {name}{flags}", name.replace("pub", "key")));
            assert_eq!(
                hex::encode(Sha256::digest(folder.read(name))),
                digest,
                "{set}/{form}/{name}"
            );
        }
        (folder, flags)
    })
}

#[test]
fn signatures_verify_and_keys_sign_the_same() {
    for set in RING_SETS.into_iter().chain(OTHER_SIGNATURE_SETS) {
        for (folder, flags) in released(set) {
            let verify = format!("verify --pub a.pub --sig plain.sig{flags}");
            folder.ok(&format!("{verify} message"));
            folder.fails(&format!("{verify} other"), 1, "is not valid");
            folder.ok(&format!("sign --key a.key message{flags}"));
            assert_eq!(folder.read("message.sig"), folder.read("plain.sig"), "{set}{flags}");
        }
    }
}

#[test]
fn ring_signatures_verify() {
    for (folder, flags) in RING_SETS.into_iter().flat_map(released) {
        for construction in ["chain", "sum"] {
            let verify = format!(
                "ring verify --member a.pub --member b.pub --sig {construction}.sig{flags}"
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
