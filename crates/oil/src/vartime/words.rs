//! Entries as arrays of words, and memory for them on the stack.

use crate::Field;

/// The most words in a *slice*, which is the part of an entry that a loop keeps in registers.
const MAX_WORDS: usize = 6;

/// An entry's last slice reaches fewer than this many bytes past its end. What it finds there stays in those
/// places of every sum, and is dropped at the end.
pub const OVERREAD: usize = 8 * MAX_WORDS;

/// Work that is compiled once for each length of a slice.
pub trait Work {
    /// The words of memory that it needs, if an entry is `slices` slices of `words` words.
    fn scratch_len(&self, words: usize, slices: usize) -> usize;

    /// `scratch` is zero.
    fn run<const WORDS: usize>(&mut self, slices: usize, scratch: &mut [u64]);
}

/// Cuts an entry of `len` bytes into as few slices as possible, and runs `work` with those.
#[inline(always)]
pub fn with_words(len: usize, mut work: impl Work) {
    let slices = len.div_ceil(8 * MAX_WORDS);
    let words = len.div_ceil(8 * slices).max(4);
    // The choice comes first, so that a program with one typed set keeps only one arm.
    let scratch_len = work.scratch_len(words, slices);
    match words {
        4 => on_stack(scratch_len, &mut |scratch| work.run::<4>(slices, scratch)),
        5 => on_stack(scratch_len, &mut |scratch| work.run::<5>(slices, scratch)),
        _ => on_stack(scratch_len, &mut |scratch| work.run::<MAX_WORDS>(slices, scratch)),
    }
}

/// Gives `work` at least `len` zero words. A stack frame has a fixed size, so there are several to choose from.
fn on_stack(len: usize, work: &mut dyn FnMut(&mut [u64])) {
    #[repr(align(16))]
    struct Aligned<T>(T);

    #[inline(never)]
    fn frame<const LEN: usize>(work: &mut dyn FnMut(&mut [u64])) {
        work(&mut Aligned([0; LEN]).0);
    }

    match len {
        ..=192 => frame::<192>(work),
        193..=640 => frame::<640>(work),
        641..=1152 => frame::<1152>(work),
        1153..=2304 => frame::<2304>(work),
        2305..=4608 => frame::<4608>(work),
        // The most vectors, variables and equations together need 7,728.
        _ => frame::<7744>(work),
    }
}

/// A loop over the words of a slice, written out. A build for size would not unroll it, and would take three times the
/// instructions.
macro_rules! for_each_word {
    ($place:ident in $words:ident => $body:block) => {
        for_each_word!($place in $words => $body, 0 1 2 3 4 5)
    };
    ($place:ident in $words:ident => $body:block, $($index:literal)+) => {{
        $(let $place: usize = $index; if $place < $words $body)+
    }};
}
pub(super) use for_each_word;

/// The slice that starts `bytes`.
#[inline(always)]
pub fn load<const WORDS: usize>(bytes: &[u8]) -> [u64; WORDS] {
    let (mut words, (bytes, _)) = ([0; WORDS], bytes[..8 * WORDS].as_chunks());
    for_each_word!(place in WORDS => { words[place] = u64::from_le_bytes(bytes[place]) });
    words
}

/// The bytes of some slices.
pub fn bytes_of(words: &[u64]) -> impl Iterator<Item = u8> {
    (0..8 * words.len()).map(|index| (words[index / 8] >> (index % 8 * 8)) as u8)
}

#[inline(always)]
pub fn add<const WORDS: usize>(mut a: [u64; WORDS], b: &[u64; WORDS]) -> [u64; WORDS] {
    for_each_word!(place in WORDS => { a[place] ^= b[place] });
    a
}

/// Multiplies each packed element by t.
#[inline(always)]
pub fn doubled<const WORDS: usize>(field: Field, mut words: [u64; WORDS]) -> [u64; WORDS] {
    for word in &mut words {
        *word = field.doubled(*word, |constant| constant);
    }
    words
}
