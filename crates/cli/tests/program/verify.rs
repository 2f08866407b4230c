//! `verify` with many inputs and keys, and with signed messages.

use crate::folder::Folder;

/// The status, and the lines of standard output and of standard error.
fn run(folder: &Folder, line: &str) -> (i32, Vec<String>, Vec<String>) {
    let output = folder.piped(line, b"");
    let lines =
        |bytes: Vec<u8>| String::from_utf8(bytes).unwrap().lines().map(String::from).collect();
    (output.status.code().unwrap(), lines(output.stdout), lines(output.stderr))
}

fn fingerprint(folder: &Folder, file: &str) -> String {
    folder.json(&format!("inspect --json {file}"))["fingerprint"].as_str().unwrap().into()
}

#[test]
fn each_input_gets_a_line_and_the_worst_gives_the_status() {
    let folder = Folder::signed();
    folder.ok("keygen --scheme redgemss128 --out b");
    folder.ok("keygen --out c");
    ["by-b", "by-c", "changed", "unsigned"].iter().for_each(|name| folder.write(name, name));
    folder.ok("sign --key b.key by-b changed");
    folder.ok("sign --key c.key by-c");
    folder.write("changed", "!");
    let ([a, b, c], verify) = (
        ["a.pub", "b.pub", "c.pub"].map(|key| fingerprint(&folder, key)),
        "verify --pub a.pub --pub b.pub --pub c.pub",
    );

    let (status, valid, failed) = run(&folder, &format!("{verify} unsigned changed m by-b by-c"));
    let expected = [("m", "a", &a), ("by-b", "b", &b), ("by-c", "c", &c)];
    assert_eq!(
        valid,
        expected.map(|(input, key, hash)| format!(
            "{input}: the signature is valid (key {key}.pub {hash})"
        ))
    );
    assert!(
        status == 2
            && failed.len() == 3
            && failed[0].starts_with("mqsig: unsigned: unsigned.sig: "),
        "{failed:?}"
    );
    assert_eq!(
        failed[1],
        format!("mqsig: changed: the signature is not valid (tried a.pub {a}, b.pub {b})")
    );
    assert_eq!(run(&folder, &format!("{verify} changed m")).0, 1);
    assert!(failed[2].starts_with("mqsig: warning: redgemss128: broken"));
    assert_eq!(run(&folder, &format!("{verify} --quiet by-c")), (0, vec![], vec![]));
    assert_eq!(folder.ok("verify --pub a.pub m"), "m: the signature is valid\n");
    folder.fails("verify --pub a.pub changed", 1, &a);
    folder.fails("verify --pub a.pub --pub b.pub by-c", 2, "wrong parameter set");
    folder.fails("verify --pub a.pub --sig m.sig m by-b", 2, "--sig needs a single input");

    let (status, lines, _) = run(&folder, &format!("{verify} --json by-b changed unsigned"));
    let rows: serde_json::Value = serde_json::from_str(&lines.concat()).unwrap();
    assert!(
        status == 2
            && rows[0]["valid"] == true
            && rows[0]["key"] == "b.pub"
            && rows[0]["fingerprint"] == b
    );
    assert!(rows[1]["valid"] == false && rows[1]["tried"] == serde_json::json!([a, b]));
    assert!(
        rows[2]["valid"].is_null() && rows[2]["error"].as_str().unwrap().contains("unsigned.sig")
    );
}

#[test]
fn a_batch_of_short_and_long_files_reads_the_key_once_and_finds_the_bad_ones() {
    let (folder, names) =
        (Folder::signed(), Vec::from_iter((0..40).map(|index| format!("f{index}"))));
    names
        .iter()
        .zip(0..)
        .for_each(|(name, index)| folder.write(name, vec![7; index % 5 * 8192 + index / 5]));
    folder.ok(&format!("sign --key a.key {}", names.join(" ")));
    ["f6", "f9"].iter().for_each(|name| folder.write(name, [folder.read(name), vec![0]].concat()));
    // A key on standard input can be read only once.
    let output = folder.piped(
        &format!("verify --quiet --scheme redgemss128 --pub - {}", names.join(" ")),
        &folder.read("a.pub"),
    );
    let failed = String::from_utf8(output.stderr).unwrap();
    assert_eq!(Vec::from_iter(failed.lines().map(|line| &line[7..10])), ["f6:", "f9:"]);
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_signed_message_is_split_as_its_scheme_has_it() {
    for (set, message_is_first) in [("redgemss128", false), ("mayo1", false), ("uov-is-pkc", true)]
    {
        let (folder, raw) = (Folder::new(), format!("--raw --scheme {set}"));
        folder.ok(&format!("keygen {raw} --out a"));
        for len in [0, 1, 200_000] {
            folder.write("m", Vec::from_iter((0..len).map(|index| (index % 251) as u8)));
            folder.ok(&format!("sign {raw} --key a.key m"));
            let mut parts = [folder.read("m.sig"), folder.read("m")];
            parts.rotate_left(message_is_first.into());
            folder.write("signed", parts.concat());
            assert_eq!(
                folder.ok(&format!("verify {raw} --pub a.pub --attached signed")),
                "signed: the signature is valid\n"
            );
        }
        folder.fails(
            &format!("verify {raw} --pub a.pub --sig signed m"),
            2,
            "give it as --attached",
        );
        let mut changed = folder.read("signed");
        changed[100_000] ^= 1;
        folder.write("signed", changed);
        folder.fails(&format!("verify {raw} --pub a.pub --attached signed"), 1, "is not valid");
        folder.write("signed", "short");
        folder.fails(&format!("verify {raw} --pub a.pub --attached signed"), 2, "is shorter than");
    }
}

#[test]
fn a_pem_signature_in_a_signed_message_is_named() {
    let folder = Folder::signed();
    folder.write("signed", [folder.read("m.sig"), folder.read("m")].concat());
    folder.fails("verify --pub a.pub --attached signed", 2, "holds a PEM signature");
}
