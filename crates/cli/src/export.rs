//! `export`.

use std::path::Path;

use ::export::{PublicMap, System, Trapdoor};
use anyhow::{Context, Result, anyhow, bail};
use mqsig::{
    AnySigningKey, AnyVerifyingKey, Backend, Error,
    kem::{AnyDecapsulationKey, AnyEncapsulationKey},
};

use crate::{
    arguments::Export,
    input::{check_one_standard_input, hash_message, name, read_limited},
    output::{Access, Output},
    overwrite::{MESSAGE, Replace, Rules},
    progress,
    verify::check_same_set,
};

pub fn export(arguments: &Export, backend: Backend) -> Result<()> {
    match (&arguments.public, &arguments.key) {
        (Some(path), _) => export_public(arguments, path),
        (_, Some(path)) => export_trapdoor(arguments, path, backend),
        _ => bail!("--pub or --key is needed"),
    }
}

fn export_public(arguments: &Export, path: &Path) -> Result<()> {
    let Export { public, message, sig, encoding, .. } = arguments;
    check_one_standard_input(public.iter().chain(message).chain(sig))?;
    let rules = Rules::new(arguments.force, Replace::Nothing)
        .sparing("public key", public)
        .sparing("signature", sig)
        .sparing(MESSAGE, message);
    let (bytes, out) = (read_limited(path)?, Output::resolve(&arguments.out, &rules)?);
    let of_key = encoding.with_set_of(&bytes).with_context(|| name(path))?;

    if of_key.scheme.is_some_and(|set| !set.is_for_signatures()) && message.is_none() {
        let key: AnyEncapsulationKey = of_key.decode(&bytes).with_context(|| name(path))?;
        return write_system(
            &PublicMap::of_encapsulation_key(&key).system(),
            arguments.format,
            &out,
        );
    }
    let key: AnyVerifyingKey = of_key.decode(&bytes).with_context(|| name(path))?;
    drop(bytes);
    let map = PublicMap::of(&key).with_context(|| name(path))?;
    let Some(message) = message else { return write_system(&map.system(), arguments.format, &out) };

    let read_signature = |path: &Path| {
        let signature = encoding.read_signature(&[key.set()], path)?;
        check_same_set(key.set(), signature.set(), path).map(|()| signature)
    };
    let signature = sig.as_deref().map(read_signature).transpose()?;
    // What the set refuses, it refuses for any message, so a long one need not be read first.
    map.system_for(&key.set().hasher(), signature.as_ref()).map_err(|error| match error {
        ::export::Error::Key(Error::NoSalt(_)) => anyhow!("{error}; give one with --sig FILE"),
        error => anyhow!("--message: {error}"),
    })?;
    let system = map.system_for(&hash_message(message, key.set())?, signature.as_ref())?;
    write_system(&system, arguments.format, &out)
}

fn write_system(system: &System<'_>, format: ::export::Format, out: &Output<'_>) -> Result<()> {
    format.check_holds(system)?;
    let bar =
        progress::bar(Some(system.equations() as u64), "{wide_bar} {pos}/{len} equations {eta}")?;
    // A bar would be drawn through the equations themselves.
    let shows_bar = !out.is_terminal();
    let progress = &mut |done: usize| {
        if shows_bar {
            bar.set_position(done as u64);
        }
    };
    out.write_with(Access::Anyone, |writer| system.write(format, writer, progress))
}

fn export_trapdoor(arguments: &Export, path: &Path, backend: Backend) -> Result<()> {
    let Export { format, encoding, .. } = arguments;
    format.check_holds_trapdoors()?;
    let file = arguments.unlock.read_to_write_out(path, arguments.no_password)?;
    let rules = Rules::new(arguments.force, Replace::Nothing).sparing_secret_key(&file.source);
    let out = Output::resolve(&arguments.out, &rules)?;
    let write = |trapdoor: Trapdoor<'_>| {
        out.write_with(Access::Owner, |writer| trapdoor.write(*format, writer))
    };
    match encoding.set(&file.contents).with_context(|| name(path))?.is_for_signatures() {
        false => {
            let key: AnyDecapsulationKey =
                encoding.decode(&file.contents).with_context(|| name(path))?;
            write(Trapdoor::of_decapsulation_key(&key.with_backend(backend)))
        }
        true => {
            let key: AnySigningKey = encoding.decode(&file.contents).with_context(|| name(path))?;
            write(Trapdoor::of(&progress::expand(key, backend)?))
        }
    }
}
