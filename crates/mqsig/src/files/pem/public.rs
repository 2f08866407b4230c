//! Base64 for contents that are public. A public key has megabytes, and needs no constant time.

use alloc::{string::String, vec::Vec};

use base64::{Engine, engine::general_purpose};

use super::block::{BOM, LINE, boundaries, is_space, why_undecodable};
use crate::error::Error;

/// The characters that are converted at a time, so that they stay in the cache.
const CHUNK: usize = 64 * LINE;

/// The Base64 engine. The `base64` crate's vector code needs `std` to detect the CPU's features.
#[cfg(all(feature = "std", target_arch = "x86_64"))]
fn engine() -> &'static impl Engine {
    // This cell never waits, so a forked child cannot hang on a thread that it lacks.
    static ENGINE: once_cell::race::OnceBox<base64::engine::Simd> = once_cell::race::OnceBox::new();
    ENGINE.get_or_init(|| base64::engine::Simd::standard(general_purpose::PAD).into())
}

#[cfg(not(all(feature = "std", target_arch = "x86_64")))]
fn engine() -> &'static impl Engine {
    &general_purpose::STANDARD
}

/// Encodes `bytes` as a whole PEM block, with its BEGIN and END lines.
pub fn encode(label: &str, bytes: &[u8]) -> String {
    let [begin, end] = boundaries(label);
    let lines = bytes.len().div_ceil(LINE / 4 * 3);
    let mut text = Vec::with_capacity(begin.len() + lines * (LINE + 1) + end.len());
    text.extend(begin.bytes());
    let (engine, mut symbols) = (engine(), [0; CHUNK]);
    for piece in bytes.chunks(CHUNK / 4 * 3) {
        let len = engine.encode_slice(piece, &mut symbols).expect("a piece fits a chunk");
        for line in symbols[..len].chunks(LINE) {
            text.extend_from_slice(line);
            text.push(b'\n');
        }
    }
    text.extend(end.bytes());
    String::from_utf8(text).expect("labels and base64 are ASCII")
}

/// Decodes as much of a block's body as fits in `out`. Returns the length of the whole contents.
pub fn decode(body: &[u8], out: &mut [u8]) -> Result<usize, Error> {
    let (mut decoder, mut len) = (Decoder::new(), 0);
    while let Some(piece) = decoder.next(body)? {
        let room = out.get_mut(len..).unwrap_or_default();
        let kept = piece.len().min(room.len());
        room[..kept].copy_from_slice(&piece[..kept]);
        len += piece.len();
    }
    Ok(len)
}

/// Decodes a block's body in place, and returns the part of `body` that then holds the contents.
pub fn decode_in_place(body: &mut [u8]) -> Result<&[u8], Error> {
    let (mut decoder, mut len) = (Decoder::new(), 0);
    // A piece is shorter than the text that it came from, so it overwrites nothing unread.
    while let Some(piece) = decoder.next(body)? {
        body[len..][..piece.len()].copy_from_slice(piece);
        len += piece.len();
    }
    Ok(&body[..len])
}

/// Goes through a body, a chunk at a time.
struct Decoder {
    read: usize,
    /// The first `held` are base64 that was read and is not decoded yet.
    symbols: [u8; CHUNK + LINE],
    held: usize,
    piece: [u8; CHUNK / 4 * 3],
    finished: bool,
}

impl Decoder {
    fn new() -> Self {
        Self { read: 0, symbols: [0; _], held: 0, piece: [0; _], finished: false }
    }

    /// The next piece of the contents.
    fn next(&mut self, body: &[u8]) -> Result<Option<&[u8]>, Error> {
        if self.finished {
            return Ok(None);
        }
        while self.held <= CHUNK && self.read < body.len() {
            let (read, kept) = gather(&body[self.read..], &mut self.symbols[self.held..]);
            (self.read, self.held) = (self.read + read, self.held + kept);
        }
        self.finished = self.held <= CHUNK;
        let chunk = &self.symbols[..self.held.min(CHUNK)];
        let len = match engine().decode_slice(chunk, &mut self.piece) {
            // Padding may only end the last chunk.
            Ok(len) if len == self.piece.len() || (len > 0 && self.finished) => len,
            _ => return Err(why_undecodable(chunk)),
        };
        let used = chunk.len();
        self.symbols.copy_within(used..self.held, 0);
        self.held -= used;
        Ok(Some(&self.piece[..len]))
    }
}

/// Moves up to a line of `text` to `symbols`, without white space. Returns the bytes read and written.
#[inline]
fn gather(text: &[u8], symbols: &mut [u8]) -> (usize, usize) {
    let is_plain = |byte: &u8| (b'!'..=b'~').contains(byte);
    // With no early exit, the compiler tests a whole line at once.
    if let Some(line) = text.first_chunk::<LINE>()
        && line.iter().fold(true, |all, byte| all & is_plain(byte))
    {
        symbols[..LINE].copy_from_slice(line);
        return (LINE + text[LINE..].iter().take_while(|byte| is_space(byte)).count(), LINE);
    }
    match text {
        [byte, ..] if is_space(byte) => (1, 0),
        _ if text.starts_with(BOM) => (BOM.len(), 0),
        _ => {
            let len = 1 + text[1..].iter().take(LINE - 1).take_while(|byte| is_plain(byte)).count();
            symbols[..len].copy_from_slice(&text[..len]);
            (len, len)
        }
    }
}
