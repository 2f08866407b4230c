//! Evaluation straight from the encoding.

use simd::Backend;

use super::{DecodeError, Shape, ones};
use crate::Bits;

/// A public map that is read where its encoding lies, with no copy and no allocation.
///
/// An evaluation is somewhat slower than a [`QuadraticMap`](super::QuadraticMap)'s, because rows
/// start at any address. For one signature that costs far less than decoding the map would.
#[derive(Clone, Copy)]
pub struct EncodedMap<'a> {
    pub(super) shape: Shape,
    pub(super) bytes: &'a [u8],
}

impl<'a> EncodedMap<'a> {
    /// Reads `bytes` as a map of this shape. It refuses exactly what
    /// [`decode`](super::QuadraticMap::decode) refuses.
    pub fn new(shape: Shape, bytes: &'a [u8]) -> Result<Self, DecodeError> {
        shape.check_encoding(bytes).map(|()| Self { shape, bytes })
    }

    /// The numbers of variables and equations.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The value at `input`, whose bits past the last variable must be zero. The time depends on the
    /// input.
    pub fn evaluate(&self, backend: Backend, input: &Bits) -> Bits {
        #[cfg(feature = "alloc")]
        if backend != Backend::PORTABLE || usize::BITS == 64 {
            return backend.run(super::encoded_strips::Evaluate { map: *self, input });
        }
        ones::evaluate(self, input)
    }
}
