//! Signs standard input in constant memory, by hashing it first.
//!
//! `cargo run --release --example sign_stream < README.md`

use std::io::{BufRead, stdin};

use mqsig::{
    BlueGemss128, Generate, SigningKey,
    signature::{
        Keypair,
        hazmat::{PrehashSigner, PrehashVerifier},
    },
};

fn main() -> anyhow::Result<()> {
    let key = SigningKey::<BlueGemss128>::generate();
    let (mut input, mut hasher) = (stdin().lock(), key.set().hasher());
    while let piece @ [_, ..] = input.fill_buf()? {
        let len = piece.len();
        hasher.update(piece);
        input.consume(len);
    }

    // This is the signature that `key.sign` would give for the whole input.
    let digest = hasher.finalize();
    let signature = key.sign_prehash(&digest)?;
    key.verifying_key().verify_prehash(&digest, &signature)?;
    println!("{}", hex::encode(signature));
    Ok(())
}
