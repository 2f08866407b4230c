//! Text as Windows tools save it.

use alloc::{string::String, vec::Vec};

use zeroize::Zeroizing;

/// The text as UTF-8, if it starts with a UTF-16 byte-order mark. What is not UTF-16 becomes U+FFFD.
///
/// The text may be secret, so this leaves no other copy in memory.
pub fn from_utf_16(bytes: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    let (unit, rest): (fn([u8; 2]) -> u16, _) = match bytes {
        [0xff, 0xfe, rest @ ..] => (u16::from_le_bytes, rest),
        [0xfe, 0xff, rest @ ..] => (u16::from_be_bytes, rest),
        _ => return None,
    };
    let (pairs, odd_byte) = rest.as_chunks();
    let characters = || {
        let whole = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
        whole.chain(odd_byte.iter().map(|_| None)).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
    };
    let mut text = String::with_capacity(characters().map(char::len_utf8).sum());
    text.extend(characters());
    Some(text.into_bytes().into())
}
