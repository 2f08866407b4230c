//! What each command does with good input.

use mqsig::{
    AnySigningKey, Backend, Set,
    signature::{Keypair, Signer},
};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::folder::Folder;

#[test]
fn every_set_signs_and_verifies() {
    let folder = Folder::new();
    folder.write("m", vec![7; 200_000]);
    folder.write("other", "");
    for set in Set::all() {
        folder.ok(&format!("keygen --scheme {set} --out k --force"));
        folder.ok("sign --key k.key m");
        assert_eq!(folder.ok("verify --pub k.pub m"), "m: the signature is valid\n");
        folder.fails(
            "verify --pub k.pub --sig m.sig other",
            1,
            "other: the signature is not valid",
        );
    }
}

#[test]
fn one_call_signs_several_files_or_none() {
    let folder = Folder::signed();
    folder.write("x", "one");
    folder.write("y", "two");
    folder.fails("sign --key a.key x none y", 2, "none: ");
    folder.fails("sign --key a.key --out s x y", 2, "--out needs a single input");
    folder.write("y.sig", "notes");
    folder.fails(
        "sign --key a.key --force x y y.sig",
        2,
        "y.sig: the output would overwrite the message",
    );
    folder.ok("sign --key a.key --force x y");
    folder.ok("verify --pub a.pub x");
    folder.ok("verify --pub a.pub y");
}

#[test]
fn signing_a_whole_folder_again_skips_its_signatures() {
    let folder = Folder::signed();
    folder.write("m", "a new message");
    folder.write("alone.sig", folder.read("m.sig"));
    let output = folder.piped("sign --scheme redgemss128 --key a.key ./m.sig m alone.sig", b"");
    assert!(output.status.success(), "{output:?}");
    assert_eq!(output.stderr, b"mqsig: ./m.sig: skipped: it is the signature file of m\n");
    folder.ok("verify --pub a.pub m");
    folder.ok("verify --pub a.pub alone.sig");
    assert!(!folder.path("m.sig.sig").exists());
}

#[test]
fn raw_files_are_the_library_s_bytes_on_every_back_end() {
    let folder = Folder::new();
    folder.write("m", "message");
    let key = AnySigningKey::from_bytes(Set::find("redgemss128").unwrap(), &[0xab; 16]).unwrap();
    for backend in Backend::available() {
        let raw = format!("--raw --scheme Red-GeMSS_128 --backend {backend}");
        folder.ok(&format!("keygen {raw} --out {backend} --seed {}", "aB".repeat(16)));
        folder.ok(&format!("sign {raw} --key {backend}.key m"));
        folder.ok(&format!("verify {raw} --pub {backend}.pub m"));
        assert_eq!(folder.read(&format!("{backend}.key")), *key.to_seed());
        assert_eq!(folder.read(&format!("{backend}.pub")), key.verifying_key().to_vec());
        assert_eq!(folder.read("m.sig"), key.sign(b"message").as_ref());
    }
    let hashed = [key.set().definition().as_bytes(), b"\n", &folder.read("portable.pub")].concat();
    let fingerprint = hex::encode(Sha256::digest(hashed));
    assert!(folder.ok("inspect --raw --scheme redgemss128 portable.key").contains(&fingerprint));
}

#[test]
fn keygen_warns_once_and_keeps_the_stem_whole() {
    let folder = Folder::new();
    let output = folder.piped("keygen --scheme redgemss128 --out v1.2", b"");
    assert_eq!(String::from_utf8(output.stderr).unwrap().matches("broken").count(), 1);
    assert!(output.stdout.is_empty() && folder.path("v1.2.pub").exists());
}

#[test]
#[cfg(unix)]
fn a_secret_key_is_private_even_where_it_replaces_a_public_file() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write("k.key", "");
    folder.ok("keygen --scheme redgemss128 --out k --force");
    assert_eq!(folder.path("k.key").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn pubkey_rebuilds_the_public_key() {
    let folder = Folder::signed();
    folder.ok("pubkey --key a.key --out b.pub");
    assert_eq!(folder.read("b.pub"), folder.read("a.pub"));
    assert_eq!(folder.ok("pubkey --key a.key --out -").as_bytes(), folder.read("a.pub"));
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let folder = Folder::signed();
    assert_eq!(folder.piped("sign --key a.key -", b"message").stdout, folder.read("m.sig"));
    assert_eq!(folder.ok("sign --key a.key --out - m").as_bytes(), folder.read("m.sig"));
    assert!(folder.piped("verify --pub a.pub --sig m.sig -", b"message").status.success());
    assert!(folder.piped("verify --pub a.pub --sig - m", &folder.read("m.sig")).status.success());
}

#[test]
fn a_key_saved_as_utf_16_opens() {
    let folder = Folder::signed();
    let text = format!("\u{feff}{}", String::from_utf8(folder.read("a.key")).unwrap());
    folder.write("b.key", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(folder.ok("inspect b.key"), folder.ok("inspect a.key"));
}

#[test]
fn inspect_shows_one_fingerprint_for_a_pair_of_keys() {
    let folder = Folder::signed();
    let [secret, public, signature] =
        ["a.key", "a.pub", "m.sig"].map(|f| folder.ok(&format!("inspect {f}")));
    assert!(secret.contains("secret key") && secret.contains("16 bytes"));
    assert!(public.contains("public key") && public.contains("375213 bytes"));
    assert!(signature.contains("signature") && signature.contains("redgemss128"));
    let fingerprint =
        |text: &str| text.lines().find(|line| line.contains("sha256:")).unwrap().to_owned();
    assert_eq!(fingerprint(&secret), fingerprint(&public));
}

#[test]
fn list_and_speed_print_tables_and_json() {
    let folder = Folder::new();
    let table = folder.ok("list");
    for set in Set::all() {
        let row = table.lines().find(|row| row.starts_with(&format!("{set} "))).unwrap();
        assert_eq!(
            row.contains("broken"),
            !["uov", "mayo", "snova"].contains(&set.family_name()),
            "{row}"
        );
        assert!(row.contains(&set.status().to_string()), "{row}");
    }
    let list: Value = serde_json::from_str(&folder.ok("list --json")).unwrap();
    assert_eq!((&list[0]["name"], &list[0]["family"]), (&"gemss128".into(), &"gemss".into()));
    assert_eq!(
        (&list[0]["public_key_bytes"], &list[0]["signature_bytes"]),
        (&352_188.into(), &33.into())
    );

    assert!(folder.ok("speed --scheme redgemss128").contains(Backend::detect().name()));
    let speed = folder.ok("speed --scheme redgemss128 --backend portable --json");
    let speed: Value = serde_json::from_str(&speed).unwrap();
    assert_eq!(speed[0]["backend"], "portable");
    assert!(speed[0]["sign_us"].as_f64().unwrap() > 0.0);
}

#[test]
fn completions_and_man_pages_follow_the_arguments() {
    let folder = Folder::new();
    for shell in ["bash", "fish", "zsh"] {
        assert!(folder.ok(&format!("completions {shell}")).contains("construction"));
    }
    assert!(folder.ok("man").contains(".TH mqsig 1"));
    folder.ok("man --out .");
    assert!(String::from_utf8(folder.read("mqsig-ring-sign.1")).unwrap().contains("member"));
    folder.fails("man --out none", 2, "none: ");
}
