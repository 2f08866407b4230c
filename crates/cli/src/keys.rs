//! `keygen` and `pubkey`.

use anyhow::{Context, Result, ensure};
use mqsig::{AnySigningKey, Backend, signature::Keypair};
use zeroize::Zeroizing;

use crate::{
    arguments::{Keygen, Pubkey},
    encoding::Stored,
    input::{name, with_suffix},
    output::{self, Access, Staged},
    progress,
};

pub fn keygen(arguments: &Keygen, backend: Backend) -> Result<()> {
    let set = arguments.scheme;
    let paths = [".key", ".pub"].map(|suffix| with_suffix(&arguments.out, suffix));
    for path in &paths {
        ensure!(!output::is_stream(path), "{}: is not a regular file", name(path));
        output::check_free(path, arguments.force)?;
    }
    let key = match &arguments.seed {
        Some(digits) => {
            let seed = Zeroizing::new(hex::decode(digits).context("--seed is not hexadecimal")?);
            AnySigningKey::from_bytes(set, &seed).context("--seed")?
        }
        None => AnySigningKey::try_generate_from_rng(set, &mut getrandom::SysRng)
            .context("the system's random generator failed")?,
    };
    let key = progress::expand(key, backend)?;

    // Neither file gets its name until both are written, and the irreplaceable one goes last.
    let secret = Staged::new(&paths[0], &key.encode(arguments.raw), Access::Owner)?;
    let public =
        Staged::new(&paths[1], &key.verifying_key().encode(arguments.raw), Access::Anyone)?;
    public.commit()?;
    secret.commit()?;
    crate::note(&format!(
        "warning: {set} is {}: {}. Do not protect real data with it.",
        set.status(),
        set.attack()
    ));
    Ok(())
}

pub fn pubkey(arguments: &Pubkey, backend: Backend) -> Result<()> {
    let key: AnySigningKey = arguments.format.read(&arguments.key)?;
    output::check_distinct(&arguments.out, &arguments.key, "secret key")?;
    output::check_free(&arguments.out, arguments.force)?;
    let public = progress::expand(key, backend)?.verifying_key();
    output::write(&arguments.out, &public.encode(arguments.format.raw))
}
