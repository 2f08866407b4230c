//! Finding the one PEM block in a text.
//!
//! RFC 7468 lets a file have any white space, and any text around its block. The PEM crates that accept all
//! of that are unfit for secret keys: they decode by table look-ups, and leave copies in memory. So this
//! module finds the block itself.

use alloc::{format, string::String};
use core::ops::Range;

use memchr::{memchr2, memmem, memrchr2};
use scheme::{DefinitionError, Words};

use crate::error::Error;

const BEGIN: &[u8] = b"-----BEGIN ";
const END: &[u8] = b"-----END ";
const DASHES: &[u8] = b"-----";
/// The name of the one header that a block may have.
pub const PARAMETERS: &str = "Parameters:";
pub const BOM: &[u8] = "\u{feff}".as_bytes();

const QUOTED: &str = "its lines are quoted as in an e-mail; remove the \">\" before each";

/// The characters of a line that we write.
pub const LINE: usize = 64;

/// The longest label that is read. None of ours has more than 70 characters.
const MAX_LABEL: usize = 100;

/// A PEM block, whose contents are not decoded yet.
pub struct Block<'a> {
    pub label: &'a str,
    /// The value of the header, if there is one.
    pub parameters: Option<&'a str>,
    /// Base64 and white space.
    pub body: &'a [u8],
    /// Where the body starts in the text.
    offset: usize,
}

impl<'a> Block<'a> {
    /// The text's one block. This allocates nothing.
    pub fn find(text: &'a [u8]) -> Result<Self, Error> {
        let begin = line_with(text, BEGIN).ok_or_else(|| why_no_block(text))?;
        let rest = &text[begin.end..];
        let end = line_with(rest, END)
            .ok_or_else(|| bad("it is cut off before its END line, or has lost its line breaks"))?;
        if line_with(&rest[end.end..], BEGIN).is_some() {
            return Err(bad("it holds more than one block"));
        }
        let label = label_of(&text[begin.clone()], "BEGIN")?;
        if label_of(&rest[end.clone()], "END")? != label {
            return Err(bad("its BEGIN and END lines have different labels"));
        }
        let (parameters, body) = split_header(&rest[..end.start])?;
        Ok(Self { label, parameters, body, offset: begin.end + end.start - body.len() })
    }

    pub fn body_range(&self) -> Range<usize> {
        self.offset..self.offset + self.body.len()
    }
}

/// The first and the last line of a block.
pub fn boundaries(label: &str) -> [String; 2] {
    ["BEGIN", "END"].map(|word| format!("-----{word} {label}-----\n"))
}

/// The header's value if a block's `inside` starts with one, and what follows.
fn split_header(inside: &[u8]) -> Result<(Option<&str>, &[u8]), Error> {
    let Some(rest) = inside.trim_ascii_start().strip_prefix(PARAMETERS.as_bytes()) else {
        return Ok((None, inside));
    };
    let (value, body) = rest.split_at(memchr2(b'\r', b'\n', rest).unwrap_or(rest.len()));
    if value.trim_ascii().len() > Words::MAX_LEN {
        return Err(DefinitionError::TooLong.into());
    }
    let value = str::from_utf8(value.trim_ascii()).ok().filter(|value| value.is_ascii());
    Ok((Some(value.ok_or_else(|| bad("its parameters are not ASCII"))?), body))
}

/// An error that explains why `body` could not be decoded. If no common mistake fits, it says only that.
/// It never quotes the body, which may be secret.
pub fn why_undecodable(body: &[u8]) -> Error {
    bad(if body.trim_ascii().is_empty() {
        "there is nothing between its BEGIN and END lines"
    } else if body.contains(&b':') {
        "it has a header such as \"Comment:\" below its BEGIN line; move that above the line"
    } else if body.windows(2).any(|pair| pair[0] == b'=' && pair[1].is_ascii_digit())
        && memmem::find(body, b"=3D").is_none()
    {
        "its Base64 has a word such as \"n=23\"; a \"Parameters:\" header must be on one line"
    } else if body.contains(&b'>') {
        QUOTED
    } else if !body.is_ascii() {
        "its Base64 has a character that is not ASCII, such as a no-break space"
    } else if memmem::find(body, b"=3D").is_some() {
        "its Base64 has \"=3D\" for \"=\", as in an e-mail's source; copy it from the displayed message"
    } else {
        "PEM Base64 error: invalid Base64 encoding"
    })
}

/// The first line that starts with `marker`, without its line end.
fn line_with(text: &[u8], marker: &[u8]) -> Option<Range<usize>> {
    let mut from = 0;
    loop {
        // A search for the whole marker would branch on the letters of a secret body. Base64 has no dash.
        let mut dashes = memmem::find_iter(&text[from..], DASHES).map(|offset| from + offset);
        let found = dashes.find(|&dash| text[dash..].starts_with(marker))?;
        let start = memrchr2(b'\r', b'\n', &text[..found]).map_or(0, |before| before + 1);
        let end = memchr2(b'\r', b'\n', &text[found..]).map_or(text.len(), |len| found + len);
        if trim(&text[start..found]).is_empty() {
            return Some(start..end);
        }
        from = end;
    }
}

/// The label in a boundary `line`. `name` is `BEGIN` or `END`.
fn label_of<'a>(line: &'a [u8], name: &str) -> Result<&'a str, Error> {
    let rest = trim(line).get(DASHES.len() + name.len() + 1..).unwrap_or_default();
    let refuse = |cause: &str| Error::Pem(format!("its {name} line {cause}"));
    let len = memmem::find(rest, DASHES).ok_or_else(|| refuse("does not end in five dashes"))?;
    if len > MAX_LABEL {
        return Err(refuse(&format!("has a label of more than {MAX_LABEL} characters")));
    }
    if len + DASHES.len() < rest.len() {
        return Err(refuse("has text after its last dashes; put that on a line of its own"));
    }
    let label = str::from_utf8(&rest[..len]).ok().filter(|label| label.is_ascii());
    label.ok_or_else(|| refuse("has a label that is not ASCII"))
}

fn why_no_block(text: &[u8]) -> Error {
    match memmem::find(text, b"-----BEGIN MQSIG ") {
        None if memmem::find(text, b"-\0B\0E\0G\0I\0N\0").is_some() => {
            bad("it is UTF-16 without a byte-order mark; save it as UTF-8")
        }
        None => Error::NotPem,
        Some(found) if text[..found].trim_ascii_end().ends_with(b">") => bad(QUOTED),
        Some(_) => bad("it has text before \"-----BEGIN\" on the same line; remove that"),
    }
}

/// A line without indentation, trailing space or a byte-order mark.
pub fn trim(line: &[u8]) -> &[u8] {
    line.strip_prefix(BOM).unwrap_or(line).trim_ascii()
}

/// RFC 7468 counts the vertical tab as white space, and Rust does not.
#[inline]
pub fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0x0b
}

fn bad(cause: &str) -> Error {
    Error::Pem(String::from(cause))
}
