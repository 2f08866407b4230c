//! `keygen` and `pubkey`.

use anyhow::{Context, Result, bail, ensure};
use mqsig::{
    AnySigningKey, Backend, Mayo1, ParameterSet, kem::AnyDecapsulationKey, signature::Keypair,
};
use zeroize::Zeroizing;

use crate::{
    arguments::{Format, Keygen, Pubkey},
    custom,
    encoding::{Contents, Stored},
    input::{is_standard, name, with_suffix},
    output::{self, Access, Destination, Output},
    overwrite::{PASSWORD_FILE, Replace, Rules},
    password::{self, Unlocked},
    progress, standing,
};

pub fn keygen(arguments: &Keygen, backend: Backend) -> Result<()> {
    let chosen = arguments.scheme.or(custom::set(&arguments.numbers, &arguments.options)?);
    let set = chosen.unwrap_or(*Mayo1::SET);
    set.check_may_sign()?;
    if let Some(taken) = set.name().strip_prefix("custom-") {
        bail!("{taken} is the name of a built-in set; give the custom set another with --name");
    }
    ensure!(
        output::ends_in_a_name(&arguments.out) && !is_standard(&arguments.out),
        "--out needs a name for the two files, such as alice for alice.key and alice.pub"
    );
    ensure!(
        !arguments.expanded || set.expanded_key_len().is_some(),
        "--expanded is for UOV and SNOVA; a secret key of {set} is always a seed"
    );
    let rules = Rules::new(arguments.force, Replace::Nothing)
        .sparing(PASSWORD_FILE, &arguments.password_file);
    let resolve = |suffix| Destination::resolve(&with_suffix(&arguments.out, suffix), &rules);
    let (secret_out, public_out) = (resolve(".key")?, resolve(".pub")?);
    ensure!(
        secret_out.place() != public_out.place(),
        "{}: is the same file as {}",
        secret_out.name(),
        public_out.name()
    );
    let mut seed = Zeroizing::new(vec![0; set.seed_len()]);
    match &arguments.seed {
        Some(digits) => *seed = hex::decode(digits).context("--seed is not hexadecimal")?,
        None => getrandom::fill(&mut seed).context("the system's random generator failed")?,
    }
    let format = Format { raw: true, scheme: Some(set) };
    let ask = || password::new_lock(arguments.password_file.as_deref(), "--password-file");
    let lock = arguments.encrypt.then(ask).transpose()?;
    let [secret, public] = key_pair(&format, &seed, backend).context("--seed")?;
    let expanded = arguments.expanded.then(|| format.decode::<AnySigningKey>(&seed)).transpose()?;
    let expanded = expanded.and_then(|key| key.with_backend(backend).to_expanded());
    let mut secret = expanded.map_or_else(|| secret.encode(arguments.raw), Contents::new);
    if let Some(lock) = lock {
        secret = Contents::new(lock(&secret)?);
    }

    let mut secret_file = secret_out.stage(Access::Owner)?;
    let mut public_file = public_out.stage(Access::Anyone)?;
    // The secret goes last: it reaches the disk only if the larger file did, and the old secret
    // is the one file that cannot be made again.
    public_file.put(&public.encode(arguments.raw))?;
    secret_file.put(&secret)?;
    output::commit(vec![public_file, secret_file])?;
    if arguments.raw && set.is_custom() {
        crate::note(&format!(
            "raw files do not carry their parameters; use --scheme '{set}:{}'",
            set.definition()
        ));
    }
    if chosen.is_none() {
        crate::note(&format!("no --scheme was given, so this is a {set} key"));
    }
    standing::describe(&set);
    Ok(())
}

pub fn pubkey(Pubkey { key, unlock, out, force, format }: &Pubkey, backend: Backend) -> Result<()> {
    let Unlocked { contents, source, .. } = unlock.read(key)?;
    let [_, public] = key_pair(format, &contents, backend).with_context(|| name(key))?;
    drop(contents);
    let rules = Rules::new(*force, Replace::Nothing).sparing_secret_key(&source);
    Output::resolve(out, &rules)?.write(&public.encode(format.raw))
}

/// The secret key in `bytes`, of either kind of set, and its public key.
pub fn key_pair(format: &Format, bytes: &[u8], backend: Backend) -> Result<[Box<dyn Stored>; 2]> {
    Ok(match format.set(bytes)?.is_for_signatures() {
        false => {
            let key = format.decode::<AnyDecapsulationKey>(bytes)?.with_backend(backend);
            [Box::new(key.clone()), Box::new(key.encapsulation_key())]
        }
        true => {
            let key = progress::expand(format.decode::<AnySigningKey>(bytes)?, backend)?;
            [Box::new(key.clone()), Box::new(key.verifying_key())]
        }
    })
}
