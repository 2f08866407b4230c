//! Runs of up to eight packed elements, which may start in the middle of a byte. In a `u32`, as in a byte, the earlier
//! elements are the lower nibbles.

/// The bits of the first `count` elements.
#[inline(always)]
pub const fn mask(count: usize) -> u32 {
    ((1u64 << (4 * count)) - 1) as u32
}

/// `count` elements from element `start` on. Eight bytes must follow the byte of `start`.
#[inline(always)]
pub fn read(bytes: &[u8], start: usize, count: usize) -> u32 {
    let word = u64::from_le_bytes(*bytes[start / 2..].first_chunk().expect("spare bytes follow"));
    (word >> (start % 2 * 4)) as u32 & mask(count)
}

/// Writes runs of `count` elements end to end. They must fill `bytes`.
pub fn write(runs: impl IntoIterator<Item = u32>, count: usize, bytes: &mut [u8]) {
    let (mut runs, mut word, mut bits) = (runs.into_iter(), 0, 0);
    for byte in bytes {
        while bits < 8 {
            word |= u64::from(runs.next().expect("they fill the bytes")) << bits;
            bits += 4 * count;
        }
        (*byte, word, bits) = (word as u8, word >> 8, bits - 8);
    }
}

/// Takes runs from a stream of bytes, one after another.
#[derive(Clone)]
pub struct Reader<I> {
    bytes: I,
    word: u64,
    bits: usize,
}

impl<I: Iterator<Item = u8>> Reader<I> {
    pub fn new(bytes: I) -> Self {
        Self { bytes, word: 0, bits: 0 }
    }

    #[inline(always)]
    pub fn take(&mut self, count: usize) -> u32 {
        while self.bits < 4 * count {
            self.word |= u64::from(self.bytes.next().expect("the stream goes on")) << self.bits;
            self.bits += 8;
        }
        let run = self.word as u32 & mask(count);
        (self.word, self.bits) = (self.word >> (4 * count), self.bits - 4 * count);
        run
    }

    /// Skips `count` elements.
    pub fn skip(&mut self, count: usize) {
        (0..count / 8).for_each(|_| _ = self.take(8));
        self.take(count % 8);
    }
}

/// A reader of packed bytes.
pub fn of(bytes: &[u8]) -> Reader<impl Iterator<Item = u8>> {
    Reader::new(bytes.iter().copied())
}
