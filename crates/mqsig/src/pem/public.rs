//! Base64 for contents that are public. A public key has megabytes, and needs no constant time.

use alloc::{format, string::String, vec::Vec};

use base64::{Engine, engine::general_purpose};

use super::block::{BOM, is_space, why_undecodable};
use crate::Error;

/// The characters of a line that we write.
const LINE: usize = 64;

/// The characters that are converted at a time, so that they stay in the cache.
const CHUNK: usize = 64 * LINE;

/// The crate's vector code needs `std` to ask the CPU.
#[cfg(all(feature = "std", target_arch = "x86_64"))]
fn engine() -> impl Engine {
    base64::engine::Simd::standard(general_purpose::PAD)
}

#[cfg(not(all(feature = "std", target_arch = "x86_64")))]
fn engine() -> impl Engine {
    general_purpose::STANDARD
}

/// The whole block.
pub fn encode(label: &str, bytes: &[u8]) -> String {
    let (begin, end) = (format!("-----BEGIN {label}-----\n"), format!("-----END {label}-----\n"));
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

/// Decodes a block's body over itself, and returns the start of it that holds the contents.
pub fn decode_in_place(body: &mut [u8]) -> Result<&[u8], Error> {
    let (engine, mut symbols) = (engine(), [0; CHUNK + LINE]);
    let (mut read, mut held, mut written) = (0, 0, 0);
    loop {
        while held <= CHUNK && read < body.len() {
            let (taken, kept) = gather(&body[read..], &mut symbols[held..]);
            (read, held) = (read + taken, held + kept);
        }
        let chunk = &symbols[..held.min(CHUNK)];
        let decoded = match engine.decode_slice(chunk, &mut body[written..read]) {
            // Padding may only end the last chunk.
            Ok(len) if len == CHUNK / 4 * 3 || (len > 0 && held <= CHUNK) => len,
            _ => return Err(why_undecodable(chunk, "PEM Base64 error: invalid Base64 encoding")),
        };
        written += decoded;
        if held <= CHUNK {
            return Ok(&body[..written]);
        }
        symbols.copy_within(CHUNK..held, 0);
        held -= CHUNK;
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
