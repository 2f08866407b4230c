//! The program's reader of secret keys under a password. No edit of a file opens to other contents.

#![no_main]

#[allow(dead_code, reason = "writing a file takes too long to fuzz")]
#[path = "../../crates/cli/src/password/locks/sealed.rs"]
mod sealed;

use libfuzzer_sys::fuzz_target;

/// The files in `seeds/sealed` hold this under the password "fuzz", with a work factor of 1.
const CONTENTS: &[u8] = b"secret";

fuzz_target!(|file: &[u8]| {
    let opened = sealed::Sealed::find(file)
        .and_then(|found| found.map(|sealed| sealed.open(&["fuzz".into()], 4)).transpose());
    match opened {
        Ok(contents) => assert!(contents.is_none_or(|contents| *contents == CONTENTS)),
        Err(error) => assert!(!format!("{error:#}").contains('\n')),
    }
});
