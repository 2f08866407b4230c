//! `encapsulate` and `decapsulate`.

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
    identity::Identity,
    input::{check_one_standard_input, is_standard, name},
    output::Output,
    overwrite::{Replace, Rules},
};

pub fn encapsulate(
    Encapsulate { public, out, force, format }: &Encapsulate,
    backend: Backend,
) -> Result<()> {
    let is_redirected =
        Identity::of_file(out).is_some_and(|file| Some(file) == Identity::of_standard_output());
    ensure!(
        !is_standard(out) && !is_redirected,
        "standard output takes the shared key, so --out needs a file"
    );
    let key = format.read::<AnyEncapsulationKey>(public)?.with_backend(backend);
    let rules = Rules::new(*force, Replace::Nothing).sparing("public key", [public]);
    let out = Output::resolve(out, &rules)?;
    let (ciphertext, shared) = key
        .try_encapsulate_with_rng(&mut getrandom::SysRng)
        .context("the system's random generator failed")?;
    out.write(&ciphertext.encode(format.raw))?;
    format.warn_unless_chosen(key.set());
    print(&shared)
}

pub fn decapsulate(
    Decapsulate { key, unlock, format, ciphertext }: &Decapsulate,
    backend: Backend,
) -> Result<()> {
    check_one_standard_input([key, ciphertext].into_iter().chain(&unlock.password_file))?;
    let key = unlock.read_key::<AnyDecapsulationKey>(format, key)?.0.with_backend(backend);
    let shared = key.try_decapsulate(&format.read(ciphertext)?).map_err(|error| match error {
        Error::Decapsulation => Invalid("ciphertext").into(),
        error => anyhow::Error::from(error),
    });
    let shared = shared.with_context(|| name(ciphertext))?;
    format.warn_unless_chosen(key.set());
    print(&shared)
}

fn print(key: &SharedKey) -> Result<()> {
    let mut line = Zeroizing::new([b'\n'; 65]);
    hex::encode_to_slice(&key[..], &mut line[..64])?;
    Output::Stdout.write(&*line)
}
