//! A program that can sign with every family, as the control of `.ci/symbols`.

use mqsig::{AnySigningKey, signature::Signer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for name in std::env::args().skip(1) {
        println!("{:x}", AnySigningKey::random(name.parse()?)?.try_sign(b"")?);
    }
    Ok(())
}
