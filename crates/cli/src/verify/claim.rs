//! What one input claims: a message, and a signature of it.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use mqsig::{AnySignature, Error, MessageHasher, Set};

use crate::{
    arguments::Format,
    input::{check_exists, name, stream},
};

/// A message up to this long is kept, so that many can be verified in one batch.
const SHORT: usize = 16 << 10;

pub struct Claim {
    pub message: Message,
    pub signature: AnySignature,
}

pub enum Message {
    Short(Vec<u8>),
    Long(Box<MessageHasher>),
}

impl Message {
    fn extend(&mut self, set: &Set, piece: &[u8]) {
        match self {
            Self::Short(bytes) if bytes.len() + piece.len() <= SHORT => bytes.extend(piece),
            Self::Short(bytes) => {
                let mut hasher = set.hasher();
                hasher.update(bytes);
                hasher.update(piece);
                *self = Self::Long(Box::new(hasher));
            }
            Self::Long(hasher) => hasher.update(piece),
        }
    }
}

impl Claim {
    /// The message at `input`, and the signature at `path`, which must be of one of the keys' `sets`.
    pub fn detached(format: &Format, sets: &[&Set], input: &Path, path: &Path) -> Result<Self> {
        check_exists(input)?;
        let signature = format.read_signature(sets, path).map_err(|error| {
            let is_longer = |found: u64| found > sets[0].signature_len() as u64;
            let is_too_long = match error.downcast_ref() {
                Some(&Error::Length { found, .. }) => is_longer(found as u64),
                _ => path.metadata().is_ok_and(|file| file.len() > crate::input::LIMIT),
            };
            match format.raw && is_too_long {
                true => anyhow!("{error:#}; if it also holds the message, give it as --attached"),
                false => error,
            }
        })?;
        if !sets.contains(&signature.set()) {
            check_same_set(sets[0], signature.set(), path)?;
        }
        let mut message = Message::Short(Vec::new());
        stream(input, |piece| message.extend(signature.set(), piece))?;
        Ok(Self { message, signature })
    }

    /// NIST's signed message at `path`, of any size, as each of the `sets` that it is long enough for.
    pub fn attached(sets: &[&Set], path: &Path) -> Result<Vec<Self>> {
        let mut splits = Vec::from_iter(sets.iter().map(|&set| Split::new(set)));
        splits.dedup_by_key(|split| split.set);
        stream(path, |piece| splits.iter_mut().for_each(|split| split.extend(piece)))?;
        let mut claims = Vec::from_iter(splits.into_iter().map(Split::finish));
        if claims.iter().any(Result::is_ok) {
            claims.retain(Result::is_ok);
        }
        claims.into_iter().collect::<Result<_>>().with_context(|| name(path))
    }
}

/// Takes a signed message apart as it arrives.
struct Split<'a> {
    set: &'a Set,
    message: Message,
    /// The signature, if the input ended here.
    held: Vec<u8>,
}

impl<'a> Split<'a> {
    fn new(set: &'a Set) -> Self {
        Self { set, message: Message::Short(Vec::new()), held: Vec::new() }
    }

    fn extend(&mut self, piece: &[u8]) {
        let Self { set, message, held } = self;
        held.extend(piece);
        let spare = held.len().saturating_sub(set.signature_len());
        let part = if set.puts_message_first() { 0..spare } else { held.len() - spare..held.len() };
        message.extend(set, held.drain(part).as_slice());
    }

    fn finish(self) -> Result<Claim> {
        let Self { set, message, held } = self;
        let len = set.signature_len();
        ensure!(held.len() == len, "is shorter than a {set} signature, which has {len} bytes");
        ensure!(
            !held.starts_with(b"-----BEGIN ")
                && !held.trim_ascii_end().ends_with(b"SIGNATURE-----"),
            "holds a PEM signature, and a signed message has a raw one; give it as --sig"
        );
        Ok(Claim { message, signature: AnySignature::from_bytes(set, &held)? })
    }
}

/// Refuses the signature at `path` before any message is read.
pub fn check_same_set(expected: &Set, found: &Set, path: &Path) -> Result<()> {
    expected.check_is(found).with_context(|| name(path))
}
