//! Files as OpenSSL leaves them: standard keys as text or DER, and bare signatures.

use std::{env, fs, path::Path};

use mqsig::pkcs8::der::pem::decode_vec;

use crate::folder::Folder;

/// Holds `a.key` and `a.pub` as standard files, each also as `.der`, and `message` with the bare `a.sig`.
fn as_openssl_leaves_them(set: &str) -> Folder {
    let folder = Folder::new();
    folder.write("message", "message");
    folder.ok(&format!("keygen --scheme {set} --out own"));
    folder.ok("sign --key own.key message");
    folder.ok("convert --to raw --out a.sig message.sig");
    for kind in ["key", "pub"] {
        folder.ok(&format!("convert --to pkcs8 --out a.{kind} own.{kind}"));
        folder.write(
            &format!("a.{kind}.der"),
            decode_vec(&folder.read(&format!("a.{kind}"))).unwrap().1,
        );
    }
    folder
}

fn check_all_forms(folder: &Folder, stem: &str, set: &str) {
    for flags in [String::new(), format!(" --scheme {set}"), format!(" --raw --scheme {set}")] {
        for form in ["", ".der"] {
            let verify = format!("verify{flags} --pub {stem}.pub{form}");
            folder.ok(&format!("{verify} --sig {stem}.sig message"));
            folder.fails(&format!("{verify} --sig {stem}.sig {stem}.sig"), 1, "not valid");
            folder.ok(&format!("sign{flags} --key {stem}.key{form} --out new.sig --force message"));
            folder.ok(&format!("{verify} --sig new.sig message"));
        }
    }
    for (file, kind) in [("key.der", "secret key"), ("pub.der", "public key")] {
        let report = folder.json(&format!("inspect --json {stem}.{file}"));
        assert_eq!((&report["kind"], &report["set"]), (&kind.into(), &set.into()));
    }
}

#[test]
fn standard_keys_work_with_bare_signatures() {
    let folder = as_openssl_leaves_them("mayo1");
    check_all_forms(&folder, "a", "mayo1");
    folder.fails(
        "verify --pub a.pub --sig message message",
        2,
        "a bare mayo1 signature has 464 bytes, not 7",
    );
    folder.write("cut", &folder.read("a.pub.der")[..700]);
    folder.fails("inspect cut", 2, "bad key file");
}

#[test]
#[ignore = "needs the folder MQSIG_VECTORS"]
fn peer_vectors_of_oqs_provider() {
    let folder = Folder::new();
    for file in fs::read_dir(Path::new(&env::var_os("MQSIG_VECTORS").unwrap()).join("oqs-provider"))
        .unwrap()
    {
        let file = file.unwrap();
        folder.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    check_all_forms(&folder, "mayo1", "mayo1-r2");
}

#[test]
fn following_an_error_s_advice_ends_in_success() {
    let folder = as_openssl_leaves_them("mayo1");
    folder.ok("convert --to raw --out raw.pub own.pub");
    folder.fails("verify --pub raw.pub message", 2, "--raw --scheme SET");
    folder.fails("verify --raw --scheme mayo1 --pub raw.pub message", 2, "leave out --raw");
    folder.ok("verify --scheme mayo1 --pub raw.pub message");
    folder.write("notes", [b'x'; 24]);
    folder.fails("sign --scheme mayo1 --key notes message", 2, "use --raw");
}

#[test]
fn a_key_of_either_round_is_decided_by_the_signature_or_by_the_user() {
    let folder = as_openssl_leaves_them("uov-iii-pkc-r2");
    // The same identifier, around a key of round 3.
    folder.ok("keygen --scheme uov-iii-pkc --out new");
    folder.ok("sign --key new.key --out new.sig message");
    folder.ok("convert --to raw --out bare.sig new.sig");
    folder.ok("convert --to raw --out raw.pub new.pub");
    let (old, key) = (folder.read("a.pub.der"), folder.read("raw.pub"));
    folder.write("b.pub", [&old[..old.len() - key.len()], &key].concat());

    for (files, set) in [
        ("a.pub --sig a.sig", "uov-iii-pkc-r2"),
        ("a.pub --sig message.sig", "uov-iii-pkc-r2"),
        ("b.pub --sig bare.sig", "uov-iii-pkc"),
        ("b.pub --sig new.sig", "uov-iii-pkc"),
    ] {
        assert_eq!(folder.json(&format!("verify --json message --pub {files}"))[0]["set"], set);
    }
    for (key, signature) in [("a.pub", "a.sig"), ("b.pub", "bare.sig")] {
        folder.write("signed", [folder.read("message"), folder.read(signature)].concat());
        folder.ok(&format!("verify --pub {key} --attached signed"));
    }
    folder.fails("verify --pub a.pub --sig new.sig message", 1, "not valid");
    for line in ["inspect", "convert --to pem", "export --format json --pub"] {
        folder.fails(
            &format!("{line} b.pub"),
            2,
            "does not say which; it is read only if you name its set with --scheme",
        );
    }
    assert_eq!(folder.ok("convert --to pem --scheme uov-iii-pkc b.pub"), folder.text("new.pub"));
    assert_eq!(folder.json("inspect --json a.key")["set"], "uov-iii-pkc-r2");
}
