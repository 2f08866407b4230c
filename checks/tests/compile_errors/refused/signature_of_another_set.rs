use hfev::{Gemss128, RedGemss128, Signature, VerifyingKey};

fn verify(key: &VerifyingKey<Gemss128>, signature: &Signature<RedGemss128>) -> bool {
    key.verify(b"message", signature)
}

fn main() {}
