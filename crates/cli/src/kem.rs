//! `encapsulate` and `decapsulate`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use mqsig::{
    Backend, Error,
    kem::{AnyDecapsulationKey, AnyEncapsulationKey, SharedKey},
};
use zeroize::Zeroizing;

use crate::{
    Invalid,
    arguments::{Decapsulate, Encapsulate},
    encoding::Stored,
    input::{check_one_standard_input, name},
    output, overwrite,
};

pub fn encapsulate(
    Encapsulate { public, out, force, format }: &Encapsulate,
    backend: Backend,
) -> Result<()> {
    ensure!(
        !overwrite::is_standard_output(out),
        "standard output takes the shared key, so --out needs a file"
    );
    let key = format.read::<AnyEncapsulationKey>(public)?.with_backend(backend);
    overwrite::check_distinct(out, public, "public key")?;
    overwrite::check_free(out, *force)?;
    let (ciphertext, shared) = key
        .try_encapsulate_with_rng(&mut getrandom::SysRng)
        .context("the system's random generator failed")?;
    output::write(out, &ciphertext.encode(format.raw))?;
    print(&shared)
}

pub fn decapsulate(
    Decapsulate { key, format, ciphertext }: &Decapsulate,
    backend: Backend,
) -> Result<()> {
    check_one_standard_input([key, ciphertext])?;
    let key = format.read::<AnyDecapsulationKey>(key)?.with_backend(backend);
    let shared = key.try_decapsulate(&format.read(ciphertext)?).map_err(|error| match error {
        Error::Decapsulation => Invalid("ciphertext").into(),
        error => anyhow::Error::from(error),
    });
    print(&shared.with_context(|| name(ciphertext))?)
}

fn print(key: &SharedKey) -> Result<()> {
    let mut line = Zeroizing::new([b'\n'; 65]);
    hex::encode_to_slice(&key[..], &mut line[..64])?;
    output::write(Path::new("-"), &*line)
}
