//! A scratch folder to run the program in.

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Output, Stdio},
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_mqsig");

#[cfg(unix)]
pub const NOBODY: u32 = 65534;

/// The flags of a tiny HFEv- set with one iteration.
pub const TOY: &str = "--degree 17 --n 23 --delta 3 --vinegar 4 --iterations 1";

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Holds `a.key` and `a.pub` of redgemss128, the message `m`, and `m.sig`.
    pub fn signed() -> Self {
        let folder = Self::new();
        folder.write("m", "message");
        folder.ok("keygen --scheme redgemss128 --out a");
        folder.ok("sign --key a.key m");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Every file's name and contents.
    pub fn snapshot(&self) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        let paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).ok())).collect();
        files.sort();
        files
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(line.split(' ')).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn piped(&self, line: &str, input: &[u8]) -> Output {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap()
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let output = self.piped(line, b"");
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(line)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Encrypts a file in place as `age` does, with 2^`work` steps. A small number keeps a test quick.
    pub fn encrypt(&self, name: &str, password: &str, work: u8) {
        let mut recipient = age::scrypt::Recipient::new(password.into());
        recipient.set_work_factor(work);
        self.write(name, age::encrypt_and_armor(&recipient, &self.read(name)).unwrap());
    }

    /// Checks that a command changes no file, and fails with one line that holds `words`.
    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, words: &str) {
        let before = self.snapshot();
        check_failure(&self.piped(line, b""), status, words);
        assert!(self.snapshot() == before, "{line} changed a file");
    }
}

#[cfg(unix)]
impl Folder {
    pub fn link(&self, target: &str, name: &str) {
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
    }

    #[cfg(target_os = "linux")]
    pub fn fifo(&self, name: &str) {
        use rustix::fs::{CWD, Mode, mkfifoat};
        mkfifoat(CWD, self.path(name), Mode::RUSR | Mode::WUSR).unwrap();
    }

    /// The program, after some shell commands.
    pub fn shell(&self, setup: &str, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$0\" {line}"), PROGRAM]).current_dir(&self.0);
        shell
    }

    pub fn after(&self, setup: &str, line: &str) -> Output {
        self.shell(setup, line).output().unwrap()
    }
}

#[track_caller]
pub fn check_failure(output: &Output, status: i32, words: &str) {
    let error = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{error}");
    assert!(error.contains(words) && error.lines().count() == 1, "{error}");
}

/// For a test that this system cannot run. In continuous integration, that is a failure.
#[cfg(unix)]
pub fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "this test cannot run: {reason}");
    // The test runner hides what `eprintln!` writes.
    let name = std::thread::current().name().unwrap_or_default().to_owned();
    std::io::stderr().write_all(format!("SKIPPED: {name}: {reason}\n").as_bytes()).unwrap();
}
