//! Trying many inputs against one key.

use mqsig::signature::Verifier;

use super::claim::{Claim, Message};
use crate::trust::Key;

/// With at least this many short messages, it is faster to decode the key and verify them as a batch.
const BATCH_FROM: usize = 16;

impl Key<'_> {
    /// Whether each claim holds under this key.
    pub fn verify(&self, claims: &[&Claim]) -> Vec<bool> {
        let short = Vec::from_iter(claims.iter().filter_map(|claim| match &claim.message {
            Message::Short(bytes) => Some((bytes, &claim.signature)),
            Message::Long(_) => None,
        }));
        let mut verdicts = match short.len() {
            BATCH_FROM.. => {
                let key = self.decoded();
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
