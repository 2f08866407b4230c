//! A public map that owns its bytes.

use alloc::{boxed::Box, vec, vec::Vec};
use core::{fmt, ops::Deref};

use once_cell::race::OnceBox;
use simd::{Backend, Buffer};

use crate::{PUBLIC_SEED_LEN, PublicMap, Shape, prepared_map::PreparedMap};

/// A public key in one of two forms. A *full* key holds P1, P2 and P3. A *compact* key holds P3, and the
/// seed that P1 and P2 are expanded from.
///
/// Every byte string of the right length is a valid key.
#[derive(Clone)]
pub struct PublicKey {
    shape: Shape,
    form: Form,
}

#[derive(Clone)]
enum Form {
    Encoded {
        bytes: Aligned,
        compact: bool,
    },
    /// With the public seed if the encoding is compact.
    Prepared(PreparedMap, Option<[u8; PUBLIC_SEED_LEN]>),
    /// A full key that comes straight from its secret. Most such keys are only written out, so it is held as the
    /// compact key, and is prepared when it is first evaluated. The compact key is wiped, because a full key does
    /// not contain its seed.
    Generated {
        compact: Buffer<u8>,
        backend: Backend,
        prepared: OnceBox<PreparedMap>,
    },
}

impl PublicKey {
    /// Makes a key without a copy: `write` gets the key's own zeroed memory, and fills it with the
    /// encoding.
    pub fn from_writer(shape: Shape, compact: bool, write: impl FnOnce(&mut [u8])) -> Self {
        let bytes = Aligned::written(shape.key_len(compact), write);
        Self { shape, form: Form::Encoded { bytes, compact } }
    }

    /// The full key that has this compact key.
    pub(crate) fn generated(shape: Shape, backend: Backend, compact: Buffer<u8>) -> Self {
        Self { shape, form: Form::Generated { compact, backend, prepared: OnceBox::new() } }
    }

    /// The key with this encoding, or `None` if its length is wrong.
    pub fn from_bytes(shape: Shape, compact: bool, bytes: &[u8]) -> Option<Self> {
        (bytes.len() == shape.key_len(compact)).then(|| Self {
            shape,
            form: Form::Encoded { bytes: Aligned::copy_of(bytes), compact },
        })
    }

    /// The encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        match &self.form {
            Form::Encoded { bytes, .. } => bytes.to_vec(),
            Form::Prepared(map, seed) => {
                let mut bytes = vec![0; self.shape.key_len(seed.is_some())];
                if let Some(seed) = seed {
                    bytes[..PUBLIC_SEED_LEN].copy_from_slice(seed);
                    map.write_p3(&mut bytes[PUBLIC_SEED_LEN..]);
                } else {
                    map.write_full(&mut bytes);
                }
                bytes
            }
            Form::Generated { compact, backend, .. } => self.read(compact, true).to_full(*backend),
        }
    }

    /// The public map, which borrows this key.
    pub fn map(&self) -> PublicMap<'_> {
        match &self.form {
            Form::Encoded { bytes, compact } => self.read(bytes, *compact),
            Form::Prepared(map, _) => PublicMap::prepared(map),
            Form::Generated { compact, backend, prepared } => {
                let prepare = || self.read(compact, true).prepare(*backend).expect("it is encoded");
                PublicMap::prepared(prepared.get_or_init(|| Box::new(prepare())))
            }
        }
    }

    fn read<'a>(&self, bytes: &'a [u8], compact: bool) -> PublicMap<'a> {
        let read = if compact { PublicMap::compact } else { PublicMap::full };
        read(self.shape, bytes).expect("the length was checked")
    }

    /// The same key in the form that is quickest to evaluate. That form holds P1 and P2, also for a compact key,
    /// and is a little larger than a full key. Returns `None` if this key evaluates in that form already.
    pub fn prepare(&self, backend: Backend) -> Option<Self> {
        let Form::Encoded { bytes, compact } = &self.form else { return None };
        let seed = bytes.first_chunk().copied().filter(|_| *compact);
        Some(Self { shape: self.shape, form: Form::Prepared(self.map().prepare(backend)?, seed) })
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicKey").field("shape", &self.shape).finish_non_exhaustive()
    }
}

/// Bytes that start on a cache line. Otherwise the speed of a key depends, by up to a third, on where the allocator
/// put it. They are public, so unlike a [`simd::Buffer`] they are not wiped.
struct Aligned {
    padded: Vec<u8>,
    start: usize,
}

const CACHE_LINE: usize = 64;

fn next_line(bytes: &[u8]) -> usize {
    bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE
}

impl Aligned {
    fn copy_of(bytes: &[u8]) -> Self {
        let mut padded = Vec::with_capacity(bytes.len() + CACHE_LINE);
        let start = next_line(&padded);
        padded.resize(start, 0);
        padded.extend_from_slice(bytes);
        Self { padded, start }
    }

    fn written(len: usize, write: impl FnOnce(&mut [u8])) -> Self {
        let mut padded = vec![0; len + CACHE_LINE];
        let start = next_line(&padded);
        padded.truncate(start + len);
        write(&mut padded[start..]);
        Self { padded, start }
    }
}

impl Clone for Aligned {
    fn clone(&self) -> Self {
        Self::copy_of(self)
    }
}

impl Deref for Aligned {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.padded[self.start..]
    }
}
