//! Transposition across vectors, by shifts and masks alone.

use simd::Simd;

/// Reads each group of `COUNT * UNIT` bits, across the `COUNT` vectors, as a square matrix of
/// `UNIT`-bit entries, and transposes it. Every stage swaps the off-diagonal quarters of blocks.
#[inline(always)]
pub fn transpose<S: Simd, const COUNT: usize, const UNIT: usize>(
    simd: S,
    rows: &mut [S::Vector; COUNT],
) {
    /// The low half of every group of 2, 4, ... 64 bits.
    const LOW_HALVES: [u64; 6] = [
        0x5555_5555_5555_5555,
        0x3333_3333_3333_3333,
        0x0f0f_0f0f_0f0f_0f0f,
        0x00ff_00ff_00ff_00ff,
        0x0000_ffff_0000_ffff,
        0x0000_0000_ffff_ffff,
    ];
    for stage in 0..COUNT.ilog2() {
        let distance = 1 << stage;
        let shift = (UNIT * distance) as u32;
        let mask = simd.splat(LOW_HALVES[shift.ilog2() as usize]);
        for pair in 0..COUNT / 2 {
            let upper = pair + (pair & !(distance - 1));
            let difference = ((rows[upper] >> shift) ^ rows[upper + distance]) & mask;
            rows[upper] ^= difference << shift;
            rows[upper + distance] ^= difference;
        }
    }
}
