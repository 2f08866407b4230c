//! The streams that a secret key's seed gives.

use crate::{Level, Random, SignError, Xof};

/// A secret key's seed, with the name of its parameter set.
///
/// A scheme decides which of these streams it uses. Two choices are independent of each other:
///
/// - A *labelled* key depends on the set's name, so one seed gives unrelated keys in different sets.
/// - A *hedged* signer mixes the seed and the message into the caller's random bytes, so a bad
///   generator does no harm.
///
/// A published scheme does neither, because it must give its authors' bytes.
#[derive(Clone, Copy)]
pub struct NamedSeed<'a> {
    /// The set's name.
    pub set: &'a str,
    /// The seed.
    pub bytes: &'a [u8],
}

impl NamedSeed<'_> {
    /// The stream of a labelled key.
    pub fn labelled_stream(&self, level: Level) -> Xof {
        level.xof(&[b"mqsig key\0", self.set.as_bytes(), b"\0", self.bytes])
    }

    /// A signer's randomness for a message's `digest`. With a generator it is hedged by one request
    /// of 32 bytes, and without one it is deterministic.
    pub fn signing_stream(
        &self,
        digest: &[u8],
        random: Option<&mut dyn Random>,
    ) -> Result<Xof, SignError> {
        let mut hedge = [0; 32];
        let hedge: &[u8] = match random {
            Some(random) => random.fill(&mut hedge).map(|()| &hedge)?,
            None => &[],
        };
        Ok(Level::L256.xof(&[
            b"mqsig sign\0",
            self.set.as_bytes(),
            b"\0",
            self.bytes,
            digest,
            hedge,
        ]))
    }
}
