//! Reading a manifest, and finding the keys that have signed it.

use std::{collections::HashSet, path::Path};

use anyhow::{Context, Result};
use mqsig::{AnySignature, Backend, MessageHasher, Set, pem::from_utf_16};
use sha2::{Digest, Sha256};

use super::{
    comparison::{Kind, Problem},
    envelope::Envelope,
    json::brief,
};
use crate::{input::name, trust::Key};

pub fn open(path: &Path, file: &[u8]) -> Result<Envelope> {
    let envelope = Envelope::parse(from_utf_16(file).as_deref().map_or(file, Vec::as_slice));
    envelope.with_context(|| format!("{}: is not a manifest", name(path)))
}

/// The message that the envelope's signatures sign.
pub fn message(envelope: &Envelope, set: &Set) -> MessageHasher {
    let mut hasher = set.hasher();
    hasher.update(envelope.header().as_bytes());
    hasher.update(&envelope.payload);
    hasher
}

/// The distinct keys that have signed. No signature counts twice, and its hint plays no part.
pub fn find<'a>(envelope: &Envelope, keys: &'a [Key<'a>], backend: Backend) -> Vec<&'a Key<'a>> {
    let mut unused = Vec::from_iter(HashSet::<&[u8]>::from_iter(
        envelope.signatures.iter().map(|it| &it.bytes[..]),
    ));
    unused.sort_unstable();
    let (mut signers, mut seen, mut messages) =
        (Vec::new(), HashSet::new(), Vec::<(Set, MessageHasher)>::new());
    for key in keys {
        let set = key.set();
        let index = messages.iter().position(|(known, _)| known == set).unwrap_or_else(|| {
            messages.push((*set, message(envelope, set)));
            messages.len() - 1
        });
        let is_valid = |bytes: &[u8]| {
            let signature = AnySignature::from_bytes(set, bytes);
            signature.is_ok_and(|signature| {
                key.borrowed.verify_stream(&messages[index].1, &signature).is_ok()
            })
        };
        let count = unused.len();
        unused.retain(|bytes| !is_valid(bytes));
        if unused.len() < count && seen.insert(equations_hash(key, backend)) {
            signers.push(key);
        }
    }
    signers
}

/// The same for all forms of one key: full or compact, and under any set that has the same equations.
fn equations_hash(key: &Key<'_>, backend: Backend) -> [u8; 32] {
    let key = key.decoded();
    Sha256::digest(key.oil_map().map_or_else(|| key.to_vec(), |map| map.to_full(backend))).into()
}

/// Why fewer than `threshold` keys were found. The hints choose only the words.
pub fn shortfall(
    envelope: &Envelope,
    path: &Path,
    keys: &[Key<'_>],
    found: usize,
    threshold: usize,
) -> Problem {
    let hints = Vec::from_iter(envelope.signatures.iter().map(|signature| signature.hint.as_str()));
    let named = keys.iter().find(|key| hints.contains(&key.fingerprint().to_string().as_str()));
    let (kind, cause) = match (found, named) {
        (1.., _) => (
            Kind::TooFewKeys,
            format!("too few keys: {found} of those given signed it, and {threshold} must"),
        ),
        (_, Some(key)) => (
            Kind::ChangedManifest,
            format!(
                "changed after it was signed: the signature that names {} is not valid",
                key.label()
            ),
        ),
        _ if hints.is_empty() => (Kind::TooFewKeys, "too few keys: it has no signature".into()),
        _ => {
            let hints = Vec::from_iter(hints.iter().map(|hint| format!("{:?}", brief(hint))));
            (
                Kind::OtherKey,
                format!(
                    "signed by another key than those given; its signatures name {}",
                    hints.join(", ")
                ),
            )
        }
    };
    Problem::of_manifest(kind, path, &cause)
}

/// Only a file in braces is parsed, because the parser would branch on a secret key's bytes.
pub fn is_manifest(file: &[u8]) -> bool {
    file.starts_with(b"{") && file.trim_ascii_end().ends_with(b"}") && Envelope::parse(file).is_ok()
}
