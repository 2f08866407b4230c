//! With no flags, the program neither leaks a key nor gives a verdict that misleads.

use crate::folder::{Folder, TOY};

/// MAYO with the length of `mayo1`'s public key, and almost no vinegar.
const WEAK: &str = "mayo n=16 m=80 oil=8 vectors=10";

fn with_message(keygen: &str) -> Folder {
    let folder = Folder::new();
    folder.write("m", "message");
    folder.ok(&format!("keygen {keygen} --out a"));
    folder
}

fn notes(folder: &Folder, line: &str) -> String {
    let output = folder.piped(line, b"");
    assert!(output.status.success(), "{line}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn mayo_and_uov_sign_differently_each_time_unless_told_otherwise() {
    for (set, varies) in [("mayo1", true), ("uov-is-pkc", true), ("redgemss128", false)] {
        let folder = with_message(&format!("--scheme {set}"));
        let sign = |flags: &str| folder.ok(&format!("sign --key a.key {flags}--out - m"));
        assert_eq!(sign("") != sign(""), varies, "{set}");
        assert_eq!(sign("--deterministic "), sign("--deterministic "), "{set}");
    }
}

#[test]
fn a_key_under_a_password_is_written_out_only_on_request() {
    let folder = with_message(TOY);
    let clear = folder.text("a.key");
    folder.encrypt("a.key", "secret", 2);
    folder.write("p", "secret");
    for command in ["convert --to pem a.key", "export --format json --key a.key"] {
        for out in ["-", "copy"] {
            folder.fails(&format!("{command} --password-file p --out {out}"), 2, "--no-password");
        }
        assert_eq!(notes(&folder, &format!("{command} --password-file p --no-password")), "");
    }
    assert_eq!(folder.ok("convert --to pem a.key --password-file p --no-password"), clear);
}

#[test]
fn a_real_key_relabelled_as_a_toy_passes_for_nothing() {
    let folder = with_message("--scheme mayo1");
    let real = folder.json("inspect --json a.pub");
    folder.write(
        "fake.pub",
        folder.text("a.pub").replacen("-----\n", &format!("-----\nParameters: {WEAK}\n\n"), 1),
    );
    let fake = folder.json("inspect --json fake.pub");
    assert_eq!((&fake["set"], &fake["size"]), (&"custom-mayo1".into(), &real["size"]));
    assert_ne!(fake["fingerprint"], real["fingerprint"]);

    folder.ok("sign --key a.key m");
    folder.fails("verify --json --pub fake.pub m", 2, "custom set");
    folder.fails("verify --scheme mayo1 --pub fake.pub m", 2, "expected mayo1, found custom-mayo1");
}

#[test]
fn one_key_has_another_fingerprint_in_each_round() {
    let [new, old] = ["mayo3", "mayo3-r2"].map(|set| {
        let folder = with_message(&format!("--scheme {set} --seed {}", "07".repeat(32)));
        (folder.piped("convert --to raw a.pub", b"").stdout, folder.json("inspect --json a.pub"))
    });
    assert!(new.0 == old.0 && new.1["fingerprint"] != old.1["fingerprint"]);
}

#[test]
fn keygen_gives_a_custom_set_no_built_in_name() {
    let folder = Folder::new();
    for name in ["mayo1", "uovip", "mayo1r2", "gemssred128", "multihfe3"] {
        folder.fails(&format!("keygen {TOY} --name {name} --out a"), 2, "built-in");
    }
    let output =
        folder.command("keygen --out a --scheme").arg(format!("mayo1:{WEAK}")).output().unwrap();
    crate::folder::check_failure(&output, 2, "built-in");
}

#[test]
fn a_stored_set_with_a_built_in_name_opens_under_its_definition() {
    let folder = crate::released_files::with_public_keys("v2/custom-rainbow-as-mayo1/pem", "");
    for name in ["mayo1", "custom-mayo1"] {
        let mut command =
            folder.command("verify --json --pub a.pub --sig plain.sig message --scheme");
        let output =
            command.arg(format!("{name}:rainbow field=16 vinegar=12 layers=6,6")).output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (&report[0]["valid"], &report[0]["set"]),
            (&true.into(), &"custom-mayo1".into())
        );
    }
}

#[test]
fn a_public_key_s_file_cannot_choose_a_custom_set() {
    let folder = with_message(TOY);
    folder.ok("keygen --family multihfe --unknowns 3 --degree 5 --out k");
    folder.ok("sign --key a.key m");
    folder.ok("ring sign --key a.key --member a.pub --out ring.sig m");
    for (command, key) in [
        ("verify --pub a.pub m", "a"),
        ("ring verify --member a.pub --sig ring.sig m", "a"),
        ("encapsulate --pub k.pub --out c", "k"),
    ] {
        folder.fails(command, 2, "custom set");
        // Nothing in it can be pasted to make the key pass.
        let error = String::from_utf8(folder.piped(command, b"").stderr).unwrap();
        assert!(error.contains("--scheme") && !error.contains(['@', '=']), "{error}");
        folder.ok(&format!("{command} --scheme @{key}.key"));
    }
}

#[test]
fn a_sum_is_accepted_only_on_request() {
    let folder = with_message("--scheme redgemss128");
    folder.ok("ring sign --key a.key --member a.pub --construction sum m");
    folder.fails("ring verify --member a.pub m", 1, "anyone can forge a sum");
    folder.ok("ring verify --member a.pub --construction sum m");
}

#[test]
fn a_broken_set_is_called_so_unless_it_was_named() {
    let folder = with_message("--scheme redgemss128");
    folder.write("n", "another");
    for command in
        ["sign --key a.key m n", "verify --pub a.pub m n", "verify --quiet --pub a.pub m"]
    {
        let line = notes(&folder, command);
        assert!(line.lines().count() == 1 && line.contains("redgemss128: broken"), "{line}");
        assert_eq!(notes(&folder, &format!("{command} --scheme redgemss128")), "");
    }
    assert_eq!(folder.json("verify --json --pub a.pub m")[0]["status"], "broken");

    let folder = with_message("--scheme mayo1");
    assert_eq!(notes(&folder, "sign --key a.key m") + &notes(&folder, "verify --pub a.pub m"), "");
    assert_eq!(folder.json("verify --json --pub a.pub m")[0]["status"], "candidate");
}

#[test]
fn a_file_is_not_taken_for_a_raw_signature_by_its_length_alone() {
    let folder = with_message("--raw --scheme mayo1");
    let sign = "sign --raw --scheme mayo1 --key a.key m --out";
    for name in ["notes.txt", "old.sig"] {
        folder.write(name, "x".repeat(464));
    }
    folder.fails(&format!("{sign} notes.txt"), 2, "already exists");
    folder.ok(&format!("{sign} old.sig"));
    folder.ok(&format!("{sign} notes.txt --force"));
}
