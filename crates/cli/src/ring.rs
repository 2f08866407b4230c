//! `ring sign` and `ring verify`.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, anyhow};
use mqsig::{
    AnySigningKey, AnyVerifyingKey, Backend, Error,
    ring::{AnyRing, AnyRingSignature, Construction, RingError, member_limit},
    signature::hazmat::{PrehashVerifier, RandomizedPrehashSigner},
};

use crate::{
    Invalid,
    arguments::{Format, RingSign, RingVerify},
    encoding::Stored,
    input::{check_exists, check_one_standard_input, hash_message, name, read_limited},
    output::Output,
    overwrite::{MESSAGE, Replace, Rules},
    print,
    signature_files::{default_output, signature_path},
    verify::check_same_set,
};

pub fn sign(arguments: &RingSign, backend: Backend) -> Result<()> {
    let RingSign { input, format, construction, .. } = arguments;
    let members = member_files(&arguments.member)?;
    check_one_standard_input(
        members.iter().chain([&arguments.key, input]).chain(&arguments.unlock.password_file),
    )?;
    let (key, source) = arguments.unlock.read_key::<AnySigningKey>(format, &arguments.key)?;
    let key = key.with_backend(backend);
    // The signer's own key vouches for a custom set.
    let own = key.set().is_custom().then(|| *key.set());
    let of_members = Format { scheme: format.scheme.or(own), ..*format };
    let ring = read_ring(&members, &of_members, *construction)?.with_backend(backend);
    let signer = ring.signer(&key).with_context(|| name(&arguments.key))?;

    let out = arguments.out.clone().unwrap_or_else(|| default_output(input));
    let rules = Rules::new(arguments.force, Replace::Signature(*format))
        .sparing_secret_key(&source)
        .sparing(MESSAGE, [input])
        .sparing("key of a member", &members);
    check_exists(input)?;
    let out = Output::resolve(&out, &rules)?;
    let digest = hash_message(input, ring.set())?.finalize();
    let signature = signer.sign_prehash_with_rng(&mut getrandom::SysRng, &digest)?;
    out.write(&signature.encode(format.raw))?;
    format.warn_unless_chosen(ring.set());
    warn_of_sum(*construction);
    if members.len() == 1 {
        crate::note("warning: a ring of one hides nobody; repeat --member for each key");
    }
    Ok(())
}

pub fn verify(arguments: &RingVerify, backend: Backend) -> Result<()> {
    let RingVerify { input, format, .. } = arguments;
    let (members, path) =
        (member_files(&arguments.member)?, signature_path(arguments.sig.as_deref(), input)?);
    check_one_standard_input(members.iter().chain([&path, input]))?;
    let construction = arguments.construction;
    let signature =
        read_signature(format, construction, &read_limited(&path)?).with_context(|| name(&path))?;
    if signature.construction() != construction {
        let (file, found) = (name(&path), signature.construction());
        let reason = match found {
            Construction::Sum => {
                format!("{file}: is a sum and not a chain, and anyone can forge a sum")
            }
            _ => format!("{file}: is a {found} and not a {construction}"),
        };
        return Err(Invalid("ring signature")).context(reason);
    }
    let ring = read_ring(&members, format, construction)?.with_backend(backend);
    check_same_set(ring.set(), signature.set(), &path)?;
    let (made_for, count) = (signature.members(), members.len());
    if made_for != count {
        let reason = format!("{}: is for a ring of {made_for}, not of {count}", name(&path));
        return Err(Invalid("ring signature")).context(reason);
    }
    let verdict = ring.verify_prehash(&hash_message(input, ring.set())?.finalize(), &signature);
    verdict.map_err(|_| Invalid("ring signature")).with_context(|| name(input))?;
    format.warn_unless_chosen(ring.set());
    warn_of_sum(construction);
    print::line(&format!(
        "{}: the ring signature is valid ({construction} of {count})",
        name(input)
    ))
}

/// In a custom set, a raw chain can be as long as a sum. It is then read as the one that is `wanted`.
fn read_signature(format: &Format, wanted: Construction, bytes: &[u8]) -> Result<AnyRingSignature> {
    let found: AnyRingSignature = format.decode(bytes)?;
    let as_wanted =
        format.raw.then(|| AnyRingSignature::from_bytes(found.set(), wanted, bytes).ok());
    Ok(as_wanted.flatten().unwrap_or(found))
}

fn warn_of_sum(construction: Construction) {
    if construction == Construction::Sum {
        crate::note("warning: a sum ring signature can be forged without any member's key");
    }
}

/// The given files, and the files in the given folders that end in `.pub`, in any letter case.
fn member_files(given: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in given {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let list =
            || fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<PathBuf>>>();
        let mut found = list().with_context(|| name(path))?;
        found.retain(|file| {
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pub"))
        });
        found.sort();
        // Going on without this folder's members would quietly make another ring.
        if found.is_empty() {
            let only =
                if given.len() == 1 { format!(", so {}", RingError::Empty) } else { String::new() };
            return Err(anyhow!("{}: has no .pub file{only}", name(path)));
        }
        files.extend(found);
    }
    if files.is_empty() {
        return Err(anyhow!("{}; give --member for each public key", RingError::Empty));
    }
    Ok(files)
}

fn read_ring(files: &[PathBuf], format: &Format, construction: Construction) -> Result<AnyRing> {
    let mut keys: Vec<AnyVerifyingKey> = Vec::new();
    for file in files {
        keys.push(format.read(file)?);
        // The first key is enough to refuse a ring that is too large.
        let (set, limit) = (keys[0].set().into(), member_limit(keys[0].set(), construction));
        if files.len() > limit {
            return Err(RingError::TooMany { construction, set, limit }.into());
        }
    }
    let ring = AnyRing::new(keys).and_then(|ring| ring.with_construction(construction));
    ring.map_err(|error| match error {
        Error::Ring(RingError::Duplicate { first, second }) => {
            anyhow!("{} and {}: {error}", name(&files[first]), name(&files[second]))
        }
        Error::Ring(RingError::MixedSets { index, .. }) => {
            anyhow!("{}: {error}", name(&files[index]))
        }
        error => anyhow!("{}: {error}", name(&files[0])),
    })
}
