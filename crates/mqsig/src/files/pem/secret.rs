//! Base64 for secret keys. It takes constant time, and leaves no copy in memory.

use alloc::{string::String, vec, vec::Vec};

use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

use super::block::{LINE, boundaries, is_space, trim, why_undecodable};
use crate::error::Error;

/// Encodes `bytes` as a whole PEM block, with its BEGIN and END lines.
pub fn encode(label: &str, bytes: &[u8]) -> String {
    let ([begin, end], mut line) = (boundaries(label), Zeroizing::new([0; LINE]));
    let pieces = bytes.chunks(LINE / 4 * 3);
    // The text never outgrows this capacity, so no reallocation leaves a copy behind.
    let mut text = String::with_capacity(begin.len() + pieces.len() * (LINE + 1) + end.len());
    text.push_str(&begin);
    for piece in pieces {
        text.push_str(Base64::encode(piece, &mut *line).expect("a piece fits a line"));
        text.push('\n');
    }
    text + &end
}

/// Decodes a block's body.
pub fn decode(body: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut symbols = Zeroizing::new(Vec::with_capacity(body.len()));
    let lines = body.split(|byte| matches!(byte, b'\r' | b'\n')).map(trim);
    symbols.extend(lines.flatten().filter(|byte| !is_space(byte)));

    let mut bytes = Zeroizing::new(vec![0; symbols.len() / 4 * 3]);
    let len = Base64::decode(&*symbols, &mut bytes).map_or(0, <[u8]>::len);
    bytes.truncate(len);
    if len == 0 { Err(why_undecodable(body)) } else { Ok(bytes) }
}
