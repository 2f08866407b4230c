//! One of five members signs for their ring, under each construction.
//!
//! `cargo run --release --example ring`

use mqsig::{
    Generate, ProjectedRingGemss5, SigningKey,
    ring::{Construction, Ring},
    signature::{Keypair, Signer, Verifier},
};

fn main() -> anyhow::Result<()> {
    let keys = [(); 5].map(|()| SigningKey::<ProjectedRingGemss5>::generate());
    let members = Ring::new(keys.iter().map(Keypair::verifying_key))?;
    for &construction in Construction::ALL {
        let ring = members.clone().with_construction(construction)?;
        let signature = ring.signer(&keys[3])?.try_sign(b"one of us")?;
        ring.verify(b"one of us", &signature)?;
        println!("{construction}: {} bytes", signature.as_ref().len());
    }
    println!(
        "The keys are broken, and a sum can be forged without them: protect nothing with this."
    );
    Ok(())
}
