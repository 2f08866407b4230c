//! A message on its way to a scheme.

use crate::{Absorber, Digest, Level};

/// How a scheme hashes a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MessageHash {
    /// Into the SHA-3 digest of a level.
    Sha3(Level),
    /// Into as many bytes of SHAKE256.
    Shake(Level),
    /// By SHAKE256, with a salt after the message. So there is no digest that could be made in advance.
    Salted,
}

impl MessageHash {
    /// The hash state before any message.
    #[inline]
    pub fn absorber(self) -> Absorber {
        match self {
            Self::Sha3(level) => Absorber::sha3(level),
            Self::Shake(level) => Absorber::shake256_at(level),
            Self::Salted => Absorber::shake256(),
        }
    }

    /// The bytes of a digest, if there is one.
    pub const fn digest_len(self) -> Option<usize> {
        match self {
            Self::Sha3(level) | Self::Shake(level) => Some(level.digest_len()),
            Self::Salted => None,
        }
    }
}

/// A message in the form in which the caller has it. Every form must be that of the scheme's [`MessageHash`],
/// or these methods panic.
#[derive(Clone, Copy)]
pub enum Message<'a> {
    /// Its bytes, in pieces.
    Parts(&'a [&'a [u8]]),
    /// The hash state after the whole message.
    Absorbed(&'a Absorber),
    /// Its digest, computed elsewhere.
    Prehash(&'a [u8]),
}

impl Message<'_> {
    /// Its digest under [`MessageHash::Sha3`].
    #[inline]
    pub fn sha3(self, level: Level) -> Digest {
        if let Self::Parts(parts) = self { level.hash(parts) } else { self.finish(level) }
    }

    /// Its digest under [`MessageHash::Shake`].
    pub fn shake(self, level: Level) -> Digest {
        let Self::Parts(parts) = self else { return self.finish(level) };
        Message::Absorbed(&absorb(parts, Absorber::shake256_at(level))).finish(level)
    }

    /// The state that [`MessageHash::Salted`] has before the salt.
    pub fn before_salt(self) -> Absorber {
        match self {
            Self::Parts(parts) => absorb(parts, Absorber::shake256()),
            Self::Absorbed(state) => state.clone(),
            Self::Prehash(_) => panic!("this hash has no digest"),
        }
    }

    /// The digest of a message whose hash function the caller has already chosen.
    fn finish(self, level: Level) -> Digest {
        let mut finished = [0; 64];
        let bytes = match self {
            Self::Parts(_) => unreachable!("no hash function was chosen"),
            Self::Prehash(bytes) => bytes,
            Self::Absorbed(state) => {
                let finished = &mut finished[..state.digest_len()];
                state.clone().finalize_into(finished);
                finished
            }
        };
        Digest::from_bytes(level, bytes).expect("it is a digest of this level")
    }
}

fn absorb(parts: &[&[u8]], mut state: Absorber) -> Absorber {
    parts.iter().for_each(|part| state.update(part));
    state
}
