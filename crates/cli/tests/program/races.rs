//! Commands that run at once, and files that appear while a command waits.

use std::{io::Write, process::Output};

use crate::folder::{Folder, check_failure};

/// Runs four `keygen`s at once, and checks that they leave one matching pair and nothing else.
fn race(flags: &str) -> Vec<Output> {
    let folder = Folder::new();
    let line = format!("keygen --scheme redgemss128 --out r{flags}");
    let children = [(); 4].map(|()| folder.command(&line).spawn().unwrap());
    let outputs = children.map(|child| child.wait_with_output().unwrap());
    assert!(folder.ok("pubkey --key r.key --out -").as_bytes() == folder.read("r.pub"));
    assert_eq!(folder.snapshot().len(), 2);
    outputs.into()
}

#[test]
fn exactly_one_keygen_wins() {
    for _ in 0..10 {
        let mut losers = race("");
        losers.retain(|output| !output.status.success());
        assert_eq!(losers.len(), 3);
        losers.iter().for_each(|output| check_failure(output, 2, "already exists"));
    }
}

#[test]
fn forced_keygens_leave_a_matching_pair() {
    for _ in 0..20 {
        assert!(race(" --force").iter().all(|output| output.status.success()));
    }
}

#[test]
#[cfg(unix)]
fn another_program_s_lock_on_the_folder_only_delays_keygen() {
    let folder = Folder::new();
    let lock = std::fs::File::open(folder.path("")).unwrap();
    lock.lock().unwrap();
    folder.ok("keygen --scheme redgemss128 --out r");
    assert_eq!(folder.snapshot().len(), 2);
}

#[test]
fn a_file_that_appears_while_a_pipe_is_read_is_kept() {
    for sign in ["sign", "ring sign --member a.pub"] {
        // One name is free at the start, and the other holds a signature.
        for out in ["new", "m.sig"] {
            let folder = Folder::signed();
            let mut child =
                folder.command(&format!("{sign} --key a.key --out {out} -")).spawn().unwrap();
            let mut pipe = child.stdin.take().unwrap();
            // More than a pipe holds, so the program is past its early checks.
            pipe.write_all(&vec![0; 2 << 20]).unwrap();
            folder.write(out, "notes");
            let before = folder.snapshot();
            drop(pipe);
            check_failure(&child.wait_with_output().unwrap(), 2, &format!("{out}: already exists"));
            assert!(folder.snapshot() == before);
        }
    }
}
