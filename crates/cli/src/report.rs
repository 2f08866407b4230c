//! `list` and `inspect`.

use anyhow::{Context, Result};
use mqsig::{AnySignature, AnySigningKey, AnyVerifyingKey, Backend, Kind, Set, signature::Keypair};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{
    arguments::{Format, Inspect, List},
    input::{name, read_limited},
    output, progress,
};

#[derive(Serialize)]
struct Row {
    name: &'static str,
    family: &'static str,
    secret_key_bytes: usize,
    public_key_bytes: usize,
    signature_bytes: usize,
    status: String,
    attack: &'static str,
    description: &'static str,
}

pub fn list(arguments: &List) -> Result<()> {
    let rows = Set::all().iter().map(|set| Row {
        name: set.name(),
        family: set.family(),
        secret_key_bytes: set.seed_len(),
        public_key_bytes: set.public_key_len(),
        signature_bytes: set.signature_len(),
        status: set.status().to_string(),
        attack: set.attack(),
        description: set.description(),
    });
    if arguments.json {
        return output::print_json(&rows.collect::<Vec<Row>>());
    }
    output::print_table(
        ["name", "family", "public key bytes", "signature bytes", "status", "description"],
        2..4,
        rows.map(|row| {
            let sizes = [row.public_key_bytes, row.signature_bytes].map(|size| size.to_string());
            let [public, signature] = sizes;
            [
                row.name.into(),
                row.family.into(),
                public,
                signature,
                row.status,
                row.description.into(),
            ]
        }),
    )
}

pub fn inspect(Inspect { format, file }: &Inspect, backend: Backend) -> Result<()> {
    let bytes = read_limited(file)?;
    output::print(&describe(format, &bytes, backend).with_context(|| name(file))?)
}

/// A secret key shows its public key's fingerprint, which says nothing new about the seed.
fn describe(format: &Format, bytes: &[u8], backend: Backend) -> Result<String> {
    let kind = format.kind(bytes)?;
    let (set, size, public_bytes) = match kind {
        Kind::SecretKey => {
            let key = progress::expand(format.decode::<AnySigningKey>(bytes)?, backend)?;
            (key.set(), key.set().seed_len(), key.verifying_key().to_vec())
        }
        Kind::PublicKey => {
            let key: AnyVerifyingKey = format.decode(bytes)?;
            (key.set(), key.set().public_key_len(), key.to_vec())
        }
        _ => {
            let signature: AnySignature = format.decode(bytes)?;
            (signature.set(), signature.set().signature_len(), signature.as_ref().to_vec())
        }
    };
    let fingerprint = hex::encode(Sha256::digest(public_bytes));
    Ok(format!(
        "kind:        {kind}\n\
         set:         {set}\n\
         size:        {size} bytes\n\
         fingerprint: sha256:{fingerprint}\n\
         status:      {}: {}",
        set.status(),
        set.attack()
    ))
}
