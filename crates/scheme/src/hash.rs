//! The hash functions that a level selects.

use core::ops::Deref;

use sha3::{Sha3_256, Sha3_384, Sha3_512};
use shake::{
    Shake128, Shake128Reader, Shake256, Shake256Reader,
    digest::{ExtendableOutput, Update, XofReader},
};

#[cfg(feature = "alloc")]
use crate::{Random, SignError};

/// The security level that a parameter set was designed for. It is a name, not a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// 16-byte seeds, SHA3-256 and SHAKE128.
    L128 = 128,
    /// 24-byte seeds, SHA3-384 and SHAKE256.
    L192 = 192,
    /// 32-byte seeds, SHA3-512 and SHAKE256.
    L256 = 256,
}

impl Level {
    /// The level of 128, 192 or 256 bits.
    pub const fn from_bits(bits: usize) -> Option<Self> {
        match bits {
            128 => Some(Self::L128),
            192 => Some(Self::L192),
            256 => Some(Self::L256),
            _ => None,
        }
    }

    /// 128, 192 or 256.
    pub const fn bits(self) -> usize {
        self as usize
    }

    /// The length of a seed in bytes.
    pub const fn seed_len(self) -> usize {
        self.bits() / 8
    }

    /// The length of a digest in bytes.
    pub const fn digest_len(self) -> usize {
        self.bits() / 4
    }

    /// The SHA-3 digest of `parts`, joined.
    pub fn hash(self, parts: &[&[u8]]) -> Digest {
        fn hash<H: sha3::Digest>(parts: &[&[u8]], out: &mut [u8]) {
            let mut hasher = H::new();
            parts.iter().for_each(|part| hasher.update(part));
            out.copy_from_slice(&hasher.finalize());
        }
        let mut digest = Digest::zero(self);
        let out = &mut digest.bytes[..self.digest_len()];
        match self {
            Self::L128 => hash::<Sha3_256>(parts, out),
            Self::L192 => hash::<Sha3_384>(parts, out),
            Self::L256 => hash::<Sha3_512>(parts, out),
        }
        digest
    }

    /// The SHAKE output of `parts`, joined.
    pub fn xof(self, parts: &[&[u8]]) -> Xof {
        fn absorb<X: Default + Update + ExtendableOutput>(parts: &[&[u8]]) -> X::Reader {
            let mut hasher = X::default();
            parts.iter().for_each(|part| hasher.update(part));
            hasher.finalize_xof()
        }
        Xof(match self {
            Self::L128 => Reader::Shake128(absorb::<Shake128>(parts)),
            Self::L192 | Self::L256 => Reader::Shake256(absorb::<Shake256>(parts)),
        })
    }
}

/// A SHA-3 digest of a level's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest {
    level: Level,
    bytes: [u8; 64],
}

impl Digest {
    /// A digest that was computed elsewhere, or `None` if its length is not the level's.
    pub fn from_bytes(level: Level, bytes: &[u8]) -> Option<Self> {
        (bytes.len() == level.digest_len()).then(|| {
            let mut digest = Self::zero(level);
            digest.bytes[..bytes.len()].copy_from_slice(bytes);
            digest
        })
    }

    pub(crate) fn zero(level: Level) -> Self {
        Self { level, bytes: [0; _] }
    }

    /// The digest that a permuted Keccak state starts with.
    pub(crate) fn from_state(level: Level, state: &[u64; 25]) -> Self {
        let mut digest = Self::zero(level);
        let (words, _) = digest.bytes[..level.digest_len()].as_chunks_mut();
        words.iter_mut().zip(state).for_each(|(word, lane)| *word = lane.to_le_bytes());
        digest
    }

    /// The level whose hash function made it.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The digest of this digest.
    pub fn rehash(&self) -> Self {
        self.level.hash(&[self])
    }
}

impl Deref for Digest {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.level.digest_len()]
    }
}

/// An extendable-output function (XOF): the endless stream of bytes that SHAKE gives. It is wiped on
/// drop.
pub struct Xof(Reader);

enum Reader {
    Shake128(Shake128Reader),
    Shake256(Shake256Reader),
}

impl Xof {
    /// Fills `bytes` with the next bytes.
    pub fn read(&mut self, bytes: &mut [u8]) {
        match &mut self.0 {
            Reader::Shake128(reader) => reader.read(bytes),
            Reader::Shake256(reader) => reader.read(bytes),
        }
    }
}

#[cfg(feature = "alloc")]
impl Random for Xof {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        self.read(bytes);
        Ok(())
    }
}

/// Fills `out` with SHAKE256 of `parts`, joined end to end.
pub fn shake256(parts: &[&[u8]], out: &mut [u8]) {
    let mut state = Shake256::default();
    parts.iter().for_each(|part| state.update(part));
    state.finalize_xof_into(out);
}
