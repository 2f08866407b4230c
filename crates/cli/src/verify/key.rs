//! One of the public keys that inputs are tried against.

use std::{cell::OnceCell, path::Path};

use mqsig::{AnyVerifyingKey, AnyVerifyingKeyRef, Set, signature::Verifier};

use super::claim::{Claim, Message};

/// With at least this many short messages, it is faster to decode the key and verify them as a batch.
const BATCH_FROM: usize = 16;

pub struct Key<'a> {
    pub path: &'a Path,
    borrowed: AnyVerifyingKeyRef<'a>,
    decoded: OnceCell<AnyVerifyingKey>,
    fingerprint: OnceCell<String>,
}

impl<'a> Key<'a> {
    pub fn new(path: &'a Path, borrowed: AnyVerifyingKeyRef<'a>) -> Self {
        Self { path, borrowed, decoded: OnceCell::new(), fingerprint: OnceCell::new() }
    }

    pub fn set(&self) -> &Set {
        self.borrowed.set()
    }

    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| self.borrowed.fingerprint().to_string())
    }

    /// Whether each claim holds under this key.
    pub fn verify(&self, claims: &[&Claim]) -> Vec<bool> {
        let short = Vec::from_iter(claims.iter().filter_map(|claim| match &claim.message {
            Message::Short(bytes) => Some((bytes, &claim.signature)),
            Message::Long(_) => None,
        }));
        let mut verdicts = match short.len() {
            BATCH_FROM.. => {
                let key = self.decoded.get_or_init(|| self.borrowed.to_key());
                // A limit on processes may forbid threads, and Rayon's own pool would then panic.
                match rayon::ThreadPoolBuilder::new().build() {
                    Ok(pool) => pool.install(|| key.par_verify_batch(&short)),
                    Err(_) => key.verify_batch(&short),
                }
            }
            _ => short
                .iter()
                .map(|(bytes, signature)| self.borrowed.verify(bytes, signature).is_ok())
                .collect(),
        }
        .into_iter();
        let holds = |claim: &&Claim| match &claim.message {
            Message::Short(_) => verdicts.next() == Some(true),
            Message::Long(hasher) => self.borrowed.verify_stream(hasher, &claim.signature).is_ok(),
        };
        claims.iter().map(holds).collect()
    }
}
