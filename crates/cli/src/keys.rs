//! `keygen` and `pubkey`.

use anyhow::{Context, Result, ensure};
use mqsig::{AnySigningKey, Backend, kem::AnyDecapsulationKey, signature::Keypair};
use zeroize::Zeroizing;

use crate::{
    arguments::{Format, Keygen, Pubkey},
    encoding::Stored,
    input::{name, read_limited, with_suffix},
    output::{self, Access, Staged},
    overwrite, progress,
    sets::Named,
};

pub fn keygen(arguments: &Keygen, backend: Backend) -> Result<()> {
    let set = arguments.scheme;
    let stem = arguments.out.to_string_lossy();
    ensure!(
        !matches!(stem.rsplit(std::path::is_separator).next(), Some("" | "." | ".."))
            && stem != "-",
        "--out needs a name for the two files, such as alice for alice.key and alice.pub"
    );
    let paths = [".key", ".pub"].map(|suffix| with_suffix(&arguments.out, suffix));
    for path in &paths {
        ensure!(!output::is_stream(path), "{}: is not a regular file", name(path));
        overwrite::check_free(path, arguments.force)?;
    }
    let mut seed = Zeroizing::new(vec![0; set.seed_len()]);
    match &arguments.seed {
        Some(digits) => *seed = hex::decode(digits).context("--seed is not hexadecimal")?,
        None => getrandom::fill(&mut seed).context("the system's random generator failed")?,
    }
    let format = Format { raw: true, scheme: Some(set) };
    let [secret, public] = key_pair(&format, &seed, backend).context("--seed")?;

    // Neither file gets its name until both are written, and the irreplaceable one goes last.
    let secret = Staged::new(&paths[0], &secret.encode(arguments.raw), Access::Owner)?;
    let public = Staged::new(&paths[1], &public.encode(arguments.raw), Access::Anyone)?;
    public.commit()?;
    secret.commit()?;
    crate::note(&format!(
        "warning: {set}: {}: {}. Do not protect real data with it.",
        set.status(),
        set.attack()
    ));
    Ok(())
}

pub fn pubkey(Pubkey { key, out, force, format }: &Pubkey, backend: Backend) -> Result<()> {
    let [_, public] = key_pair(format, &read_limited(key)?, backend).with_context(|| name(key))?;
    overwrite::check_distinct(out, key, "secret key")?;
    overwrite::check_free(out, *force)?;
    output::write(out, &public.encode(format.raw))
}

/// The secret key in `bytes`, of either kind of set, and its public key.
pub fn key_pair(format: &Format, bytes: &[u8], backend: Backend) -> Result<[Box<dyn Stored>; 2]> {
    Ok(match format.set(bytes)? {
        Named::Signature(_) => {
            let key = progress::expand(format.decode::<AnySigningKey>(bytes)?, backend)?;
            [Box::new(key.clone()), Box::new(key.verifying_key())]
        }
        Named::Kem(_) => {
            let key = format.decode::<AnyDecapsulationKey>(bytes)?.with_backend(backend);
            [Box::new(key.clone()), Box::new(key.encapsulation_key())]
        }
    })
}
