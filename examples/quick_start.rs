//! Generates a key, signs, verifies, and takes all three values through their bytes.
//!
//! `cargo run --release --example quick_start`

use mqsig::{
    Gemss128, Generate, Signature, SigningKey, VerifyingKey,
    signature::{Keypair, SignatureEncoding, Signer, Verifier},
};

fn main() -> anyhow::Result<()> {
    let seed = SigningKey::<Gemss128>::generate().to_seed();
    let key = SigningKey::<Gemss128>::try_from(&seed[..])?;
    let (public, signature) = (key.verifying_key().to_vec(), key.sign(b"hello").to_vec());
    println!("seed: {} bytes\npublic key: {} bytes", seed.len(), public.len());
    println!("signature: {}", hex::encode(&signature));

    let public = VerifyingKey::<Gemss128>::try_from(&public[..])?;
    let signature = Signature::try_from(&signature[..])?;
    public.verify(b"hello", &signature)?;
    anyhow::ensure!(public.verify(b"goodbye", &signature).is_err());
    println!("It signs \"hello\" and not \"goodbye\". GeMSS is broken: protect nothing with it.");
    Ok(())
}
