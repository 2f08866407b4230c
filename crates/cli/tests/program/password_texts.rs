//! Which texts may be a new password, and which open an old key.

use crate::{
    folder::{Folder, check_failure},
    passwords::{converse, decrypt, locked},
};

const KEYGEN: &str = "keygen --encrypt --out b";
const OPEN: &str = "pubkey --out - --key b.key";

/// Makes `b.key` a copy of the plain key under `password`.
fn seal(folder: &Folder, password: &str) {
    folder.write("b.key", folder.read("plain.key"));
    folder.encrypt("b.key", password, 2);
}

#[test]
fn a_new_password_that_could_not_be_given_again_is_refused() {
    let folder = locked();
    for (password, cause) in [
        (&b"caf\xe9 noir"[..], "not UTF-8"),
        ("caf\u{fffd}".as_bytes(), "U+FFFD"),
        (b"two\twords", "a tab"),
        (b"left\x1b[D", "control character"),
    ] {
        check_failure(&converse(&folder, KEYGEN, &[password]).0, 2, cause);
        folder.write("new", password);
        folder.fails(&format!("{KEYGEN} --password-file new"), 2, cause);
    }
    for (file, cause) in [
        (&b"{\\rtf1\\ansi\\ansicpg1252\\cocoartf2761\nsecret}"[..], "RTF"),
        (b"\xef\xbb\xbf<!DOCTYPE html>\nsecret", "HTML"),
        (b"PK\x03\x04\x14\0", "ZIP"),
        (b"s\0e\0c\0\n\0", "UTF-16"),
        (b"\0s\0e\0c\0\n", "UTF-16"),
        (b" \r\n\n", "is empty"),
    ] {
        folder.write("new", file);
        folder.fails("password --key plain.key --new-password-file new", 2, cause);
    }
}

#[test]
fn every_password_of_format_2_still_opens_its_key() {
    let folder = locked();
    for (file, sealed_as) in [
        (&b"two\twords\n"[..], "two\twords"),
        (b"{\\rtf1\\ansi\nsecret}", "{\\rtf1\\ansi"),
        (b"s\0e\0c\0\n\0", "s\0e\0c\0"),
        (b"  \nnotes\n", "  "),
    ] {
        seal(&folder, sealed_as);
        folder.write("given", file);
        assert_eq!(folder.ok(&format!("{OPEN} --password-file given")), folder.text("a.pub"));
    }
    for (typed, sealed_as) in [
        (&b"two\twords"[..], "twowords"),
        (b"two\twords", "two\twords"),
        (b"gr\xfcn", "gr\u{fffd}n"),
        (b"caf\xe9 noir", "caf\u{fffd}oir"),
        (b"caf\xe9", "caf\u{fffd}"),
        (b"left\x1b[D", "left"),
        (b"ab\x04cd", "abcd"),
    ] {
        seal(&folder, sealed_as);
        assert!(converse(&folder, OPEN, &[typed]).0.stdout == folder.read("a.pub"), "{sealed_as}");
    }
}

#[test]
fn an_accented_password_is_sealed_as_given_and_opens_in_either_form() {
    let (folder, [composed, decomposed]) = (locked(), ["caf\u{e9}", "cafe\u{301}"]);
    for (sealed_as, given) in [(composed, decomposed), (decomposed, composed)] {
        seal(&folder, sealed_as);
        folder.write("given", given);
        assert_eq!(folder.ok(&format!("{OPEN} --password-file given")), folder.text("a.pub"));
    }
    folder.write("given", decomposed);
    folder.ok("password --key plain.key --new-password-file given");
    assert!(decrypt(&folder, "plain.key", decomposed).starts_with(b"-----BEGIN MQSIG"));
}

#[test]
fn control_c_stops_the_prompt() {
    let folder = locked();
    assert!(!converse(&folder, KEYGEN, &["half\x03"]).0.status.success());
    assert!(!folder.path("b.key").exists());
}

#[test]
fn a_password_in_place_of_its_file_is_not_repeated() {
    let folder = locked();
    for line in
        ["sign --key a.key m --password-file", "password --key plain.key --new-password-file"]
    {
        for (password, words) in
            [("my real password", "No such file"), ("--my real", "takes the name")]
        {
            let output = folder.command(line).arg(password).output().unwrap();
            check_failure(&output, 2, words);
            assert!(!String::from_utf8(output.stderr).unwrap().contains("my real"));
        }
    }
}

#[test]
fn too_little_memory_is_an_error() {
    let folder = locked();
    folder.ok("password --key plain.key --new-password-file old");
    for line in [KEYGEN, "sign --key plain.key m"] {
        let output = folder.after("ulimit -v 200000", &format!("{line} --password-file old"));
        check_failure(&output, 2, "not enough memory");
    }
}

#[test]
fn a_long_header_is_refused_unread() {
    let folder = locked();
    for stanzas in [200, 2_000_000] {
        folder
            .write("long.key", format!("age-encryption.org/v1\n{}", "-> a b\n\n".repeat(stanzas)));
        folder.fails("sign --key long.key --password-file old m", 2, "more than 1024 bytes");
    }
}
