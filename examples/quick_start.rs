//! Generates a key, signs, verifies, and takes all three values through their bytes.
//!
//! `cargo run --release --example quick_start`

use mqsig::{
    Generate, Mayo1, Signature, SigningKey, VerifyingKey,
    signature::{Keypair, SignatureEncoding, Signer, Verifier},
};

fn main() -> anyhow::Result<()> {
    let seed = SigningKey::<Mayo1>::generate().to_seed();
    let key = SigningKey::<Mayo1>::try_from(&seed[..])?;
    let (public, signature) = (key.verifying_key().to_vec(), key.sign(b"hello").to_vec());
    println!("seed: {} bytes\npublic key: {} bytes", seed.len(), public.len());
    println!("signature: {}", hex::encode(&signature));

    let public = VerifyingKey::<Mayo1>::try_from(&public[..])?;
    let signature = Signature::try_from(&signature[..])?;
    public.verify(b"hello", &signature)?;
    anyhow::ensure!(public.verify(b"goodbye", &signature).is_err());
    println!("It signs \"hello\" and not \"goodbye\".");
    Ok(())
}
