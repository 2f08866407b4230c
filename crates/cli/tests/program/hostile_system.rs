//! Full disks, closed pipes, kills and odd names give a clear error or work, and damage no key.

use std::{
    ffi::OsStr,
    fs::{self, Permissions},
    io::{self, Read, Write},
    os::fd::OwnedFd,
    os::unix::{
        ffi::OsStrExt,
        fs::{MetadataExt, PermissionsExt},
        net::UnixDatagram,
        process::{CommandExt, ExitStatusExt},
    },
    process::{Command, Output},
    thread,
};

use crate::folder::{Folder, NOBODY, PROGRAM, check_failure};

const REPLACE_KEYS: &str = "keygen --scheme redgemss128 --out a --force";

/// Runs the program after some shell commands, with mounts of its own, if the system allows that.
fn with_mounts(folder: &Folder, setup: &str, line: &str) -> Option<Output> {
    let run = |script: &str| {
        let mut unshare = Command::new("unshare");
        unshare.args(["-rm", "sh", "-ec", script, PROGRAM]).current_dir(folder.path("")).output()
    };
    if !run(setup).is_ok_and(|output| output.status.success()) {
        crate::folder::skip(&format!("this system does not allow `{setup}` in a namespace"));
        return None;
    }
    Some(run(&format!("{setup}; exec \"$0\" {line}")).unwrap())
}

#[test]
fn a_full_disk() {
    const FULL: &str = "trap '' XFSZ; ulimit -f 0";
    let folder = Folder::signed();
    check_failure(&folder.after(FULL, "list >log"), 2, "standard output: File too large");
    folder.ok("man --out .");
    let before = folder.snapshot();
    check_failure(&folder.after(FULL, "sign --key a.key m"), 2, "m.sig: File too large");
    // The first page fits, and a later one does not.
    check_failure(&folder.after("trap '' XFSZ; ulimit -f 2", "man --out ."), 2, "File too large");

    // A limit on file sizes lets the secret key through and stops the public key half-way.
    check_failure(
        &folder.after("trap '' XFSZ; ulimit -f 100", REPLACE_KEYS),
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
        let output = folder.after(&format!("ulimit -c 0; ulimit -f {blocks}"), line);
        assert!(output.status.signal().is_some(), "{output:?}");
        // A file system without unnamed files leaves a hidden temporary one.
        let mut files = folder.snapshot();
        files.retain(|(path, _)| !path.file_name().unwrap().as_bytes().starts_with(b"."));
        assert!(files == before, "{line} changed a file");
    }
}

#[test]
fn a_secret_key_that_cannot_be_replaced_keeps_its_public_key() {
    let folder = Folder::signed();
    let before = folder.snapshot();
    // Nothing can be renamed onto a mount point, and only the rename finds that out.
    if let Some(output) = with_mounts(&folder, "mount --bind a.key a.key", REPLACE_KEYS) {
        check_failure(&output, 2, "a.key: Device or resource busy");
        assert!(folder.snapshot() == before);
    }
}

#[test]
fn a_system_without_proc() {
    let folder = Folder::signed();
    for line in [REPLACE_KEYS, "sign --key a.key m", "pubkey --key a.key --out b.pub"] {
        let Some(output) = with_mounts(&folder, "mount -t tmpfs none /proc", line) else { return };
        assert!(output.status.success(), "{line}: {output:?}");
    }
    folder.ok("verify --pub b.pub m");
    assert_eq!(folder.path("a.key").metadata().unwrap().mode() & 0o777, 0o600);
    assert_eq!(folder.snapshot().len(), 5);
}

#[test]
fn a_folder_inside_a_closed_one() {
    let folder = Folder::new();
    fs::create_dir(folder.path("open")).unwrap();
    fs::set_permissions(folder.path("open"), Permissions::from_mode(0o777)).unwrap();
    assert!(
        Command::new("cp").arg(PROGRAM).arg(folder.path("open/mqsig")).status().unwrap().success()
    );
    if folder.path("").metadata().unwrap().uid() == 0 {
        std::os::unix::fs::chown(folder.path(""), Some(NOBODY), None).unwrap();
    }
    let mut shell = Command::new("sh");
    let script = format!("cd open; chmod 0 ..; ./mqsig {REPLACE_KEYS} && ./mqsig {REPLACE_KEYS}");
    shell.uid(folder.path("").metadata().unwrap().uid());
    let output = shell.args(["-c", &script]).current_dir(folder.path("")).output().unwrap();
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o700)).unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn a_closed_pipe() {
    let folder = Folder::signed();
    for line in ["list", "pubkey --key a.key --out -", "inspect a.pub", "completions bash"] {
        let (mut reader, writer) = io::pipe().unwrap();
        // Another test's child may hold the reading end for a moment, so write until that fails.
        let mut filler = writer.try_clone().unwrap();
        let filling = thread::spawn(move || filler.write_all(&vec![0; 4 << 20]).unwrap_err());
        reader.read_exact(&mut [0]).unwrap();
        drop(reader);
        filling.join().unwrap();
        let output = folder.command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(2), &b""[..]), "{line}");
    }
}

#[test]
fn a_report_is_written_in_one_piece() {
    let folder = Folder::signed();
    for line in ["inspect m.sig", "list", "estimate --scheme gemss128", "design --level 128"] {
        // Each write to this kind of socket is one message.
        let (reader, writer) = UnixDatagram::pair().unwrap();
        let mut child = folder.command(line).stdout(OwnedFd::from(writer)).spawn().unwrap();
        let (report, mut first) = (folder.ok(line), vec![0; 1 << 16]);
        let count = reader.recv(&mut first).unwrap();
        assert_eq!(String::from_utf8_lossy(&first[..count]), report);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_read_only_folder() {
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
        let output = folder.after("ulimit -s 1024", line);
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
