//! The program's readers of a release's envelope and statement. What they accept survives being written again.

#![no_main]
#![allow(dead_code, reason = "the program uses the rest of these modules")]

#[path = "../../crates/cli/src/release/envelope.rs"]
mod envelope;
#[path = "../../crates/cli/src/release/json.rs"]
mod json;
#[path = "../../crates/cli/src/release/statement.rs"]
mod statement;

use std::path::{Component, Path};

use envelope::{Envelope, Signature};
use libfuzzer_sys::fuzz_target;
use statement::{PAYLOAD_TYPES, Statement};

fn check_statement(payload: &[u8]) {
    let Ok((statement, _)) = Statement::parse(PAYLOAD_TYPES[0], payload) else { return };
    let mut parts = statement.files.keys().flat_map(|path| Path::new(path).components());
    assert!(parts.all(|part| matches!(part, Component::Normal(_))));
    let again = Statement::parse(PAYLOAD_TYPES[0], &statement.to_payload().unwrap()).unwrap();
    assert_eq!(again, (statement, None));
}

fuzz_target!(|file: &[u8]| {
    // A fuzzer would hardly find a statement through Base64.
    check_statement(file);
    let Ok(mut envelope) = Envelope::parse(file) else { return };
    check_statement(&envelope.payload);
    if envelope.add(Signature { hint: "\"new\"".into(), bytes: vec![7] }).is_ok() {
        let again = Envelope::parse(envelope.text().as_bytes()).unwrap();
        let contents = |it: Envelope| {
            let signatures =
                Vec::from_iter(it.signatures.into_iter().map(|it| (it.hint, it.bytes)));
            (it.payload_type, it.payload, signatures)
        };
        assert_eq!(contents(again), contents(envelope));
    }
});
