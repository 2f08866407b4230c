//! Writing a quadratic map's encoding straight from its coefficients.

use simd::{Backend, secret};

use super::{Shape, intake::Intake};

/// Writes the encoding of a map, from its coefficients in the order of a
/// [`crate::QuadraticMapBuilder`].
///
/// Every call takes the same slice `out` of [`Shape::encoded_len`] bytes, whose earlier contents do
/// not matter. The encoder is constant-time, and wipes what it holds.
pub struct Encoder {
    intake: Intake,
    /// Where the next entry goes.
    position: usize,
}

impl Encoder {
    /// An encoder that has no coefficients yet.
    pub fn new(backend: Backend, shape: Shape) -> Self {
        Self { intake: Intake::new(backend, shape), position: shape.entry_bytes() }
    }

    /// Takes `count` coefficients, with word `w` of the `i`-th at `words[w * stride + i]`.
    pub fn extend(&mut self, out: &mut [u8], words: &[u64], stride: usize, count: usize) {
        self.intake.extend(words, stride, count, |entries, _| {
            entries.write(&mut out[self.position..]);
            self.position += entries.bytes();
        });
    }

    /// Completes the encoding, which is public from here on. Panics if a coefficient is missing.
    pub fn finish(self, out: &mut [u8]) {
        self.intake.assert_complete();
        let Intake { shape, constant, leftovers, .. } = &self.intake;
        let bytes = constant.0.iter().flat_map(|word| word.to_le_bytes());
        out[..shape.entry_bytes()].iter_mut().zip(bytes).for_each(|(out, byte)| *out = byte);
        let strings = shape.strings(constant, |j, k, word| leftovers.get(j, k, word));
        let packed = &mut out[self.position..];
        packed.copy_from_slice(&strings[..packed.len()]);
        secret::declassify(out);
    }
}
