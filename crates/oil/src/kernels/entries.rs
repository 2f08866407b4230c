//! Rows and columns of entries, and their sums.

use simd::{Backend, Kernel, Simd, Vector, window_mut};

use super::band::{load_padded, places};

/// `count` entries of `len` bytes, which start `stride` bytes apart.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    pub bytes: &'a [u8],
    pub len: usize,
    pub stride: usize,
    pub count: usize,
}

impl<'a> Entries<'a> {
    /// Entries that lie end to end.
    #[inline]
    pub fn row(bytes: &'a [u8], len: usize, count: usize) -> Self {
        Self { bytes, len, stride: len, count }
    }

    /// The first `count` entries, and the others.
    pub fn split_at(self, count: usize) -> (Self, Self) {
        let bytes = &self.bytes[count * self.stride..];
        (Self { count, ..self }, Self { bytes, count: self.count - count, ..self })
    }
}

/// Adds entry i of `a` to entry i of `b`, for each i, and writes the results end to end. It overwrites the
/// slack of `sums`.
pub fn add_entries(backend: Backend, a: Entries<'_>, b: Entries<'_>, sums: &mut [u8]) {
    assert!(a.len == b.len && a.count == b.count);
    backend.run(Add(a, b, sums));
}

struct Add<'a>(Entries<'a>, Entries<'a>, &'a mut [u8]);

impl Kernel for Add<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    /// An entry's last register can spill past the entry's end. That needs no mask, because the next entry
    /// is written over the spilled bytes.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self(a, b, sums) = self;
        for entry in 0..a.count {
            for place in places::<S>(a.len) {
                let sum = load_padded(simd, a.bytes, entry * a.stride + place)
                    ^ load_padded(simd, b.bytes, entry * b.stride + place);
                sum.store_bytes(window_mut(sums, entry * a.len + place, 8 * S::LANES));
            }
        }
    }
}
