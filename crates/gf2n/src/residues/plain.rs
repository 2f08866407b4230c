//! Moving elements between the slots of a workspace and planes of residues.

use core::ops::Range;

use simd::Buffer;

use super::{
    Residues,
    bases::LEAST_SIZE,
    planes::{CAPACITY, ORIGIN, Plane, Planes},
    reduction::Reducer,
};
use crate::{
    Field,
    batch::{Run, Workspace},
};

/// The number of bytes in which a plain element is held.
pub fn bytes(field: &Field) -> usize {
    field.degree().max(LEAST_SIZE).div_ceil(8)
}

/// An array of plain elements, through which they pass between a workspace and residues.
///
/// It is held by words for the workspace, and by bytes for the matrices. It starts as zeros.
pub struct PlainArray<'a> {
    field: &'a Field,
    words: Buffer,
    bytes: Planes,
}

impl<'a> PlainArray<'a> {
    pub fn new(field: &'a Field) -> Self {
        let words = Buffer::zeroed(field.words() * CAPACITY);
        Self { field, words, bytes: Planes::zeroed(bytes(field)) }
    }

    /// Plane i holds byte i of each element.
    pub fn planes(&self) -> &[Plane] {
        self.bytes.get()
    }

    /// Sets some elements of the array to zero.
    pub fn clear(&mut self, elements: Range<usize>) {
        self.bytes.get_mut().iter_mut().for_each(|plane| plane[ORIGIN..][elements.clone()].fill(0));
    }

    /// Copies slot i of `source` to element `place(i)` of the array.
    pub fn put(&mut self, space: &mut Workspace<'_>, source: Run, place: impl Fn(usize) -> usize) {
        self.check_field(space);
        space.export(source, &mut self.words, CAPACITY);
        let (whole, rest) = self.bytes.get_mut().as_chunks_mut::<8>();
        for index in 0..source.len() {
            let at = ORIGIN + place(index);
            let mut words =
                self.words[index..].iter().step_by(CAPACITY).map(|word| word.to_le_bytes());
            let put = |planes: &mut [Plane], bytes: [u8; 8]| {
                planes.iter_mut().zip(bytes).for_each(|(plane, byte)| plane[at] = byte);
            };
            whole.iter_mut().for_each(|planes| put(planes, words.next().unwrap_or_default()));
            put(rest, words.next().unwrap_or_default());
        }
    }

    /// Converts some elements of the array to residues, at the same places in `planes`.
    pub fn store(&self, reducer: &mut Reducer<'_>, planes: &mut [Plane], elements: Range<usize>) {
        let second = &mut planes[reducer.residues.second_planes()];
        reducer.residues.from_bytes.apply(self.bytes.get(), second, elements.clone());
        reducer.complete(planes, elements);
    }

    /// Converts the residues in `planes`, from element `start` on, into the slots of `out`.
    ///
    /// This overwrites the array from that element on.
    pub fn load(
        &mut self,
        residues: &Residues<'_>,
        planes: &[Plane],
        start: usize,
        space: &mut Workspace<'_>,
        out: Run,
    ) {
        self.check_field(space);
        let second = &planes[residues.second_planes()];
        residues.to_bytes.apply(second, self.bytes.get_mut(), start..start + out.len());
        let words = self.words.chunks_exact_mut(CAPACITY).zip(self.bytes.get().chunks(8));
        for (index, (words, planes)) in words.enumerate() {
            // Only a hardware fault can set a bit from the degree on, but a workspace must never see
            // one.
            let mask = !0 >> (64 * index + 64).saturating_sub(space.field().degree());
            for (at, word) in (ORIGIN + start..).zip(&mut words[..out.len()]) {
                let byte = |index: usize| planes.get(index).map_or(0, |plane| plane[at]);
                *word = u64::from_le_bytes(core::array::from_fn(byte)) & mask;
            }
        }
        space.import(out, &self.words, CAPACITY);
    }

    fn check_field(&self, space: &Workspace<'_>) {
        let (own, other) = (self.field, space.field());
        assert!(own.degree() == other.degree() && own.taps() == other.taps(), "the fields differ");
    }
}
