//! The products of `small.rs` in vector registers. A back end without byte shuffles falls back on words.

use simd::{Kernel, MAX_LANES, Simd, Vector};

use crate::small::{self, Small};

/// The most words in the table of a byte map.
const TABLE_WORDS: usize = 8;

/// Small matrices on one back end, whose registers have at most 256 bits.
///
/// Its tables are made anew for each use. With static ones, one fault would mislead both a signer and its check.
pub struct Registers<S: Simd> {
    simd: S,
    /// For each element, the byte map that multiplies by it.
    maps: [[u64; TABLE_WORDS]; 16],
    /// For each bit, the shuffle's table that turns an element into the mask of that bit.
    masks: [S::Vector; 4],
}

#[inline(always)]
fn bytes_of(matrix: &Small) -> [u8; 32] {
    let mut bytes = [0; 32];
    for (bytes, row) in bytes.as_chunks_mut().0.iter_mut().zip(matrix) {
        *bytes = row.to_le_bytes();
    }
    bytes
}

#[inline(always)]
fn rows_of(bytes: &[u8; 32]) -> Small {
    let mut matrix = [0; 8];
    for (row, &bytes) in matrix.iter_mut().zip(bytes.as_chunks().0) {
        *row = u32::from_le_bytes(bytes);
    }
    matrix
}

impl<S: Simd> Registers<S> {
    const LEN: usize = 8 * S::LANES;

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let mut registers = Self { simd, maps: [[0; _]; _], masks: [simd.splat(0); 4] };
        if const { !S::HAS_SHUFFLES } {
            return registers;
        }
        let all = simd::secret::mask(1);
        // The images of a byte's eight bits under a product with 1.
        let images = small::multiples([0x0804_0201 & all as u32]);
        for (map, [images]) in registers.maps.iter_mut().zip(images) {
            let (images, mut tables) = (u64::from(images), [0; TABLE_WORDS * MAX_LANES]);
            simd.byte_maps(simd.splat(images | images << 36), &mut tables);
            map[..S::BYTE_MAP_WORDS].copy_from_slice(&tables[..S::BYTE_MAP_WORDS]);
        }
        for (bit, masks) in registers.masks.iter_mut().enumerate() {
            let table: [u8; 16] = core::array::from_fn(|element| 0xff * (element >> bit & 1) as u8);
            *masks = simd.repeat_block(&table) & simd.splat(all);
        }
        registers
    }

    /// [`small::combination`].
    #[inline(always)]
    pub fn combination(&self, weights: &[u8], matrices: &[Small]) -> Small {
        if const { !S::HAS_SHUFFLES } {
            return small::combination(weights, matrices);
        }
        let (simd, mut out) = (self.simd, [0; 32]);
        let mut sums = [simd.splat(0); 2];
        for (&weight, matrix) in weights.iter().zip(matrices) {
            let (map, bytes) = (&self.maps[usize::from(weight % 16)], bytes_of(matrix));
            for (sum, part) in sums.iter_mut().zip(bytes.chunks_exact(Self::LEN)) {
                *sum ^= simd.map_bytes_once(map, simd.load_bytes(part));
            }
        }
        for (sum, part) in sums.into_iter().zip(out.chunks_exact_mut(Self::LEN)) {
            sum.store_bytes(part);
        }
        rows_of(&out)
    }

    /// [`small::product`]. For each column, one shuffle spreads the elements of `a` over their rows, and another copies
    /// the row of `b` to all rows.
    #[inline(always)]
    pub fn product(&self, a: &Small, b: &Small, columns: usize) -> Small {
        if const { !S::HAS_SHUFFLES } {
            return small::product(a, &b[..columns]);
        }
        let (simd, a, b, mut out) = (self.simd, bytes_of(a), bytes_of(b), [0; 32]);
        let (low, row_starts) = (simd.splat(0x0f0f_0f0f_0f0f_0f0f), simd.repeat_block(&ROW_STARTS));
        for (a, out) in a.chunks_exact(Self::LEN).zip(out.chunks_exact_mut(Self::LEN)) {
            let (a, mut planes) = (simd.load_bytes(a), [simd.splat(0); 4]);
            let nibbles = [a & low, (a >> 4) & low];
            macro_rules! add_columns {
                ($($column:literal)+) => {$(if $column < columns {
                    let elements = simd.look_up(nibbles[$column % 2], row_starts ^ simd.splat($column / 2 * EVERY_BYTE));
                    let places = simd.splat(0x0302_0100_0302_0100 + $column % 4 * 4 * EVERY_BYTE);
                    let row = simd.look_up(simd.repeat_block(&b[$column / 4 * 16..]), places);
                    for (plane, &masks) in planes.iter_mut().zip(&self.masks) {
                        *plane ^= simd.look_up(masks, elements) & row;
                    }
                })+};
            }
            add_columns!(0 1 2 3 4 5 6 7);
            let mut total = planes[0];
            for (bit, &plane) in planes.iter().enumerate().skip(1) {
                total ^= simd.map_bytes_once(&self.maps[1 << bit], plane);
            }
            total.store_bytes(out);
        }
        rows_of(&out)
    }

    /// `powers` starts with the `height` rows of a matrix U. This writes S·U, S²·U and so on after it, until it is full.
    #[inline(always)]
    pub fn write_powers(&self, l: usize, height: usize, powers: &mut [u32]) {
        let s = small::s(l);
        for start in (0..powers.len() - height).step_by(l) {
            let rows = self.product(&s, &small::from_rows(&powers[start..]), l);
            // The rows past the l-th are zero, and the next product is written over them.
            match powers[height + start..].first_chunk_mut() {
                Some(out) => *out = rows,
                None => powers[height + start..][..l].copy_from_slice(&rows[..l]),
            }
        }
    }
}

/// Adds the product of a tall matrix and a small one to `sums`. Each is given by its rows.
pub struct AddProducts<'a> {
    pub tall: &'a [u32],
    pub small: &'a [u32],
    pub sums: &'a mut [u32],
}

impl Kernel for AddProducts<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (registers, right) = (Registers::new(simd.narrow()), small::from_rows(self.small));
        for (sums, rows) in self.sums.chunks_mut(8).zip(self.tall.chunks(8)) {
            let terms = registers.product(&small::from_rows(rows), &right, self.small.len());
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum ^= term);
        }
    }
}

/// [`Registers::write_powers`].
pub struct WritePowers<'a> {
    pub l: usize,
    pub height: usize,
    pub powers: &'a mut [u32],
}

impl Kernel for WritePowers<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        Registers::new(simd.narrow()).write_powers(self.l, self.height, self.powers);
    }
}

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// For each byte of four rows, where its row starts.
const ROW_STARTS: [u8; 16] = [0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12];
