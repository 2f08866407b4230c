//! PEM files that were refolded, emptied or replaced by junk.

use crate::folder::Folder;

#[test]
fn a_refolded_key_verifies() {
    let folder = Folder::signed();
    let text = String::from_utf8(folder.read("a.pub")).unwrap();
    let lines = Vec::from_iter(text.lines().flat_map(|line| line.as_bytes().chunks(60)));
    folder.write("folded.pub", lines.join(&b'\n'));
    folder.ok("verify --pub folded.pub m");
}

#[test]
fn an_empty_file_is_called_empty() {
    let folder = Folder::new();
    for contents in ["", "\r\n"] {
        folder.write("empty", contents);
        folder.fails("inspect empty", 2, "because it is empty");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn junk_takes_little_more_memory_than_its_size() {
    use crate::folder::{PROGRAM, check_failure};
    let folder = Folder::new();
    folder.write("junk", vec![0xff; 64 << 20]);
    let script = "ulimit -v 120000; exec \"$0\" inspect junk";
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script, PROGRAM]).current_dir(folder.path("")).output();
    check_failure(&output.unwrap(), 2, "junk: not a PEM file");
}
