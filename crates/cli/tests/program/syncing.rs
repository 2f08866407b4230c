//! File systems on which a sync fails. A filter on system calls stands in for them.

use std::thread;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::folder::Folder;

/// Runs `work` on a thread on which every sync fails with `error`. Its child processes inherit that.
fn with_failing_syncs(error: i32, work: impl FnOnce() + Send) {
    let calls = [libc::SYS_fsync, libc::SYS_fdatasync].map(|call| (call, Vec::new()));
    let (fail, cpu) =
        (SeccompAction::Errno(error as u32), std::env::consts::ARCH.try_into().unwrap());
    let filter = SeccompFilter::new(calls.into(), SeccompAction::Allow, fail, cpu).unwrap();
    let program = BpfProgram::try_from(filter).unwrap();
    thread::scope(|scope| {
        scope.spawn(|| match seccompiler::apply_filter(&program) {
            Ok(()) => work(),
            Err(error) => crate::folder::skip(&error.to_string()),
        });
    });
}

#[test]
fn a_file_system_without_syncs_takes_every_file() {
    for error in [libc::ENOTSUP, libc::EINVAL, libc::ENOSYS] {
        with_failing_syncs(error, || _ = Folder::signed().ok("verify --pub a.pub m"));
    }
}

#[test]
fn keys_wait_for_the_disk_and_signatures_do_not() {
    let folder = Folder::signed();
    with_failing_syncs(libc::EIO, || {
        folder.fails("keygen --out a --force", 2, "Input/output error");
        folder.ok("sign --key a.key m a.pub");
    });
}
