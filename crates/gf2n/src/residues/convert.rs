//! Moving elements between the slots of a workspace and planes of residues.

use simd::Buffer;

use super::{
    constants::BYTES,
    maps::Maps,
    planes::{CAPACITY, ORIGIN, Plane, Planes},
};
use crate::batch::{Run, Workspace};

/// The words of a plain element.
const WORDS: usize = BYTES.div_ceil(8);

/// Scratch memory for plain elements, by words and by bytes.
pub struct Converter {
    words: Buffer,
    bytes: Planes,
}

impl Converter {
    pub fn new() -> Self {
        Self { words: Buffer::zeroed(WORDS * CAPACITY), bytes: Planes::zeroed(BYTES) }
    }

    /// Begins a new array of `len` zeros.
    pub fn clear(&mut self, len: usize) {
        self.bytes.get_mut().iter_mut().for_each(|plane| plane[ORIGIN..][..len].fill(0));
    }

    /// Puts each slot of `source` in the array, at the place that its index is mapped to.
    pub fn put(&mut self, space: &mut Workspace<'_>, source: Run, place: impl Fn(usize) -> usize) {
        space.export(source, &mut self.words, CAPACITY);
        let words = self.words.chunks_exact(CAPACITY).take(space.field().words());
        for (words, planes) in words.zip(self.bytes.get_mut().chunks_mut(8)) {
            for (index, word) in words[..source.len()].iter().enumerate() {
                let at = ORIGIN + place(index);
                planes
                    .iter_mut()
                    .zip(word.to_le_bytes())
                    .for_each(|(plane, byte)| plane[at] = byte);
            }
        }
    }

    /// Stores the first `len` elements of the array as residues.
    pub fn store(&self, maps: &Maps, planes: &mut [Plane], len: usize) {
        maps.split(self.bytes.get(), planes, len);
    }

    /// Fills `out` with the stored elements from `start` on.
    pub fn load(
        &mut self,
        maps: &Maps,
        planes: &[Plane],
        start: usize,
        space: &mut Workspace<'_>,
        out: Run,
    ) {
        maps.join(planes, start, self.bytes.get_mut(), out.len());
        let words = self.words.chunks_exact_mut(CAPACITY).zip(self.bytes.get().chunks(8));
        for (index, (words, planes)) in words.enumerate().take(space.field().words()) {
            let words = &mut words[..out.len()];
            words.fill(0);
            for (byte, plane) in planes.iter().enumerate() {
                let column = words.iter_mut().zip(&plane[ORIGIN..]);
                column.for_each(|(word, &value)| *word |= u64::from(value) << (8 * byte));
            }
            // Only a fault can set a bit from the degree on, but a workspace must never see one.
            let mask = !0 >> (64 * index + 64).saturating_sub(space.field().degree());
            words.iter_mut().for_each(|word| *word &= mask);
        }
        space.import(out, &self.words, CAPACITY);
    }
}
