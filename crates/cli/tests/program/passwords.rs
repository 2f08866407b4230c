//! Secret keys under a password.

use std::{
    fs::File,
    io::{Read, Write},
    os::unix::fs::MetadataExt,
    process::{Command, Output, Stdio},
    thread,
    time::Duration,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use rustix::{
    pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt},
    termios::{LocalModes, tcgetattr},
};

use crate::folder::{Folder, PROGRAM, check_failure};

/// `a.key` has the password in the file `old`, and `plain.key` is the same key without it.
pub fn locked() -> Folder {
    let folder = Folder::signed();
    folder.write("plain.key", folder.read("a.key"));
    folder.write("old", "old secret\n");
    folder.encrypt("a.key", "old secret", 2);
    folder
}

/// What `age` itself makes of a file.
pub fn decrypt(folder: &Folder, file: &str, password: &str) -> Vec<u8> {
    let mut identity = age::scrypt::Identity::new(password.into());
    identity.set_max_work_factor(18);
    age::decrypt(&identity, &folder.read(file)).unwrap()
}

/// The program in a session of its own, which has no terminal unless `flags` give it one.
fn in_new_session(folder: &Folder, flags: &[&str], line: &str) -> Command {
    let mut command = Command::new("setsid");
    command
        .arg("--wait")
        .args(flags)
        .arg(PROGRAM)
        .args(line.split(' '))
        .current_dir(folder.path(""));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs a command on a pseudo-terminal, and types each answer. Returns all that the terminal showed.
pub fn converse(folder: &Folder, line: &str, answers: &[impl AsRef<[u8]>]) -> (Output, String) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let mut screen = File::from(openpt(flags).unwrap());
    unlockpt(&screen).unwrap();
    let terminal = ioctl_tiocgptpeer(&screen, flags).unwrap();
    let child = in_new_session(folder, &["--ctty"], line).stdin(terminal).spawn().unwrap();
    let mut shown = Vec::new();
    for answer in answers {
        let start = shown.len();
        while !shown[start..].ends_with(b": ") {
            let mut byte = [0];
            screen.read_exact(&mut byte).unwrap();
            shown.extend(byte);
        }
        let echoes = || tcgetattr(&screen).unwrap().local_modes.contains(LocalModes::ECHO);
        assert!(
            (0..5000).any(|_| !echoes() || {
                thread::sleep(Duration::from_millis(2));
                false
            }),
            "it echoes"
        );
        screen.write_all(&[answer.as_ref(), b"\n"].concat()).unwrap();
    }
    let output = child.wait_with_output().unwrap();
    assert!(
        tcgetattr(&screen).unwrap().local_modes.contains(LocalModes::ECHO),
        "it left the echo off"
    );
    // This ends in an error once the other side is closed.
    let _ = screen.read_to_end(&mut shown);
    (output, String::from_utf8(shown).unwrap())
}

#[test]
fn a_terminal_asks_without_showing_the_password() {
    let folder = locked();
    let (output, shown) = converse(&folder, "pubkey --key a.key --out -", &["old secret"]);
    assert!(
        output.stdout == folder.read("a.pub") && shown.trim() == "Password for a.key:",
        "{shown}"
    );

    let (output, shown) = converse(&folder, "keygen --encrypt --out b", &["pässword", "pässword"]);
    assert!(output.status.success() && !shown.contains("pässword"), "{shown}");
    assert!(
        decrypt(&folder, "b.key", "pässword").starts_with(b"-----BEGIN MQSIG MAYO1 PRIVATE KEY")
    );
    assert_eq!(folder.path("b.key").metadata().unwrap().mode() & 0o777, 0o600);

    let before = folder.snapshot();
    check_failure(
        &converse(&folder, "password --key a.key", &["old secret", "new", "mew"]).0,
        2,
        "differ",
    );
    check_failure(
        &converse(&folder, "password --key a.key", &["old secret", ""]).0,
        2,
        "cannot be empty",
    );
    check_failure(
        &converse(&folder, "password --key a.key", &["wrong"]).0,
        2,
        "a.key: wrong password",
    );
    assert!(folder.snapshot() == before);
}

#[test]
fn with_no_terminal_and_no_file_it_fails_at_once() {
    let (folder, flag) = (locked(), "no terminal gave one; use --password-file");
    let before = folder.snapshot();
    for (line, words) in [
        ("sign --key a.key m", flag),
        ("keygen --encrypt --out b", flag),
        ("password --key a.key --password-file old", "use --new-password-file"),
    ] {
        check_failure(&in_new_session(&folder, &[], line).output().unwrap(), 2, words);
    }
    assert!(folder.snapshot() == before);
}

#[test]
fn every_command_that_reads_a_secret_key_takes_its_password() {
    let folder = locked();
    folder.write("wrong", "old secret \n");
    for line in [
        "sign --out - m --key",
        "pubkey --out - --key",
        "inspect",
        "convert --no-password --to pem",
        "export --no-password --format json --key",
    ] {
        assert!(
            folder.ok(&format!("{line} a.key --password-file old"))
                == folder.ok(&format!("{line} plain.key"))
        );
        folder.fails(&format!("{line} a.key --password-file wrong"), 2, "wrong password");
    }
    folder.ok("ring sign --key a.key --password-file old --member a.pub m");
    folder.ok("keygen --scheme multihfe3 --out kem");
    folder.encrypt("kem.key", "old secret", 2);
    assert_eq!(
        folder.ok("encapsulate --pub kem.pub --out c"),
        folder.ok("decapsulate --key kem.key --password-file old c")
    );
    folder.fails(
        "pubkey --key a.key --password-file old --force --out old",
        2,
        "overwrite the password file",
    );
    folder.fails(
        "keygen --encrypt --password-file a.key --force --out a",
        2,
        "overwrite the password file",
    );
}

#[test]
fn a_password_is_changed_removed_and_added_and_nothing_else_is_lost() {
    let folder = locked();
    folder.write("new", "\u{feff}new secret\r\nnot the password\r\n");
    folder.write(
        "a.key",
        format!("\u{feff}The release key\r\n{}", folder.text("a.key").replace('\n', "\r\n ")),
    );
    folder.fails(
        "password --key a.key --password-file new --new-password-file old",
        2,
        "wrong password",
    );
    folder.fails(
        "password --key a.key --password-file old --new-password-file none",
        2,
        "No such file",
    );
    folder.ok("password --key a.key --password-file old --new-password-file new");
    folder.ok("password --key a.key --password-file new --remove");
    assert_eq!(folder.text("a.key"), format!("The release key\n{}", folder.text("plain.key")));
    folder.fails("password --key a.key --remove", 2, "has no password");

    let before = folder.read("a.key");
    folder.ok("password --key a.key --password-file new");
    assert_eq!(decrypt(&folder, "a.key", "new secret"), before);
    folder.fails("password --key a.pub --password-file new", 2, "found a public key");
    folder.write("new", "\n\n");
    folder.fails("password --key plain.key --password-file new", 2, "is empty");
}

#[test]
fn a_key_that_was_replaced_meanwhile_is_kept() {
    let folder = locked();
    folder.fifo("slow");
    let child =
        folder.command("password --key a.key --password-file slow --remove").spawn().unwrap();
    // This opens once the program has read the key and wants its password.
    let mut slow = File::options().write(true).open(folder.path("slow")).unwrap();
    folder.write("a.key", "another key");
    slow.write_all(b"old secret").unwrap();
    drop(slow);
    check_failure(&child.wait_with_output().unwrap(), 2, "was changed while this command ran");
    assert_eq!(folder.text("a.key"), "another key");
}

#[test]
fn a_file_cannot_demand_much_work_and_a_damaged_one_says_so() {
    let folder = locked();
    let digits =
        String::from_iter(folder.text("a.key").lines().filter(|line| !line.starts_with('-')));
    let binary = BASE64_STANDARD.decode(digits).unwrap();
    let line = "pubkey --key a.key --password-file old --out -";
    folder.write("a.key", &binary);
    assert!(folder.ok(line) == folder.text("a.pub"));

    let work = binary.windows(3).position(|text| text == b" 2\n").unwrap() + 2;
    folder.write("a.key", [&binary[..work], b"1", &binary[work..]].concat());
    folder.fails(line, 2, "2^21 steps of scrypt, and the limit is 2^20");
    for len in [30, binary.len() - 1] {
        folder.write("a.key", &binary[..len]);
        folder.fails(line, 2, "the encrypted key is damaged");
    }
}

#[test]
fn removing_a_password_leaves_a_readable_key_whatever_text_is_around_it() {
    let folder = Folder::signed();
    folder.write("pw", "password");
    let text = String::from_utf8(folder.read("a.key")).unwrap();
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [text.trim_end().as_bytes().to_vec(), utf_16] {
        folder.write("n.key", saved);
        folder.ok("password --key n.key --new-password-file pw");
        folder.write("n.key", [b"above\n", &*folder.read("n.key"), b"below\n"].concat());
        folder.ok("password --key n.key --password-file pw --remove");
        assert_eq!(folder.read("n.key"), format!("above\n{text}below\n").as_bytes());
    }
}

#[test]
fn a_key_file_is_not_taken_as_a_new_password() {
    let folder = Folder::signed();
    let before = folder.snapshot();
    folder.fails("password --key a.key --new-password-file a.key", 2, "not a password");
    folder.fails("keygen --encrypt --password-file a.pub --out b", 2, "not a password");
    assert_eq!(folder.snapshot(), before);
}
