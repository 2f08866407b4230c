//! Telling when an argument is a secret key itself, so that no message repeats it.
//!
//! Messages end up in logs and bug reports. If a harmless argument is mistaken for a key, the only cost is
//! that a message does not show it.

use mqsig::Set;
use std::path::Path;

/// The digits of the shortest seed.
const SEED_DIGITS: usize = 32;

/// What a message says in place of such an argument.
pub fn stand_in(text: &str) -> &'static str {
    let has = |label: &str| text.contains(label) && !text.contains("PRIVATE KEY");
    if has("PUBLIC KEY-----") {
        "the text of a public key"
    } else if has("SIGNATURE-----") {
        "the text of a signature"
    } else if has("CIPHERTEXT-----") {
        "the text of a ciphertext"
    } else {
        "an argument that looks like a secret key (not shown)"
    }
}

/// Whether `path` is a secret that was given in place of a file's name.
pub fn is_in_path(path: &Path) -> bool {
    let text = path.to_string_lossy();
    // The program itself may have added this ending.
    let stem = text.strip_suffix(".sig").unwrap_or(&text);
    is_key(stem) && path.symlink_metadata().is_err() && !Path::new(stem).exists()
}

/// A report withholds less than a message does, because files are often named by their hashes.
pub fn is_a_pasted_key(path: &Path) -> bool {
    is_surely_a_key(&path.to_string_lossy()) && is_in_path(path)
}

/// Whether an argument that was not understood holds a secret, as `--seed0123...` does.
pub fn is_in_argument(text: &str) -> bool {
    let has_digits =
        text.split(|c: char| !c.is_ascii_hexdigit()).any(|run| run.len() >= SEED_DIGITS);
    (has_digits || is_key(text)) && !Path::new(text).exists()
}

/// Whether `text` is in a form that keys have, and that names do not. A hexadecimal seed cannot be told from a hash.
fn is_surely_a_key(text: &str) -> bool {
    // The last mark is how "-----BEGIN" starts when a whole PEM file is encoded in Base64.
    let marks = ["-----BEGIN", "PRIVATE KEY-----", "LS0tLS1CRUdJT"];
    marks.iter().any(|mark| text.contains(mark)) || is_pkcs8(text) || is_base64(text.trim())
}

fn is_key(text: &str) -> bool {
    is_surely_a_key(text) || is_hexadecimal(text) || is_binary(text)
}

fn is_hexadecimal(text: &str) -> bool {
    let text = text.strip_prefix("0x").unwrap_or(text);
    let mut digits = text.chars().filter(|&c| !c.is_whitespace() && c != ':');
    digits.clone().count() >= SEED_DIGITS && digits.all(|c| c.is_ascii_hexdigit())
}

/// Whether `text` looks like a seed in Base64, as between a secret key's BEGIN and END lines.
fn is_base64(text: &str) -> bool {
    let digits = text.trim_end_matches('=');
    // A path can have the same letters, but has few capitals and no padding.
    let capitals = digits.matches(|c: char| c.is_ascii_uppercase()).count();
    let is_as_long_as =
        |len: usize| (digits.len(), text.len()) == ((4 * len).div_ceil(3), 4 * len.div_ceil(3));
    digits.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '+' | '/'))
        && (digits != text || 8 * capitals >= digits.len())
        && Set::all_with_kem().iter().any(|set| is_as_long_as(set.seed_len()))
}

/// Whether `text` looks like the Base64 of a PKCS#8 file. Its version field follows a length of one to four
/// bytes, so Base64 can spell it in three ways.
fn is_pkcs8(text: &str) -> bool {
    let digits: String = text.split_whitespace().collect();
    let has_version =
        |start: &str| ["CAQ", "AgE", "IBA"].iter().any(|version| start.contains(version));
    digits.len() >= 48 && digits.starts_with('M') && digits.get(..12).is_some_and(has_version)
}

/// Whether `text` looks like a raw key, less any bytes that the shell dropped. Over half of all random bytes
/// are not text.
fn is_binary(text: &str) -> bool {
    let count = text.chars().count();
    let odd = text.chars().filter(|&c| c.is_control() || c == char::REPLACEMENT_CHARACTER).count();
    count >= 10 && odd >= 2 && 8 * odd >= count
}
