//! Matrices of at most 8 × 8 elements. A row is one `u32`.
//!
//! An element is c₀ + c₁·t + c₂·t² + c₃·t³. So a product is a polynomial in t, whose four coefficients are called *planes*.
//! Plane b adds up the rows whose factor has bit b, by masks.

use simd::secret;

use crate::parameters::MAX_BLOCK;

pub type Small = [u32; 8];

/// The matrix that starts with these rows.
#[inline(always)]
pub fn from_rows(rows: &[u32]) -> Small {
    let padded = || core::array::from_fn(|row| rows.get(row).copied().unwrap_or(0));
    rows.first_chunk().copied().unwrap_or_else(padded)
}

#[inline(always)]
pub fn add<const ROWS: usize>(mut a: [u32; ROWS], b: &[u32; ROWS]) -> [u32; ROWS] {
    for row in 0..ROWS {
        a[row] ^= b[row];
    }
    a
}

/// Multiplies each element by t. The field's rule is t⁴ = t + 1.
#[inline(always)]
pub fn doubled<const ROWS: usize>(mut rows: [u32; ROWS]) -> [u32; ROWS] {
    for row in &mut rows {
        let top = *row & 0x8888_8888;
        *row = (*row ^ top) << 1 ^ top >> 3 ^ top >> 2;
    }
    rows
}

/// The products of some rows with each of the 16 elements.
#[inline(always)]
pub fn multiples<const ROWS: usize>(mut rows: [u32; ROWS]) -> [[u32; ROWS]; 16] {
    let mut table = [[0; ROWS]; 16];
    for half in [1, 2, 4, 8] {
        for index in 0..half {
            table[half + index] = add(rows, &table[index]);
        }
        rows = doubled(rows);
    }
    table
}

#[inline(always)]
fn total(planes: [Small; 4]) -> Small {
    let mut total = planes[3];
    for bit in (0..3).rev() {
        total = add(doubled(total), &planes[bit]);
    }
    total
}

/// The product a·b in constant time, where `b` has a row for each column of `a`.
#[inline(always)]
pub fn product(a: &Small, b: &[u32]) -> Small {
    // The compiler must not see that the shift leaves only two values.
    let (mut planes, to_mask) = ([[0; 8]; 4], secret::mask(1) as u32 & 31);
    for (column, &b) in b.iter().enumerate().take(8) {
        for (bit, plane) in planes.iter_mut().enumerate() {
            for row in 0..8 {
                plane[row] ^= ((a[row] << (31 - 4 * column - bit)) as i32 >> to_mask) as u32 & b;
            }
        }
    }
    total(planes)
}

/// Σ weight·matrix. **The weights must be public.**
#[inline(always)]
pub fn combination(weights: &[u8], matrices: &[Small]) -> Small {
    let mut buckets = [[0; 8]; 16];
    for (&weight, matrix) in weights.iter().zip(matrices) {
        let bucket = &mut buckets[usize::from(weight % 16)];
        *bucket = add(*bucket, matrix);
    }
    sum_of_buckets(&mut buckets)
}

/// The sum of each *bucket* times its index, by Horner's rule. Each step takes the upper half of the buckets that are
/// left, and then adds them to the lower half.
#[inline(always)]
pub fn sum_of_buckets<const ROWS: usize>(buckets: &mut [[u32; ROWS]; 16]) -> [u32; ROWS] {
    let mut total = [0; ROWS];
    for half in [8, 4, 2, 1] {
        total = doubled(total);
        for index in 0..half {
            let upper = buckets[half + index];
            (total, buckets[index]) = (add(total, &upper), add(buckets[index], &upper));
        }
    }
    total
}

/// The element in this column of a row.
#[inline(always)]
pub fn element(row: u32, column: usize) -> usize {
    (row >> (4 * column) & 15) as usize
}

/// Swaps the corners of ever smaller squares.
#[inline(always)]
pub fn transposed(&(mut rows): &Small) -> Small {
    for (half, corner) in [(4, 0x0000_ffff), (2, 0x00ff_00ff), (1, 0x0f0f_0f0f)] {
        for row in (0..8).filter(|row| row & half == 0) {
            let difference = (rows[row] >> (4 * half) ^ rows[row + half]) & corner;
            rows[row] ^= difference << (4 * half);
            rows[row + half] ^= difference;
        }
    }
    rows
}

/// Whether the square matrix with these rows is singular. **It must be public.**
pub fn is_singular(mut rows: Small, size: usize) -> bool {
    for column in 0..size {
        let Some(index) = (column..size).find(|&row| element(rows[row], column) != 0) else {
            return true;
        };
        rows.swap(column, index);
        let multiples = multiples([rows[column]]);
        for row in &mut rows[column + 1..size] {
            let clears = |[multiple]: &&[u32; 1]| element(multiple ^ *row, column) == 0;
            *row ^= multiples.iter().find(clears).expect("a pivot divides any element")[0];
        }
    }
    false
}

/// The block S with l rows. Its element (i, j) is 8 − i − j, or 9 where that would be zero.
pub fn s(l: usize) -> Small {
    const ROWS: [u32; MAX_BLOCK] = [0x45678, 0x34567, 0x23456, 0x12345, 0x91234];
    from_rows(&ROWS[..l]).map(|row| row & crate::elements::mask(l))
}
