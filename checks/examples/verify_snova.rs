//! A program that only verifies, for `.ci/symbols`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    mqsig_checks::verifier::run::<mqsig::SnovaIK>()
}
