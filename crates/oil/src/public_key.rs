//! A public map that owns its bytes.

use alloc::{vec, vec::Vec};
use core::{fmt, ops::Deref};

use simd::Backend;

use crate::{PUBLIC_SEED_LEN, PublicMap, Shape};

/// A public key in one of two forms. A *full* key holds P1, P2 and P3. A *compact* key holds P3, and the
/// seed that P1 and P2 are expanded from.
///
/// Every byte string of the right length is a valid key.
#[derive(Clone)]
pub struct PublicKey {
    shape: Shape,
    bytes: Aligned,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Full,
    Compact,
    /// A compact key that has been expanded. `bytes` holds the full key, and the seed is kept so that the
    /// key can still be encoded in its compact form.
    Prepared([u8; PUBLIC_SEED_LEN]),
}

impl PublicKey {
    /// Makes a key without a copy: `write` gets the key's own zeroed memory, and fills it with the
    /// encoding.
    pub fn from_writer(shape: Shape, compact: bool, write: impl FnOnce(&mut [u8])) -> Self {
        let bytes =
            Aligned::written(if compact { shape.compact_len() } else { shape.full_len() }, write);
        Self { shape, bytes, form: if compact { Form::Compact } else { Form::Full } }
    }

    /// The key with this encoding, or `None` if its length is wrong.
    pub fn from_bytes(shape: Shape, compact: bool, bytes: &[u8]) -> Option<Self> {
        let (form, len) = if compact {
            (Form::Compact, shape.compact_len())
        } else {
            (Form::Full, shape.full_len())
        };
        (bytes.len() == len).then(|| Self { shape, bytes: Aligned::copy_of(bytes), form })
    }

    /// The encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        match self.form {
            Form::Full | Form::Compact => self.bytes.to_vec(),
            Form::Prepared(seed) => {
                [&seed, &self.bytes[self.bytes.len() - self.shape.p3().len()..]].concat()
            }
        }
    }

    /// The public map, which borrows this key's bytes.
    pub fn map(&self) -> PublicMap<'_> {
        let map = match self.form {
            Form::Compact => PublicMap::compact(self.shape, &self.bytes),
            Form::Full | Form::Prepared(_) => PublicMap::full(self.shape, &self.bytes),
        };
        map.expect("the length was checked")
    }

    /// Expands a compact key's P1 and P2 once, so that each evaluation need not. The new key still has the
    /// compact encoding. Returns `None` if this key already holds P1 and P2.
    pub fn prepare(&self, backend: Backend) -> Option<Self> {
        let seed = *self.bytes.first_chunk().filter(|_| matches!(self.form, Form::Compact))?;
        Some(Self {
            shape: self.shape,
            bytes: Aligned::written(self.shape.full_len(), |out| {
                self.map().write_full(backend, out)
            }),
            form: Form::Prepared(seed),
        })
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
