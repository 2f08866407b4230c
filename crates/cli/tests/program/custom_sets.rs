//! Sets that are given by flags, and carried by files.

use mqsig::{AnySignature, AnyVerifyingKey, signature::Verifier};

use crate::folder::{Folder, TOY};

fn toy(flags: &str) -> Folder {
    let folder = Folder::new();
    folder.write("m", "message");
    folder.ok(&format!("keygen {TOY} {flags}--out toy"));
    folder.ok("sign --key toy.key m");
    folder
}

#[test]
fn every_command_and_the_library_read_a_custom_set() {
    let folder = toy("");
    assert_eq!(
        folder.ok("verify --scheme @toy.key --pub toy.pub m"),
        "m: the signature is valid\n"
    );
    assert_eq!(folder.ok("pubkey --key toy.key --out -"), folder.text("toy.pub"));
    assert_eq!(
        folder.json("inspect --json m.sig")["parameters"],
        "hfev level=128 degree=17 n=23 delta=3 vinegar=4 iterations=1"
    );
    let signature = AnySignature::from_pem(folder.read("m.sig")).unwrap();
    assert_eq!(AnyVerifyingKey::from_pem(folder.read("toy.pub")), Err(mqsig::Error::CustomSet));
    AnyVerifyingKey::from_pem_with_set(signature.set(), folder.read("toy.pub"))
        .unwrap()
        .verify(b"message", &signature)
        .unwrap();

    folder.ok(&format!("keygen {TOY} --out other"));
    folder.ok("ring sign --key toy.key --member toy.pub --member other.pub m");
    folder.ok("ring verify --scheme @toy.key --member toy.pub --member other.pub m");

    folder.ok("keygen --family multihfe --unknowns 3 --degree 5 --out kem");
    assert_eq!(
        folder.ok("encapsulate --scheme @kem.key --pub kem.pub --out c"),
        folder.ok("decapsulate --key kem.key c")
    );
    assert_eq!(folder.json(&format!("speed {TOY} --name tiny --json"))[0]["name"], "tiny");
}

#[test]
fn the_numbers_of_a_named_set_give_its_key() {
    let (folder, seed) = (Folder::new(), "07".repeat(24));
    for (set, flags) in [
        ("redgemss192", "--level 192 --degree 17 --n 266 --delta 23 --vinegar 25"),
        ("mayo1", "--family mayo --n 88 --m 80 --oil 8 --vectors 10"),
    ] {
        folder.ok(&format!("keygen --scheme {set} --seed {seed} --raw --force --out named"));
        folder.ok(&format!("keygen {flags} --seed {seed} --raw --force --out custom"));
        assert!(folder.read("named.pub") == folder.read("custom.pub"), "{set}");
    }
}

#[test]
fn a_custom_set_is_never_the_named_set_whose_name_it_has() {
    let folder = toy("");
    for file in ["toy.key", "toy.pub", "m.sig"] {
        folder.write(file, folder.text(file).replace("CUSTOM", "GEMSS128"));
    }
    assert_eq!(folder.json("inspect --json toy.pub")["size"], 948);
    folder.fails("sign --scheme gemss128 --key toy.key m", 2, "found custom-gemss128");
    folder.ok("keygen --scheme gemss128 --out real");
    folder.fails("verify --pub real.pub m", 2, "found custom-gemss128");
}

#[test]
fn a_signature_s_parameters_never_override_the_key_s() {
    let folder = toy("");
    // The same length of signature, and fewer equations to satisfy.
    folder.write("m.sig", folder.text("m.sig").replace("delta=3", "delta=22"));
    folder.fails("verify --scheme @toy.key --pub toy.pub m", 2, "other parameters");
}

#[test]
fn parameters_past_the_limits_are_refused_from_files_and_flags() {
    let folder = toy("");
    let key = folder.text("toy.key");
    for (old, new, words) in [
        ("degree=17", "degree=8193", "at most 2049"),
        ("degree=17 n=23", "degree=2049 n=259 projection=7", "too long"),
        ("n=23", "n=99999999999999999999999", "n must be a whole number"),
        ("n=23", "n=23 n=23", "repeated"),
        ("n=23", "", "needs the parameter n"),
        ("hfev", "\x1b[2J", "unknown family \"\\u{1b}[2J\""),
        (" iterations", "\niterations", "must be on one line"),
        ("n=23", &" ".repeat(2000), "at most 1024 bytes"),
    ] {
        folder.write("bad.key", key.replace(old, new));
        folder.fails("sign --key bad.key m", 2, words);
    }
    folder.fails("keygen --degree 8193 --n 200 --delta 9 --vinegar 9 --out o", 2, "at most 2049");
    folder.fails("keygen --degree 17 --n 23 --vinegar 4 --out o", 2, "needs --delta");
    folder.fails(&format!("keygen {TOY} --compact --out o"), 2, "has no --compact");
    folder.fails(&format!("keygen {TOY} --name A-b --out o"), 2, "lower-case letters and digits");
}

#[test]
fn a_custom_key_as_people_save_it_reads_like_a_clean_one() {
    let folder = toy("");
    for file in ["toy.key", "toy.pub", "m.sig"] {
        let expected = folder.ok(&format!("inspect {file}"));
        folder.write(
            file,
            format!("\u{feff}My key:\r\n\r\n{}", folder.text(file).replace('\n', " \r\n\r\n  ")),
        );
        assert_eq!(folder.ok(&format!("inspect {file}")), expected);
    }
    folder.ok("verify --scheme @toy.key --pub toy.pub m");
}
