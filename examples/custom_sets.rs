//! Declares the parameters of two older HFEv- schemes, and signs with them.
//!
//! The encoding and the hashing are mqsig's, so these keys and signatures are not compatible with
//! QUARTZ's or Gui's own. Both schemes fall to the same attacks as GeMSS.

use mqsig::{
    Generate, ParameterSet, SigningKey,
    signature::{Keypair, Result, Signer, Verifier},
};

mqsig::hfev_set! {
    /// From "GeMSS: A Great Multivariate Short Signature".
    Quartz { name: "quartz", level: 128, degree: 129, n: 103, delta: 3, vinegar: 4, iterations: 4 }
}

mqsig::hfev_set! {
    /// From Table 3 of "HMFEv - An Efficient Multivariate Signature Scheme".
    Gui120 { name: "gui120", level: 128, degree: 9, n: 120, delta: 3, vinegar: 3, iterations: 2 }
}

fn demonstrate<S: ParameterSet>() -> Result<()> {
    let key = SigningKey::<S>::generate();
    let signature = key.try_sign(b"message")?;
    key.verifying_key().verify(b"message", &signature)?;
    println!(
        "{}: a public key of {} bytes, and the signature {}",
        S::SET,
        S::SET.public_key_len(),
        hex::encode(signature)
    );
    Ok(())
}

fn main() -> Result<()> {
    demonstrate::<Quartz>()?;
    demonstrate::<Gui120>()
}
