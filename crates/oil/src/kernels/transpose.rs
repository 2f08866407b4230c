//! Transposing a matrix over GF(16), sixteen rows at a time.

use simd::{Backend, Kernel, MAX_LANES, Simd, Vector, window_mut};

use super::{Entries, band::load_padded};

/// Writes the first `count` columns of the packed `rows` as rows, which start `stride` bytes apart. Each is padded with
/// zeros to whole words.
pub fn transpose(backend: Backend, rows: Entries<'_>, count: usize, out: &mut [u8], stride: usize) {
    backend.run(Transpose { rows, count, out, stride });
}

struct Transpose<'a> {
    rows: Entries<'a>,
    count: usize,
    out: &'a mut [u8],
    stride: usize,
}

impl Kernel for Transpose<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    /// Pairing two rows puts their even columns in one register and their odd columns in another, a byte for each
    /// column. Transposing the bytes of eight such registers then gives each column a word.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { rows, count, out, stride } = self;
        for (top, left) in (0..rows.count.div_ceil(16)).flat_map(|group| {
            (0..count.div_ceil(16 * S::LANES)).map(move |part| (16 * group, 16 * S::LANES * part))
        }) {
            let mut halves = [[simd.splat(0); 8]; 2];
            #[allow(clippy::needless_range_loop, reason = "it indexes both halves")]
            for pair in 0..8 {
                let mut two = [simd.splat(0); 2];
                for (row, register) in (top + 2 * pair..rows.count).zip(&mut two) {
                    *register = load_padded(simd, rows.bytes, row * rows.stride + left / 2);
                }
                [halves[0][pair], halves[1][pair]] = simd.swap_nibbles(two);
            }
            let mut words = [[0; MAX_LANES]; 16];
            for (parity, half) in halves.into_iter().enumerate() {
                for (index, register) in simd.transpose_lane_bytes(half).into_iter().enumerate() {
                    register.store(&mut words[2 * index + parity]);
                }
            }
            for column in 0..(count - left).min(16 * S::LANES) {
                window_mut(out, (left + column) * stride + top / 2, 8)
                    .copy_from_slice(&words[column % 16][column / 16].to_le_bytes());
            }
        }
    }
}
