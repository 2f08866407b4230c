//! Where the rows of P1 and P2 come from: a stored key, or the AES stream of a public seed.

use aes::{
    Aes128Enc, Block,
    cipher::{BlockCipherEncrypt, KeyInit},
};
use simd::{AesCounter, Backend, Buffer};

use super::{Band, Layout, SLACK};

const CHUNK: usize = AesCounter::CHUNK;

/// The stream whose block c is the AES-128 encryption of a first block XOR the big-endian number c.
pub struct Stream(Cipher);

#[allow(clippy::large_enum_variant, reason = "a stream lives on the stack, for one operation")]
enum Cipher {
    Ours(AesCounter),
    Library(Aes128Enc, u128),
}

impl Stream {
    pub fn new(backend: Backend, key: &[u8; 16], start: &[u8; 16]) -> Self {
        Self(AesCounter::new(backend, key, start).map_or_else(
            || Cipher::Library(Aes128Enc::new(key.into()), u128::from_be_bytes(*start)),
            Cipher::Ours,
        ))
    }

    /// Writes the start of the stream.
    pub fn write(&self, out: &mut [u8]) {
        let (whole, rest) = out.split_at_mut(out.len() / CHUNK * CHUNK);
        let mut last = [0; CHUNK];
        self.fill(0, whole);
        self.fill(whole.len(), &mut last);
        rest.copy_from_slice(&last[..rest.len()]);
    }

    /// Writes whole chunks of the stream, from byte `position` on.
    fn fill(&self, position: usize, out: &mut [u8]) {
        match &self.0 {
            Cipher::Ours(counter) => counter.fill(position, out),
            Cipher::Library(cipher, start) => {
                let blocks = out.as_chunks_mut().0;
                for (counter, block) in (position as u128 / 16..).zip(blocks.iter_mut()) {
                    *block = (start ^ counter).to_be_bytes();
                }
                cipher.encrypt_blocks(Block::cast_slice_from_core_mut(blocks));
            }
        }
    }
}

/// Matrices that follow each other, handed out a band of rows at a time.
pub struct Source<'a> {
    /// The most rows in a band.
    band_rows: usize,
    /// The bytes that have been handed out.
    position: usize,
    form: Form<'a>,
}

#[allow(clippy::large_enum_variant, reason = "a source lives on the stack, for one operation")]
enum Form<'a> {
    Stored(&'a [u8]),
    /// With the most bytes in a band, unless two rows take more.
    Streamed(Stream, usize),
}

impl<'a> Source<'a> {
    pub fn stored(bytes: &'a [u8], band_rows: usize) -> Self {
        Self { band_rows, position: 0, form: Form::Stored(bytes) }
    }

    /// The expansion of a public seed.
    pub fn streamed(backend: Backend, seed: &[u8; 16], band_rows: usize, band_len: usize) -> Self {
        let form = Form::Streamed(Stream::new(backend, seed, &[0; 16]), band_len);
        Self { band_rows, position: 0, form }
    }

    /// Hands the next matrix to `work`. A band starts at an even row, and its bytes may go on past its last.
    pub fn for_each_band(&mut self, layout: Layout, mut work: impl FnMut(Band<'_>)) {
        let (origin, band_rows) = (self.position, self.band_rows.min(layout.rows()));
        self.position += layout.len();
        let (stream, band_len) = match &self.form {
            Form::Streamed(stream, len) => {
                (stream, (*len).min(band_rows * layout.width()).max(2 * layout.width()))
            }
            Form::Stored(bytes) => {
                return layout.cut(band_rows).for_each(|rows| {
                    let bytes = &bytes[origin + layout.offset(rows.start)..];
                    work(Band { layout, first: rows.start, end: rows.end, bytes });
                });
            }
        };

        // The window starts at the chunk that holds the band's first byte.
        let mut window = Buffer::zeroed(band_len.min(layout.len()) + 2 * CHUNK + 3 * SLACK);
        let (mut first, mut filled) = (0, 0);
        while first < layout.rows() {
            let fits = |end: &usize| layout.offset(*end) - layout.offset(first) <= band_len;
            let ends =
                (1..=band_rows.div_ceil(2)).map(|pairs| layout.rows().min(first + 2 * pairs));
            let end = ends.take_while(fits).last().expect("two rows fit");

            let position = origin + layout.offset(first);
            let start = position % CHUNK;
            let kept = if first == 0 { 0 } else { start.next_multiple_of(CHUNK) };
            window.copy_within(filled - kept..filled, 0);
            filled = (start + layout.offset(end) - layout.offset(first)).next_multiple_of(CHUNK);
            stream.fill(position - start + kept, &mut window[kept..filled]);
            work(Band { layout, first, end, bytes: &window[start..] });
            first = end;
        }
    }
}
