#![doc = include_str!("vartime.md")]

mod buckets;
mod reader;
mod subsets;
mod words;

use simd::{Backend, secret::Public};

pub use self::reader::READ_AHEAD;
use self::{buckets::Buckets, reader::Reader, subsets::Subsets, words::with_words};
use crate::{Field, Shape, Stream, layout::Head};

/// The most bytes in an entry.
const MAX_ENTRY: usize = 128;

/// The most variables.
const MAX_VARIABLES: usize = 384;

/// A public map in the order of its encoding, for a verifier. It uses no heap. **Its time and its addresses show its
/// inputs**, so those must be [`Public`].
///
/// Its methods panic if an entry has over 128 bytes, or if there are over 384 variables.
#[derive(Clone, Copy)]
pub struct VartimeMap<'a> {
    pub(crate) shape: Shape,
    pub(crate) head: Head<'a>,
    pub(crate) p3: &'a [u8],
}

impl<'a> VartimeMap<'a> {
    /// The map of a compact or a full key. Panics unless `key` has that length.
    pub fn new(shape: Shape, compact: bool, key: &'a [u8]) -> Self {
        assert_eq!(key.len(), shape.key_len(compact));
        let (start, p3) = key.split_at(key.len() - shape.p3().len());
        let head =
            start.try_into().ok().filter(|_| compact).map_or(Head::Stored(start), Head::Seed);
        Self { shape, head, p3 }
    }

    /// Adds the value at the packed vector that starts `input` to the entry `sum`.
    pub fn add_value(&self, backend: Backend, input: Public<'_>, sum: &mut [u8]) {
        self.with_blocks(backend, |blocks| {
            with_words(self.shape.entry_len(), Buckets { blocks, input, sum });
        });
    }

    /// Evaluates the map at each pair of the `count` packed vectors that start `vectors`. This is for GF(16).
    ///
    /// `take` gets each i ≥ j, with the entry sᵢᵀ·P·sⱼ + sⱼᵀ·P·sᵢ. If i = j, it gets only one of those terms. The
    /// first n entries of `linear` are a linear map Λ, and Λ(sᵢ) is added to the entry for i and 0.
    pub fn for_each_pair(
        &self,
        backend: Backend,
        vectors: Public<'_>,
        count: usize,
        linear: Option<&Stream>,
        take: &mut dyn FnMut(usize, usize, &[u8]),
    ) {
        assert_eq!(self.shape.field(), Field::Gf16);
        self.with_blocks(backend, |blocks| {
            with_words(self.shape.entry_len(), Subsets { blocks, vectors, count, linear, take });
        });
    }

    #[inline(always)]
    fn with_blocks(&self, backend: Backend, work: impl FnOnce(Blocks<'_>)) {
        let (Self { shape, head, p3 }, stream) = (*self, &mut None);
        assert!(shape.entry_len() <= MAX_ENTRY && shape.variables() <= MAX_VARIABLES);
        let head = match head {
            Head::Stored(bytes) => Origin::Stored(bytes),
            Head::Seed(seed) => Origin::Streamed(stream.insert(Stream::new(
                backend,
                seed,
                &[0; 16],
                shape.head_len() + READ_AHEAD,
            ))),
        };
        work(Blocks { shape, head, p3: Origin::Stored(p3) });
    }
}

/// Where entries come from.
#[derive(Clone, Copy)]
enum Origin<'a> {
    Stored(&'a [u8]),
    Streamed(&'a Stream),
}

/// The three blocks of a map, ready to be read.
#[derive(Clone, Copy)]
struct Blocks<'a> {
    shape: Shape,
    head: Origin<'a>,
    p3: Origin<'a>,
}

impl<'a> Blocks<'a> {
    fn reader(&self) -> Reader<'a> {
        Reader::new(self.shape.entry_len())
    }
}
