//! A secret key appears in no message, and does not linger in memory.

use crate::folder::Folder;

const SEED: &str = "9f86d081884c7d659a2feaa0c55ad015";

/// The text of a secret key, and its line of Base64.
fn key(folder: &Folder) -> (String, String) {
    folder.ok(&format!("keygen --scheme redgemss128 --out s --seed {SEED}"));
    let text = String::from_utf8(folder.read("s.key")).unwrap();
    (text.trim().into(), text.lines().nth(1).unwrap().into())
}

#[test]
fn a_secret_in_place_of_any_argument_is_not_repeated() {
    let folder = Folder::signed();
    let (pem, body) = key(&folder);
    for secret in [&pem, &format!("My key\n{pem}"), &body, SEED, &format!("0x{SEED}")] {
        for line in [
            "sign m --key @",
            "sign m --key=@",
            "sign --key a.key -- @",
            "ring sign --member a.pub m --key=@",
            "pubkey --out - --key=@",
            "decapsulate m --key=@",
            "verify --pub a.pub -- @",
            "inspect @",
            "keygen --scheme redgemss128 --out k @",
            "keygen --out k --scheme=@",
            "keygen --scheme redgemss128 --out k --raw=@",
            "completions -- @",
            "@",
        ] {
            let mut command = folder.command("--backend portable");
            let output = command
                .args(line.split(' ').map(|word| word.replace('@', secret)))
                .output()
                .unwrap();
            let error = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code(), Some(2), "{line}");
            assert!(
                !error.contains(&body[..12]) && !error.contains(&SEED[..12]),
                "{line}: {error}"
            );
            assert!(error.contains("looks like a secret key"), "{line}: {error}");
        }
    }
    folder.fails(&format!("keygen --out k --seed{SEED}"), 2, "looks like a secret key");
}

#[test]
#[cfg(unix)]
fn a_raw_secret_is_not_repeated() {
    let (folder, raw) = (Folder::signed(), "--raw --scheme redgemss128");
    folder.ok(&format!("keygen {raw} --out s --seed {SEED}"));
    let output = folder.after(":", &format!("sign {raw} --key \"$(cat s.key)\" m"));
    crate::folder::check_failure(&output, 2, "secret key (not shown): No such file");
}

#[test]
fn a_file_that_is_named_like_a_secret_keeps_its_name() {
    let folder = Folder::signed();
    folder.write(SEED, "message");
    folder.fails(&format!("verify --pub a.pub {SEED}"), 2, &format!("{SEED}.sig: No such file"));
    folder.ok(&format!("sign --key a.key {SEED}"));
    assert!(folder.ok(&format!("verify --pub a.pub {SEED}")).starts_with(SEED));
    let path = "home/Alice/Documents/reports2024";
    folder.fails(&format!("inspect {path}"), 2, path);
}

#[test]
#[cfg(target_os = "linux")]
fn a_key_from_standard_input_leaves_no_copy_on_the_heap() {
    use std::{
        fs::{self, File},
        io::Write,
        os::unix::fs::FileExt,
    };
    let folder = Folder::new();
    let (pem, body) = key(&folder);
    folder.fifo("message");
    // The longer text makes the buffer grow.
    for notes in [0, 5_000] {
        let mut child = folder.command("sign --key - --out - message").spawn().unwrap();
        let text = format!("{pem}\n{}", "notes\n".repeat(notes));
        child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        // This returns when the program has read its key and opens the message.
        let message = File::options().write(true).open(folder.path("message")).unwrap();
        let maps = fs::read_to_string(format!("/proc/{}/maps", child.id())).unwrap();
        let line = maps.lines().find(|line| line.ends_with("[heap]")).unwrap();
        let mut bounds =
            line.split(['-', ' ']).map(|bound| u64::from_str_radix(bound, 16).unwrap());
        let (start, end) = (bounds.next().unwrap(), bounds.next().unwrap());
        let mut heap = vec![0; (end - start) as usize];
        let memory = File::open(format!("/proc/{}/mem", child.id())).unwrap();
        let count = memory.read_at(&mut heap, start).unwrap();
        drop(message);
        assert!(child.wait().unwrap().success());
        let holds =
            |text: &str| heap[..count].windows(text.len()).any(|part| part == text.as_bytes());
        assert!(holds("message") && !holds(&body));
    }
}
