//! `inspect`.

use std::path::Path;

use anyhow::{Context, Result};
use mqsig::{
    AnySignature, AnyVerifyingKey, Backend, Fingerprint, Kind,
    kem::{AnyCiphertext, AnyEncapsulationKey},
    ring::AnyRingSignature,
};

use crate::{
    arguments::{Format, Inspect},
    attacks,
    encoding::Stored,
    input::{name, read_limited},
    keys, print,
    sets::Named,
};

pub fn inspect(Inspect { format, file }: &Inspect, backend: Backend) -> Result<()> {
    let bytes = read_limited(file)?;
    print::fields(describe(format, file, &bytes, backend).with_context(|| name(file))?)
}

/// A secret key shows its public key's fingerprint, which says nothing new about the seed.
fn describe(
    format: &Format,
    path: &Path,
    bytes: &[u8],
    backend: Backend,
) -> Result<Vec<(&'static str, String)>> {
    let (kind, set) = (format.kind(path, bytes)?, format.set(bytes)?);
    let mut fields = vec![("kind", kind.to_string()), ("set", set.to_string())];
    let mut estimate = set.estimate()?;
    let public = match (kind, set) {
        (Kind::SecretKey, _) => keys::key_pair(format, bytes, backend)?[1].encode(true),
        (Kind::PublicKey, Named::Kem(_)) => {
            format.decode::<AnyEncapsulationKey>(bytes)?.encode(true)
        }
        (Kind::PublicKey, _) => format.decode::<AnyVerifyingKey>(bytes)?.encode(true),
        (Kind::Ciphertext, _) => format.decode::<AnyCiphertext>(bytes)?.encode(true),
        (Kind::RingSignature(construction), _) => {
            let signature: AnyRingSignature = format.decode(bytes)?;
            let alone = estimate::Estimate::of_key(signature.set())?;
            estimate = alone.with_ring(construction, signature.members())?;
            fields.push(("members", signature.members().to_string()));
            signature.encode(true)
        }
        _ => format.decode::<AnySignature>(bytes)?.encode(true),
    };
    let size = match kind {
        Kind::SecretKey if format.raw => bytes.len(),
        Kind::SecretKey => set.seed_len(),
        _ => public.len(),
    };
    fields.extend([
        ("size", format!("{size} bytes")),
        ("fingerprint", Fingerprint::of(&public).to_string()),
        ("status", format!("{}: {}", set.status(), set.attack())),
        ("claimed", format!("{} bits", set.claimed_level())),
        ("today", attacks::verdict(&estimate)),
    ]);
    Ok(fields)
}
