//! A command checks the files that were meant, and its report names them truly.

use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt, thread};

use serde_json::json;

use crate::folder::{Folder, check_failure};

#[test]
fn a_file_cannot_pass_for_an_option() {
    let folder = Folder::signed();
    folder.ok("keygen --out k");
    fs::rename(folder.path("k.pub"), folder.path("k.tar")).unwrap();
    folder.write("x.tar", "forged");
    folder.ok("sign --key k.key x.tar k.tar");
    for name in ["--pub=k.tar", "-h.tar", "--force"] {
        folder.write(name, "");
        for line in
            ["verify --pub a.pub", "sign --key a.key", "inspect", "ring verify --member a.pub"]
        {
            folder.fails(
                &format!("{line} {name} x.tar"),
                2,
                &format!("write that file as ./{name}"),
            );
        }
        folder.ok(&format!("sign --key a.key -- {name}"));
        folder.ok(&format!("verify --pub a.pub ./{name}"));
    }
}

#[test]
fn standard_input_serves_once_under_any_name() {
    let folder = Folder::signed();
    folder.link("/dev/stdin", "link");
    folder.write("empty", "");
    folder.ok("sign --key a.key empty");
    for (line, input) in [
        ("sign --key - --out o link", "a.key"),
        ("sign --key link --out o -", "a.key"),
        ("ring sign --key - --member a.pub --out o link", "a.key"),
        ("verify --pub - --sig empty.sig link", "a.pub"),
        ("verify --pub a.pub --sig link -", "empty.sig"),
        ("verify --scheme @- --pub a.pub --sig empty.sig -", "m.sig"),
    ] {
        check_failure(&folder.piped(line, &folder.read(input)), 2, "only one of the files");
        assert!(!folder.path("o").exists());
    }
}

#[test]
fn a_named_pipe_serves_once() {
    let folder = Folder::signed();
    folder.fifo("pipe");
    folder.link("pipe", "link");
    let (pipe, key) = (folder.path("pipe"), folder.read("a.key"));
    let writer = thread::spawn(|| fs::write(pipe, key).unwrap());
    let mut limited = std::process::Command::new("timeout");
    limited.args(["20", crate::folder::PROGRAM]).args("sign --key pipe --out o link".split(' '));
    check_failure(
        &limited.current_dir(folder.path("")).output().unwrap(),
        2,
        "only one of the files",
    );
    writer.join().unwrap();
}

#[test]
fn json_has_each_input_s_real_name() {
    let (folder, hash) = (Folder::signed(), "0123456789abcdef".repeat(4));
    let names: [&[u8]; 6] =
        [b"a\nb", b"a\\nb", b"\xfe", b"\xff", "\u{202e}".as_bytes(), hash.as_bytes()];
    let output = folder
        .command("verify --json --pub a.pub")
        .args(names.map(OsStr::from_bytes))
        .output()
        .unwrap();
    assert!(!String::from_utf8_lossy(&output.stdout).contains('\u{202e}'));
    let rows: Vec<serde_json::Value> = serde_json::from_slice(&output.stdout).unwrap();
    let inputs = Vec::from_iter(rows.iter().map(|row| &row["input"]));
    assert_eq!(json!(inputs), json!(["a\nb", "a\\nb", [0xfe], [0xff], "\u{202e}", hash]));
    assert!(rows[5]["error"].as_str().unwrap().starts_with(&format!("{hash}: No such file")));

    let key = folder.text("a.key");
    let seed = key.lines().nth(1).unwrap();
    for pasted in [&key, seed] {
        let output = folder.command("verify --json --pub a.pub --").arg(pasted).output().unwrap();
        assert!(!String::from_utf8(output.stdout).unwrap().contains(seed));
    }
}

#[test]
fn a_name_cannot_fake_a_line() {
    let folder = Folder::signed();
    for c in ['\n', '\u{85}', '\u{2028}', '\u{2029}', '\u{202e}', '\u{2066}', '\u{200f}'] {
        let name = format!("x{c}y");
        folder.write(&name, "message");
        folder.write(&format!("{name}.sig"), folder.read("m.sig"));
        for line in
            ["verify --pub a.pub @", "inspect @", "inspect m @", "@", "completions @", "list --@"]
        {
            let output = folder.piped(&line.replace('@', &name), b"");
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(
                !said.contains(&name) && said.contains(&format!("x{}y", c.escape_default())),
                "{said}"
            );
        }
    }
}

#[test]
fn a_folder_verifies_right_after_it_was_signed() {
    let folder = Folder::signed();
    folder.write("n", "another");
    folder.ok("sign --key a.key n");
    let output = folder.piped("verify --pub a.pub m m.sig n n.sig", b"");
    assert!(
        output.status.success() && output.stderr.starts_with(b"mqsig: m.sig: skipped"),
        "{output:?}"
    );
    assert_eq!(
        folder.json("verify --json --pub a.pub m m.sig n n.sig").as_array().unwrap().len(),
        2
    );

    // These are no signatures of an input, or have a signature of their own.
    assert_eq!(folder.piped("verify --pub a.pub m n.sig", b"").status.code(), Some(2));
    folder.write("install.sh", format!("echo unsigned\n{}", folder.text("m.sig")));
    folder.write("readme", folder.read("m"));
    folder.link("install.sh", "readme.sig");
    assert_eq!(folder.piped("verify --pub a.pub readme install.sh", b"").status.code(), Some(2));
    folder.write("m.sig.sig", folder.read("n.sig"));
    assert_eq!(folder.piped("verify --pub a.pub m m.sig", b"").status.code(), Some(1));
}

#[test]
fn a_pasted_file_is_blamed_on_its_own_flag() {
    let folder = Folder::signed();
    folder.ok("keygen --out small");
    for (line, file, words) in [
        ("verify m --pub", "small.pub", "the text of a public key: is unexpected; --pub takes"),
        (
            "verify m --pub a.pub --sig",
            "m.sig",
            "the text of a signature: is unexpected; --sig takes",
        ),
        ("sign m --key", "a.key", "secret key (not shown): is unexpected; --key takes"),
    ] {
        check_failure(&folder.command(line).arg(folder.text(file)).output().unwrap(), 2, words);
    }
}

#[test]
fn no_file_that_was_piped_in_whole_is_replaced() {
    let folder = Folder::signed();
    folder.ok("keygen --scheme multihfe3 --out kem");
    let before = folder.snapshot();
    for (line, file) in [
        ("export --pub - --format json --out a.pub", "a.pub"),
        ("encapsulate --pub - --out kem.pub", "kem.pub"),
        ("ring sign --key a.key --member - --out a.pub m", "a.pub"),
        ("convert --to raw - --out m.sig", "m.sig"),
    ] {
        let output = folder.piped(&format!("{line} --force"), &folder.read(file));
        check_failure(&output, 2, "the output would overwrite");
    }
    assert!(folder.snapshot() == before);
}
