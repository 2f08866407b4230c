//! The streams of pseudorandom bytes that are derived from a secret key's seed.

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
    /// The stream that a labelled key is read from.
    pub fn labelled_stream(&self, level: Level) -> Xof {
        level.xof(&[b"mqsig key\0", self.set.as_bytes(), b"\0", self.bytes])
    }

    /// The random bytes for signing a message's `digest`.
    ///
    /// With a generator, the stream is hedged: it also depends on one request of 32 bytes. Without one,
    /// it is deterministic.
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
