//! Full disks, closed pipes, kills and odd names give a clear error or work, and damage no key.

use std::{
    ffi::OsStr,
    fs::{self, Permissions},
    io::{self, Write},
    os::unix::{
        ffi::OsStrExt,
        fs::{MetadataExt, PermissionsExt},
        process::{CommandExt, ExitStatusExt},
    },
    process::{Command, Output},
};

use crate::folder::{Folder, PROGRAM, check_failure};

const REPLACE_KEYS: &str = "keygen --scheme redgemss128 --out a --force";

/// Runs the program after some shell commands.
fn after(folder: &Folder, setup: &str, line: &str) -> Output {
    let script = format!("{setup}; exec \"$0\" {line}");
    Command::new("sh").args(["-c", &script, PROGRAM]).current_dir(folder.path("")).output().unwrap()
}

#[test]
fn a_full_disk() {
    let folder = Folder::signed();
    folder.fails("sign --key a.key --out /dev/full m", 2, "/dev/full: No space left");
    check_failure(&after(&folder, "exec >/dev/full", "list"), 2, "standard output: No space left");

    // A limit on file sizes lets the secret key through and stops the public key half-way.
    let before = folder.snapshot();
    check_failure(
        &after(&folder, "trap '' XFSZ; ulimit -f 100", REPLACE_KEYS),
        2,
        "a.pub: File too large",
    );
    assert!(folder.snapshot() == before);
}

#[test]
fn a_kill_in_mid_write() {
    let folder = Folder::signed();
    let before = folder.snapshot();
    for (blocks, line) in [(0, REPLACE_KEYS), (100, REPLACE_KEYS), (0, "sign --key a.key m")] {
        // The kernel kills the program at the write that passes the limit.
        let output = after(&folder, &format!("ulimit -c 0; ulimit -f {blocks}"), line);
        assert!(output.status.signal().is_some(), "{output:?}");
        // A file system without unnamed files leaves a hidden temporary one.
        let mut files = folder.snapshot();
        files.retain(|(path, _)| !path.file_name().unwrap().as_bytes().starts_with(b"."));
        assert!(files == before, "{line} changed a file");
    }
}

#[test]
fn a_closed_pipe() {
    let folder = Folder::signed();
    for line in ["list", "pubkey --key a.key --out -", "inspect a.pub"] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        check_failure(
            &folder.command(line).stdout(writer).output().unwrap(),
            2,
            "standard output: Broken pipe",
        );
    }
}

#[test]
fn a_read_only_folder() {
    const NOBODY: u32 = 65534;
    let folder = Folder::signed();
    // Root ignores permissions, so it runs a copy of the program as another user.
    assert!(Command::new("cp").arg(PROGRAM).arg(folder.path("mqsig")).status().unwrap().success());
    let mut command = Command::new(folder.path("mqsig"));
    if fs::metadata(folder.path("m")).unwrap().uid() == 0 {
        command.uid(NOBODY).gid(NOBODY);
    }
    let before = folder.snapshot();
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o555)).unwrap();
    let output = command.args(REPLACE_KEYS.split(' ')).current_dir(folder.path("")).output();
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o700)).unwrap();
    check_failure(&output.unwrap(), 2, "a.key: Permission denied");
    assert!(folder.snapshot() == before);
}

#[test]
fn names_that_are_not_utf_8() {
    let folder = Folder::new();
    let name = OsStr::from_bytes;
    fs::write(folder.path("").join(name(b"m\xfe")), "message").unwrap();
    let run = |line: &str, rest: &[&[u8]]| {
        folder
            .command(line)
            .args(rest.iter().map(|bytes| OsStr::from_bytes(bytes)))
            .output()
            .unwrap()
    };
    assert!(run("keygen --scheme redgemss128 --out", &[b"k\xff"]).status.success());
    assert!(run("sign --key", &[b"k\xff.key", b"m\xfe"]).status.success());
    assert!(folder.path("").join(name(b"m\xfe.sig")).exists());
    assert!(run("verify --pub", &[b"k\xff.pub", b"m\xfe"]).status.success());
    check_failure(&run("inspect", &[b"none\xff"]), 2, "none\u{fffd}: No such file");
}

#[test]
fn a_one_mib_stack() {
    let folder = Folder::new();
    folder.write("m", "message");
    for line in ["keygen --scheme gemss256 --out a", "sign --key a.key m", "verify --pub a.pub m"] {
        let output = after(&folder, "ulimit -s 1024", line);
        assert!(output.status.success(), "{line}: {output:?}");
    }
}

#[test]
#[ignore = "hashes 11 GiB"]
fn a_five_gib_pipe_takes_under_32_mib() {
    let folder = Folder::signed();
    let run = |line: &str, mebibytes: usize| {
        let mut child = folder.command(line).spawn().unwrap();
        let (mut pipe, piece) = (child.stdin.take().unwrap(), vec![7; 1 << 20]);
        (0..mebibytes).for_each(|_| pipe.write_all(&piece).unwrap());
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        let kibibytes: usize = peak.trim_end_matches("kB").trim().parse().unwrap();
        assert!(kibibytes < 32 << 10, "{line} took {kibibytes} KiB");
        drop(pipe);
        child.wait().unwrap().code()
    };
    assert_eq!(run("sign --key a.key --out big.sig -", 5 << 10), Some(0));
    assert_eq!(run("verify --pub a.pub --sig big.sig -", 5 << 10), Some(0));
    // The same length modulo 2^32.
    assert_eq!(run("verify --pub a.pub --sig big.sig -", 1 << 10), Some(1));
}
