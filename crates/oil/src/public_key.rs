//! A public map that owns its bytes.

use alloc::{boxed::Box, vec, vec::Vec};
use core::fmt;

use once_cell::race::OnceBox;
use simd::{Backend, Buffer};

use crate::{
    PUBLIC_SEED_LEN, PublicMap, Shape, aligned::Aligned, kernels::Head, prepared_map::PreparedMap,
};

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
    /// With the public seed if the encoding is compact. Without the box, the smaller variants would have much unused
    /// room, which carries stale bytes of the stack where a key was made.
    Prepared(Box<PreparedMap>, Option<[u8; PUBLIC_SEED_LEN]>),
    /// The full key, which is the prepared form wherever a verifier reads that faster than strips. The seed is as above.
    Expanded(Aligned, Option<[u8; PUBLIC_SEED_LEN]>),
    /// A full key that comes straight from its secret. Most such keys are only written out, so it is held as the
    /// compact key, and P1 and P2 join that when it is first evaluated. The compact key is wiped, because a full
    /// key does not contain its seed.
    Generated {
        compact: Buffer<u8>,
        backend: Backend,
        head: OnceBox<Aligned>,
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
        Self { shape, form: Form::Generated { compact, backend, head: OnceBox::new() } }
    }

    /// The key with this encoding, or `None` if its length is wrong.
    pub fn from_bytes(shape: Shape, compact: bool, bytes: &[u8]) -> Option<Self> {
        let has_aligned_rows = shape.entry_len().is_multiple_of(32);
        let copy = if has_aligned_rows { Aligned::copy_of } else { Aligned::copy_like };
        (bytes.len() == shape.key_len(compact))
            .then(|| Self { shape, form: Form::Encoded { bytes: copy(bytes), compact } })
    }

    /// The encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        match &self.form {
            Form::Encoded { bytes, .. } | Form::Expanded(bytes, None) => bytes.to_vec(),
            Form::Expanded(bytes, Some(seed)) => [seed, &bytes[self.shape.head_len()..]].concat(),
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
            Form::Expanded(bytes, _) => self.read(bytes, false),
            Form::Generated { compact, backend, head } => {
                let (seed, p3) = compact.split_first_chunk().expect("it is longer");
                let expand = |out: &mut [u8]| Head::Seed(seed).write(*backend, out);
                let head =
                    head.get_or_init(|| Box::new(Aligned::written(self.shape.head_len(), expand)));
                PublicMap::encoded(self.shape, Head::Stored(head), p3)
            }
        }
    }

    fn read<'a>(&self, bytes: &'a [u8], compact: bool) -> PublicMap<'a> {
        let read = if compact { PublicMap::compact } else { PublicMap::full };
        read(self.shape, bytes).expect("the length was checked")
    }

    /// The same key in the form that is quickest to evaluate. That form holds P1 and P2, also for a compact key,
    /// and is up to 6% larger than a full key. Returns `None` if this key is in that form already.
    pub fn prepare(&self, backend: Backend) -> Option<Self> {
        let (map, seed) = match &self.form {
            Form::Encoded { bytes, compact } => {
                (self.map(), bytes.first_chunk().copied().filter(|_| *compact))
            }
            Form::Generated { compact, .. } => (self.read(compact, true), None),
            Form::Expanded(_, seed) => (self.map(), *seed),
            Form::Prepared(..) => return None,
        };
        // A signature needs as many oil variables as equations.
        let vectors = self.shape.equations().div_ceil(self.shape.oil());
        let form = match self.form {
            _ if !self.shape.favours_vartime(backend, vectors) => {
                Form::Prepared(map.prepare(backend)?.into(), seed)
            }
            Form::Expanded(..) | Form::Encoded { compact: false, .. } => return None,
            _ => Form::Expanded(
                Aligned::written(self.shape.full_len(), |out| map.write_full(backend, out)),
                seed,
            ),
        };
        Some(Self { shape: self.shape, form })
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicKey").field("shape", &self.shape).finish_non_exhaustive()
    }
}
