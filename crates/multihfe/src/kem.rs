//! Key encapsulation with multivariate HFE. **It is broken.**
//!
//! A key encapsulation mechanism (KEM) gives a sender and a receiver the same random key. The sender
//! needs only the receiver's public map P.
//!
//! The sender draws a random plaintext s and sends P(s), followed by a hash of s called the
//! *confirmation*. Another hash of s is the shared key. About 3% of the values of P have several
//! preimages, and the confirmation tells the receiver which one was sent.

use alloc::{vec, vec::Vec};
use core::fmt;

use gfq::{Backend, DecodeError, Elements};
use mq::small::QuadraticMap;
use scheme::{
    Define, DefinitionError, Describe, Level, Malformed, MessageHash, NamedSeed, Profile, Standing,
    Status, Words, Xof,
};
use simd::secret;
use trapdoor::small::{ReadElements, malformed};
use zeroize::Zeroizing;

use crate::{DecryptionKey, Parameters, Scheme};

/// The bytes of a secret key, which is a seed.
pub const SEED_LEN: usize = 32;

/// The bytes of a confirmation, of a shared key, and of the sender's random *coins*.
const LEN: usize = 32;

/// What both sides end up with. It is wiped on drop, but its `==` is not constant-time.
pub type SharedKey = Zeroizing<[u8; 32]>;

/// A set of multivariate HFE. The set's name goes into every hash, so the methods take that too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kem {
    parameters: Parameters,
}

impl Kem {
    /// `None` unless the numbers are those of [`Scheme::MultiHfe`].
    pub const fn new(parameters: Parameters) -> Option<Self> {
        match parameters.scheme() {
            Scheme::MultiHfe => Some(Self { parameters }),
            _ => None,
        }
    }

    /// Its sizes and its standing.
    pub const fn profile(&self) -> Profile {
        let attack = "a published attack recovers such keys in polynomial time";
        let standing = Standing { family: "multihfe", status: Status::Broken, attack };
        let lens = [SEED_LEN, self.parameters.shape().encoded_len(), self.ciphertext_len()];
        Profile::new(standing, lens, MessageHash::Sha3(Level::L256))
    }

    /// The numbers of its trapdoor.
    pub const fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// The bytes of a ciphertext.
    pub const fn ciphertext_len(&self) -> usize {
        let shape = self.parameters.shape();
        shape.field().packed_len(shape.equations()) + LEN
    }

    /// Expands a seed into a secret key. Panics unless the seed has [`SEED_LEN`] bytes.
    pub fn expand(&self, backend: Backend, seed: NamedSeed<'_>) -> DecryptionKey {
        assert_eq!(seed.bytes.len(), SEED_LEN, "wrong seed length");
        DecryptionKey::read(&self.parameters, &mut seed.labelled_stream(Level::L256), backend)
    }

    /// Returns a ciphertext for the public key `map`, and the shared key in it. `coins` must be fresh
    /// random bytes. Panics unless the map has this set's shape.
    pub fn encapsulate(
        &self,
        backend: Backend,
        set: &str,
        map: &QuadraticMap,
        coins: &[u8; 32],
    ) -> (Vec<u8>, SharedKey) {
        let shape = self.parameters.shape();
        assert_eq!(map.shape(), shape, "the key is of another set");
        let mut plaintext = Elements::zero(shape.variables());
        stream("mqsig plaintext", set, [coins, &[]]).read_elements(shape.field(), &mut plaintext);
        let value = map.evaluate(backend, &plaintext);
        let (key, confirmation) = derive(set, &plaintext, &value);

        let mut ciphertext = vec![0; self.ciphertext_len()];
        let (packed, tail) = ciphertext.split_at_mut(self.ciphertext_len() - LEN);
        shape.field().pack(&value, packed);
        tail.copy_from_slice(&confirmation);
        // Public: it is the ciphertext.
        secret::declassify(&mut ciphertext);
        (ciphertext, key)
    }

    /// Checks that `ciphertext` is well formed: its length, the range of its elements, and its padding.
    pub fn check_ciphertext(&self, ciphertext: &[u8]) -> Result<(), Malformed> {
        self.split(ciphertext).map(drop).map_err(malformed)
    }

    /// The key in `ciphertext`, or `None` if that is not valid.
    pub fn try_decapsulate(
        &self,
        backend: Backend,
        set: &str,
        key: &DecryptionKey,
        ciphertext: &[u8],
    ) -> Option<SharedKey> {
        let mut shared = SharedKey::default();
        // Public: the caller learns it.
        secret::reveal(self.open(backend, set, key, ciphertext, &mut shared)).then_some(shared)
    }

    /// The key in `ciphertext`. If that is not valid, the result is its [`Self::rejection_key`].
    pub fn decapsulate(
        &self,
        backend: Backend,
        seed: NamedSeed<'_>,
        key: &DecryptionKey,
        ciphertext: &[u8],
    ) -> SharedKey {
        let mut shared = self.rejection_key(seed, ciphertext);
        self.open(backend, seed.set, key, ciphertext, &mut shared);
        shared
    }

    /// The key that [`Self::decapsulate`] returns for a ciphertext that is not valid. It is a hash of the
    /// seed and the ciphertext, so it looks random to the sender.
    pub fn rejection_key(&self, seed: NamedSeed<'_>, ciphertext: &[u8]) -> SharedKey {
        let mut shared = SharedKey::default();
        stream("mqsig reject", seed.set, [seed.bytes, ciphertext]).read(&mut *shared);
        shared
    }

    /// Looks for a plaintext whose confirmation is the ciphertext's. If there is one, writes its key to
    /// `shared` and returns a mask of ones. Otherwise returns zero.
    fn open(
        &self,
        backend: Backend,
        set: &str,
        key: &DecryptionKey,
        ciphertext: &[u8],
        shared: &mut SharedKey,
    ) -> u64 {
        let Ok((value, wanted)) = self.split(ciphertext) else { return 0 };
        let mut found = 0;
        for candidate in key.candidates(backend, &value) {
            let (plaintext, last) = candidate.split_at(candidate.len() - 1);
            let (own, confirmation) = derive(set, plaintext, &value);
            let error = confirmation.iter().zip(wanted).fold(last[0], |any, (a, b)| any | a ^ b);
            let mask = !secret::nonzero_mask(error);
            shared.iter_mut().zip(*own).for_each(|(byte, own)| *byte ^= (*byte ^ own) & mask as u8);
            found |= mask;
        }
        found
    }

    /// Decodes a ciphertext into the public map's value and the confirmation.
    fn split<'a>(&self, ciphertext: &'a [u8]) -> Result<(Elements, &'a [u8; LEN]), DecodeError> {
        let shape = self.parameters.shape();
        let (packed, confirmation) = ciphertext.split_last_chunk().ok_or(DecodeError::Length)?;
        let mut value = Elements::zero(shape.equations());
        shape.field().unpack(packed, &mut value).map(|()| (value, confirmation))
    }
}

impl Describe for Kem {
    fn write(&self, level: usize, out: &mut dyn fmt::Write) -> fmt::Result {
        self.parameters.write(level, out)
    }
}

impl Define for Kem {
    fn read(words: &mut Words<'_>) -> Result<Option<Self>, DefinitionError> {
        let "multihfe" = words.family else { return Ok(None) };
        let degree = words.number("degree")?;
        words.only_field(31, "31 in this family")?;
        let parameters = Parameters::multi_hfe(words.number("unknowns")?, degree);
        parameters.map(Self::new).map_err(|error| DefinitionError::Invalid(error.message()))
    }
}

/// The key that a plaintext stands for, and its confirmation.
fn derive(set: &str, plaintext: &[u8], value: &[u8]) -> (SharedKey, [u8; LEN]) {
    let mut stream = stream("mqsig kem", set, [plaintext, value]);
    let (mut key, mut confirmation) = (SharedKey::default(), [0; LEN]);
    stream.read(&mut *key);
    stream.read(&mut confirmation);
    (key, confirmation)
}

/// SHAKE256 of a label, the set's name and two strings.
fn stream(label: &str, set: &str, [first, second]: [&[u8]; 2]) -> Xof {
    Level::L256.xof(&[label.as_bytes(), b"\0", set.as_bytes(), b"\0", first, second])
}
