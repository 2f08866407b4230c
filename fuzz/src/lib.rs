//! What the fuzz targets share.

use mqsig::Set;

/// The set that a byte picks.
pub fn pick_set(choice: u8) -> &'static Set {
    Set::all()[usize::from(choice) % Set::all().len()]
}

/// `len` bytes that end with `tail`, so that short inputs reach the end of a long encoding.
pub fn stretch(tail: &[u8], fill: u8, len: usize) -> Vec<u8> {
    let (mut bytes, kept) = (vec![fill; len], tail.len().min(len));
    bytes[len - kept..].copy_from_slice(&tail[..kept]);
    bytes
}
