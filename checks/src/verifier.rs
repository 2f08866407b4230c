//! Every way to verify with one typed set, and nothing else.

use std::{env, error::Error, fs};

use mqsig::{ParameterSet, Signature, VerifyingKey, VerifyingKeyRef, signature::Verifier};

/// Verifies the files that the arguments name: a public key, a signature and a message.
pub fn run<S: ParameterSet>() -> Result<(), Box<dyn Error>> {
    let files = env::args_os().skip(1).map(fs::read).collect::<Result<Vec<_>, _>>()?;
    let [key, signature, message] = &files[..] else {
        return Err("the arguments are KEY SIGNATURE MESSAGE".into());
    };
    let signature = Signature::<S>::try_from(&signature[..])?;
    let mut hasher = S::SET.hasher();
    hasher.update(message);
    VerifyingKeyRef::<S>::try_from(&key[..])?.verify_stream(&hasher, &signature)?;

    let key = VerifyingKey::<S>::try_from(&key[..]).or_else(|_| VerifyingKey::from_pem(key))?;
    Ok(key.prepare().verify(message, &signature)?)
}
