//! Programs that must not compile, each beside the error that it must get.
//!
//! The compiler's words change between versions, so `.ci/run oldest_rust` runs this with one fixed
//! version. To add a case, put a program in `refused/` and run that step with `TRYBUILD=overwrite`.

#[test]
#[ignore = "expects the words of Rust 1.89"]
fn senseless_programs_get_the_error_that_names_the_cause() {
    let cases = trybuild::TestCases::new();
    // Without a program that passes, trybuild only checks, and misses errors in generic constants.
    cases.pass("tests/compile_errors/accepted.rs");
    cases.compile_fail("tests/compile_errors/refused/*.rs");
}
