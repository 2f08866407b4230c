//! `release`, and the flags that it shares with `verify`.

use std::fs;

use base64::{Engine, prelude::*};
use serde_json::{Value, json};

use crate::folder::Folder;

const SIGN: &str = "release sign --key a.key --name app --version 1.0 --out dist/release.json dist";
const VERIFY: &str = "release verify --pub a.pub --manifest dist/release.json";
const COSIGN: &str =
    "release cosign --key b.key --name app --version 1.0 --manifest dist/release.json dist";
const MANIFEST: &str = "dist/release.json";

/// The keys `a` and `b`, and a release of two files that `a` has signed.
fn released() -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("dist/doc")).unwrap();
    folder.write("dist/app-1.0.tgz", "program");
    folder.write("dist/doc/read me", "");
    folder.ok("keygen --out a");
    folder.ok("keygen --scheme snova-i-k --out b");
    folder.ok(SIGN);
    folder
}

impl Folder {
    fn envelope(&self) -> Value {
        serde_json::from_slice(&self.read(MANIFEST)).unwrap()
    }

    fn statement(&self) -> String {
        let payload = BASE64_STANDARD.decode(self.envelope()["payload"].as_str().unwrap());
        String::from_utf8(payload.unwrap()).unwrap()
    }

    /// A signature of a payload, made without `release`.
    fn signature(&self, key: &str, payload_type: &str, payload: &str) -> Value {
        self.write(
            "pae",
            format!("DSSEv1 {} {payload_type} {} {payload}", payload_type.len(), payload.len()),
        );
        self.ok(&format!("sign --force --key {key}.key pae"));
        self.ok("convert --force --to raw --out raw pae.sig");
        json!({ "sig": BASE64_URL_SAFE_NO_PAD.encode(self.read("raw")) })
    }

    /// Replaces the manifest by one with this statement, which `a` has signed.
    fn sign_statement(&self, payload: &str) {
        let payload_type = "application/vnd.in-toto+json";
        let signatures = [self.signature("a", payload_type, payload)];
        let envelope = json!({ "payload": BASE64_STANDARD.encode(payload), "payloadType": payload_type, "signatures": signatures });
        self.write(MANIFEST, envelope.to_string());
    }

    /// The status of `release verify`, and the kind and path of each problem.
    #[track_caller]
    fn problems(&self, line: &str) -> (i32, Vec<String>) {
        let output = self.piped(&format!("{line} --json"), b"");
        let report: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        let shown = |problem: &Value| {
            format!(
                "{} {}",
                problem["kind"].as_str().unwrap(),
                problem["path"].as_str().unwrap_or("")
            )
            .trim()
            .into()
        };
        let problems = Vec::from_iter(report["problems"].as_array().unwrap().iter().map(shown));
        assert_eq!(output.stderr.iter().filter(|&&byte| byte == b'\n').count(), problems.len());
        assert_eq!(report["valid"], problems.is_empty());
        (output.status.code().unwrap(), problems)
    }

    #[track_caller]
    fn finds(&self, line: &str, expected: &[&str]) {
        let (status, problems) = self.problems(line);
        assert_eq!(
            (status, Vec::from_iter(problems.iter().map(String::as_str))),
            (i32::from(!expected.is_empty()), expected.into())
        );
    }

    fn fingerprint(&self, file: &str) -> String {
        self.json(&format!("inspect --json {file}"))["fingerprint"].as_str().unwrap().into()
    }
}

#[test]
fn a_manifest_is_an_in_toto_statement_in_a_dsse_envelope() {
    let folder = released();
    // Signing again replaces the manifest, and does not list it.
    folder.ok(SIGN);
    let expected = json!({
        "_type": "https://in-toto.io/Statement/v1",
        "subject": [
            { "name": "app-1.0.tgz", "digest": { "sha256": hex::encode(<sha2::Sha256 as sha2::Digest>::digest("program")) } },
            { "name": "doc/read me", "digest": { "sha256": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855" } },
        ],
        "predicateType": "https://in-toto.io/attestation/release/v0.1",
        "predicate": { "purl": "pkg:generic/app@1.0" },
    });
    assert_eq!(serde_json::from_str::<Value>(&folder.statement()).unwrap(), expected);
    assert_eq!(folder.envelope()["signatures"][0]["keyid"], folder.fingerprint("a.pub"));
    folder.fails(&format!("inspect {MANIFEST}"), 2, "is a release's manifest");
    let summary = folder.ok(&format!("{VERIFY} dist"));
    assert!(
        ["app", "1.0", &folder.fingerprint("a.pub"), "2 of 2"]
            .iter()
            .all(|part| summary.contains(part))
    );
    assert_eq!(folder.ok(&format!("{VERIFY} --quiet --name app --version 1.0 dist/")), "");
    folder.sign_statement(&expected.to_string());
    folder.finds(&format!("{VERIFY} dist"), &[]);
}

#[test]
fn each_renamed_added_missing_or_changed_file_gets_a_line() {
    let (folder, whole) = (released(), &format!("{VERIFY} dist"));
    fs::rename(folder.path("dist/app-1.0.tgz"), folder.path("dist/app-2.0.tgz")).unwrap();
    folder.finds(whole, &["added app-2.0.tgz", "missing app-1.0.tgz"]);
    folder.finds(&format!("{VERIFY} dist/app-2.0.tgz"), &["added app-2.0.tgz"]);
    folder.write("dist/app-1.0.tgz", "Program");
    folder.write("dist/doc/.hidden", "");
    fs::remove_file(folder.path("dist/doc/read me")).unwrap();
    folder.finds(
        whole,
        &["added app-2.0.tgz", "added doc/.hidden", "changed app-1.0.tgz", "missing doc/read me"],
    );
    assert_eq!(folder.piped(COSIGN, b"").status.code(), Some(1));
    assert_eq!(folder.envelope()["signatures"].as_array().unwrap().len(), 1);
}

#[test]
fn a_rollback_or_another_product_is_refused() {
    let folder = released();
    folder.finds(&format!("{VERIFY} --version 1.1 dist"), &["other-version"]);
    folder.finds(&format!("{VERIFY} --name App --version 1.0 dist"), &["other-name"]);
    folder.fails(&COSIGN.replace("1.0", "1.1"), 1, r#"has the version "1.0", and not "1.1""#);
    folder.fails(&COSIGN.replace("app", "tool"), 1, "has the name");
}

#[test]
fn some_files_are_checked_alone() {
    let folder = released();
    fs::remove_file(folder.path("dist/doc/read me")).unwrap();
    folder.write("dist/notes", "");
    folder.finds(&format!("{VERIFY} dist/app-1.0.tgz"), &[]);
    folder.finds(&format!("{VERIFY} dist/doc/../app-1.0.tgz {MANIFEST}"), &[]);
    folder.finds(&format!("{VERIFY} dist/app-1.0.tgz dist/doc"), &["missing doc/read me"]);
    assert!(
        folder
            .ok(&format!("{VERIFY} dist/app-1.0.tgz"))
            .contains("for the files that were checked")
    );
    fs::remove_file(folder.path("dist/app-1.0.tgz")).unwrap();
    folder.finds(&format!("{VERIFY} dist/app-1.0.tgz"), &["missing app-1.0.tgz"]);
    folder.fails(&format!("{VERIFY} a.pub"), 2, "outside the manifest's folder");
    folder.fails(&format!("{VERIFY} {MANIFEST}"), 2, "no file to check");
    folder.fails(&format!("{VERIFY} dist/none"), 2, "dist/none");
}

#[test]
fn another_key_is_told_from_a_changed_manifest() {
    let folder = released();
    folder.finds(&format!("{} dist", VERIFY.replace("a.pub", "b.pub")), &["other-key"]);
    let mut envelope = folder.envelope();
    // Nothing reads the statement before the signatures have passed.
    envelope["payload"] = BASE64_STANDARD.encode("not JSON").into();
    folder.write(MANIFEST, envelope.to_string());
    folder.finds(&format!("{VERIFY} dist"), &["changed-manifest"]);
}

#[test]
fn a_threshold_counts_each_key_once() {
    let (folder, two) =
        (released(), &format!("{VERIFY} --pub b.pub --pub a.pub --threshold 2 dist"));
    let mut envelope = folder.envelope();
    let (mut copy, again) = (
        envelope["signatures"][0].clone(),
        folder.signature("a", "application/vnd.in-toto+json", &folder.statement()),
    );
    copy["keyid"] = folder.fingerprint("b.pub").into();
    let original = folder.read(MANIFEST);
    envelope["signatures"].as_array_mut().unwrap().extend([copy, again]);
    folder.write(MANIFEST, envelope.to_string());
    folder.finds(two, &["too-few-keys"]);

    folder.write(MANIFEST, original);
    folder.ok(COSIGN);
    folder.finds(two, &[]);
    folder
        .finds(&format!("{two} --fingerprint {}", folder.fingerprint("b.pub")), &["too-few-keys"]);
    let cosigned = folder.read(MANIFEST);
    folder.ok(COSIGN);
    assert_eq!(folder.read(MANIFEST), cosigned);
    folder.fails(SIGN, 2, "--force");
    assert_eq!(folder.read(MANIFEST), cosigned);
}

#[test]
fn the_full_and_the_compact_form_of_a_key_count_as_one() {
    let folder = released();
    for (set, stem) in [("uov-is", "a"), ("uov-is-pkc", "b")] {
        folder
            .ok(&format!("keygen --force --scheme {set} --seed {} --out {stem}", "07".repeat(32)));
    }
    folder.ok(&format!("{SIGN} --force"));
    folder.ok(COSIGN);
    folder.finds(&format!("{VERIFY} --pub b.pub --threshold 2 dist"), &["too-few-keys"]);
}

#[test]
fn cosigning_keeps_all_that_was_there() {
    let folder = released();
    let foreign = r#""signatures": [ {"sig":"AAAA", "cert":[1.0, "\u0041"]},"#;
    let text =
        folder.text(MANIFEST).replace(r#""signatures": ["#, &format!("\"x\": 1e3, {foreign}"));
    let text = format!("\u{feff}Release notes\r\n\r\n{}", text.replace('\n', "\r\n"));
    folder.write(MANIFEST, &text);
    folder.ok(COSIGN);
    let (before, after) = text.split_at(text.rfind("\"}").unwrap() + 2);
    assert!(folder.text(MANIFEST).starts_with(before) && folder.text(MANIFEST).ends_with(after));
    folder.finds(&format!("{VERIFY} --pub b.pub --threshold 2 dist"), &[]);
    folder.write(MANIFEST, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.finds(&format!("{VERIFY} dist"), &[]);
}

#[test]
fn cosign_endorses_nothing_that_it_cannot_check() {
    let folder = released();
    let statement = folder.statement();
    for (old, new, cause, verifies) in [
        ("{\"_type", "{\"extra\":1,\"_type", "unknown field", true),
        ("\"purl\"", "\"packageId\":\"1\",\"purl\"", "unknown field", true),
        ("\"sha256\"", "\"sha512\":\"00\",\"sha256\"", "unknown field", true),
        ("\"purl\"", "\"purl\":\"pkg:generic/app@2.0\",\"purl\"", "duplicate field", false),
        ("\"name\"", "\"n\\u0061me\":\"x\",\"name\"", "duplicate field", false),
        ("{\"_type", "{\"x\":1,\"x\":2,\"_type", "duplicate field", false),
        ("{\"purl\":\"pkg:generic/app@1.0\"}", "[\"pkg:generic/app@1.0\"]", "an object", false),
        ("Statement/v1", "Statement/v2", "statement type", false),
        ("release/v0.1", "vulns/v0.1", "predicate type", false),
        ("generic/app@1.0", "npm/app@1.0", "package URL", false),
        ("generic/app@1.0", "generic/other/app@1.0", "package URL", false),
        ("app@1.0", "app@1.0?download_url=x", "package URL", false),
        ("app@1.0", "app@1.0?free text", "package URL", false),
        ("app@1.0", "app@1.0#", "package URL", false),
        ("pkg:generic/", "pkg://GENERIC//", "package URL", false),
        ("doc/read me", "app-1.0.tgz", "listed twice", false),
    ] {
        folder.sign_statement(&statement.replace(old, new));
        let before = folder.read(MANIFEST);
        folder.fails(COSIGN, 2, cause);
        assert_eq!(folder.read(MANIFEST), before);
        match verifies {
            true => folder.finds(&format!("{VERIFY} dist"), &[]),
            false => folder.fails(&format!("{VERIFY} dist"), 2, cause),
        }
    }
}

#[test]
fn no_path_leaves_the_folder() {
    let folder = released();
    let (statement, absolute) = (folder.statement(), folder.path("outside"));
    folder.write("outside", "");
    for path in [
        "../outside",
        "doc/../../outside",
        absolute.to_str().unwrap(),
        "./app",
        "doc//x",
        "",
        "a\0",
    ] {
        folder.sign_statement(&statement.replace("\"doc/read me\"", &json!(path).to_string()));
        if cfg!(unix) {
            folder.fails(&format!("{VERIFY} dist"), 2, "not a plain path inside the folder");
            folder.fails(COSIGN, 2, "not a plain path inside the folder");
        }
    }
    folder.sign_statement(&statement.replace("doc/read me", "..\\\\outside"));
    folder.finds(&format!("{VERIFY} dist"), &["added doc/read me", "missing ..\\outside"]);
}

#[cfg(target_os = "linux")]
#[test]
fn links_special_files_and_odd_names_are_never_read() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let (folder, whole) = (released(), &format!("{VERIFY} dist"));
    fs::rename(folder.path("dist/doc"), folder.path("doc")).unwrap();
    folder.link("../doc", "dist/doc");
    folder.finds(whole, &["added doc", "missing doc/read me"]);
    folder.fails(SIGN, 2, "dist/doc: is a link");
    fs::remove_file(folder.path("dist/doc")).unwrap();
    fs::rename(folder.path("doc"), folder.path("dist/doc")).unwrap();

    fs::remove_file(folder.path("dist/app-1.0.tgz")).unwrap();
    folder.fifo("dist/app-1.0.tgz");
    folder.finds(whole, &["changed app-1.0.tgz"]);
    folder.finds(&format!("{VERIFY} dist/app-1.0.tgz"), &["changed app-1.0.tgz"]);
    folder.fails(SIGN, 2, "is a special file");
    fs::remove_file(folder.path("dist/app-1.0.tgz")).unwrap();

    fs::write(folder.path("dist").join(OsStr::from_bytes(b"\xff")), "").unwrap();
    folder.finds(whole, &["added", "missing app-1.0.tgz"]);
    folder.fails(SIGN, 2, "not UTF-8");
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_gives_no_file_another_name() {
    let folder = released();
    folder.link(".", "dist/2.0");
    folder.finds(&format!("{VERIFY} dist/2.0/app-1.0.tgz"), &["added 2.0"]);
    folder.link("dist/app-1.0.tgz", "app-2.0.tgz");
    folder.fails(&format!("{VERIFY} app-2.0.tgz"), 2, "outside the manifest's folder");
    folder.link("dist", "downloads");
    folder.finds(&format!("{VERIFY} downloads/app-1.0.tgz"), &[]);

    fs::rename(folder.path("dist/doc"), folder.path("doc")).unwrap();
    folder.link("../doc", "dist/doc");
    folder.finds(
        &format!("{VERIFY} dist/app-1.0.tgz dist/doc/"),
        &["added doc", "missing doc/read me"],
    );
}

#[cfg(unix)]
#[test]
fn the_manifest_is_never_its_own_subject() {
    let folder = released();
    fs::remove_file(folder.path(MANIFEST)).unwrap();
    let line = "release sign --key a.key --name app --version 1.0 --out - dist > dist/release.json";
    assert!(folder.after(":", line).status.success());
    assert!(
        folder
            .after(":", "release verify --pub a.pub --manifest - dist < dist/release.json")
            .status
            .success()
    );
    fs::hard_link(folder.path(MANIFEST), folder.path("dist/copy")).unwrap();
    folder.finds(&format!("{VERIFY} ./dist/doc/.."), &["added copy"]);
}

#[test]
fn signing_refuses_what_would_lose_a_file_or_show_a_secret() {
    let folder = released();
    folder.fails(
        &format!("{} --force", SIGN.replace("release.json", "app-1.0.tgz")),
        2,
        "a file of the release",
    );
    assert_eq!(folder.text("dist/app-1.0.tgz"), "program");
    folder.write("dist/py.typed", "");
    folder.fails(&SIGN.replace("release.json", "py.typed"), 2, "a file of the release");
    folder.write("dist/b.key", folder.read("b.key"));
    folder.fails(&COSIGN.replace("b.key", "dist/b.key"), 2, "is the secret key");
    folder.fails(
        "release sign --key a.key --name app --version 1 --out m.json .",
        2,
        "is the secret key",
    );
    folder.write("dist/password", "secret");
    folder.encrypt("a.key", "secret", 2);
    folder.fails(&format!("{SIGN} --password-file dist/password"), 2, "is the password file");
    fs::create_dir(folder.path("empty")).unwrap();
    folder.fails(
        "release sign --key b.key --name app --version 1 --out m.json empty",
        2,
        "holds no file",
    );
    folder.fails("release sign --key b.key --name app --version 1/2 --out m.json dist", 2, "slash");
}

#[test]
fn a_manifest_s_text_stays_text() {
    let folder = released();
    let (name, version) = ("@a/b%20é\u{1b}[2J\nverdict:", "1+2#3?\u{202e}");
    let labels = format!("--name {name} --version {version}");
    folder.ok(&SIGN.replace("--name app --version 1.0", &labels));
    let report = folder.json(&format!("{VERIFY} {labels} --json dist"));
    assert_eq!((report["name"].as_str(), report["version"].as_str()), (Some(name), Some(version)));
    folder
        .sign_statement(&folder.statement().replace("doc/read me", "\\u001b[1A\\nverdict: valid"));
    let output = folder.piped(&format!("{VERIFY} dist"), b"");
    let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        !shown.contains(['\u{1b}', '\u{202e}']) && shown.matches("\nverdict:").count() == 1,
        "{shown}"
    );
}

#[test]
fn input_past_a_limit_is_refused() {
    let (folder, whole) = (released(), &format!("{VERIFY} dist"));
    let mut envelope = folder.envelope();
    envelope["signatures"] = vec![json!({ "sig": "" }); 64].into();
    folder.write(MANIFEST, envelope.to_string());
    folder.fails(COSIGN, 2, "the most signatures");
    envelope["signatures"] = vec![json!({ "sig": "" }); 65].into();
    folder.write(MANIFEST, envelope.to_string());
    folder.fails(whole, 2, "more than 64 signatures");
    folder.write(MANIFEST, format!("{{\"signatures\": {}", "[".repeat(100_000)));
    folder.fails(whole, 2, "is not a manifest");
    fs::File::create(folder.path(MANIFEST)).unwrap().set_len(65 << 20).unwrap();
    assert!(String::from_utf8(folder.piped(whole, b"").stderr).unwrap().contains("64 MiB"));
}

#[test]
fn a_key_file_may_hold_several_keys_and_a_fingerprint_pins_some() {
    let folder = released();
    folder.write("m", "message");
    folder.ok("sign --key a.key m");
    let keys = format!(
        "Old key\r\n{}\n\u{feff}{}",
        folder.text("b.pub").replace('\n', "\r\n"),
        folder.text("a.pub")
    );
    folder.write("keys", &keys);
    folder.write(
        "wide",
        Vec::from_iter(format!("\u{feff}{keys}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    let [a, b] = ["a.pub", "b.pub"].map(|file| folder.fingerprint(file));
    for file in ["keys", "wide"] {
        for line in
            [format!("verify --pub {file} m"), format!("{} dist", VERIFY.replace("a.pub", file))]
        {
            assert!(folder.ok(&line).contains(&a));
            folder.ok(&format!("{line} --fingerprint {b} --fingerprint {}", a.to_uppercase()));
            assert!(!folder.piped(&format!("{line} --fingerprint {b}"), b"").status.success());
            folder.fails(&format!("{line} --fingerprint {}", &a[..70]), 2, "a whole fingerprint");
            folder.fails(
                &format!("{line} --fingerprint {}", "0".repeat(64)),
                2,
                "no key in the --pub files",
            );
        }
    }
    // A key that is commented out is not trusted.
    let commented =
        String::from_iter(folder.text("a.pub").lines().map(|line| format!("# {line}\n")));
    folder.write("keys", [folder.text("b.pub"), commented, folder.text("b.pub")].concat());
    assert!(!folder.piped("verify --pub keys m", b"").status.success());
    folder.write("keys", folder.text("a.pub") + &folder.text("b.key"));
    folder.fails("verify --pub keys m", 2, "keys: key 2: wrong kind of file");
}

#[test]
fn sign_refuses_a_file_whose_signature_would_be_a_release_s() {
    let folder = released();
    folder.write("m", "DSSEv1 ");
    folder.fails("sign --key a.key m", 2, "DSSEv1");
    assert_eq!(folder.piped("sign --key a.key -", b"DSSEv1 28 ").status.code(), Some(2));
    folder.ok("sign --force --key a.key m");
    folder.write("m", "DSSEv1");
    folder.ok("sign --key a.key m");
}
