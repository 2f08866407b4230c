//! Each mistake gets one line that names the file and the cause, and loses nothing.

use std::fs::File;

use crate::folder::{Folder, check_failure};

#[test]
fn missing_and_wrong_files() {
    let folder = Folder::signed();
    folder.ok("keygen --scheme redgemss192 --out b");
    folder.fails("sign --key none.key m", 2, "none.key: ");
    folder.fails("sign --key a.key none", 2, "none: ");
    folder.fails("sign --key a.key .", 2, ".: ");
    folder.fails("sign --key a.key two\nlines", 2, "two\\nlines: ");
    folder.fails("sign --key a.pub m", 2, "a.pub: wrong kind of file: expected a secret key");
    folder.fails("sign --key m m", 2, "m: not a PEM file");
    folder.fails("sign --key a.key --scheme gemss128 m", 2, "a.key: wrong parameter set");
    folder.fails("verify --pub a.key m", 2, "a.key: wrong kind of file");
    folder.fails("verify --pub b.pub m", 2, "m.sig: wrong parameter set");
    folder.fails("verify --pub a.pub -", 2, "needs --sig");
    folder.fails("verify --pub a.pub --sig - -", 2, "only one of the files");
}

#[test]
fn malformed_raw_files() {
    let folder = Folder::new();
    let raw = "--raw --scheme redgemss128";
    folder.ok(&format!("keygen {raw} --out a"));
    folder.write("old", [0; 13_824]);
    folder.write("ones", [0xff; 36]);
    folder.fails(&format!("sign {raw} --key old ones"), 2, "older, expanded format");
    folder.fails(&format!("inspect {raw} old"), 2, "older, expanded format");
    folder.fails("inspect --raw --scheme gemss128 ones", 2, "ones: wrong length");
    folder.fails(&format!("verify {raw} --pub a.pub --sig ones old"), 2, "ones: a padding bit");
    folder.fails(&format!("verify {raw} --pub a.pub --sig a.key old"), 2, "has 36 bytes, not 16");
}

#[test]
fn bad_values() {
    let folder = Folder::new();
    folder.fails("keygen --scheme redgems128 --out k", 2, "did you mean redgemss128?");
    folder.fails("keygen --scheme ed25519 --out k", 2, "`mqsig list`");
    folder.fails("keygen --scheme gemss128 --out k --seed 0g", 2, "not hexadecimal");
    folder.fails("keygen --scheme gemss128 --out k --seed 00", 2, "has 16 bytes, not 1");
    folder.fails("keygen --scheme gemss128 --out none/k", 2, "k.key: ");
    folder.fails("keygen --scheme tts --out k", 2, "did you mean tts");
    for stem in ["-", "./", "."] {
        folder.fails(&format!("keygen --scheme gemss128 --out {stem}"), 2, "--out needs a name");
    }
    folder.fails("list --backend mmx", 2, "unknown back end");
}

#[test]
fn a_huge_key_file_is_refused() {
    let folder = Folder::new();
    File::create(folder.path("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder.fails("inspect huge", 2, "huge: too large");
    if cfg!(unix) {
        folder.fails("inspect /dev/zero", 2, "too large");
    }
}

#[test]
fn only_a_signature_is_overwritten_without_force() {
    let folder = Folder::signed();
    folder.ok("keygen --scheme redgemss128 --out b");
    folder.fails("keygen --scheme redgemss128 --out a", 2, "a.key: already exists");
    folder.fails("pubkey --key a.key --out b.pub", 2, "b.pub: already exists");
    folder.fails("sign --key a.key --out b.key m", 2, "b.key: already exists");
    folder.fails("pubkey --key a.key --out ./a.key --force", 2, "would overwrite the secret key");
    folder.fails("sign --key a.key --out a.key --force m", 2, "would overwrite the secret key");
    folder.fails("sign --key a.key --out m --force m", 2, "would overwrite the message");
    folder.ok("sign --key b.key m");
    folder.ok("verify --pub b.pub m");
}

#[test]
fn a_file_on_standard_input_is_not_overwritten() {
    let folder = Folder::signed();
    let before = folder.snapshot();
    for (line, input) in [
        ("pubkey --key - --out a.key --force", "a.key"),
        ("sign --key - --out a.key --force m", "a.key"),
        ("sign --key a.key --out m --force -", "m"),
        ("ring sign --key - --member a.pub --out a.key --force m", "a.key"),
    ] {
        let output = folder.command(line).stdin(File::open(folder.path(input)).unwrap()).output();
        check_failure(&output.unwrap(), 2, "would overwrite");
    }
    assert!(folder.snapshot() == before);
}

#[test]
fn raw_files_are_not_mistaken_for_others() {
    let (folder, raw) = (Folder::signed(), "--raw --scheme ttsq16n64");
    folder.fails(&format!("sign {raw} --key a.key m"), 2, "leave out --raw");
    folder.ok(&format!("keygen {raw} --out b"));
    folder.ok(&format!("sign {raw} --key b.key m"));
    folder.write("unnamed", folder.read("m.sig"));
    let kind =
        |file: &str| folder.ok(&format!("inspect {raw} {file}")).lines().next().unwrap().to_owned();
    assert!(kind("m.sig").ends_with("signature") && kind("b.key").ends_with("secret key"));
    folder.fails(&format!("inspect {raw} unnamed"), 2, "a secret key or a signature");
}
