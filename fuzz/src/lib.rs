//! What the fuzz targets share.

mod toys;

use std::hash::{DefaultHasher, Hash, Hasher};

use mqsig::Backend;
pub use toys::{SETS, toy};

/// The item that a byte picks.
pub fn pick<T>(items: &[T], choice: u8) -> &T {
    &items[usize::from(choice) % items.len()]
}

/// The back end that a byte picks.
pub fn pick_backend(choice: u8) -> Backend {
    *pick(&Vec::from_iter(Backend::available()), choice)
}

/// True for one input in `count`, which then gets a slow check. A hash decides, because the fuzzer
/// would learn to set a flag and then spend nearly all its time there.
pub fn one_in(count: u64, input: impl Hash) -> bool {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    hasher.finish().is_multiple_of(count)
}

/// `len` bytes that end with `tail`, so that short inputs reach the end of a long encoding.
pub fn stretch(tail: &[u8], fill: u8, len: usize) -> Vec<u8> {
    let (mut bytes, kept) = (vec![fill; len], tail.len().min(len));
    bytes[len - kept..].copy_from_slice(&tail[..kept]);
    bytes
}

/// A position, and the bits to flip in the byte there.
pub type Change = (u16, u8);

/// `valid` with these changes.
pub fn edit(valid: &[u8], changes: &[Change]) -> Vec<u8> {
    let mut bytes = valid.to_vec();
    for &(position, change) in changes {
        bytes[usize::from(position) % valid.len()] ^= change;
    }
    bytes
}

/// Checks that `work` gives the same on every back end, and returns that.
pub fn on_every_backend<T: PartialEq>(mut work: impl FnMut(Backend) -> T) -> T {
    let expected = work(Backend::PORTABLE);
    for backend in Backend::available().filter(|&backend| backend != Backend::PORTABLE) {
        assert!(work(backend) == expected, "{backend} differs from portable");
    }
    expected
}

/// The same for one input in 16. The rest take the fastest back end, because `portable` signs slowly.
pub fn on_some_backends<T: PartialEq>(input: impl Hash, mut work: impl FnMut(Backend) -> T) -> T {
    if one_in(16, ("back ends", input)) { on_every_backend(work) } else { work(Backend::detect()) }
}
